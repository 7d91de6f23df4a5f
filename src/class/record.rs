//! All that was found out about one submission, before any rubric or decision is applied.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::copies::Likeness;
use super::download::Student;
use crate::archive::Entry;
use crate::problem::Problem;
use crate::referee::{Proof, Verdict};
use crate::runner::Mismatch;
use crate::status::Status;

const MAX_EXHIBIT_BYTES: usize = 128 << 10;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub student: Student,
    /// Stands for the files that were handed in.
    pub work: String,
    pub played: Played,
    /// `None` if the submission could not be opened.
    pub hand_in: Option<HandIn>,
    /// The files that an earlier attempt had, and that this one lacks.
    pub lacking: Vec<String>,
}

/// The part that takes time, and so is kept from one run to the next.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Played {
    /// Stands for the files, the options and the testplan that gave these results.
    pub conditions: String,
    pub status: Status,
    /// Why the status is not `Checked`.
    pub problem: Option<Problem>,
    pub results: Results,
    /// How many games a referee played.
    pub games: usize,
    /// Whether a referee found the program to be some other game.
    pub is_another_game: bool,
    /// Remarks that cost nothing.
    pub notes: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct HandIn {
    pub results: Results,
    /// What a person should know, though it breaks no rule.
    pub remark: Option<String>,
    pub plan: Option<Exhibit>,
    pub code: Vec<Exhibit>,
    pub likeness: Likeness,
}

/// By the id of the rubric's item.
pub(crate) type Results = BTreeMap<String, ItemResult>;

/// The machine's verdict on one item.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ItemResult {
    /// Stands for the case or the rule, as it was when this was found.
    pub definition: String,
    pub verdict: Verdict,
    /// A sentence that a beginner understands.
    pub evidence: String,
    /// The same at length, each with what to do.
    pub problems: Vec<Problem>,
    pub proof: Option<Proof>,
    /// The text that a pair expects.
    pub answer: Option<String>,
    /// Set if a case failed on the printed text alone.
    pub mismatches: Vec<Mismatch>,
    /// Whether it was testplan or the machine that kept a case from running.
    pub is_our_fault: bool,
}

/// A file for a person to read.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Exhibit {
    pub path: String,
    pub text: String,
}

impl Record {
    pub fn result(&self, item: &str) -> Option<&ItemResult> {
        let of_hand_in = || self.hand_in.as_ref()?.results.get(item);
        self.played.results.get(item).or_else(of_hand_in)
    }
}

impl Played {
    pub(super) fn new(conditions: String) -> Self {
        Self {
            conditions,
            status: Status::Checked,
            problem: None,
            results: Results::new(),
            games: 0,
            is_another_game: false,
            notes: Vec::new(),
        }
    }

    pub(super) fn not(status: Status, problem: Problem) -> Self {
        Self {
            status,
            problem: Some(problem),
            ..Self::new(String::new())
        }
    }
}

impl ItemResult {
    pub(super) fn new(definition: &str, verdict: Verdict, evidence: impl Into<String>) -> Self {
        Self {
            definition: definition.to_owned(),
            verdict,
            evidence: evidence.into(),
            problems: Vec::new(),
            proof: None,
            answer: None,
            mismatches: Vec::new(),
            is_our_fault: false,
        }
    }
}

impl Exhibit {
    pub(super) fn new(file: &Entry, mut text: String) -> Self {
        if text.len() > MAX_EXHIBIT_BYTES {
            text.truncate(text.floor_char_boundary(MAX_EXHIBIT_BYTES));
            text += "\n[The rest of this long file is not shown.]";
        }
        let path = file.path.clone();
        Self { path, text }
    }
}
