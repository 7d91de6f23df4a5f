//! Says why a file cannot be unpacked, and what to do about it.

use zip::CompressionMethod;
use zip::result::ZipError;

use crate::problem::Problem;

/// Refuses a file that is no zip, whatever its name. `start` is its first 262 bytes.
pub(super) fn refuse_another_kind(start: &[u8]) -> Result<(), Problem> {
    const UNPACK: &str = "Unpack it with a program such as 7-Zip, and zip the files again.";
    const REMAKE: &str = "Make the zip again, or ask for a new copy.";
    let is_text = start
        .iter()
        .all(|it| !it.is_ascii_control() || it.is_ascii_whitespace());
    let text = start.trim_ascii_start().to_ascii_lowercase();
    let (kind, next) = match start {
        [] => return Err(Problem::new("it is empty (0 bytes)", REMAKE)),
        [b'P', b'K', ..] => return Ok(()),
        _ if start.starts_with(b"Rar!") => ("a RAR archive", UNPACK),
        _ if start.starts_with(b"7z\xbc\xaf") => ("a 7z archive", UNPACK),
        _ if start.starts_with(b"\x1f\x8b") => ("a gzip archive", UNPACK),
        _ if start.starts_with(b"BZh") => ("a bzip2 archive", UNPACK),
        _ if start.starts_with(b"\xfd7zXZ") => ("an XZ archive", UNPACK),
        _ if start.get(257..) == Some(b"ustar") => ("a tar archive", UNPACK),
        _ if start.starts_with(b"%PDF-") => ("a PDF", REMAKE),
        _ if text.starts_with(b"<!doctype html") || text.starts_with(b"<html") => (
            "a web page",
            "A link to the file was saved in its place. Download the file itself, or ask for a new copy.",
        ),
        _ if is_text => (
            "a text file",
            "Give it back its own name, or ask for a new copy.",
        ),
        // A zip that unpacks itself starts with a program.
        _ => return Ok(()),
    };
    Err(Problem::new(format!("it is {kind}, not a zip"), next))
}

pub(super) fn refuse_unusual_compression(method: CompressionMethod) -> Result<(), Problem> {
    let name = match method {
        CompressionMethod::STORE | CompressionMethod::DEFLATE | CompressionMethod::DEFLATE64 => {
            return Ok(());
        }
        CompressionMethod::AES => return Err(damaged(&ZipError::InvalidPassword)),
        CompressionMethod::BZIP2 => "bzip2",
        CompressionMethod::LZMA => "LZMA",
        CompressionMethod::XZ => "XZ",
        CompressionMethod::ZSTD => "Zstandard",
        CompressionMethod::PPMD => "PPMd",
        _ => "an unusual method",
    };
    Err(Problem::new(
        format!("the zip is compressed with {name}, which testplan cannot unpack"),
        "Unpack it with a program such as 7-Zip, and zip the files again with the usual method, Deflate.",
    ))
}

pub(super) fn damaged(error: &ZipError) -> Problem {
    let what = match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) | ZipError::InvalidPassword => {
            "the zip is locked with a password".to_owned()
        }
        ZipError::InvalidArchive(_) => "the zip is damaged or incomplete".to_owned(),
        _ => format!("the zip is damaged or incomplete ({error})"),
    };
    Problem::new(
        what,
        "Try to unpack it by hand and zip the files again, or ask for a new copy.",
    )
}
