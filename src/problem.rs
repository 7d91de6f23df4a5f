//! The one error type: what went wrong, where, and what to do next.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::text::excerpt::{self, shortened};

/// What a hint calls Python. On Windows, `python3` only opens the Store.
pub(crate) const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// Something that keeps the tool from doing its job, in words for a beginner.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Problem {
    pub what: String,
    pub next: String,
    pub file: Option<PathBuf>,
    pub line: Option<Line>,
}

/// A line of a user's file, numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Line {
    pub number: usize,
    pub text: String,
}

impl Line {
    /// The line of `text` that holds the byte at `offset`.
    pub fn at(text: &str, offset: usize) -> Self {
        let before = text.bytes().take(offset).filter(|&it| it == b'\n').count();
        Self {
            number: before + 1,
            text: text.lines().nth(before).unwrap_or_default().to_owned(),
        }
    }
}

impl Problem {
    pub fn new(what: impl Into<String>, next: impl Into<String>) -> Self {
        Self {
            what: what.into(),
            next: next.into(),
            file: None,
            line: None,
        }
    }

    /// A failed file operation. `action` is a verb, such as "read".
    pub fn io(action: &str, file: &Path, error: &io::Error) -> Self {
        let next = match error.kind() {
            io::ErrorKind::NotFound => "Check the spelling, and which folder you are in.",
            io::ErrorKind::PermissionDenied => {
                "Close any program that has it open, and check that you are allowed to use it."
            }
            io::ErrorKind::StorageFull => "Free some disk space and try again.",
            _ => "Check the name and the folder, then try again.",
        };
        Self::new(format!("cannot {action} it: {error}"), next).in_file(file)
    }

    /// One sentence that fits a cell.
    pub fn brief(&self) -> String {
        let mut lines = self.what.lines().map(str::trim).filter(|it| !it.is_empty());
        let mut what = lines.next().unwrap_or_default().to_owned();
        if what.ends_with(':') {
            what = format!("{what} {}", lines.next().unwrap_or_default());
        }
        let what = excerpt::start(what.trim_end_matches(['.', ' ']), 300);
        let stop = if what.ends_with('?') { "" } else { "." };
        match (&self.file, &self.line) {
            (Some(file), Some(line)) => format!("{}:{}: {what}{stop}", file.display(), line.number),
            (Some(file), None) => format!("{}: {what}{stop}", file.display()),
            (None, _) => format!("{what}{stop}"),
        }
    }

    pub fn in_file(mut self, file: &Path) -> Self {
        self.file = Some(file.to_owned());
        self
    }

    pub fn at_line(mut self, number: usize, text: &str) -> Self {
        let text = text.to_owned();
        self.line = Some(Line { number, text });
        self
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.file, &self.line) {
            (Some(file), Some(line)) => write!(f, "{}:{}: ", file.display(), line.number)?,
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, Some(line)) => write!(f, "line {}: ", line.number)?,
            (None, None) => {}
        }
        writeln!(f, "{}", self.what)?;
        if let Some(line) = &self.line {
            writeln!(f, "  {} | {}", line.number, shortened(&line.text, 200))?;
        }
        write!(f, "  help: {}", self.next)
    }
}

/// The known word that `word` is most likely a slip for, in any letter case.
pub(crate) fn near_miss<'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let word = word.to_lowercase();
    let slips = |name: &'a str| {
        let allowed = if name.len() > 5 { 2 } else { 1 };
        // Comparing takes long for a long line, and the lengths already give the answer.
        (word.len().abs_diff(name.len()) <= allowed)
            .then(|| strsim::osa_distance(&word, &name.to_lowercase()))
            .filter(|&slips| slips <= allowed)
            .map(|slips| (slips, name))
    };
    known
        .into_iter()
        .filter_map(slips)
        .min()
        .map(|(_, name)| name)
}
