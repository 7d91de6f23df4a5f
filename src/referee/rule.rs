//! A referee's rule, as data for the rubric and the reports.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RuleDefinition {
    pub id: String,
    /// Completes "The program …".
    pub summary: String,
    /// What went wrong when it is broken, in a few words.
    pub fault: String,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Role {
    /// A program that breaks it fails.
    Required,
    /// It is about the words alone, so it is reported apart.
    Wording,
    /// Its marks come on top of the full mark.
    Bonus,
}

impl RuleDefinition {
    pub fn is_required(&self) -> bool {
        self.role == Role::Required
    }
}
