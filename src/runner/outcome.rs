//! What came of one row: plain data for every report.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use super::snapshot::Compared;
use crate::plan::{Kind, Row};
use crate::problem::Problem;
use crate::transcript::Transcript;

#[derive(Debug)]
pub(crate) struct Outcome {
    pub name: String,
    pub title: String,
    pub kind: Option<Kind>,
    pub file: PathBuf,
    pub verdict: Verdict,
    pub transcript: Transcript,
    /// Why the row did not pass, the most telling reason first.
    pub findings: Vec<Finding>,
    /// The start of the program, then each `>` line.
    pub steps: Vec<Played>,
    pub tested: Option<Tested>,
    /// Set if the snapshot was all that was left to check.
    pub snapshot: Option<Compared>,
    pub time: Duration,
    /// If it failed on the printed text and on nothing else: each turn that was not as expected.
    pub mismatches: Vec<Mismatch>,
}

/// All that one turn, or a pair's answer file, expects, and all that was printed there.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Mismatch {
    pub expected: String,
    pub printed: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Pass,
    Fail,
    /// All is well so far, but there is no snapshot yet.
    New,
    Skipped,
    /// It ran, but nothing shows whether it passes, as when its dice could not be set.
    Unknown,
    /// The row could not be run.
    Error,
}

#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub problem: Problem,
    /// The index in [`Transcript::lines`] of the line to mark.
    pub mark: Option<usize>,
}

/// One step of a case as it was played, in plain English.
#[derive(Debug)]
pub(crate) struct Played {
    /// What was really typed.
    pub typed: String,
    /// What the step stands for, where that is not plain from what was typed.
    pub meaning: Option<&'static str>,
    pub expected: Vec<String>,
    /// The index in [`Transcript::lines`] at which the step begins, if the program got that far.
    pub first_line: Option<usize>,
}

/// The program that a row ran on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Tested {
    /// One of our games: its name and its flags.
    Game(Vec<String>),
    /// The command of a `Run` line or of plan.toml.
    Command(Vec<String>),
    /// The one from `--program` or plan.toml's `program`, which can be a game of ours too.
    Own { name: String, is_ours: bool },
}

impl Outcome {
    pub(super) fn unplayed(row: &Row) -> Self {
        Self {
            name: row.name.clone(),
            title: row.name.rsplit('/').next().unwrap_or_default().to_owned(),
            kind: None,
            file: row.file.clone(),
            verdict: Verdict::Error,
            transcript: Transcript::default(),
            findings: Vec::new(),
            steps: Vec::new(),
            tested: None,
            snapshot: None,
            time: Duration::ZERO,
            mismatches: Vec::new(),
        }
    }
}

impl Verdict {
    pub fn id(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::New => "new",
            Self::Skipped => "skipped",
            Self::Unknown => "unknown",
            Self::Error => "error",
        }
    }
}

impl From<Problem> for Finding {
    fn from(problem: Problem) -> Self {
        Self {
            problem,
            mark: None,
        }
    }
}

/// How many rows had each verdict.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tally {
    pub passed: usize,
    pub failed: usize,
    pub new: usize,
    pub skipped: usize,
    pub errors: usize,
}

impl Tally {
    pub fn of(outcomes: &[Outcome]) -> Self {
        let count = |verdict| {
            outcomes
                .iter()
                .filter(|outcome| outcome.verdict == verdict)
                .count()
        };
        Self {
            passed: count(Verdict::Pass),
            failed: count(Verdict::Fail),
            new: count(Verdict::New),
            skipped: count(Verdict::Skipped),
            errors: count(Verdict::Error),
        }
    }

    /// Skipped rows do not fail a run, unless all were skipped.
    pub fn is_pass(self) -> bool {
        self.passed > 0 && self.failed + self.new + self.errors == 0
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} passed, {} failed", self.passed, self.failed)?;
        let rarer = [
            (self.new, "new"),
            (self.skipped, "skipped"),
            (self.errors, "could not run"),
        ];
        for (count, word) in rarer.into_iter().filter(|(count, _)| *count > 0) {
            write!(f, ", {count} {word}")?;
        }
        Ok(())
    }
}
