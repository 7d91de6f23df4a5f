//! Keeps a case's folder and the folder of the JVM that runs it alike.
//!
//! A JVM cannot move to another folder. So its own is filled anew for each run, and what the
//! program leaves there is copied back for the case to look at.

use std::path::Path;
use std::{fs, io};

/// Makes `to` hold just the files and folders that `from` holds.
pub(super) fn mirror(from: &Path, to: &Path) -> io::Result<()> {
    for entry in fs::read_dir(to)? {
        let entry = entry?;
        match entry.file_type()?.is_dir() {
            true => fs::remove_dir_all(entry.path())?,
            false => fs::remove_file(entry.path())?,
        }
    }
    copy(from, to)
}

/// Links are left out: they could lead anywhere.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (kind, twin) = (entry.file_type()?, to.join(entry.file_name()));
        let copied = if kind.is_dir() {
            fs::create_dir(&twin).and_then(|()| copy(&entry.path(), &twin))
        } else if kind.is_file() {
            fs::copy(entry.path(), twin).map(drop)
        } else {
            Ok(())
        };
        match copied {
            // Another thread of the program has just removed it.
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            other => other?,
        }
    }
    Ok(())
}
