//! The situations in which a rule can be seen kept or broken.

use std::fmt;

use super::Rule;
use super::board::{Board, Pile, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Probe {
    Start,
    /// One of the six valid letters.
    Letter(char),
    BadLetter(char),
    Count(Pile, Edge),
    /// This legal count, from any pile.
    Exactly(i64),
    /// `Whole` from a pile larger than `other`, or `Over` from a smaller one: the two counts
    /// that go wrong when a program looks at the other pile's size.
    Unequal {
        pile: Pile,
        other: Pile,
        edge: Edge,
    },
    /// The letter of an empty pile.
    Empty(char),
    /// This empty pile, and then an invalid letter.
    LetterAfterEmpty(Pile),
    /// Two bad answers in one turn.
    Pair(Slip, Slip),
    /// A count straight after a bad answer. Beginners check a second try with code of its own.
    Retry(Retry),
    /// A valid letter straight after a bad answer.
    LetterAfter(Slip, char),
    /// Another pile after a bad count, where the program asks for the pile again.
    Switch(Switch),
    /// The same kind of bad answer three times in one turn.
    Thrice(Slip),
    Move(Pile),
    PlayerWins,
    PlayerLoses,
    Finish(Finish),
    Stops,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Retry {
    pub after: Slip,
    pub pile: Pile,
    pub edge: Edge,
}

impl Retry {
    pub fn all() -> impl Iterator<Item = Self> {
        let edges = [Edge::Over, Edge::Zero, Edge::Negative, Edge::Whole];
        let kinds = edges
            .into_iter()
            .flat_map(|edge| Slip::ALL.map(|after| (after, edge)));
        kinds.flat_map(|(after, edge)| Pile::ALL.map(|pile| Self { after, pile, edge }))
    }

    /// Whether a limit from another pile, or from the start, would show on this board.
    pub fn is_telling(self, board: Board) -> bool {
        let size = board[self.pile];
        // Beside an empty pile, a computer that plays to win keeps the other two equal.
        let is_beside_empty = self.after == Slip::Empty;
        let margin = i64::from(!is_beside_empty);
        let mut others = self
            .pile
            .others()
            .map(|other| board[other])
            .filter(|&other| other > 0 || !is_beside_empty);
        size > 0
            && match self.edge {
                Edge::Over => size < 10 && others.all(|other| size + margin <= other),
                Edge::Whole => others.all(|other| size >= other + margin),
                _ => true,
            }
    }
}

/// A bad count on `from`, and then a count on `to`. Beginners keep the first pile, or its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Switch {
    pub from: Pile,
    pub to: Pile,
    pub edge: Edge,
}

impl Switch {
    /// Plain moves come first: a move on the wrong pile would upset the bounds too.
    pub fn all() -> impl Iterator<Item = Self> {
        let edges = [Edge::One, Edge::Whole, Edge::Over].into_iter();
        let firsts = edges.flat_map(|edge| Pile::ALL.map(|from| (from, edge)));
        firsts.flat_map(|(from, edge)| from.others().map(move |to| Self { from, to, edge }))
    }

    /// Whether the size of `from` would show on this board, if it were still the limit.
    pub fn is_telling(self, board: Board) -> bool {
        match self.edge {
            Edge::Whole => board[self.to] > board[self.from],
            Edge::Over => board[self.to] < board[self.from],
            _ => true,
        }
    }
}

/// A kind of last move. Beginners write the check for the end once for each pile and side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Finish {
    pub taker: Side,
    pub pile: Pile,
    /// Whether it takes more than one object.
    pub is_many: bool,
}

impl Finish {
    pub fn all() -> impl Iterator<Item = Self> {
        let kinds = [Side::Computer, Side::Player]
            .into_iter()
            .flat_map(|taker| [(taker, true), (taker, false)]);
        kinds.flat_map(|(taker, is_many)| {
            Pile::ALL.map(|pile| Self {
                taker,
                pile,
                is_many,
            })
        })
    }
}

/// A kind of count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Edge {
    One,
    Middle,
    Whole,
    Zero,
    Negative,
    /// One more than the pile holds.
    Over,
    FarOver,
}

/// A kind of bad answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slip {
    Letter,
    Empty,
    Zero,
    Negative,
    TooMany,
}

