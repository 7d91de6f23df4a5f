//! Reading text as people save it, and writing files whole or not at all.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use crate::problem::Problem;
use crate::text::decode;

/// The most that a case, transcript, plan.toml, rubric or roster may hold.
pub(crate) const MAX_TEXT_BYTES: u64 = 4 << 20;

/// Reads a user's text file in any common encoding, with `\n` line ends.
pub(crate) fn read_text(path: &Path) -> Result<String, Problem> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| Problem::io("read", path, &error))?;
    if bytes.len() as u64 > MAX_TEXT_BYTES {
        let what = format!("it is larger than {} MB", MAX_TEXT_BYTES >> 20);
        return Err(Problem::new(what, "Check that this is the file you meant.").in_file(path));
    }
    let text = decode(&bytes);
    match not_text(&text) {
        None => Ok(text),
        Some(kind) => Err(Problem::new(
            format!("this is {kind}, not plain text"),
            "Open it, choose File > Save As, and pick a plain text type (.txt, or .csv for \
             a sheet).",
        )
        .in_file(path)),
    }
}

fn not_text(text: &str) -> Option<&'static str> {
    if text.starts_with("PK\x03\x04") {
        Some("a Word, Excel or zip file")
    } else if text.starts_with("{\\rtf") {
        Some("a rich text (RTF) document")
    } else if text.starts_with("%PDF-") {
        Some("a PDF")
    } else {
        text.contains('\0').then_some("a binary file")
    }
}

/// Replaces `path` in one step, so a failed or interrupted write leaves the old file whole.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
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
        draft.persist(path).map_err(|failure| failure.error)
    };
    write()
        .map(drop)
        .map_err(|error| Problem::io("write", path, &error))
}

/// How the name of a file that [`write_whole`] has not finished begins.
pub(crate) const DRAFT_PREFIX: &str = ".testplan-draft-";
