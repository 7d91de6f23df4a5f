//! Reading text as people save it, and writing files whole or not at all.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::problem::Problem;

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

/// Decodes UTF-8, UTF-16 or Windows-1252, going by the bytes, and makes every line end `\n`.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let (marked, bytes) = match Encoding::for_bom(bytes) {
        Some((encoding, length)) => (Some(encoding), &bytes[length..]),
        None => (None, bytes),
    };
    let text = match (marked.or_else(|| bare_utf16(bytes)), str::from_utf8(bytes)) {
        (Some(encoding), _) => encoding.decode_without_bom_handling(bytes).0,
        (None, Ok(text)) => text.into(),
        (None, Err(_)) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    };
    text.trim_start_matches('\u{feff}')
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

/// UTF-16 with no byte-order mark shows itself by a zero in every other byte.
fn bare_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros = |first| {
        bytes
            .iter()
            .skip(first)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    match (zeros(0), zeros(1)) {
        (0, odd) if odd > bytes.len() / 4 => Some(UTF_16LE),
        (even, 0) if even > bytes.len() / 4 => Some(UTF_16BE),
        _ => None,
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let little: Vec<u8> = "misère\r\n"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let big: Vec<u8> = "misère\r\n"
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect();
        let marked = [&[0xff, 0xfe], &little[..]].concat();
        let saved: [&[u8]; 6] = [
            "misère\n".as_bytes(),
            "\u{feff}misère\r".as_bytes(),
            b"mis\xe8re\r\n",
            &little,
            &big,
            &marked,
        ];
        for bytes in saved {
            assert_eq!(decode(bytes), "misère\n", "{bytes:?}");
        }
    }
}
