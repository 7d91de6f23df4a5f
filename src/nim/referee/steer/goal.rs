//! What one game is for, and what it keeps clear of.

use crate::nim::referee::board::{Board, Pile, Side};
use crate::nim::referee::probe::Finish;
use crate::nim::referee::tally::strategy::Endgame;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Goal {
    /// The same first move every time, to see whether the dice are thrown afresh.
    SameOpening,
    Probes,
    /// A game that this side wins.
    EndWith(Side),
    /// Positions in which the computer has no winning move.
    LostPositions,
    Finish(Finish),
    Endgame(Endgame),
    /// Many computer moves with this pile empty, or with none.
    Watch(Option<Pile>),
    /// Random moves, with a bad answer now and then.
    Wander,
    /// Only the first board.
    Start,
}

/// A kind of board on which a program has been seen to hang or flood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hazard {
    LastPile,
    LostPosition,
    EmptyPile,
}

impl Hazard {
    /// The easiest to avoid comes first.
    pub const ALL: [Self; 3] = [Self::LastPile, Self::LostPosition, Self::EmptyPile];

    pub fn covers(self, board: Board) -> bool {
        match self {
            Self::LastPile => board.open_piles().count() < 2,
            Self::LostPosition => board.is_lost(),
            Self::EmptyPile => board.empty_pile().is_some(),
        }
    }
}
