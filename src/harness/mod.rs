//! The plan's cases as tests: the entry for tests/testplan.rs, to the runner that `testplan run` uses.

#[cfg(fuzzing)]
pub mod fuzzing;

use std::path::{self, Path};

use anstream::adapter::strip_str;

use crate::driver;
use crate::plan::{Depth, Plan};
use crate::report::command::RerunCommand;
use crate::report::terminal;
use crate::runner::{CaseVerdict, Runner};

/// The cases of the nearest testplan/ folder, ready to run from any thread.
pub struct Harness {
    plan: Plan,
    runner: Runner,
}

/// What a case that did not fail came to.
pub enum Tested {
    Passed,
    /// With the reason.
    Skipped(String),
}

impl Harness {
    /// Finds the cases. `testplan_exe` is this build's `testplan`, which holds the games.
    ///
    /// # Errors
    /// A message for the user, if there is no case or the plan cannot be read.
    pub fn open(testplan_exe: &Path) -> Result<Self, String> {
        driver::clean_up_on_interrupt();
        let open = Plan::find(&[], Depth::SubFolders, &crate::nim::assignment().defaults).and_then(
            |plan| {
                let runner = Runner::new(&plan.cases, testplan_exe, None, None)?;
                Ok(Self { plan, runner })
            },
        );
        open.map_err(|problem| problem.to_string())
    }

    /// The cases' names, in the order in which [`Self::run`] counts them.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.plan
            .cases
            .iter()
            .map(|case_file| case_file.name.as_str())
    }

    /// Remarks that fail no case, such as a snapshot that has no case.
    pub fn notes(&self) -> Vec<String> {
        terminal::leftovers(&self.plan, &RerunCommand::new(None))
    }

    /// Runs one case. If all but its snapshot is right, `review` gets the snapshot's file and the
    /// conversation. Nothing that it does changes the verdict.
    ///
    /// # Errors
    /// The explanation of a case that failed, is new, or could not run.
    pub fn run(&self, index: usize, review: impl FnOnce(&Path, &str)) -> Result<Tested, String> {
        let case_file = self.plan.cases.get(index).ok_or("there is no such case")?;
        let outcome = self.runner.run(case_file);
        if outcome.snapshot.is_some() {
            let file = path::absolute(&case_file.snapshot).map_err(|error| error.to_string())?;
            review(&file, &outcome.transcript.text());
        }
        match (outcome.verdict, outcome.findings.first()) {
            (CaseVerdict::Pass, _) => Ok(Tested::Passed),
            (CaseVerdict::Skipped, Some(reason)) => {
                Ok(Tested::Skipped(reason.problem.what.clone()))
            }
            _ => Err(
                strip_str(&terminal::explanation(&outcome, &RerunCommand::new(None))).to_string(),
            ),
        }
    }
}
