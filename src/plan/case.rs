//! One row of a plan: what to type, and what must come back.

use std::path::PathBuf;
use std::time::Duration;

use regex::Regex;

use super::Phrase;
use crate::problem::{Line, Problem};
use crate::referee::{Meaning, Meanings};

#[derive(Debug, Default)]
pub(crate) struct Case {
    pub file: PathBuf,
    pub title: Option<String>,
    pub kind: Option<Kind>,
    pub run: Option<Run>,
    pub exit: Option<i32>,
    pub timeout: Option<Duration>,
    pub matching: Matching,
    /// The names in braces that it was read with.
    pub meanings: Meanings,
    /// What must hold before anything is typed.
    pub opening: Vec<Expectation>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Kind {
    Normal,
    Boundary,
    Invalid,
}

/// A command, and the place where it was written.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    /// Never empty.
    pub words: Vec<String>,
    pub file: PathBuf,
    pub line: Line,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Matching {
    #[default]
    Loose,
    Exact,
    Lenient,
}

/// How a program must end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Code(i32),
    Any,
    /// Any code but 0.
    Error,
}

/// A `>` line, and the expectations under it.
#[derive(Debug)]
pub(crate) struct Step {
    pub line: Line,
    pub action: Action,
    pub expectations: Vec<Expectation>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Type(String),
    EndInput,
    Move(Meaning),
}

#[derive(Debug)]
pub(crate) struct Expectation {
    pub line: Line,
    pub want: Want,
}

#[derive(Debug)]
pub(crate) enum Want {
    Present(Phrase),
    Absent(Phrase),
    Claim(Meaning),
    Pattern(Regex),
}

impl Case {
    /// `problem`, as one with this line of the case.
    pub fn at(&self, line: &Line, problem: Problem) -> Problem {
        problem.in_file(&self.file).at_line(line.number, &line.text)
    }

    /// Whether the row says anything of its own about the result.
    pub fn expects_something(&self) -> bool {
        self.exit.is_some()
            || !self.opening.is_empty()
            || self.steps.iter().any(|step| !step.expectations.is_empty())
    }
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Normal, Self::Boundary, Self::Invalid];

    pub fn id(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::Boundary => "boundary",
            Self::Invalid => "invalid",
        }
    }
}

impl Run {
    /// `problem`, as one with the line that gave this command.
    pub fn at(&self, problem: Problem) -> Problem {
        problem
            .in_file(&self.file)
            .at_line(self.line.number, &self.line.text)
    }
}
