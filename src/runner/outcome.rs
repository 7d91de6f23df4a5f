//! What came of one case: plain data for every report.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::plan::{Case, CaseFile, Kind};
use crate::problem::{Line, Problem};
use crate::transcript::Transcript;

#[derive(Debug)]
pub(crate) struct Outcome {
    pub name: String,
    pub title: String,
    pub kind: Option<Kind>,
    pub file: PathBuf,
    pub verdict: CaseVerdict,
    pub transcript: Transcript,
    /// The start of what a pair printed as errors. In a conversation, that is in the transcript.
    pub error_output: String,
    /// Why the case did not pass, the most telling reason first.
    pub findings: Vec<Finding>,
    /// The start of the program, then each `>` line.
    pub steps: Vec<PlayedStep>,
    pub tested: Option<Tested>,
    /// Set if the snapshot was all that was left to check.
    pub snapshot: Option<Compared>,
    pub time: Duration,
    /// If it failed on the printed text and on nothing else: each turn that was not as expected.
    pub mismatches: Vec<Mismatch>,
    /// Whether the case dictates dice.
    pub has_dice: bool,
    pub is_pair: bool,
    /// What the case gave the tested program, after `{program}`.
    pub arguments: Vec<String>,
    pub files: Vec<LeftFile>,
}

/// A file that a case looked at, as the program left it.
#[derive(Clone, Debug)]
pub(crate) struct LeftFile {
    pub name: String,
    /// Cut short if it is very long.
    pub text: String,
}

/// One conversation with a program, judged by the case's own lines.
#[derive(Default)]
pub(crate) struct Playthrough {
    pub transcript: Transcript,
    /// See [`Outcome::error_output`].
    pub error_output: String,
    pub steps: Vec<PlayedStep>,
    /// Empty if the program did all that the case asks.
    pub findings: Vec<Finding>,
    /// See [`Outcome::mismatches`].
    pub mismatches: Vec<Mismatch>,
    pub files: Vec<LeftFile>,
    /// Whether the first finding says why there is no verdict.
    pub is_unknown: bool,
}

/// How a conversation compares with its snapshot.
#[derive(Debug)]
pub(crate) enum Compared {
    Same,
    Missing,
    /// With the conversation that the snapshot holds.
    Changed(String),
}

/// All that one turn, or a pair's answer file, expects, and all that was printed there.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Mismatch {
    pub expected: String,
    pub printed: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CaseVerdict {
    Pass,
    Fail,
    /// All is well so far, but there is no snapshot yet.
    New,
    Skipped,
    /// It ran, but nothing shows whether it passes, as when its dice could not be set.
    Unknown,
    /// The case could not be run.
    Error,
}

#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub problem: Problem,
    /// The index in [`Transcript::lines`] of the line to mark.
    pub mark: Option<usize>,
    /// The problem's advice may be to change the case. This is for a student who is marked on it, and cannot.
    pub for_marked_student: String,
}

/// One step of a case as it was played, in plain English.
#[derive(Debug)]
pub(crate) struct PlayedStep {
    /// What was really typed.
    pub typed: String,
    /// What the step stands for, where that is not plain from what was typed.
    pub meaning: Option<&'static str>,
    /// The dice that the case dictates from here on.
    pub dice: Option<String>,
    pub expected: Vec<String>,
    /// The index in [`Transcript::lines`] at which the step begins, if the program got that far.
    pub first_line: Option<usize>,
}

/// The program that a case ran on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tested {
    /// One of our games: its name and its flags.
    Game(Vec<String>),
    /// The command of a `Run` line or of plan.toml.
    Command(Vec<String>),
    /// The model answer, or the one from `--program` or plan.toml's `program`, which can be a game of ours too.
    Own {
        name: String,
        is_ours: bool,
        is_model: bool,
    },
}

