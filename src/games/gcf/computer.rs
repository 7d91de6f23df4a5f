//! The opponent, at each level.

use std::cmp::Reverse;

use clap::ValueEnum;

use super::rules::{MAX_CELLS, gcf};
use super::{Game, Solver};
use crate::games::Dice;

/// How many picks the normal level looks at: its own, the player's reply, and its answer to that.
const LOOK_AHEAD: usize = 3;

/// How many of the free numbers the normal level keeps in view.
///
/// With the whole board in view it would be the hardest level for a beginner: it sets traps that a
/// greedy player walks into, and which perfect play never counts on.
const IN_VIEW: usize = 6;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[non_exhaustive]
pub enum Level {
    /// Picks at random
    Easy,
    /// Looks three picks ahead, among six of the numbers
    Normal,
    /// Plays perfectly, and its points count triple
    Extreme,
}

impl Level {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Extreme => "extreme",
        }
    }

    pub(super) fn multiplier(self) -> u32 {
        if self == Self::Extreme { 3 } else { 2 }
    }
}

/// The opponent. Its pick depends on the level, the seed and the position alone, which is why a
/// paused game goes on as it would have.
pub struct Computer {
    pub(super) level: Level,
    pub(super) seed: u64,
    /// Hints use it too, so that each gains from the other's work.
    pub(super) solver: Solver,
}

impl Computer {
    /// An opponent at `level`. `seed` fixes its random choices.
    pub fn new(level: Level, seed: u64) -> Self {
        let solver = Solver::default();
        Self {
            level,
            seed,
            solver,
        }
    }

    /// The number to take, or `None` once the game is over.
    pub fn choose(&mut self, game: &Game) -> Option<u32> {
        let mut free = game.free();
        if free.is_empty() {
            return None;
        }
        match self.level {
            Level::Easy => Some(self.dice(game).pick(&free)),
            Level::Normal => {
                let mut dice = self.dice(game);
                while free.len() > IN_VIEW {
                    free.remove(dice.roll(1, free.len() as u32) as usize - 1);
                }
                let (turn, last, choices) = (game.turn(), game.last_pick(), 0..free.len());
                let worth = |&index: &usize| Reverse(outlook(game, turn, last, &mut free, index));
                choices.min_by_key(worth).map(|best| free[best])
            }
            Level::Extreme => self.solver.best(game).map(|best| best.number),
        }
    }

    /// The dice for this turn. A random board uses the seed's first rolls, and each turn's dice are
    /// seeded by one of the next.
    fn dice(&self, game: &Game) -> Dice {
        let mut dice = Dice::new(self.seed);
        for _ in 0..MAX_CELLS + game.turn() {
            dice.roll(0, u32::MAX);
        }
        Dice::new(dice.roll(0, u32::MAX).into())
    }
}

/// What the mover of `turn` gains on the other by taking `free[index]`, as far as it looks ahead.
fn outlook(game: &Game, turn: usize, last: Option<u32>, free: &mut Vec<u32>, index: usize) -> i32 {
    let number = free.remove(index);
    let points = last.map_or(0, |last| game.factor(turn) * gcf(last, number));
    let goes_on = turn + 1 < game.turn() + LOOK_AHEAD;
    let replies = 0..if goes_on { free.len() } else { 0 };
    let best_reply = replies
        .map(|reply| outlook(game, turn + 1, Some(number), free, reply))
        .max();
    free.insert(index, number);
    points as i32 - best_reply.unwrap_or(0)
}
