//! Where a plan lives, and how its files are named, ordered and shown.

use std::env;
use std::path::{Component, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::problem::Problem;

/// The folder of the cases.
pub(crate) const CASES: &str = "testplan";
/// The folder of the snapshots, beside [`CASES`].
pub(crate) const SNAPSHOTS: &str = "snapshots";

/// The folder that holds testplan/: the current one, or the nearest above it.
pub(crate) fn find_root() -> Option<PathBuf> {
    let here = env::current_dir().ok()?;
    let root = here
        .ancestors()
        .find(|folder| folder.join(CASES).is_dir())?;
    Some(root.to_owned())
}

/// An absolute `path` as the user would type it.
pub(crate) fn shown(path: &Path) -> PathBuf {
    Here::new().map_or_else(|_| path.to_owned(), |here| here.shown(path))
}

/// The current folder, from which paths are read and to which they are shown.
pub(super) struct Here(pub PathBuf);

impl Here {
    pub fn new() -> Result<Self, Problem> {
        let here = env::current_dir().map_err(|error| Problem::io("open", Path::new("."), &error));
        here.map(Self)
    }

    /// `path` from the top of the disk, with no `..` in it. Links stay as they are.
    pub fn absolute(&self, path: &Path) -> PathBuf {
        let mut whole = PathBuf::new();
        for part in self.0.join(path).components() {
            match part {
                Component::ParentDir => drop(whole.pop()),
                part => whole.push(part),
            }
        }
        whole
    }

    /// The way from here to an absolute `path`, if that is short.
    pub fn shown(&self, path: &Path) -> PathBuf {
        let mut up = PathBuf::new();
        for above in self
            .0
            .ancestors()
            .take(4)
            .filter(|above| above.parent().is_some())
        {
            match path.strip_prefix(above) {
                Ok(down) if down.as_os_str().is_empty() && above == self.0 => return ".".into(),
                Ok(down) => return up.join(down),
                Err(_) => up.push(".."),
            }
        }
        path.to_owned()
    }
}

/// What two names have in common when Windows or macOS takes them for one file.
pub(super) fn identity(name: &str) -> String {
    name.nfc().flat_map(char::to_lowercase).collect()
}

/// The name of a case file without `.txt`, however often Notepad added that.
pub(super) fn case_stem(file_name: &str) -> Option<&str> {
    let (stem, ending) = file_name.rsplit_once('.')?;
    ending
        .eq_ignore_ascii_case("txt")
        .then(|| case_stem(stem).unwrap_or(stem))
}

/// Sorts as people count: row2 before row10.
pub(super) fn natural_order(name: &str) -> Vec<(String, u64)> {
    let name = identity(case_stem(name).unwrap_or(name));
    let mut rest = name.as_str();
    let mut key = Vec::new();
    while !rest.is_empty() {
        let (text, tail) = rest.split_at(
            rest.find(|c: char| c.is_ascii_digit())
                .unwrap_or(rest.len()),
        );
        let (digits, tail) = tail.split_at(
            tail.find(|c: char| !c.is_ascii_digit())
                .unwrap_or(tail.len()),
        );
        key.push((text.to_owned(), digits.parse().unwrap_or(0)));
        rest = tail;
    }
    key
}
