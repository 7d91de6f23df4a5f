//! Reads a student's folder, zip or single file into memory, within stated limits.
//!
//! Nothing is unpacked to disk, so no entry can land outside its folder. Links are left out.

mod source;
#[cfg(test)]
mod tests;

use std::io::{Cursor, Write};
use std::path::Path;

use zip::result::ZipError;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::problem::Problem;

pub(crate) use source::{Budget, Source, safe_path};

/// The most that one submission may hold once unpacked. An Eclipse project is well under 1 MB.
pub(crate) const MAX_BYTES: u64 = 64 << 20;
/// The most files that one submission may hold.
pub(crate) const MAX_FILES: usize = 10_000;
/// How many zips may stand inside one another.
const MAX_NESTING: usize = 4;

/// One file of a submission.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// Relative, with `/` between its parts, and safe to join to a folder on any system.
    /// A zip inside a zip shows as a folder: `old.zip/src/Nim.java`.
    pub path: String,
    pub bytes: Vec<u8>,
}

impl Entry {
    pub fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        let (path, bytes) = (path.into(), bytes.into());
        Self { path, bytes }
    }

    /// The last part of the path.
    pub fn name(&self) -> &str {
        file_name(&self.path)
    }

    /// Whether the name ends in `.extension`, in any letter case.
    pub fn is(&self, extension: &str) -> bool {
        has_extension(&self.path, extension)
    }

    /// Whether this is meant as a bundle of files, be it one that we can open or not.
    pub fn is_archive(&self) -> bool {
        is_archive_name(&self.path)
            || (!self.name().contains('.') && self.bytes.starts_with(b"PK\x03\x04"))
    }
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The last part of the path, without its extension.
pub(crate) fn stem(path: &str) -> &str {
    match file_name(path).rsplit_once('.') {
        Some((stem, _)) if !stem.is_empty() => stem,
        _ => file_name(path),
    }
}

pub(crate) fn has_extension(path: &str, extension: &str) -> bool {
    path.rsplit_once('.')
        .is_some_and(|(_, found)| found.eq_ignore_ascii_case(extension))
}

pub(crate) fn is_archive_name(path: &str) -> bool {
    ["zip", "zipx", "rar", "7z", "tar", "gz", "tgz"]
        .iter()
        .any(|extension| has_extension(path, extension))
}

/// Every file of a folder, zip or single file, in order of path.
pub(crate) fn read(path: &Path) -> Result<Vec<Entry>, Problem> {
    let budget = &mut Budget::default();
    let read = if path.is_dir() {
        Source::open(path)
            .and_then(|source| source.load_all(budget))
            .and_then(|entries| open_nested(entries, budget, 0))
    } else {
        Source::file(path)
            .load(0, budget)
            .and_then(|entry| unpack(entry, budget))
    };
    read.map_err(|problem| match problem.file {
        Some(_) => problem,
        None => problem.in_file(path),
    })
}

/// The files of an archive, or the file itself if it is none.
pub(crate) fn unpack(entry: Entry, budget: &mut Budget) -> Result<Vec<Entry>, Problem> {
    if entry.is_archive() {
        open_nested(unzip(&entry.bytes, budget)?, budget, 1)
    } else {
        Ok(vec![entry])
    }
}

/// The files of a zip as they stand, with no zip inside it opened.
pub(crate) fn unzip(bytes: &[u8], budget: &mut Budget) -> Result<Vec<Entry>, Problem> {
    Source::in_memory(bytes)?.load_all(budget)
}

/// Opens the zips among `entries`, unless Java files stand beside them: a zip is then a backup or
/// an earlier hand-in, whose classes would clash with the real ones.
fn open_nested(
    entries: Vec<Entry>,
    budget: &mut Budget,
    depth: usize,
) -> Result<Vec<Entry>, Problem> {
    let holds_java = |entries: &[Entry]| entries.iter().any(|entry| entry.is("java"));
    if holds_java(&entries) {
        return Ok(entries);
    }
    let mut opened = Vec::new();
    let mut trouble = None;
    for entry in entries {
        if !entry.is_archive() {
            opened.push(entry);
            continue;
        }
        if depth == MAX_NESTING {
            return Err(Problem::new(
                format!("it holds zips inside zips, more than {MAX_NESTING} deep"),
                "Unpack it by hand, and zip the Java files and the plan alone.",
            ));
        }
        let inner = unzip(&entry.bytes, budget);
        match inner.and_then(|inner| open_nested(inner, budget, depth + 1)) {
            Ok(inner) => opened.extend(inner.into_iter().map(|file| Entry {
                path: format!("{}/{}", entry.path, file.path),
                ..file
            })),
            Err(mut problem) => {
                problem.what = format!("{}: {}", entry.name(), problem.what);
                trouble.get_or_insert(problem);
                opened.push(entry);
            }
        }
    }
    match trouble {
        Some(problem) if !holds_java(&opened) => Err(problem),
        _ => Ok(opened),
    }
}

/// Makes a zip, a file at a time. The same files always give the same bytes.
pub(crate) struct ZipMaker(ZipWriter<Cursor<Vec<u8>>>);

impl ZipMaker {
    pub fn new() -> Self {
        Self(ZipWriter::new(Cursor::default()))
    }

    pub fn add(&mut self, entry: Entry) -> Result<(), Problem> {
        let started = self.0.start_file(entry.path, SimpleFileOptions::default());
        started
            .and_then(|()| Ok(self.0.write_all(&entry.bytes)?))
            .map_err(unmade)
    }

    pub fn finish(self) -> Result<Vec<u8>, Problem> {
        self.0.finish().map(Cursor::into_inner).map_err(unmade)
    }
}

pub(crate) fn zip(entries: impl IntoIterator<Item = Entry>) -> Result<Vec<u8>, Problem> {
    let mut zip = ZipMaker::new();
    entries.into_iter().try_for_each(|entry| zip.add(entry))?;
    zip.finish()
}

fn unmade(error: ZipError) -> Problem {
    Problem::new(
        format!("cannot make the zip: {error}"),
        "Check that no two files have the same name.",
    )
}
