//! The one way in which commands print.
//!
//! Colour is dropped where it does not belong (a file, a pipe, `NO_COLOR`), and a reader that has
//! gone away, as after `| head`, is no error.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::OnceLock;

use crate::archive::Entry;
use crate::files::{Ledger, Output};
use crate::problem::Problem;
use crate::report::style::{self, BAD, WARN, paint};

/// The first failure to write standard output, such as a full disk.
static LOST: OnceLock<io::Error> = OnceLock::new();

/// Writes a report to standard output as it is. Users' text in it has been through `style`.
pub(super) fn print(text: &str) {
    remember(anstream::stdout().write_all(text.as_bytes()));
    remember(io::stdout().flush());
}

/// Writes the one value that `--json` promises.
pub(super) fn json(value: &serde_json::Value) {
    let mut out = io::BufWriter::new(io::stdout().lock());
    remember(serde_json::to_writer_pretty(&mut out, value).map_err(io::Error::from));
    remember(writeln!(out).and_then(|()| out.flush()));
}

/// Writes to standard error, where there is nobody to tell if that fails.
pub(super) fn aside(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}

/// A remark on standard error that changes no verdict.
pub(super) fn note(text: &str) {
    aside(&format!(
        "{}: {}\n",
        paint(WARN, "note"),
        style::harmless(text)
    ));
}

/// Writes a report, a plan or a zip, and says so if a person's file of that name had to be kept.
pub(super) fn save(file: &Output, content: &[u8]) -> Result<(), Problem> {
    note_kept(file.write(content)?);
    Ok(())
}

/// Says where a file went that was not ours to replace.
pub(super) fn note_kept(copy: Option<PathBuf>) {
    if let Some(copy) = copy {
        note(&format!(
            "a file of that name was there, which testplan did not write or which has been edited \
             since. It is kept as {}.",
            copy.display()
        ));
    }
}

pub(super) fn problem(problem: &Problem) {
    let text = problem.to_string();
    aside(&format!(
        "{}: {}\n",
        paint(BAD, "error"),
        style::harmless(&text)
    ));
}

/// Fails if part of the report never arrived, so that a cut report does not exit 0.
pub(super) fn check_written() -> Result<(), Problem> {
    LOST.get().map_or(Ok(()), |error| {
        Err(Problem::new(
            format!("cannot write the report: {error}"),
            "Check where the output goes, and that the disk has room.",
        ))
    })
}

fn remember(result: io::Result<()>) {
    if let Err(error) = result
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        LOST.get_or_init(|| error);
    }
}

/// Writes `entries`, and removes what an earlier run wrote and this one does not.
pub(super) fn save_folder(ledger: &Ledger, entries: &[Entry]) -> Result<(), Problem> {
    for name in ledger
        .names()
        .iter()
        .filter(|name| !entries.iter().any(|it| it.path == **name))
    {
        note_kept(ledger.replace(name, None)?);
    }
    entries
        .iter()
        .try_for_each(|it| ledger.replace(&it.path, Some(&it.bytes)).map(note_kept))
}
