//! The plan that `testplan init` writes.
//!
//! It is a copy of the rows directly in testplan/ and of their snapshots, so that the build does
//! not depend on files that a student edits. A test in tests/commands/init.rs renews the copy.

/// Each file follows a line `==> PATH`.
const BUNDLE: &str = include_str!("starter.txt");

pub(crate) struct File {
    /// From the folder that holds testplan/.
    pub path: &'static str,
    pub text: &'static str,
}

/// plan.toml, and each case followed by its snapshot.
pub(crate) fn files() -> impl Iterator<Item = File> {
    let files = BUNDLE
        .split("==> ")
        .filter_map(|file| file.split_once('\n'));
    files.map(|(path, text)| File { path, text })
}
