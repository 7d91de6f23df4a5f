//! The situations in which a rule can be seen kept or broken.

use std::fmt;

use super::board::{Board, Pile, Side, Take};
use super::rule::Rule;

/// The neighbours of the valid letters, a digit and a sign. None is a likely "quit" or "help" key.
pub(crate) const BAD_LETTERS: [char; 6] = ['d', 'D', 'z', 'K', '1', '+'];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Probe {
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
    Pair(Mistake, Mistake),
    /// A count straight after a bad answer. Beginners check a second try with code of its own.
    Retry(Retry),
    /// A valid letter straight after a bad answer.
    LetterAfter(Mistake, char),
    /// Another pile after a bad count, where the program asks for the pile again.
    Switch(Switch),
    /// The same kind of bad answer three times in one turn.
    Thrice(Mistake),
    Move(Pile),
    /// A game that this side wins.
    Winner(Side),
    Finish(Finish),
    Stops,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Retry {
    pub after: Mistake,
    pub pile: Pile,
    pub edge: Edge,
}

impl Retry {
    /// Whether a limit from another pile, or from the start, would show on this board.
    pub fn fits(self, board: Board) -> bool {
        let size = board[self.pile];
        // Beside an empty pile, a computer that plays to win keeps the other two equal.
        let is_beside_empty = self.after == Mistake::Empty;
        let margin = i64::from(!is_beside_empty);
        let others = self.pile.others().map(|other| board[other]);
        let mut others = others.filter(|&other| other > 0 || !is_beside_empty);
        match self.edge {
            _ if size <= 0 => false,
            Edge::Over => size < 10 && others.all(|other| size + margin <= other),
            Edge::Whole => others.all(|other| size >= other + margin),
            _ => true,
        }
    }
}

/// A bad count on `from`, and then a count on `to`. Beginners keep the first pile, or its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Switch {
    pub from: Pile,
    pub to: Pile,
    pub edge: Edge,
}

impl Switch {
    /// Whether the size of `from` would show on this board, if it were still the limit.
    pub fn fits(self, board: Board) -> bool {
        match self.edge {
            Edge::Whole => board[self.to] > board[self.from],
            Edge::Over => board[self.to] < board[self.from],
            _ => true,
        }
    }
}

/// A kind of last move. Beginners write the check for the end once for each pile and side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Finish {
    pub taker: Side,
    pub pile: Pile,
    /// Whether it takes more than one object.
    pub is_many: bool,
}

impl Finish {
    pub fn by(taker: Side, Take { pile, count }: Take) -> Self {
        let is_many = count > 1;
        Self {
            taker,
            pile,
            is_many,
        }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        let takes = pairs([2, 1], Pile::ALL).map(|(count, pile)| pile.take(count));
        pairs([Side::Computer, Side::Player], takes).map(|(taker, take)| Self::by(taker, take))
    }
}

/// Each of `firsts` with each of `seconds`.
fn pairs<A: Copy, B: Copy>(
    firsts: impl IntoIterator<Item = A>,
    seconds: impl IntoIterator<Item = B>,
) -> impl Iterator<Item = (A, B)> {
    let seconds: Vec<B> = seconds.into_iter().collect();
    firsts
        .into_iter()
        .flat_map(move |a| seconds.clone().into_iter().map(move |b| (a, b)))
}

/// A kind of count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Edge {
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
pub(crate) enum Mistake {
    Letter,
    Empty,
    Zero,
    Negative,
    TooMany,
}

impl Probe {
    /// Every probe of the player's input. Plain moves come first, so that a fault in them is not
    /// blamed on a bad answer before them.
    #[rustfmt::skip]
    pub fn of_input() -> Vec<Self> {
        use Edge::*;
        let two_piles = || pairs(Pile::ALL, Pile::ALL).filter(|(a, b)| a != b);
        let after_mistakes = pairs([Over, Zero, Negative, Whole], pairs(Mistake::ALL, Pile::ALL));
        let letters_after = pairs([Mistake::Letter, Mistake::Empty, Mistake::TooMany], "ABCabc".chars());
        "abcABC".chars().map(Self::Letter)
            .chain(BAD_LETTERS.map(Self::BadLetter))
            .chain("abcABC".chars().map(Self::Empty))
            .chain(pairs([One, Zero, Negative, Over, FarOver, Whole], Pile::ALL).map(|(edge, pile)| Self::Count(pile, edge)))
            .chain(pairs([Over, Whole], two_piles()).map(|(edge, (pile, other))| Self::Unequal { pile, other, edge }))
            .chain(pairs(Mistake::ALL, Mistake::ALL).map(|(first, second)| Self::Pair(first, second)))
            .chain((2..=10).rev().map(Self::Exactly))
            .chain(Mistake::ALL.map(Self::Thrice))
            .chain(Pile::ALL.map(Self::LetterAfterEmpty))
            .chain(after_mistakes.map(|(edge, (after, pile))| Self::Retry(Retry { after, pile, edge })))
            .chain(letters_after.map(|(first, letter)| Self::LetterAfter(first, letter)))
            .chain(pairs([One, Whole, Over], two_piles()).map(|(edge, (from, to))| Self::Switch(Switch { from, to, edge })))
            .collect()
    }

