//! The rule itself: what is not ours, or has been changed, is kept.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use sha2::{Digest, Sha256};

use super::whole::with_draft;
use crate::problem::Problem;

/// Makes `path` hold `content`, or with `None` removes it. `is_ours` is asked whether the bytes
/// that are there are as testplan wrote them. If not, they are kept, and their new path is returned.
pub(crate) fn replace(
    path: &Path,
    content: Option<&[u8]>,
    is_ours: impl FnOnce(&[u8]) -> bool,
) -> Result<Option<PathBuf>, Problem> {
    let old = existing(path)?;
    if old.as_deref() == content {
        return Ok(None);
    }
    let copy = old.filter(|old| !is_ours(old)).map(|_| free_name(path));
    match (content, &copy) {
        // The draft comes first, so that on a full disk the old file stays where it was.
        (Some(content), _) => with_draft(path, content, |draft| {
            if let Some(copy) = &copy {
                fs::rename(path, copy)?;
            }
            Ok(draft.persist(path).map(drop)?)
        })?,
        (None, Some(copy)) => {
            fs::rename(path, copy).map_err(|error| Problem::io("rename", path, &error))?;
        }
        (None, None) => {
            fs::remove_file(path).map_err(|error| Problem::io("remove", path, &error))?;
        }
    }
    Ok(copy)
}

/// What the file holds, if there is one.
pub(super) fn existing(path: &Path) -> Result<Option<Vec<u8>>, Problem> {
    match path.metadata() {
        Ok(found) if !found.is_file() => Err(Problem::new(
            "cannot write it: it is a folder or a device, not a file",
            "Give the name of a file.",
        )
        .in_file(path)),
        Ok(_) => (fs::read(path).map(Some)).map_err(|error| Problem::io("read", path, &error)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Problem::io("write", path, &error)),
    }
}

/// The first of `edited-1-NAME`, `edited-2-NAME` and so on that is not taken.
fn free_name(path: &Path) -> PathBuf {
    let numbered = |number: u64| {
        let mut name = OsString::from(format!("edited-{number}-"));
        name.push(path.file_name().unwrap_or_default());
        path.with_file_name(name)
    };
    (1..)
        .map(numbered)
        .find(|copy| copy.symlink_metadata().is_err())
        .expect("numbers do not run out")
}

/// Moves a file into `folder`, where it replaces nothing. It is for a file of which nothing tells
/// whether a person has changed it.
pub(crate) fn set_aside(path: &Path, folder: &Path) -> Result<PathBuf, Problem> {
    let mut place = folder.join(path.file_name().unwrap_or_default());
    if place.symlink_metadata().is_ok() {
        place = free_name(&place);
    }
    let moved = fs::create_dir_all(folder).and_then(|()| fs::rename(path, &place));
    moved.map_err(|error| Problem::io("move", path, &error))?;
    Ok(place)
}

/// Sixteen hexadecimal digits that change when the bytes do.
pub(crate) fn checksum(bytes: &[u8]) -> String {
    let hash = Sha256::digest(bytes);
    hash[..8].iter().map(|it| format!("{it:02x}")).collect()
}
