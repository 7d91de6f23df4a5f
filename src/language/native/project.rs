//! A submission's sources: which of them start a program, and which belong to each.

use super::pattern::pattern;
use super::source::{Include, Source};
use crate::archive::{Entry, file_name, stem};
use crate::language::Language;
use crate::language::choice::{Start, folder_of, is_own, likeliest, looks_stale, original_name};

pub(super) struct Project {
    language: Language,
    pub sources: Vec<Source>,
}

/// One program that the sources may make.
pub(super) struct Candidate<'a> {
    pub main: &'a Source,
    /// The other files to compile: first those whose header the program includes.
    pub companions: Vec<&'a Source>,
    /// How many of the companions have such a header.
    pub with_header: usize,
    /// All of these, and the files that they include.
    pub read: Vec<&'a Source>,
}

impl Candidate<'_> {
    pub fn mentions(&self, pattern: &regex::Regex) -> bool {
        self.read.iter().any(|it| pattern.is_match(&it.code))
    }
}

impl Project {
    /// Whether the compiler may need this file.
    pub fn holds(language: Language, entry: &Entry) -> bool {
        let is_included = ["hh", "hxx", "inc", "inl", "tpp"]
            .iter()
            .any(|it| entry.is(it));
        is_own(entry) && (language.is_source(&entry.path) || entry.is("c") || is_included)
    }

    pub fn new(language: Language, entries: &[&Entry]) -> Self {
        let sources = entries.iter().map(|it| Source::new(it)).collect();
        Self { language, sources }
    }

    /// The files in the project's own language that are not headers.
    pub fn units(&self) -> impl Iterator<Item = &Source> {
        (self.sources.iter()).filter(|it| Language::of_file(&it.path) == Some(self.language))
    }

    /// The programs with the best claim, in the order in which to try them.
    pub fn candidates(&self, named: Option<&str>) -> Vec<Candidate<'_>> {
        let mains = self.units().filter(|it| it.main().is_some());
        let candidates = mains.map(|main| self.candidate(main)).collect();
        likeliest(candidates, named, |it: &Candidate| {
            let reads = pattern!(
                r"\b(scanf|scanf_s|getchar|_?getche?|gets|cin|stdin|argv\s*\[|get_\w+\s*\()"
            );
            let libraries = pattern!(r"(?i)^(gtest|catch2?|doctest|unity|cunit|criterion|check)\b");
            let own = self.with_included([it.main].iter().chain(&it.companions[..it.with_header]));
            Start {
                path: &it.main.path,
                reads_input: own.iter().any(|file| reads.is_match(&file.code)),
                uses_test_library: (it.main.includes()).any(|it| libraries.is_match(it.name)),
            }
        })
    }

    pub fn candidate<'a>(&'a self, main: &'a Source) -> Candidate<'a> {
        let is_unit = |it: &&Source| Language::of_file(&it.path).is_some();
        let mut others: Vec<&Source> = (self.sources.iter().filter(is_unit))
            .filter(|it| it.path != main.path && it.main().is_none_or(|main| main.is_conditional))
            .collect();
        // Of two files of one name, one is a copy.
        others.sort_by_cached_key(|it| remoteness(main, it));
        let mut names = std::collections::BTreeSet::new();
        others.retain(|it| {
            let is_copy = names.contains(&original_name(&it.path));
            names.insert(file_name(&it.path).to_lowercase()) && !is_copy
        });

        let mut companions = Vec::new();
        loop {
            let read = self.with_included([main].iter().chain(&companions));
            others.retain(|other| read.iter().all(|it| it.path != other.path));
            let name = |file: &Source| stem(&original_name(&file.path)).to_owned();
            let has_header = |other: &&Source| read.iter().any(|it| name(it) == name(other));
            match others.iter().position(has_header) {
                Some(at) => companions.push(others.remove(at)),
                None => break,
            }
        }
        let with_header = companions.len();
        others.retain(|it| !looks_stale(&it.path) || looks_stale(&main.path));
        companions.extend(others);
        Candidate {
            main,
            read: self.with_included([main].iter().chain(&companions)),
            companions,
            with_header,
        }
    }

    /// The file that an `#include` in `from` means. Windows ignores letter case, an IDE knows of
    /// other folders, and a download flattens and renames. So the nearest file of that name will do.
    pub fn resolve(&self, from: &Source, include: &Include) -> Option<&Source> {
        let name = include.name.replace('\\', "/");
        let exact = format!("{}{name}", folder_of(&from.path));
        let is_meant =
            |it: &&Source| it.path != from.path && original_name(&it.path) == original_name(&name);
        // In angle brackets, a name with no ending or of the C library is the system's.
        let may_be_own = include.is_quoted || !is_standard_header(&name) && name.contains('.');
        let named = self.sources.iter().filter(is_meant).filter(|_| may_be_own);
        named.min_by_key(|it| {
            let is_renamed = file_name(&it.path) != file_name(&name);
            let is_elsewhere = !it.path.ends_with(name.trim_start_matches(['.', '/']));
            (
                it.path != exact,
                is_renamed,
                is_elsewhere,
                remoteness(from, it),
            )
        })
    }

    /// The folders of the student's own headers that the program names in angle brackets.
    pub fn bracketed_folders<'a>(
        &'a self,
        program: &'a Candidate,
    ) -> impl Iterator<Item = &'a str> {
        program.read.iter().flat_map(move |&file| {
            let bracketed = file.includes().filter(|it| !it.is_quoted);
            bracketed.filter_map(move |it| self.resolve(file, &it)?.path.strip_suffix(it.name))
        })
    }

    fn with_included<'a: 'b, 'b>(
        &'a self,
        files: impl Iterator<Item = &'b &'a Source>,
    ) -> Vec<&'a Source> {
        let mut read: Vec<&Source> = files.copied().collect();
        let mut next = 0;
        while let Some(&file) = read.get(next) {
            for found in file.includes().filter_map(|it| self.resolve(file, &it)) {
                if read.iter().all(|it| it.path != found.path) {
                    read.push(found);
                }
            }
            next += 1;
        }
        read
    }
}

