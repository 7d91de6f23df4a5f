//! Where testplan's own file is.

use std::env;
use std::path::PathBuf;

use crate::problem::Problem;

/// This very executable, which also holds the three games.
pub(super) fn own_exe() -> Result<PathBuf, Problem> {
    env::current_exe().map_err(|error| {
        Problem::new(
            format!("testplan cannot find its own file: {error}"),
            "Start it by its full path.",
        )
    })
}
