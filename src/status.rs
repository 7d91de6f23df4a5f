//! Whether a program could be played at all, and if not, whose fault that is.

use serde::{Deserialize, Serialize};

use crate::problem::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Status {
    Checked,
    /// The program's own fault.
    BuildFailed,
    /// Not the program's fault, so a person has to look.
    NotChecked,
}

/// Why a program cannot be played.
#[derive(Debug)]
pub(crate) struct Unplayable {
    pub status: Status,
    pub problem: Problem,
}

impl Status {
    pub fn id(self) -> &'static str {
        match self {
            Self::Checked => "checked",
            Self::BuildFailed => "build-failed",
            Self::NotChecked => "not-checked",
        }
    }
}

impl From<Problem> for Unplayable {
    fn from(problem: Problem) -> Self {
        Self {
            status: Status::NotChecked,
            problem,
        }
    }
}