/// The less, the likelier that `file` belongs with `main`.
fn remoteness(main: &Source, file: &Source) -> impl Ord + use<> {
    let [ours, theirs] = [main, file].map(|it| folder_of(&it.path).split_terminator('/'));
    let shared = (ours.clone().zip(theirs.clone()))
        .take_while(|(a, b)| a == b)
        .count();
    let is_stale = looks_stale(&file.path) && !looks_stale(&main.path);
    (
        is_stale,
        ours.count() - shared,
        theirs.count() - shared,
        file.path.len(),
    )
}

/// The system's headers that beginners use.
pub(super) const STANDARD_HEADERS: [&str; 30] = [
    "algorithm",
    "assert.h",
    "cmath",
    "conio.h",
    "cstdio",
    "cstdlib",
    "cstring",
    "ctime",
    "ctype.h",
    "errno.h",
    "float.h",
    "fstream",
    "iomanip",
    "iostream",
    "limits.h",
    "locale.h",
    "math.h",
    "random",
    "sstream",
    "stdbool.h",
    "stddef.h",
    "stdint.h",
    "stdio.h",
    "stdlib.h",
    "string",
    "string.h",
    "time.h",
    "unistd.h",
    "vector",
    "windows.h",
];

pub(super) fn is_standard_header(name: &str) -> bool {
    STANDARD_HEADERS
        .iter()
        .any(|it| it.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_takes_its_own_files_and_no_copies() {
        let entries = [
            (
                "p/src/game.c",
                "#include \"Board.h\"\n#include \"part.c\"\nint main() { ask(); }",
            ),
            ("p/include/board-1.h", ""),
            ("p/src/board.c", "void ask() { getchar(); }"),
            ("p/src/board (2).c", ""),
            ("p/src/board_old.c", ""),
            ("p/src/extra.c", ""),
            ("p/src/part.c", ""),
            ("p/hello.c", "int main() {}"),
            ("q/board.c", ""),
        ]
        .map(|(path, text)| Entry::new(path, text));
        let project = Project::new(Language::C, &Vec::from_iter(&entries));
        let candidates = project.candidates(None);
        let [only] = &candidates[..] else {
            panic!("{} candidates", candidates.len())
        };
        let companions = Vec::from_iter(only.companions.iter().map(|it| &*it.path));
        assert_eq!(only.main.path, "p/src/game.c");
        assert_eq!(companions, ["p/src/board.c", "p/src/extra.c"]);
        assert_eq!(only.with_header, 1);
    }
}
