//! Our own C code that goes into every program, and the headers that stand in for the system's.

use std::fs;
use std::path::Path;

use crate::problem::Problem;

/// Where the files go in the compiler's folder.
pub(super) const SOURCE: &str = "support/support.c";
pub(super) const HEADER_FOLDER: &str = "support/include";

macro_rules! files {
    ($($path:literal),*) => { [$(($path, include_str!($path))),*] };
}

const CODE: [(&str, &str); 5] = files![
    "support/support.c",
    "support/console.c",
    "support/dice.c",
    "support/unix.c",
    "support/windows.c"
];

const HEADERS: [(&str, &str); 6] = files![
    "support/include/algorithm",
    "support/include/conio.h",
    "support/include/random",
    "support/include/testplan.h",
    "support/include/testplan_shuffle.h",
    "support/include/windows.h"
];

pub(super) fn write_code(folder: &Path) -> Result<(), Problem> {
    (CODE.iter().chain(&HEADERS)).try_for_each(|(path, text)| write(folder, path, text.as_bytes()))
}

pub(super) fn write_headers(folder: &Path) -> Result<(), Problem> {
    (HEADERS.iter()).try_for_each(|(path, text)| write(folder, path, text.as_bytes()))
}

/// Writes a file into a scratch folder, with the folders above it.
pub(super) fn write(folder: &Path, path: &str, bytes: &[u8]) -> Result<(), Problem> {
    let file = folder.join(path);
    (file.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| fs::write(&file, bytes))
        .map_err(|error| Problem::io("write", &file, &error))
}
