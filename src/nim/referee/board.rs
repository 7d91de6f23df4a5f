//! The referee's own idea of a position and a move.

use std::fmt;
use std::ops::Index;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Pile {
    A,
    B,
    C,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Side {
    Player,
    Computer,
}

/// Sizes are signed, because a faulty program's piles go negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Board(pub [i64; 3]);

/// A move, legal or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Take {
    pub pile: Pile,
    pub count: i64,
}

impl Pile {
    pub const ALL: [Self; 3] = [Self::A, Self::B, Self::C];

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|pile| pile.letter() == letter.to_ascii_lowercase())
    }

    pub fn letter(self) -> char {
        ['a', 'b', 'c'][self as usize]
    }

    pub fn others(self) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |&pile| pile != self)
    }
}

impl Board {
    pub const EMPTY: Self = Self([0; 3]);
    /// No game of this assignment has a larger pile, and the search for a move stays small.
    const LARGEST_PILE: i64 = 1000;

    pub fn is_playable(self) -> bool {
        self.0
            .iter()
            .all(|size| (0..=Self::LARGEST_PILE).contains(size))
    }

    pub fn total(self) -> i64 {
        self.0[0] + self.0[1] + self.0[2]
    }

    pub fn open_piles(self) -> impl Iterator<Item = Pile> {
        Pile::ALL.into_iter().filter(move |&pile| self[pile] > 0)
    }

    pub fn empty_pile(self) -> Option<Pile> {
        Pile::ALL.into_iter().find(|&pile| self[pile] == 0)
    }

    /// The first of the largest piles.
    pub fn largest(self) -> Pile {
        Pile::ALL.into_iter().fold(
            Pile::A,
            |best, pile| if self[pile] > self[best] { pile } else { best },
        )
    }

    pub fn sorted(mut self) -> [i64; 3] {
        self.0.sort_unstable();
        self.0
    }

    pub fn allows(self, take: Take) -> bool {
        (1..=self[take.pile]).contains(&take.count)
    }

    pub fn after(mut self, take: Take) -> Self {
        self.0[take.pile as usize] -= take.count;
        self
    }

    pub fn moves(self) -> impl Iterator<Item = Take> {
        self.open_piles()
            .flat_map(move |pile| (1..=self[pile]).map(move |count| Take { pile, count }))
    }

    /// The change that leads to `next`, if exactly one pile differs.
    pub fn change_to(self, next: Self) -> Option<Take> {
        let mut changed = Pile::ALL
            .into_iter()
            .filter(|&pile| self[pile] != next[pile]);
        let pile = changed.next().filter(|_| changed.next().is_none())?;
        Some(Take {
            pile,
            count: self[pile] - next[pile],
        })
    }

    pub fn nim_sum(self) -> i64 {
        self.0[0] ^ self.0[1] ^ self.0[2]
    }

    /// Whether the side to move loses against best play, when the last object loses.
    pub fn is_lost(self) -> bool {
        let only_singles = self[self.largest()] <= 1;
        self.nim_sum() == i64::from(only_singles)
    }

    pub fn winning_moves(self) -> impl Iterator<Item = Take> {
        // A lost position has a nim-sum of 0 or 1, so each pile has only two sizes worth trying.
        let candidates = self.open_piles().flat_map(move |pile| {
            [0, 1].map(|sum| Take {
                pile,
                count: self[pile] - (self.nim_sum() ^ self[pile] ^ sum),
            })
        });
        candidates.filter(move |&take| self.allows(take) && self.after(take).is_lost())
    }
}

impl Index<Pile> for Board {
    type Output = i64;

    fn index(&self, pile: Pile) -> &i64 {
        &self.0[pile as usize]
    }
}

impl Side {
    pub fn other(self) -> Self {
        match self {
            Self::Player => Self::Computer,
            Self::Computer => Self::Player,
        }
    }
}

impl fmt::Display for Pile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.letter().to_ascii_uppercase())
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == Self::Player {
            "the player"
        } else {
            "the computer"
        })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [a, b, c] = self.0;
        write!(f, "{a} {b} {c}")
    }
}

impl fmt::Display for Take {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} from pile {}", self.count, self.pile)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// By induction this is brute force: a position is lost when no move leads to a lost one.
    #[test]
    fn a_position_is_lost_exactly_when_no_move_wins() {
        assert!(!Board::EMPTY.is_lost());
        for n in 1..21 * 21 * 21 {
            let board = Board([n % 21, n / 21 % 21, n / 441]);
            let winning: Vec<Take> = board
                .moves()
                .filter(|&take| board.after(take).is_lost())
                .collect();
            assert_eq!(board.is_lost(), winning.is_empty(), "{board}");
            assert_eq!(
                board.winning_moves().collect::<Vec<_>>(),
                winning,
                "{board}"
            );
        }
    }
}