    pub fn rule(self) -> Rule {
        match self {
            Self::Start => Rule::Start,
            Self::Letter(_) | Self::BadLetter(_) => Rule::Letters,
            Self::LetterAfterEmpty(_) | Self::LetterAfter(..) => Rule::Letters,
            Self::Count(..) | Self::Exactly(_) | Self::Unequal { .. } => Rule::Count,
            Self::Retry(_) | Self::Switch(_) => Rule::Count,
            Self::Empty(_) => Rule::Empty,
            Self::Pair(_, mistake) | Self::Thrice(mistake) => mistake.rule(),
            Self::Move(_) => Rule::Move,
            Self::Winner(_) | Self::Finish(_) => Rule::Ending,
            Self::Stops => Rule::Exits,
        }
    }

    /// The bad answers that it may take to play it, in their order.
    pub fn mistakes(self) -> Vec<Mistake> {
        match self {
            Self::BadLetter(_) => vec![Mistake::Letter],
            Self::Empty(_) => vec![Mistake::Empty],
            Self::LetterAfterEmpty(_) => vec![Mistake::Empty, Mistake::Letter],
            Self::Count(_, edge) | Self::Unequal { edge, .. } => Vec::from_iter(edge.mistake()),
            Self::Pair(first, second) => vec![first, second],
            Self::Thrice(mistake) => vec![mistake; 3],
            Self::LetterAfter(mistake, _) => vec![mistake],
            Self::Retry(it) => [it.after].into_iter().chain(it.edge.mistake()).collect(),
            Self::Switch(_) => vec![Mistake::Zero, Mistake::Negative, Mistake::TooMany],
            Self::Letter(_) | Self::Exactly(_) | Self::Move(_) => Vec::new(),
            Self::Start | Self::Winner(_) | Self::Finish(_) | Self::Stops => Vec::new(),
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

    pub fn mistake(self) -> Option<Mistake> {
        match self {
            Self::One | Self::Middle | Self::Whole => None,
            Self::Zero => Some(Mistake::Zero),
            Self::Negative => Some(Mistake::Negative),
            Self::Over | Self::FarOver => Some(Mistake::TooMany),
        }
    }
}

impl Mistake {
    #[rustfmt::skip]
    pub const ALL: [Self; 5] = [Self::Letter, Self::Empty, Self::Zero, Self::Negative, Self::TooMany];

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
    #[rustfmt::skip]
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Start => write!(f, "the first board"),
            Self::Letter(letter) | Self::BadLetter(letter) => write!(f, "`{letter}` as the pile"),
            Self::Count(pile, edge) => write!(f, "{edge} from pile {pile}"),
            Self::Exactly(count) => write!(f, "a count of {count}"),
            Self::Unequal { pile, other, edge } => write!(f, "{edge} from pile {pile} while pile {other} differs"),
            Self::Empty(letter) => write!(f, "`{letter}` when that pile is empty"),
            Self::LetterAfterEmpty(pile) => write!(f, "the empty pile {pile} and then an invalid letter"),
            Self::Pair(first, second) if first == second => write!(f, "{first} twice in a row"),
            Self::Pair(first, second) => write!(f, "{first} and then {second}"),
            Self::Retry(Retry { after, pile, edge }) => write!(f, "{after} and then {edge} from pile {pile}"),
            Self::LetterAfter(mistake, letter) => write!(f, "{mistake} and then `{letter}`"),
            Self::Switch(Switch { from, to, edge }) => write!(f, "a bad count on pile {from} and then {edge} from pile {to}"),
            Self::Thrice(mistake) => write!(f, "{mistake} three times over"),
            Self::Move(pile) => write!(f, "a move on pile {pile}"),
            Self::Winner(Side::Player) => write!(f, "a game that the player wins"),
            Self::Winner(Side::Computer) => write!(f, "a game that the player loses"),
            Self::Finish(Finish { taker, pile, .. }) => write!(f, "a last move by {taker} on pile {pile}"),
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

impl fmt::Display for Mistake {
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
