//! One case of a plan: what to type, and what must come back.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use regex::Regex;

use super::phrase::Phrase;
use crate::dictation::Dictated;
use crate::problem::{Line, Problem};
use crate::referee::{Meaning, Meanings};

/// The first word of a `Run` line that gives arguments to the tested program.
pub(crate) const PROGRAM: &str = "{program}";

/// Its `Debug` form is all that it tests, and the same wherever the plan lies.
#[derive(Debug, Default)]
pub(crate) struct Case {
    pub file: Origin,
    pub title: Option<String>,
    pub kind: Option<Kind>,
    pub run: Option<Run>,
    /// Its own `Exit` line.
    pub exit: Option<Exit>,
    /// The assignment's `exit`.
    pub usual_exit: Option<Exit>,
    pub timeout: Option<Duration>,
    pub matching: Matching,
    /// How far apart two numbers may be under [`Matching::Lenient`].
    pub tolerance: f64,
    /// The names in braces that it was read with.
    pub meanings: Meanings,
    /// The dice that hold from the start.
    pub dice: Option<DiceLine>,
    /// What must hold before anything is typed.
    pub opening: Vec<Expectation>,
    pub steps: Vec<Step>,
    /// Set for `NAME.in` with its answer. Such a case has no steps.
    pub pair: Option<Pair>,
}

/// The file that something was read from. `Debug` leaves it out, since moving a plan changes nothing.
#[derive(Clone, Default)]
pub(crate) struct Origin(pub PathBuf);

#[derive(Debug)]
pub(crate) struct Pair {
    pub input: Vec<u8>,
    pub answer: String,
    pub answer_file: Origin,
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
    pub file: Origin,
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

/// A `>` line, and what stands under it.
#[derive(Debug)]
pub(crate) struct Step {
    pub line: Line,
    pub action: Action,
    /// The dice that hold from the answer to this line on.
    pub dice: Option<DiceLine>,
    pub expectations: Vec<Expectation>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Type(String),
    /// One key, with no Enter after it.
    Press(char),
    EndInput,
    Move(Meaning),
}

#[derive(Debug)]
pub(crate) struct DiceLine {
    pub line: Line,
    pub dictated: Dictated,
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
    AsksAgain,
    NothingElse,
    /// This file is there, and the rest of the turn's lines are about it. Its path has `/` between
    /// its parts, and stays inside the program's folder.
    File(String),
}

impl Case {
    /// `problem`, as one with this line of the case.
    pub fn at(&self, line: &Line, problem: Problem) -> Problem {
        problem.in_file(&self.file).at_line(line.number, &line.text)
    }

    /// Whether the case says anything of its own about the result.
    pub fn expects_something(&self) -> bool {
        self.exit.is_some() || self.pair.is_some() || self.expectations().next().is_some()
    }

    pub fn expectations(&self) -> impl Iterator<Item = &Expectation> {
        let later = self.steps.iter().flat_map(|step| &step.expectations);
        self.opening.iter().chain(later)
    }

    pub fn dice_lines(&self) -> impl Iterator<Item = &DiceLine> {
        let later = self.steps.iter().flat_map(|step| &step.dice);
        self.dice.iter().chain(later)
    }

    pub fn has_dice(&self) -> bool {
        self.dice_lines().next().is_some()
    }

    /// What it gives the tested program, after `{program}`.
    pub fn arguments(&self) -> &[String] {
        self.run
            .as_ref()
            .and_then(Run::arguments)
            .unwrap_or_default()
    }

    /// The files that its `{file}` lines name.
    pub fn judged_files(&self) -> Vec<String> {
        let names = self.expectations().filter_map(|it| match &it.want {
            Want::File(name) => Some(name.clone()),
            _ => None,
        });
        names.collect()
    }

    /// How the program must end, if it must end at all. An assignment's `exit = "any"` only excuses
    /// exit codes, so that its cases can still stop at a question.
    pub fn required_exit(&self) -> Option<Exit> {
        self.exit
            .or(self.usual_exit.filter(|&exit| exit != Exit::Any))
    }
}

impl fmt::Debug for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Origin")
    }
}

impl std::ops::Deref for Origin {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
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

impl Exit {
    pub fn allows(self, code: i32) -> bool {
        match self {
            Self::Code(wanted) => code == wanted,
            Self::Any => true,
            Self::Error => code != 0,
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

    /// What follows `{program}`, if this runs the tested program.
    pub fn arguments(&self) -> Option<&[String]> {
        arguments_in(&self.words)
    }
}

/// The words after `{program}`, if that is the first.
pub(crate) fn arguments_in(words: &[String]) -> Option<&[String]> {
    let (first, rest) = words.split_first()?;
    first.eq_ignore_ascii_case(PROGRAM).then_some(rest)
}
