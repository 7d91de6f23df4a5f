//! The claims about the bonuses, and the games that show whether a program attempts them.

use super::{Follower, Move};
use crate::driver::Conversation;
use crate::nim::referee::board::Board;
use crate::nim::referee::clock::Second;
use crate::nim::referee::judge::Record;
use crate::nim::referee::tally::{Played, Tally};
use crate::problem::Problem;
use crate::referee::{Holds, Restart, Ruling, Stuck, Verdict};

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
        let (mut follower, mut talk) = (Follower::new(), restart(seed)?);
        follower.answer_opening(&mut talk)?;
        let mut game = played(follower, talk);
        let board = game.record.start.map(|(board, _)| board);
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
        let (mut follower, mut talk) = (Follower::new(), restart(seed)?);
        if let Err(Stuck::Trouble(problem)) = follower.play(Move::PlayBadly, &mut talk) {
            return Err(problem);
        }
        tally.add(played(follower, talk));
        // A program that hangs would cost its time-out in each game.
        if tally.tries_strategy() || tally.checked().timed_out {
            break;
        }
    }
    Ok(tally.tries_strategy())
}

fn played(follower: Follower, talk: Conversation) -> Played {
    Played {
        transcript: talk.finish(),
        record: follower.game.record,
        seed: None,
        is_independent: true,
    }
}

/// Whether the computer has made a winning move wherever it had one in this game.
pub(super) fn winning_moves(record: &Record) -> Holds {
    let mut turns = record
        .computer_turns
        .iter()
        .filter(|turn| !turn.board.is_lost())
        .peekable();
    if turns.peek().is_none() {
        let why = "The computer has had no winning move yet. Put `> {play badly}` above this line.";
        return Holds::Unknown(why.to_owned());
    }
    let miss = turns.find_map(|turn| {
        let take = turn
            .take
            .filter(|&take| !turn.board.after(take).is_lost())?;
        let better = turn.board.winning_moves().next()?;
        Some(format!(
            "At {} the computer took {take}. Taking {better} wins.",
            turn.board
        ))
    });
    miss.map_or(Holds::Yes, Holds::No)
}
