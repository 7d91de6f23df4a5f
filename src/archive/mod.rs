//! Reads a student's folder, zip or single file into memory, within stated limits.
//!
//! Nothing is unpacked to disk, so no entry can land outside its folder. Links are left out.

mod entry;
mod refusal;
mod source;
#[cfg(test)]
mod tests;

use std::io::{Cursor, Write};
use std::path::Path;

use zip::result::ZipError;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::problem::Problem;

pub(crate) use entry::{Entry, file_name, has_extension, is_archive_name, stem};
pub(crate) use source::{Budget, Source, safe_path};

/// How many zips may stand inside one another.
const MAX_NESTING: usize = 4;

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

/// Every file of a folder as it is, in order of path. A zip in it stays a zip.
pub(crate) fn read_plain(folder: &Path) -> Result<Vec<Entry>, Problem> {
    let read = Source::open(folder).and_then(|source| source.load_all(&mut Budget::default()));
    read.map_err(|problem| problem.in_file(folder))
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

/// Opens the zips among `entries`, unless code stands beside them: a zip is then a backup or
/// an earlier hand-in, whose files would clash with the real ones.
fn open_nested(
    entries: Vec<Entry>,
    budget: &mut Budget,
    depth: usize,
) -> Result<Vec<Entry>, Problem> {
    let holds_code = |entries: &[Entry]| entries.iter().any(Entry::is_code);
    if holds_code(&entries) {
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
                "Unpack it by hand, and zip only the files to hand in.",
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
        Some(problem) if !holds_code(&opened) => Err(problem),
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
