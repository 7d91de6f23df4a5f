//! How strictly to compile: as the assignment's flags say, and else as a student's own compiler may.

use regex::Regex;

use super::pattern::pattern;
use crate::language::Language;

/// Warnings that GCC 14 and Clang 16 made errors of, and globals that are defined in a header.
/// A compiler passes over a `-Wno-` that it does not know.
const LENIENT_C: [&str; 10] = [
    "-w",
    "-fcommon",
    "-Wno-declaration-missing-parameter-type",
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-incompatible-function-pointer-types",
    "-Wno-incompatible-pointer-types",
    "-Wno-int-conversion",
    "-Wno-return-mismatch",
    "-Wno-return-type",
];
const LENIENT_CPP: [&str; 2] = ["-w", "-Wno-narrowing"];

/// The headers that come with `<iostream>` in Visual Studio or Xcode.
const BROUGHT_ALONG: [&str; 9] = [
    "algorithm",
    "cfloat",
    "climits",
    "cmath",
    "cstdint",
    "cstring",
    "ctime",
    "limits",
    "memory",
];

/// One way in which a program's author may have compiled it.
pub(super) struct Dialect {
    pub flags: Vec<&'static str>,
    /// For a program that compiles only so.
    pub note: Option<&'static str>,
}

/// What the assignment's flags ask of a program.
#[derive(Clone, Copy)]
pub(super) struct Strictness {
    /// Warnings are errors, so nothing that gives one may be mended.
    pub is_strict: bool,
    /// The end of `main` does not return 0.
    pub is_c90: bool,
    names_edition: bool,
}

impl Strictness {
    pub fn of(flags: &[String]) -> Self {
        let has = |pattern: &Regex| flags.iter().any(|it| pattern.is_match(it));
        Self {
            is_strict: has(pattern!("^-(Werror|pedantic-errors)")),
            names_edition: has(pattern!("^-(ansi$|std=)")),
            is_c90: has(pattern!(
                r"^-(ansi|std=(c|gnu)(89|90)|std=iso9899:199[04]\d*)$"
            )),
        }
    }

    pub fn flags(self, language: Language) -> &'static [&'static str] {
        match language {
            _ if self.is_strict => &[],
            Language::C => &LENIENT_C,
            _ => &LENIENT_CPP,
        }
    }

    /// The dialects to try, in order.
    pub fn dialects(self, language: Language) -> Vec<Dialect> {
        let editions: &[&[&str]] = match language {
            _ if self.names_edition => &[&[]],
            // Plain C11 leaves names such as `getline` and `random` to the student.
            Language::C => &[&["-std=gnu11"], &["-std=c11"], &["-std=gnu2x"]],
            // A newer edition has more, and takes more names, such as `size`, for itself.
            _ => &[&["-std=gnu++17"], &["-std=gnu++2a"], &["-std=gnu++11"]],
        };
        let plain = |flags: &&[&'static str]| Dialect {
            flags: flags.to_vec(),
            note: None,
        };
        let mut dialects = Vec::from_iter(editions.iter().map(plain));
        if language == Language::Cpp && !self.is_strict {
            let forced = BROUGHT_ALONG.iter().flat_map(|header| ["-include", header]);
            dialects.push(Dialect {
                flags: editions[0].iter().copied().chain(forced).collect(),
                note: Some(
                    "An #include is missing, such as <cmath> or <algorithm>. Some compilers let \
                     that pass, and so did testplan.",
                ),
            });
        }
        dialects
    }
}
