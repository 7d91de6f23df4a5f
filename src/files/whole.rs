//! Writing a file whole or not at all: first as a draft, which then takes the file's name.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::{PoisonError, RwLock, RwLockWriteGuard};

use tempfile::NamedTempFile;

use crate::problem::Problem;

/// How the name of a file that is not finished begins.
pub(crate) const DRAFT_PREFIX: &str = ".testplan-draft-";

/// Shared by all who have a draft.
static DRAFTING: RwLock<()> = RwLock::new(());

/// Waits for the files that are being written. No other is begun while the guard is held.
pub(crate) fn stop_writing() -> RwLockWriteGuard<'static, ()> {
    DRAFTING.write().unwrap_or_else(PoisonError::into_inner)
}

/// Replaces whatever is at `path`, so it is only for places where no person keeps anything.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    with_draft(path, bytes, |draft| Ok(draft.persist(path).map(drop)?))
}

/// [`write_whole`], for what cannot be made again: not even a power cut leaves the file empty.
pub(crate) fn write_durably(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    with_draft(path, bytes, |draft| {
        draft.as_file().sync_all()?;
        Ok(draft.persist(path).map(drop)?)
    })
}

/// Writes a file that is not there yet, and refuses if it is.
pub(crate) fn create(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    // Linking the draft would check and write in one step, but a USB stick has no links.
    if path.symlink_metadata().is_ok() {
        let next = "Choose another name, or move that file away.";
        return Err(Problem::new("this file is there already", next).in_file(path));
    }
    write_whole(path, bytes)
}

/// Writes `bytes` to a draft beside `path`, for `finish` to put in its place.
pub(super) fn with_draft<T>(
    path: &Path,
    bytes: &[u8],
    finish: impl FnOnce(NamedTempFile) -> io::Result<T>,
) -> Result<T, Problem> {
    let _drafting = DRAFTING.read().unwrap_or_else(PoisonError::into_inner);
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    let write = || {
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            // Unlike tempfile's own, a file made this way gets the usual permissions.
            .make_in(folder, |name| File::create_new(name))?;
        draft.write_all(bytes)?;
        finish(draft)
    };
    write().map_err(|error| Problem::io("write", path, &error))
}