impl Outcome {
    /// What came of playing `case`, or of failing to.
    pub(super) fn of(
        case_file: &CaseFile,
        case: &Case,
        played: Result<Playthrough, Problem>,
    ) -> Self {
        let verdict = match &played {
            Ok(played) if played.is_unknown => CaseVerdict::Unknown,
            Ok(played) if played.findings.is_empty() => CaseVerdict::Pass,
            Ok(_) => CaseVerdict::Fail,
            Err(_) => CaseVerdict::Error,
        };
        let played = played.unwrap_or_else(|mut problem| {
            problem.file.get_or_insert_with(|| case_file.file.clone());
            Playthrough {
                findings: vec![problem.into()],
                ..Playthrough::default()
            }
        });
        let file_name = || {
            case_file
                .name
                .rsplit('/')
                .next()
                .unwrap_or_default()
                .to_owned()
        };
        Self {
            name: case_file.name.clone(),
            title: case.title.clone().unwrap_or_else(file_name),
            kind: case.kind,
            file: case_file.file.clone(),
            verdict,
            transcript: played.transcript,
            error_output: played.error_output,
            findings: played.findings,
            steps: played.steps,
            tested: None,
            snapshot: None,
            time: Duration::ZERO,
            mismatches: played.mismatches,
            has_dice: case.has_dice(),
            is_pair: case.pair.is_some(),
            arguments: case.arguments().to_vec(),
            files: played.files,
        }
    }

    /// The text that a pair expects, cut short if it is long.
    pub fn answer(&self) -> Option<String> {
        let whole = self.steps.first().filter(|_| self.is_pair)?;
        Some(whole.expected.join("\n"))
    }

    pub(super) fn skipped(case_file: &CaseFile, case: &Case, reason: Problem) -> Self {
        Self {
            verdict: CaseVerdict::Skipped,
            ..Self::of(case_file, case, Err(reason))
        }
    }
}

impl CaseVerdict {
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
            for_marked_student: problem.next.clone(),
            problem,
            mark: None,
        }
    }
}

impl Finding {
    /// Either side may be wrong. `on_program` can be empty.
    pub(super) fn new(what: impl Into<String>, on_program: &str, on_case: &str) -> Self {
        let next = format!("{on_program} {on_case}");
        Self::from(Problem::new(what, next.trim())).telling_student(on_program)
    }

    pub(super) fn telling_student(mut self, advice: &str) -> Self {
        advice.clone_into(&mut self.for_marked_student);
        self
    }

    pub(super) fn marking(self, mark: Option<usize>) -> Self {
        Self { mark, ..self }
    }

    pub(super) fn in_file(mut self, file: &Path) -> Self {
        self.problem = self.problem.in_file(file);
        self
    }

    pub(super) fn at(mut self, case: &Case, line: &Line) -> Self {
        self.problem = case.at(line, self.problem);
        self
    }
}

/// How many cases had each verdict.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Totals {
    pub passed: usize,
    pub failed: usize,
    pub new: usize,
    pub skipped: usize,
    pub unknown: usize,
    pub errors: usize,
}

impl Totals {
    pub fn of(outcomes: &[Outcome]) -> Self {
        let count = |verdict| {
            outcomes
                .iter()
                .filter(|outcome| outcome.verdict == verdict)
                .count()
        };
        Self {
            passed: count(CaseVerdict::Pass),
            failed: count(CaseVerdict::Fail),
            new: count(CaseVerdict::New),
            skipped: count(CaseVerdict::Skipped),
            unknown: count(CaseVerdict::Unknown),
            errors: count(CaseVerdict::Error),
        }
    }

    /// Skipped cases do not fail a run, unless all were skipped.
    pub fn is_pass(self) -> bool {
        self.passed > 0 && self.failed + self.new + self.unknown + self.errors == 0
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} passed, {} failed", self.passed, self.failed)?;
        let rarer = [
            (self.new, "new"),
            (self.unknown, "unknown"),
            (self.skipped, "skipped"),
            (self.errors, "could not run"),
        ];
        for (count, word) in rarer.into_iter().filter(|(count, _)| *count > 0) {
            write!(f, ", {count} {word}")?;
        }
        Ok(())
    }
}
