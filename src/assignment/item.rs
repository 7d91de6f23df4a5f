//! One thing that a rubric gives marks to.

use serde::{Deserialize, Serialize};

use super::points::Points;
use super::submission::Requirement;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Item {
    /// Its column in marks.csv, and its name in a rubric and in a decision.
    pub id: String,
    /// A sentence that says what earns the marks.
    pub summary: String,
    /// What went wrong, in a few words.
    pub fault: String,
    pub worth: Points,
    /// Whether its marks come on top of the full mark.
    pub is_bonus: bool,
    pub source: Source,
}

/// Where an item's verdict comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Source {
    /// The case of that name. Students see only the title, verdict and marks of a hidden one.
    Case {
        is_hidden: bool,
    },
    /// The referee's rule of that name.
    Rule,
    /// The `[[structure]]` rules of that name.
    Structure,
    HandIn(Requirement),
    Person,
}

impl Item {
    pub(super) fn new(
        id: &str,
        summary: impl Into<String>,
        fault: impl Into<String>,
        source: Source,
    ) -> Self {
        Self {
            id: id.to_owned(),
            summary: summary.into(),
            fault: fault.into(),
            worth: Points::ZERO,
            is_bonus: false,
            source,
        }
    }

    pub fn is_hidden(&self) -> bool {
        self.source == Source::Case { is_hidden: true }
    }
}
