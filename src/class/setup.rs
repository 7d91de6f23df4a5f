//! All that the last `grade` was given. With the records, it is enough to write every report again.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::groups::ModelWords;
use super::roster::Roster;
use crate::assignment::Rubric;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Setup {
    /// The assignment's title.
    pub title: String,
    /// The download's name.
    pub download: String,
    pub rubric: Rubric,
    pub roster: Option<Roster>,
    /// Files at the top of the download that belong to no student.
    pub strays: Vec<String>,
    /// For each item, the digest that a result must have to count.
    pub definitions: BTreeMap<String, String>,
    pub model_words: ModelWords,
    /// The game that the referee judges, if there is a referee.
    pub game: Option<String>,
}
