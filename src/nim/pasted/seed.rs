//! Searches for a seed with which `assign2` makes given moves.

use crate::games::Dice;
use crate::games::nim::{Computer, Letter, Move, Nim};
use crate::nim::referee::board::{Board, Take};
use crate::problem::Problem;

/// Small seeds are tried on every kind of game first, so that a usual search ends at once.
const SMALL_SEEDS: u64 = 100_000;
/// A few seconds' worth. A game of five or six random moves needs about this many.
const MAX_SEED: u64 = 30_000_000;

/// A move of the computer, and the number of the line that announces it.
pub(super) struct Observed {
    line: usize,
    before: [u32; 3],
    made: Move,
}

impl Observed {
    pub fn new(line: usize, before: Board, take: Option<Take>) -> Option<Self> {
        let pile = [Letter::A, Letter::B, Letter::C][take?.pile as usize];
        let count = take?.count.try_into().ok()?;
        let (before, made) = (before.0.map(|size| size as u32), Move { pile, count });
        Some(Self { line, before, made })
    }
}

/// The flags and the seed, or the line of the first move that no seed explains.
pub(super) fn find(
    start: [u32; 3],
    moves: &[Observed],
) -> Result<(Vec<String>, u64), (usize, Problem)> {
    if let Some(illegal) = moves.iter().find(|it| !Nim::new(it.before).make(it.made)) {
        let Move { pile, count } = illegal.made;
        let size = Nim::new(illegal.before).pile(pile).size();
        let what = format!(
            "no seed explains this move: the computer cannot take {count} from pile {pile}, \
             which holds {size}"
        );
        let next = "Check the line against the game that you copied.";
        return Err((illegal.line, Problem::new(what, next)));
    }
    let [a, b, c] = start;
    let is_bonus = start != [10; 3] && start.iter().all(|size| (10..=20).contains(size));
    let (random, perfect) = (Computer::Random, Computer::Perfect);
    let (start_flags, usual, other, other_flag) = match start {
        [10, 10, 10] => (String::new(), random, perfect, "perfect"),
        _ if is_bonus => ("--bonus".to_owned(), perfect, random, "random"),
        _ => (format!("--piles {a},{b},{c}"), random, perfect, "perfect"),
    };
    // The perfect computer rolls no dice, so more seeds cannot help it.
    let searches = [
        (usual, 0..SMALL_SEEDS),
        (other, 0..SMALL_SEEDS),
        (random, SMALL_SEEDS..MAX_SEED),
    ];
    // The most moves that one seed has explained.
    let mut best = 0;
    for (computer, seeds) in searches {
        for seed in seeds {
            let mut dice = Dice::new(seed);
            if is_bonus && !start.iter().all(|&size| dice.roll(10, 20) == size) {
                continue;
            }
            let is_explained =
                |it: &&Observed| computer.choose(&Nim::new(it.before), &mut dice) == Some(it.made);
            best = best.max(moves.iter().take_while(is_explained).count());
            if best == moves.len() {
                let mut flags: Vec<&str> = start_flags.split_whitespace().collect();
                flags.extend(
                    ["--computer", other_flag]
                        .iter()
                        .filter(|_| computer != usual),
                );
                return Ok((flags.into_iter().map(str::to_owned).collect(), seed));
            }
        }
    }
    let millions = MAX_SEED / 1_000_000;
    let what = format!(
        "no seed below {millions} million explains this move together with the ones before it"
    );
    let next = "Cut the game off above the count that was typed before this move, and try again.";
    Err((moves[best].line, Problem::new(what, next)))
}
