//! What the judge found in one game.

use crate::nim::referee::Rule;
use crate::nim::referee::board::{Board, Take};
use crate::nim::referee::probe::Probe;

#[derive(Clone, Debug, Default)]
pub(in crate::nim::referee) struct Record {
    pub start: Option<(Board, Place)>,
    pub kept: Vec<Probe>,
    /// The valid letters that the program did not take.
    pub refused_letters: Vec<char>,
    pub faults: Vec<Remark>,
    /// Where the judge could not tell.
    pub doubts: Vec<Remark>,
    pub computer_turns: Vec<ComputerTurn>,
    pub player_moves: usize,
    pub notes: Vec<String>,
}

/// A line of the transcript, and how many inputs it takes to get there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::nim::referee) struct Place {
    pub turns: usize,
    pub line: usize,
}

#[derive(Clone, Debug)]
pub(in crate::nim::referee) struct Remark {
    pub rule: Rule,
    pub place: Place,
    pub sentence: String,
    /// Rules whose breach, if it is proved elsewhere, explains this too: one fault costs one rule.
    pub unless: Vec<Rule>,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::nim::referee) struct ComputerTurn {
    pub board: Board,
    /// `None` if it made no legal move.
    pub take: Option<Take>,
    /// The player's move before it.
    pub answering: Option<Take>,
    pub place: Place,
}
