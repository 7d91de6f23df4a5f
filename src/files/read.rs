//! Reading text as people save it.

use std::fs::File;
use std::io::Read;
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
