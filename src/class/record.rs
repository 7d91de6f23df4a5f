//! All that was found out about one submission, before any rubric is applied.

use serde::{Deserialize, Serialize};

use super::download::{Packing, Submission};
use super::handin::{self, Breach};
use crate::archive::Entry;
use crate::language::java::Evidence;
use crate::problem::Problem;
use crate::referee::Checked;
use crate::status::Status;
use crate::text;

/// How much of a student's work is shown to the grader.
const MAX_EXHIBITS: usize = 12;
const MAX_EXHIBIT_BYTES: usize = 128 << 10;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub played: Played,
    /// `None` if the submission could not be opened.
    pub hand_in: Option<HandIn>,
    /// The files that an earlier attempt had, and that this one lacks.
    pub lacking: Vec<String>,
}

/// The part that takes time, and so is kept from one run to the next.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Played {
    /// Stands for the files and the options that gave this result.
    pub fingerprint: String,
    pub checked: Checked,
    pub structure: Option<Vec<Evidence>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct HandIn {
    pub breaches: Vec<Breach>,
    /// Whether the files came unpacked, so that their zip could not be judged.
    pub zip_unseen: bool,
    pub plan: Option<Exhibit>,
    pub code: Vec<Exhibit>,
}

/// A file for a person to read.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Exhibit {
    pub path: String,
    pub text: String,
}

impl Played {
    pub(super) fn not(status: Status, problem: Problem) -> Self {
        Self {
            fingerprint: String::new(),
            checked: Checked::unplayed(
                crate::referee::Referee::rules(&crate::nim::NimReferee),
                status,
                problem,
            ),
            structure: None,
        }
    }
}

impl HandIn {
    pub(super) fn of(Submission { packing, files }: &Submission, student: &str) -> Self {
        let rules = &crate::nim::assignment().submission;
        let plan = handin::plan(rules, files);
        let code = files.iter().filter(|file| file.is("java"));
        let source = |file: &Entry| Exhibit::new(file, text::decode(&file.bytes));
        Self {
            breaches: handin::check(rules, packing, files, student),
            zip_unseen: *packing == Packing::Unseen,
            plan: plan.and_then(|file| Some(Exhibit::new(file, handin::plan_text(file)?))),
            code: code.take(MAX_EXHIBITS).map(source).collect(),
        }
    }
}

impl Exhibit {
    fn new(file: &Entry, mut text: String) -> Self {
        if text.len() > MAX_EXHIBIT_BYTES {
            text.truncate(text.floor_char_boundary(MAX_EXHIBIT_BYTES));
            text += "\n[The rest of this long file is not shown.]";
        }
        let path = file.path.clone();
        Self { path, text }
    }
}
