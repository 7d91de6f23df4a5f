//! Searches for a seed with which `assign2` makes given moves.

use std::ops::Range;

use crate::games::Dice;
use crate::games::nim::{Computer, Move, Nim};
use crate::problem::Problem;

/// Small seeds are tried on every kind of game first, so that a usual search ends at once.
const ROUNDS: [Range<u64>; 2] = [0..100_000, 100_000..MAX_SEED];
/// A few seconds' worth. A game of five or six random moves needs about this many.
const MAX_SEED: u64 = 30_000_000;

/// A move of the computer, and the number of the line that announces it.
pub(super) struct Observed {
    pub line: usize,
    pub before: [u32; 3],
    pub made: Move,
}

/// The flags and the seed, or the line of the first move that no seed explains.
pub(super) fn find(
    start: [u32; 3],
    moves: &[Observed],
) -> Result<(Vec<String>, u64), (usize, Problem)> {
    if let Some(illegal) = moves
        .iter()
        .find(|seen| !Nim::new(seen.before).make(seen.made))
    {
        let Move { pile, count } = illegal.made;
        let size = Nim::new(illegal.before).pile(pile).size();
        let what = format!(
            "no seed explains this move: the computer cannot take {count} from pile {pile}, \
             which holds {size}"
        );
        return Err((
            illegal.line,
            Problem::new(what, "Check the line against the game that you copied."),
        ));
    }
    let [a, b, c] = start;
    let is_bonus = start != [10; 3] && start.iter().all(|size| (10..=20).contains(size));
    let (start_flags, computers) = match start {
        [10, 10, 10] => (String::new(), [Computer::Random, Computer::Perfect]),
        _ if is_bonus => ("--bonus".to_owned(), [Computer::Perfect, Computer::Random]),
        _ => (
            format!("--piles {a},{b},{c}"),
            [Computer::Random, Computer::Perfect],
        ),
    };
    // The most moves that one seed has explained.
    let mut best = 0;
    for (round, seeds) in ROUNDS.into_iter().enumerate() {
        // The perfect computer rolls no dice, so more seeds cannot help it.
        for computer in computers
            .into_iter()
            .filter(|&computer| round == 0 || computer == Computer::Random)
        {
            for seed in seeds.clone() {
                let mut dice = Dice::new(seed);
                if is_bonus && !start.iter().all(|&size| dice.roll(10, 20) == size) {
                    continue;
                }
                let is_explained = |seen: &&Observed| {
                    computer.choose(&Nim::new(seen.before), &mut dice) == Some(seen.made)
                };
                let explained = moves.iter().take_while(is_explained).count();
                if explained == moves.len() {
                    let computer_flags = match computer {
                        _ if computer == computers[0] => "",
                        Computer::Random => "--computer random",
                        Computer::Perfect => "--computer perfect",
                    };
                    let flags = start_flags
                        .split_whitespace()
                        .chain(computer_flags.split_whitespace());
                    return Ok((flags.map(str::to_owned).collect(), seed));
                }
                best = best.max(explained);
            }
        }
    }
    let what = format!(
        "no seed below {} million explains this move together with the ones before it",
        MAX_SEED / 1_000_000
    );
    Err((
        moves[best].line,
        Problem::new(
            what,
            "Cut the game off above the count that was typed before this move, and try again.",
        ),
    ))
}
