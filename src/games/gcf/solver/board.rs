//! A board in the form that the search needs: sets as bits, and a vector lane for each cell.

use std::{array, iter};

use crate::games::gcf::Game;
use crate::games::gcf::rules::{MAX_CELLS, gcf};

/// One number for each cell, worked on all at once.
pub(super) type Lanes = wide::i16x32;

/// Beyond any gain: the rules keep each score within 30,000.
pub(super) const UNBOUNDED: i16 = 31_000;

/// Stands for the last pick before there is one. Nothing is worth anything after it.
pub(super) const NO_PICK: usize = MAX_CELLS;

/// A set of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cells(pub u32);

impl Cells {
    pub fn free(game: &Game) -> Self {
        let bits = game.cells().enumerate();
        Self(
            bits.map(|(cell, number)| u32::from(number.is_some()) << cell)
                .sum(),
        )
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn contains(self, cell: usize) -> bool {
        self.0 >> cell & 1 == 1
    }

    pub fn with(self, cell: usize) -> Self {
        Self(self.0 | 1 << cell)
    }

    pub fn without(self, cell: usize) -> Self {
        Self(self.0 & !(1 << cell))
    }

    /// The cells, in board order.
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        iter::from_fn(move || {
            let cell = self.0.trailing_zeros() as usize;
            self.0 &= self.0.wrapping_sub(1);
            (cell < 32).then_some(cell)
        })
    }
}

/// What stays the same throughout a game.
#[derive(PartialEq)]
pub(super) struct Board {
    /// The GCF of two different cells, less one.
    pub pairs: [Lanes; MAX_CELLS + 1],
    /// 0, 1, 2 and so on.
    pub cell_numbers: Lanes,
    /// For each cell, the earlier ones that score the same with every other cell.
    earlier_twins: [Cells; MAX_CELLS],
    cells: usize,
    multiplier: i16,
}

impl Board {
    pub fn new(game: &Game) -> Self {
        let numbers = game.numbers();
        let pair = |a: usize, b: usize| match (numbers.get(a), numbers.get(b)) {
            (Some(&x), Some(&y)) if a != b => gcf(x, y) as i16 - 1,
            _ => 0,
        };
        let twins = |a, b| (0..numbers.len()).all(|c| c == a || c == b || pair(a, c) == pair(b, c));
        Self {
            pairs: array::from_fn(|a| Lanes::from(array::from_fn(|b| pair(a, b)))),
            cell_numbers: Lanes::from(array::from_fn(|cell| cell as i16)),
            earlier_twins: array::from_fn(|a| {
                (0..a).filter(|&b| twins(a, b)).fold(Cells(0), Cells::with)
            }),
            cells: numbers.len(),
            multiplier: game.multiplier() as i16,
        }
    }

    pub fn cells(&self) -> usize {
        self.cells
    }

    /// Who moves while the cells `free` are left: 0 for the player and 1 for the computer.
    pub fn mover(&self, free: Cells) -> usize {
        (self.cells - free.len()) % 2
    }

    /// How many times the points of that side count.
    pub fn factor(&self, side: usize) -> i16 {
        if side == 0 { 1 } else { self.multiplier }
    }

    /// What each pick is worth to the mover, after the pick `last`.
    pub fn worth(&self, free: Cells, last: usize) -> Lanes {
        self.pairs[last] * self.factor(self.mover(free))
    }

    /// Whether taking `cell` comes to the same as taking an earlier free one.
    pub fn has_earlier_twin(&self, free: Cells, cell: usize) -> bool {
        self.earlier_twins[cell].0 & free.0 != 0
    }
}
