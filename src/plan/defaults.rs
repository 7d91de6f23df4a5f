//! What an assignment gives to each of its cases.

use std::fmt;

use crate::referee::{Meanings, Referee};

#[derive(Clone, Default)]
pub(crate) struct Defaults {
    /// The game of ours that a case plays if neither it nor its plan.toml names a program.
    pub game: Option<String>,
    pub referee: Option<&'static dyn Referee>,
}

impl Defaults {
    pub fn meanings(&self) -> Meanings {
        self.referee.map(Referee::meanings).unwrap_or_default()
    }
}

impl fmt::Debug for Defaults {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Defaults").finish_non_exhaustive()
    }
}
