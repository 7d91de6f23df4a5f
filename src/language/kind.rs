//! The languages that testplan can build, and how to tell them by their files.

use crate::archive::{Entry, has_extension};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    Java,
    Python,
    C,
    Cpp,
}

impl Language {
    pub const ALL: [Self; 4] = [Self::Java, Self::Python, Self::C, Self::Cpp];

    /// As a person writes it. assignment.toml takes it in any letter case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Java => "Java",
            Self::Python => "Python",
            Self::C => "C",
            Self::Cpp => "C++",
        }
    }

    /// The endings of the files that can start a program, the usual one first.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Java => &["java"],
            Self::Python => &["py"],
            Self::C => &["c"],
            Self::Cpp => &["cpp", "cc", "cxx"],
        }
    }

    /// The language of a file, by its name.
    pub fn of_file(path: &str) -> Option<Self> {
        let has = |ending: &&str| has_extension(path, ending);
        Self::ALL
            .into_iter()
            .find(|it| it.extensions().iter().any(has))
    }

    /// Whether a file of this name holds code in this language, as a header does too.
    pub fn is_source(self, path: &str) -> bool {
        let is_header = ["h", "hpp"].iter().any(|it| has_extension(path, it));
        Self::of_file(path) == Some(self) || is_header && matches!(self, Self::C | Self::Cpp)
    }

    /// The language that most of `files` are in. In a tie it is the first of [`Self::ALL`].
    pub fn of(files: &[Entry]) -> Option<Self> {
        let found: Vec<Self> = files
            .iter()
            .filter_map(|it| Self::of_file(&it.path))
            .collect();
        let count = |language: &Self| found.iter().filter(|it| *it == language).count();
        let present = Self::ALL.into_iter().filter(|it| found.contains(it));
        present.rev().max_by_key(count)
    }
}
