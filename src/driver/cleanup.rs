//! Keeps a list of running programs and scratch folders, so that Ctrl-C leaves none behind.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs, process};

use tempfile::TempDir;

use super::tree;
use crate::problem::Problem;
use crate::threads::lock;

static FOLDERS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// From now on Ctrl-C, or a request to terminate, cleans up and exits with 130.
pub(crate) fn clean_up_on_interrupt() {
    // Without a handler the job can still be done, so a failure to set one is no error.
    let _ = ctrlc::set_handler(|| {
        let folders = lock(&FOLDERS);
        let _no_more_programs = tree::end_all();
        for folder in folders.iter() {
            // Another thread may still be writing there, which makes a removal fail.
            let _ = (0..10).find(|_| fs::remove_dir_all(folder).is_ok());
        }
        process::exit(130);
    });
}

/// Never returns once Ctrl-C was pressed, so a program that we killed is not taken for a crash.
pub(super) fn halt_if_interrupted() {
    drop(lock(&FOLDERS));
}

/// A temporary folder that goes when it is dropped, and on Ctrl-C.
#[derive(Debug)]
pub(crate) struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Result<Self, Problem> {
        let mut folders = lock(&FOLDERS);
        let made = tempfile::Builder::new().prefix("testplan-").tempdir();
        let folder = made.map_err(|error| Problem::io("write in", &env::temp_dir(), &error))?;
        folders.insert(folder.path().to_owned());
        Ok(Self(folder))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // Removed before it leaves the list, so there is no moment when Ctrl-C would miss it.
        let _ = fs::remove_dir_all(self.path());
        lock(&FOLDERS).remove(self.path());
    }
}
