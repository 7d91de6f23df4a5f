//! The referee's own idea of a position and a move.

use std::fmt;
use std::ops::{Index, RangeInclusive};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Pile {
    A,
    B,
    C,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Side {
    Player,
    Computer,
}

/// Sizes are signed, because a faulty program's piles go negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board(pub [i64; 3]);

/// A move, legal or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Take {
    pub pile: Pile,
    pub count: i64,
}

impl Pile {
    pub const ALL: [Self; 3] = [Self::A, Self::B, Self::C];

    pub fn from_letter(letter: char) -> Option<Self> {
        Some(Self::ALL["abc".find(letter.to_ascii_lowercase())?])
    }

    /// The pile whose letter `typed` begins with.
    pub fn named(typed: &str) -> Option<Self> {
        Self::from_letter(typed.chars().next()?)
    }

    pub fn letter(self) -> char {
        ['a', 'b', 'c'][self as usize]
    }

    pub fn take(self, count: i64) -> Take {
        Take { pile: self, count }
    }

    pub fn others(self) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |&pile| pile != self)
    }
}

/// The same letter in the other case.
pub(crate) fn other_case(letter: char) -> char {
    match letter.is_ascii_lowercase() {
        true => letter.to_ascii_uppercase(),
        false => letter.to_ascii_lowercase(),
    }
}

impl Board {
    pub const EMPTY: Self = Self([0; 3]);
    /// No game of this assignment has a larger pile, and the search for a move stays small.
    const LARGEST_PILE: i64 = 1000;
    pub const START_SIZES: RangeInclusive<i64> = 10..=20;

    pub fn is_playable(self) -> bool {
        self.0
            .iter()
            .all(|it| (0..=Self::LARGEST_PILE).contains(it))
    }

    /// Whether a game may start here, with or without the bonus.
    pub fn is_fair_start(self) -> bool {
        self.0.iter().all(|size| Self::START_SIZES.contains(size))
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
        let larger = |best, pile| if self[pile] > self[best] { pile } else { best };
        Pile::ALL.into_iter().fold(Pile::A, larger)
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
        let mut changed = Pile::ALL.into_iter().filter(|&it| self[it] != next[it]);
        let pile = changed.next().filter(|_| changed.next().is_none())?;
        Some(pile.take(self[pile] - next[pile]))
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
        let leaving =
            move |pile: Pile, sum| pile.take(self[pile] - (self.nim_sum() ^ self[pile] ^ sum));
        let piles = self.open_piles();
        let candidates = piles.flat_map(move |pile| [leaving(pile, 0), leaving(pile, 1)]);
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
        f.write_str(["the player", "the computer"][*self as usize])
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
