//! Judges games that someone else played: a case's, or those that were pasted into a file.

use super::judge::game::GameJudge;
use super::judge::learned::LearnedWords;
use super::judge::log::{GameLog, Place, Remark};
use super::judge::opening::FirstBoard;
use super::read::pasted::read_pasted;
use super::read::pasted_games::{games, gaps};
use super::rule::Rule;
use super::tally::games::{JudgedGame, Tally};
use crate::referee::Checked;
use crate::transcript::Transcript;

pub(super) fn verify(transcript: &Transcript, first_board: FirstBoard) -> Checked {
    let mut judge = GameJudge::new(first_board, LearnedWords::default());
    judge.follow(transcript);
    judge.stop_guessing();
    Tally::of(vec![JudgedGame::new(transcript.clone(), judge.log)]).verified()
}

pub(crate) fn verify_pasted(text: &str) -> Checked {
    let lines: Vec<&str> = text.lines().collect();
    let mut words = LearnedWords::default();
    let judge = |range: std::ops::Range<usize>| {
        let mut game = pasted_game(&lines[range.clone()], &mut words);
        game.first_line = range.start;
        // A program welcomes the player to the first game only.
        let is_welcome = |it: &Remark| it.rule == Rule::Wording && it.place.line == 0;
        game.log
            .faults
            .retain(|it| range.start == 0 || !is_welcome(it));
        game
    };
    Tally::of(games(&read_pasted(text)).into_iter().map(judge).collect()).verified()
}

/// Where trouble comes straight after a gap in the paste, only what is above the gap is judged.
fn pasted_game(lines: &[&str], words: &mut LearnedWords) -> JudgedGame {
    let follow = |transcript: &Transcript| {
        let mut judge = GameJudge::new(FirstBoard::Assignment, words.clone());
        judge.follow(transcript);
        judge.stop_guessing();
        judge
    };
    let transcript = read_pasted(&lines.join("\n"));
    let judge = follow(&transcript);
    let remarks = judge.log.faults.iter().chain(&judge.log.doubts);
    let troubles: Vec<&Remark> = remarks.filter(|it| it.rule.is_required()).collect();
    let explains_trouble = |gap: &Place| {
        // A round that could be followed shows that nothing was missing.
        let mut rounds = judge
            .log
            .computer_turns
            .iter()
            .filter(|it| it.take.is_some());
        let next = rounds.find(|it| it.place.inputs > gap.inputs);
        let near = gap.inputs..=next.map_or(usize::MAX, |it| it.place.inputs);
        transcript.turns.is_empty() || troubles.iter().any(|it| near.contains(&it.place.inputs))
    };
    let mut gaps = gaps(&transcript)
        .into_iter()
        .map(|(line, inputs)| Place { inputs, line });
    let Some(gap) = gaps.find(explains_trouble) else {
        *words = judge.words;
        return JudgedGame::new(transcript, judge.log);
    };
    let mut log = follow(&read_pasted(&lines[..gap.line].join("\n"))).log;
    if log.player_moves == 0 {
        log = GameLog::default();
    }
    let why = "The paste lacks something here, such as what was typed, so it cannot be followed. \
               Copy the whole game from the console, with your answers.";
    log.doubts
        .push(Remark::new(Rule::Move, gap, why.to_owned()));
    JudgedGame::new(transcript, log)
}
