//! Python programs, which testplan recognises and cannot build yet.

use std::path::Path;

use super::{Launch, Recipe};
use crate::archive::Entry;
use crate::driver::Session;
use crate::problem::Problem;
use crate::status::Unplayable;

#[derive(Debug)]
pub(crate) enum Build {}

impl Build {
    pub fn session(&self, _: &Launch, _: &Path) -> Result<Box<dyn Session>, Problem> {
        match *self {}
    }

    pub fn is_seeded(&self) -> bool {
        match *self {}
    }

    pub fn notes(&self) -> Vec<String> {
        match *self {}
    }
}

fn unsupported() -> Problem {
    Problem::new(
        "Python programs cannot be built from their sources",
        "Give the command that runs it.",
    )
}

pub(super) fn require_interpreter() -> Result<(), Problem> {
    Err(unsupported())
}

pub(super) fn build(_: &[Entry], _: &Recipe) -> Result<Build, Unplayable> {
    Err(unsupported().into())
}
