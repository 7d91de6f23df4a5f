//! Temporary folders, and a list of them so that Ctrl-C leaves none behind.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::{env, fs};

use tempfile::TempDir;

use crate::problem::Problem;
use crate::threads::lock;

static FOLDERS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// The folders that exist. No other is made while the guard is held.
pub(super) fn folders() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    lock(&FOLDERS)
}

/// A temporary folder that goes when it is dropped, and on Ctrl-C.
#[derive(Debug)]
pub(crate) struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Result<Self, Problem> {
        let mut folders = folders();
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
        folders().remove(self.path());
    }
}
