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
        let mut builder = tempfile::Builder::new();
        // On a shared machine, other users must not see a model or a submission.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let made = builder.prefix("testplan-").tempdir();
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
        remove(self.path());
        folders().remove(self.path());
    }
}

/// Says whether it could.
pub(super) fn remove(folder: &Path) -> bool {
    // Most programs leave their folder empty, and then one call does.
    if fs::remove_dir(folder).is_ok() || fs::remove_dir_all(folder).is_ok() {
        return true;
    }
    #[cfg(unix)]
    open_up(folder);
    fs::remove_dir_all(folder).is_ok()
}

/// A program may make a folder that even its owner cannot look into, as `mkdir("out", 0)` does.
#[cfg(unix)]
fn open_up(folder: &Path) {
    let _ = fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700));
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|it| it.is_dir()) {
            open_up(&entry.path());
        }
    }
}
