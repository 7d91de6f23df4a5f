//! The games that show whether a program attempts a bonus.

use super::moves;
use super::vocabulary::NamedMove;
use crate::nim::referee::board::Board;
use crate::nim::referee::clock::Second;
use crate::nim::referee::judge::game::GameJudge;
use crate::nim::referee::tally::games::{JudgedGame, Tally};
use crate::problem::Problem;
use crate::referee::{Restart, Ruling, Stuck, Verdict};

/// Enough to prove a pile that never varies.
const STARTS: u64 = 24;
/// Random piles come out equal this many times in a row once in two thousand million cases.
const EQUAL_STARTS: u64 = 4;
/// A perfect computer is beyond luck after three.
const STRATEGY_GAMES: u64 = 6;

/// The `bonus-piles` rule, by first boards alone.
pub(super) fn starts(restart: Restart) -> Result<Ruling, Problem> {
    let mut tally = Tally::default();
    let mut boards: Vec<Option<Board>> = Vec::new();
    for seed in 1..=STARTS {
        if seed >= EQUAL_STARTS && boards.iter().all(|&board| board == boards[0]) {
            if seed > EQUAL_STARTS || boards[0].is_none_or(|board| board == Board([10; 3])) {
                break;
            }
            // Dice that are seeded from the clock fall alike for a second.
            Second::now().wait_out();
        }
        let (mut judge, mut talk) = (GameJudge::default(), restart(seed)?);
        judge.answer_side_questions(&mut talk)?;
        let mut game = JudgedGame::new(talk.finish(), judge.log);
        let board = game.log.start.map(|(board, _)| board);
        game.is_independent = boards.last() != Some(&board);
        boards.push(board);
        tally.add(game);
    }
    let mut ruling = tally.bonus_piles();
    if boards.iter().all(Option::is_none) {
        ruling.verdict = Verdict::NotAttempted;
    }
    Ok(ruling)
}

pub(super) fn tries_strategy(restart: Restart) -> Result<bool, Problem> {
    let mut tally = Tally::default();
    for seed in 1..=STRATEGY_GAMES {
        let (mut judge, mut talk) = (GameJudge::default(), restart(seed)?);
        if let Err(Stuck::Trouble(problem)) =
            moves::play(NamedMove::PlayBadly, &mut judge, &mut talk)
        {
            return Err(problem);
        }
        tally.add(JudgedGame::new(talk.finish(), judge.log));
        // A program that hangs would cost its time-out in each game.
        if tally.tries_strategy() || tally.has_timed_out() {
            break;
        }
    }
    Ok(tally.tries_strategy())
}
