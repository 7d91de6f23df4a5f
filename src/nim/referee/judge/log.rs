//! What the judge found in one game.

use super::state::Reaction;
use crate::nim::referee::board::{Board, Side, Take};
use crate::nim::referee::probe::{Mistake, Probe};
use crate::nim::referee::read::side_questions::Answer;
use crate::nim::referee::rule::Rule;

#[derive(Default)]
pub(crate) struct GameLog {
    /// What was typed before the first move, each with the shape of its question.
    pub opening: Vec<(String, Answer)>,
    pub start: Option<(Board, Place)>,
    pub kept: Vec<Probe>,
    pub faults: Vec<Remark>,
    /// Where the judge could not tell.
    pub doubts: Vec<Remark>,
    pub notes: Vec<String>,
    /// Each valid letter that was typed, and how the program took it.
    pub letters: Vec<(char, LetterUse)>,
    /// The last pile that was typed, and its size then.
    pub last_pile: Option<(String, i64)>,
    pub reaction: Reaction,
    pub player_moves: usize,
    pub computer_turns: Vec<ComputerTurn>,
    /// How many of those the computer let pass, with no sign of a move.
    pub skipped_turns: usize,
    /// The bad answers of the last turn, if the program broke down on the last of them.
    pub fatal_mistakes: Option<Vec<Mistake>>,
    pub is_over: bool,
    /// Who the program said has won, once the piles are empty.
    pub named_winner: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum LetterUse {
    /// The move gave the right board.
    Worked,
    Refused,
    /// The move went wrong as it would if the letter stood for another pile, or for none.
    Suspect,
}

/// A line of the transcript, and how many inputs it takes to get there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub inputs: usize,
    pub line: usize,
}

pub(crate) struct Remark {
    pub rule: Rule,
    pub place: Place,
    pub sentence: String,
    /// Rules whose breach, if it is proved elsewhere, explains this too: one fault costs one rule.
    pub unless: Vec<Rule>,
    /// The letter that chose the pile, if the remark is about the player's move.
    pub letter: Option<char>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ComputerTurn {
    pub board: Board,
    /// `None` if it made no legal move.
    pub take: Option<Take>,
    /// The player's move before it.
    pub answering: Option<Take>,
    pub place: Place,
}

impl GameLog {
    pub fn has_broken(&self, rule: Rule) -> bool {
        self.faults.iter().any(|fault| fault.rule == rule)
    }

    pub fn has_computer_moves(&self) -> bool {
        self.computer_turns.iter().any(|turn| turn.take.is_some())
    }

    /// Whether the computer has had turns, and let every one pass.
    pub fn lacks_computer(&self) -> bool {
        self.skipped_turns > 0 && self.skipped_turns == self.computer_turns.len()
    }
}

impl ComputerTurn {
    /// Whether it had a winning move, and made a legal one. An illegal one costs another rule.
    pub fn could_win(&self) -> bool {
        self.take.is_some() && !self.board.is_lost()
    }

    pub fn wins(&self) -> bool {
        self.take.is_some_and(|it| self.board.after(it).is_lost())
    }

    /// Says what it should have done, if it passed over a winning move.
    pub fn missed_win(&self) -> Option<String> {
        let (board, take) = (self.board, self.take.filter(|_| !self.wins())?);
        let better = board.winning_moves().next()?;
        Some(format!(
            "At {board} the computer took {take}. Taking {better} wins."
        ))
    }
}

impl Remark {
    pub fn new(rule: Rule, place: Place, sentence: String) -> Self {
        Self {
            rule,
            place,
            sentence,
            unless: Vec::new(),
            letter: None,
        }
    }
}
