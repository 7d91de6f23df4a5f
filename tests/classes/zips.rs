//! Zips as students' tools make them.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

pub type Files = BTreeMap<String, Vec<u8>>;

pub fn zip(files: &Files) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Where a field starts, counted from an entry's flags.
pub const UTF8_FLAG: usize = 1;
pub const METHOD: usize = 2;
pub const SIZE: usize = 16;

/// Overwrites a field in both headers of every entry.
pub fn patch(mut zip: Vec<u8>, field: usize, value: &[u8]) -> Vec<u8> {
    for at in 0..zip.len() - 4 {
        let flags = match &zip[at..at + 4] {
            b"PK\x03\x04" => at + 6,
            b"PK\x01\x02" => at + 8,
            _ => continue,
        };
        zip[flags + field..][..value.len()].copy_from_slice(value);
    }
    zip
}
