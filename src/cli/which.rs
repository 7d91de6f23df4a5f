//! Which assignment a command is about.

use std::path::{Path, PathBuf};

use crate::assignment::Assignment;
use crate::nim;
use crate::problem::Problem;

/// `--assignment`, for each command to take in with `#[command(flatten)]`.
#[derive(clap::Args)]
pub(super) struct Which {
    /// The folder with assignment.toml [default: here, or a folder above]
    #[arg(long, value_name = "FOLDER")]
    pub assignment: Option<PathBuf>,
}

impl Which {
    pub fn find(&self) -> Result<Assignment, Problem> {
        assignment(self.assignment.as_deref())
    }

    /// For a command that names cases. Those that lie in an assignment belong to it, from wherever
    /// they are named.
    pub fn find_for(&self, paths: &[PathBuf]) -> Result<Assignment, Problem> {
        let named = paths.first().filter(|path| path.exists());
        match named.filter(|_| self.assignment.is_none()) {
            Some(path) => Assignment::around(path)?.map_or_else(|| self.find(), Ok),
            None => self.find(),
        }
    }
}

/// The assignment in `given`, else the one here or above, else the built-in Nim.
pub(super) fn assignment(given: Option<&Path>) -> Result<Assignment, Problem> {
    Ok(Assignment::find(given)?.unwrap_or_else(nim::assignment))
}
