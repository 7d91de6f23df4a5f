//! The plan's rows as tests: the entry for tests/testplan.rs, to the runner that `testplan run` uses.

#[cfg(fuzzing)]
pub mod fuzzing;

use std::path::{self, Path};

use anstream::adapter::strip_str;

use crate::driver;
use crate::plan::{Depth, Plan};
use crate::report::command::Again;
use crate::report::terminal;
use crate::runner::{Runner, Verdict};

/// The rows of the nearest testplan/ folder, ready to run from any thread.
pub struct Harness {
    plan: Plan,
    runner: Runner,
}

/// What a row that did not fail came to.
pub enum Tested {
    Passed,
    /// With the reason.
    Skipped(String),
}

impl Harness {
    /// Finds the rows. `testplan_exe` is this build's `testplan`, which holds the games.
    ///
    /// # Errors
    /// A message for the user, if there is no row or the plan cannot be read.
    pub fn open(testplan_exe: &Path) -> Result<Self, String> {
        driver::clean_up_on_interrupt();
        let open = Plan::find(&[], Depth::SubFolders, &crate::nim::assignment().defaults).and_then(
            |plan| {
                let runner = Runner::new(&plan.rows, testplan_exe, None, None)?;
                Ok(Self { plan, runner })
            },
        );
        open.map_err(|problem| problem.to_string())
    }

    /// The rows' names, in the order in which [`Self::run`] counts them.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.plan.rows.iter().map(|row| row.name.as_str())
    }

    /// Remarks that fail no row, such as a snapshot that has no case.
    pub fn notes(&self) -> Vec<String> {
        terminal::leftovers(&self.plan, &Again::new(None))
    }

    /// Runs one row. If all but its snapshot is right, `review` gets the snapshot's file and the
    /// conversation. Nothing that it does changes the verdict.
    ///
    /// # Errors
    /// The explanation of a row that failed, is new, or could not run.
    pub fn run(&self, index: usize, review: impl FnOnce(&Path, &str)) -> Result<Tested, String> {
        let row = self.plan.rows.get(index).ok_or("there is no such row")?;
        let outcome = self.runner.run(row);
        if outcome.snapshot.is_some() {
            let file = path::absolute(&row.snapshot).map_err(|error| error.to_string())?;
            review(&file, &outcome.transcript.text());
        }
        match (outcome.verdict, outcome.findings.first()) {
            (Verdict::Pass, _) => Ok(Tested::Passed),
            (Verdict::Skipped, Some(reason)) => Ok(Tested::Skipped(reason.problem.what.clone())),
            _ => Err(strip_str(&terminal::explanation(&outcome, &Again::new(None))).to_string()),
        }
    }
}
