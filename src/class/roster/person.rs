//! One student, as a gradebook knows them.

use serde::{Deserialize, Serialize};

/// A field is empty where the roster has no such column.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Person {
    pub last: String,
    /// The whole name, where the roster has it in one column.
    pub first: String,
    /// The school's student number.
    pub id: String,
    pub username: String,
    /// The number that the platform also puts in the names of a download.
    pub number: String,
    /// What the import repeats of their row.
    pub(super) cells: Vec<String>,
}

impl Person {
    /// "Ada Byron (byro0001)"
    pub fn describe(&self) -> String {
        let keys = [&self.username, &self.id, &self.number];
        let key = keys
            .into_iter()
            .find(|it| !it.is_empty())
            .unwrap_or(&self.id);
        format!("{} {} ({key})", self.first, self.last)
            .trim()
            .replace("  ", " ")
    }
}