impl Probe {
    pub fn rule(self) -> Rule {
        match self {
            Self::Start => Rule::Start,
            Self::Letter(_)
            | Self::BadLetter(_)
            | Self::LetterAfterEmpty(_)
            | Self::LetterAfter(..) => Rule::Letters,
            Self::Count(..)
            | Self::Exactly(_)
            | Self::Retry(_)
            | Self::Switch(_)
            | Self::Unequal { .. } => Rule::Count,
            Self::Empty(_) => Rule::Empty,
            Self::Pair(_, slip) | Self::Thrice(slip) => slip.rule(),
            Self::Move(_) => Rule::Move,
            Self::PlayerWins | Self::PlayerLoses | Self::Finish(_) => Rule::Ending,
            Self::Stops => Rule::Exits,
        }
    }
}

impl Edge {
    pub fn of(count: i64, size: i64) -> Self {
        match count {
            ..0 => Self::Negative,
            0 => Self::Zero,
            _ if count == size => Self::Whole,
            1 => Self::One,
            _ if count < size => Self::Middle,
            _ if count - 1 == size => Self::Over,
            _ => Self::FarOver,
        }
    }

    pub fn count(self, size: i64) -> i64 {
        match self {
            Self::One => 1,
            Self::Middle => (size + 1) / 2,
            Self::Whole => size,
            Self::Zero => 0,
            Self::Negative => -1,
            Self::Over => size + 1,
            Self::FarOver => size + 50,
        }
    }

    pub fn slip(self) -> Option<Slip> {
        match self {
            Self::One | Self::Middle | Self::Whole => None,
            Self::Zero => Some(Slip::Zero),
            Self::Negative => Some(Slip::Negative),
            Self::Over | Self::FarOver => Some(Slip::TooMany),
        }
    }
}

impl Slip {
    pub const ALL: [Self; 5] = [
        Self::Letter,
        Self::Empty,
        Self::Zero,
        Self::Negative,
        Self::TooMany,
    ];

    pub fn rule(self) -> Rule {
        match self {
            Self::Letter => Rule::Letters,
            Self::Empty => Rule::Empty,
            Self::Zero | Self::Negative | Self::TooMany => Rule::Count,
        }
    }
}

/// Completes "No game showed what the program does with …".
impl fmt::Display for Probe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Start => write!(f, "the first board"),
            Self::Letter(letter) | Self::BadLetter(letter) => write!(f, "`{letter}` as the pile"),
            Self::Count(pile, edge) => write!(f, "{edge} from pile {pile}"),
            Self::Exactly(count) => write!(f, "a count of {count}"),
            Self::Unequal { pile, other, edge } => {
                write!(f, "{edge} from pile {pile} while pile {other} differs")
            }
            Self::Empty(letter) => write!(f, "`{letter}` when that pile is empty"),
            Self::LetterAfterEmpty(pile) => {
                write!(f, "the empty pile {pile} and then an invalid letter")
            }
            Self::Pair(first, second) if first == second => write!(f, "{first} twice in a row"),
            Self::Pair(first, second) => write!(f, "{first} and then {second}"),
            Self::Retry(Retry { after, pile, edge }) => {
                write!(f, "{after} and then {edge} from pile {pile}")
            }
            Self::LetterAfter(slip, letter) => write!(f, "{slip} and then `{letter}`"),
            Self::Switch(Switch { from, to, edge }) => {
                write!(
                    f,
                    "a bad count on pile {from} and then {edge} from pile {to}"
                )
            }
            Self::Thrice(slip) => write!(f, "{slip} three times over"),
            Self::Move(pile) => write!(f, "a move on pile {pile}"),
            Self::PlayerWins => write!(f, "a game that the player wins"),
            Self::PlayerLoses => write!(f, "a game that the player loses"),
            Self::Finish(Finish { taker, pile, .. }) => {
                write!(f, "a last move by {taker} on pile {pile}")
            }
            Self::Stops => write!(f, "the end of a game"),
        }
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::One => "a count of 1",
            Self::Middle => "about half of the objects",
            Self::Whole => "all of the objects",
            Self::Zero => "a count of 0",
            Self::Negative => "a negative count",
            Self::Over => "one object too many",
            Self::FarOver => "far too many objects",
        })
    }
}

impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Letter => "an invalid letter",
            Self::Empty => "an empty pile",
            Self::Zero => "a count of 0",
            Self::Negative => "a negative count",
            Self::TooMany => "too large a count",
        })
    }
}
