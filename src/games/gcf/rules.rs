//! The board, the picks and the scores.

use std::fmt;

use crate::games::Dice;

pub(super) const MAX_CELLS: usize = 25;
pub(super) const MAX_MULTIPLIER: u32 = 20;
const MAX_NUMBER: u32 = 999;

/// The most that a board's sum times the multiplier may be. No score can pass half of that, so
/// the solver can count in 16 bits. Every random board is within it.
const MAX_WEIGHT: u32 = 60_000;

/// The greatest common factor of `a` and `b`.
pub(super) fn gcf(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcf(b, a % b) }
}

/// A game between the player, who picks first, and the computer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The board as it began, row by row.
    numbers: Vec<u32>,
    multiplier: u32,
    /// The cells that have been taken, in order.
    taken: Vec<usize>,
}

/// Why a game cannot be set up, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadBoard(String);

impl fmt::Display for BadBoard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadBoard {}

/// Why a number cannot be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NotFree {
    NotOnBoard,
    AlreadyTaken,
}

impl Game {
    /// A game on a square board of `numbers`, where the computer's points count `multiplier` times.
    pub fn new(numbers: Vec<u32>, multiplier: u32) -> Result<Self, BadBoard> {
        let count = numbers.len();
        let stray = numbers
            .iter()
            .find(|number| !(1..=MAX_NUMBER).contains(number));
        let why = if ![4, 9, 16, 25].contains(&count) {
            format!("a board has 4, 9, 16 or 25 numbers, not {count}")
        } else if let Some(stray) = stray {
            format!("the numbers on a board go from 1 to {MAX_NUMBER}, so {stray} cannot be one")
        } else if !(1..=MAX_MULTIPLIER).contains(&multiplier) {
            format!("the multiplier goes from 1 to {MAX_MULTIPLIER}")
        } else if numbers.iter().sum::<u32>() * multiplier > MAX_WEIGHT {
            format!("the sum of the board times the multiplier may be at most {MAX_WEIGHT}")
        } else {
            let taken = Vec::new();
            return Ok(Self {
                numbers,
                multiplier,
                taken,
            });
        };
        Err(BadBoard(why))
    }

    /// A game on `size` × `size` numbers from 1 to 99, which `seed` fixes.
    pub fn random(size: u8, multiplier: u32, seed: u64) -> Result<Self, BadBoard> {
        let mut dice = Dice::new(seed);
        let cells = 0..usize::from(size).pow(2);
        Self::new(cells.map(|_| dice.roll(1, 99)).collect(), multiplier)
    }

    /// The numbers that can still be taken, in board order. The game is over when there are none.
    pub fn free(&self) -> Vec<u32> {
        self.cells().flatten().collect()
    }

    /// Takes the first free cell that holds `number`, for whoever's turn it is. Returns the points.
    pub fn take(&mut self, number: u32) -> Result<u32, NotFree> {
        let cell = self.cells().position(|cell| cell == Some(number));
        match cell {
            Some(cell) => self.taken.push(cell),
            None if self.numbers.contains(&number) => return Err(NotFree::AlreadyTaken),
            None => return Err(NotFree::NotOnBoard),
        }
        Ok(self.points(self.taken.len() - 1))
    }

    /// The player's points less the computer's.
    pub fn lead(&self) -> i32 {
        let [player, computer] = self.scores();
        player as i32 - computer as i32
    }

    /// The player's points and the computer's.
    pub(super) fn scores(&self) -> [u32; 2] {
        let mut scores = [0, 0];
        for turn in 0..self.taken.len() {
            scores[turn % 2] += self.points(turn);
        }
        scores
    }

    /// What the pick of `turn` scored. Turns count from 0, so the even ones are the player's.
    fn points(&self, turn: usize) -> u32 {
        let pick = |turn: usize| self.numbers[self.taken[turn]];
        match turn {
            0 => 0,
            _ => self.factor(turn) * gcf(pick(turn), pick(turn - 1)),
        }
    }

    /// How many times the points of `turn` count.
    pub(super) fn factor(&self, turn: usize) -> u32 {
        [1, self.multiplier][turn % 2]
    }

    /// The board, row by row, with `None` for a gap.
    pub(super) fn cells(&self) -> impl Iterator<Item = Option<u32>> {
        let cells = self.numbers.iter().enumerate();
        cells.map(|(cell, &number)| (!self.taken.contains(&cell)).then_some(number))
    }

    /// The numbers that have been taken, in order.
    pub(super) fn picks(&self) -> impl DoubleEndedIterator<Item = u32> {
        self.taken.iter().map(|&cell| self.numbers[cell])
    }

    pub(super) fn last_pick(&self) -> Option<u32> {
        self.picks().next_back()
    }

    pub(super) fn last_cell(&self) -> Option<usize> {
        self.taken.last().copied()
    }

    /// How many picks have been made.
    pub(super) fn turn(&self) -> usize {
        self.taken.len()
    }

    pub(super) fn numbers(&self) -> &[u32] {
        &self.numbers
    }

    pub(super) fn multiplier(&self) -> u32 {
        self.multiplier
    }
}
