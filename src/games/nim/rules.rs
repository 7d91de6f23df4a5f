//! The position and its moves.

use std::fmt;

use super::Pile;

/// The name of a pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Letter {
    A,
    B,
    C,
}

impl Letter {
    pub(super) const ALL: [Self; 3] = [Self::A, Self::B, Self::C];

    pub(super) fn parse(answer: &str) -> Option<Self> {
        match answer {
            "a" | "A" => Some(Self::A),
            "b" | "B" => Some(Self::B),
            "c" | "C" => Some(Self::C),
            _ => None,
        }
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["A", "B", "C"][*self as usize])
    }
}

/// Taking `count` objects from one pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub pile: Letter,
    pub count: u32,
}

/// A game of Nim: three piles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nim {
    piles: [Pile; 3],
}

impl Nim {
    /// A game whose piles A, B and C have these sizes.
    pub fn new(sizes: [u32; 3]) -> Self {
        Self {
            piles: sizes.map(Pile::new),
        }
    }

    /// The pile with this letter.
    pub fn pile(&self, letter: Letter) -> Pile {
        self.piles[letter as usize]
    }

    /// The sizes of piles A, B and C.
    pub fn sizes(&self) -> [u32; 3] {
        self.piles.map(Pile::size)
    }

    /// Makes the move if it is legal, and says whether it did.
    #[must_use]
    pub fn make(&mut self, turn: Move) -> bool {
        self.piles[turn.pile as usize].remove(turn.count)
    }

    /// Whether the last object has gone. Whoever took it has lost.
    pub fn is_over(&self) -> bool {
        self.piles.iter().all(|pile| pile.is_empty())
    }
}
