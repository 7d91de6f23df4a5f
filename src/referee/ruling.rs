//! What the referee concludes about a program: plain data for the reports and the marks.

use serde::{Deserialize, Serialize};

use super::rule::RuleDefinition;
use crate::problem::Problem;
use crate::status::Status;
use crate::transcript::Transcript;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Checked {
    pub status: Status,
    /// Why the status is not `Checked`.
    pub problem: Option<Problem>,
    pub games: usize,
    pub computer_moves: usize,
    /// One for each of the referee's rules, in their order.
    pub rulings: Vec<Ruling>,
    /// Remarks that cost nothing, such as a crash on input that the assignment does not name.
    pub notes: Vec<String>,
    /// Whether a game ran out of time, which a busy machine can cause too.
    pub timed_out: bool,
    /// Whether the program is plainly some other game. Every rule is then unknown, and the first
    /// note says why.
    #[serde(default)]
    pub is_another_game: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ruling {
    pub rule: RuleDefinition,
    pub verdict: Verdict,
    /// A sentence that a beginner understands.
    pub evidence: String,
    /// The game in which the rule was broken, or in which the referee lost track.
    pub proof: Option<Proof>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    Pass,
    Fail,
    Unknown,
    NotAttempted,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Proof {
    pub transcript: Transcript,
    /// The index in [`Transcript::lines`] of the line to mark.
    pub line: usize,
    /// The seed that gives this game again, if the program can be seeded.
    pub seed: Option<u64>,
    /// How many lines stand above the game, in a pasted file that holds several.
    #[serde(default)]
    pub first_line: usize,
}

impl Checked {
    /// A program that was never played: every rule is unknown.
    pub fn unplayed(rules: Vec<RuleDefinition>, status: Status, problem: Problem) -> Self {
        let unknown = |rule| Ruling {
            rule,
            verdict: Verdict::Unknown,
            evidence: "The program was not played.".to_owned(),
            proof: None,
        };
        Self {
            status,
            problem: Some(problem),
            games: 0,
            computer_moves: 0,
            rulings: rules.into_iter().map(unknown).collect(),
            notes: Vec::new(),
            timed_out: false,
            is_another_game: false,
        }
    }

    /// Whether no required rule is broken or unknown.
    pub fn passed(&self) -> bool {
        let mut required = self
            .rulings
            .iter()
            .filter(|ruling| ruling.rule.is_required());
        required.all(|ruling| matches!(ruling.verdict, Verdict::Pass | Verdict::NotAttempted))
    }
}

impl Verdict {
    pub fn id(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Unknown => "unknown",
            Self::NotAttempted => "not-attempted",
        }
    }
}
