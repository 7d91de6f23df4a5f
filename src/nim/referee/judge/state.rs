//! Where a game stands between two inputs.

use super::exchange::Exchange;
use crate::nim::referee::board::{Board, Pile};
use crate::nim::referee::probe::Mistake;
use crate::nim::referee::read::side_questions::Answer;

/// What the program is waiting for.
pub(crate) enum Asked {
    /// Something before the game, such as a name, with the answer to give if one is known.
    Opening(Option<Answer>),
    Pile,
    Count(PileAnswer),
    /// A count, or else a pile again. A number is the safe answer: as a pile it is merely
    /// refused, while a letter as a count crashes most programs.
    Either(PileAnswer),
    /// Enter, in the middle of this answer to that question.
    Enter(Box<(Exchange, Asked)>),
    AfterGame(AfterGame),
    /// The game is over, or cannot be followed any further.
    Nothing,
}

/// A question after the verdict, such as "Play again?".
pub(crate) struct AfterGame {
    pub answer: String,
    /// How many such questions have been answered before it.
    pub answered: usize,
    /// Whether the verdict came with a question.
    pub had_prompt: bool,
}

/// The answer to the question for a pile.
#[derive(Clone, Debug)]
pub(crate) struct PileAnswer {
    pub typed: String,
    pub pile: Option<Pile>,
    /// Why the program should refuse it. Some do so only after they have asked for the count.
    pub mistake: Option<Mistake>,
    pub line: usize,
    pub refused_counts: Vec<i64>,
}

/// One turn of the player. The next turn replaces it whole.
pub(crate) struct PlayersTurn {
    pub board: Board,
    /// Whether `board` rests on the computer's word, with no board shown since.
    pub is_inferred: bool,
    /// The bad answers that the program has refused.
    pub refused: Vec<(Mistake, String)>,
    /// The pile of the last bad count among them.
    pub miscounted: Option<Pile>,
    pub certainty: Certainty,
}

/// How sure the judge is that it has given the kind of answer that the program wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Certainty {
    /// What is asked now is a guess, so a crash may be the referee's own doing.
    Guessing,
    /// A number was typed at a prompt that may have asked for a pile.
    HadUnclearPrompt,
    Sure,
}

/// What the program did with the last input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Reaction {
    Refused,
    Accepted,
    /// It crashed, hung or quit.
    Stopped,
    #[default]
    Unclear,
}

impl Asked {
    /// What to type, if the question is not for a move.
    pub fn side_answer(&self) -> Option<&str> {
        match self {
            Self::Opening(answer) => answer.as_ref().map(|it| it.typed.as_str()),
            Self::Enter(_) => Some(""),
            Self::AfterGame(after) => Some(&after.answer),
            Self::Pile | Self::Count(_) | Self::Either(_) | Self::Nothing => None,
        }
    }

    /// The pile for which a count may be due.
    pub fn pile_answer(&self) -> Option<&PileAnswer> {
        match self {
            Self::Count(answer) | Self::Either(answer) => Some(answer),
            _ => None,
        }
    }
}

impl PileAnswer {
    /// Its one character. Longer answers are read in many ways, and the assignment names none.
    pub fn letter(&self) -> Option<char> {
        self.typed.parse().ok()
    }

    /// "apple" or "a 3": to take it as pile A is as fair as to refuse it.
    pub fn is_debatable(&self) -> bool {
        self.letter().is_none() && (self.pile.is_some() || self.typed.is_empty())
    }

    /// The count to try after a bad pile: 1 shows whether it can be taken from, and 0 whether it traps.
    pub fn way_out(&self) -> i64 {
        i64::from(!self.refused_counts.contains(&1))
    }
}

impl PlayersTurn {
    pub fn at(board: Board, is_inferred: bool) -> Self {
        Self {
            board,
            is_inferred,
            refused: Vec::new(),
            miscounted: None,
            certainty: Certainty::Sure,
        }
    }

    pub fn last_mistake(&self) -> Option<Mistake> {
        self.refused.last().map(|(mistake, _)| *mistake)
    }
}
