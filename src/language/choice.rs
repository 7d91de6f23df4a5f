//! Chooses among several files that could start the program, in any language.

use std::sync::LazyLock;

use regex::Regex;

use crate::archive::{Entry, file_name, stem};

/// Folders that a system, an IDE or a build tool fills.
const TOOL_FOLDERS: [&str; 7] = [
    "__MACOSX",
    "__pycache__",
    "CMakeFiles",
    "nbproject",
    "node_modules",
    "site-packages",
    "venv",
];

/// What a language knows about a file that could start the program.
#[derive(Clone, Copy, Debug)]
pub(super) struct Start<'a> {
    pub path: &'a str,
    /// Whether it, or code that it uses, reads what is typed.
    pub reads_input: bool,
    pub uses_test_library: bool,
}

impl Start<'_> {
    /// The greater claim wins. `main` is the file that the assignment names.
    pub fn claim(&self, main: Option<&str>) -> impl Ord + use<> {
        let name = stem(self.path).to_lowercase();
        (
            self.is_named(main),
            !self.uses_test_library,
            self.reads_input,
            !looks_stale(self.path),
            main.is_some_and(|main| ends_with_path(self.path, main)),
            !self.is_test(),
            name == "main" || name.starts_with("assign"),
        )
    }

    pub fn is_named(&self, main: Option<&str>) -> bool {
        main.is_some_and(|main| is_named(self.path, main))
    }

    pub fn is_test(&self) -> bool {
        let name = stem(self.path).to_lowercase();
        let is_called_so = name.starts_with("test") || name.ends_with("test");
        self.uses_test_library || is_called_so || name.ends_with("tests")
    }
}

/// The candidates with the best claim, the least deep first: the order in which to try them.
///
/// A lesser one is left out even if these do not build: an old copy or a test is not the program.
pub(super) fn likeliest<T>(
    mut candidates: Vec<T>,
    main: Option<&str>,
    start: impl Fn(&T) -> Start<'_>,
) -> Vec<T> {
    let best = candidates.iter().map(|it| start(it).claim(main)).max();
    candidates.retain(|it| Some(start(it).claim(main)) == best);
    candidates.sort_by_cached_key(|it| {
        let path = start(it).path;
        (path.matches('/').count(), path.to_owned())
    });
    candidates
}

/// Tells the student that `rival` had as good a claim as the file that was `run`.
pub(super) fn rival_note(run: &str, rival: &str) -> String {
    format!("{rival} could start the program too. {run} is the one that was run.")
}

/// Whether this is a file of the student's own, and not one that a system or a tool keeps.
pub(super) fn is_own(entry: &Entry) -> bool {
    let is_kept = |part: &str| {
        part.starts_with('.') || part.starts_with("cmake-build-") || TOOL_FOLDERS.contains(&part)
    };
    !entry.path.split('/').any(is_kept)
}

/// The folder of a file, with its last `/`.
pub(super) fn folder_of(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

/// A file's name in small letters, since Windows ignores case, and without the number that a
/// download adds: `Game-1.c` and `game (1).c` were both `game.c`.
pub(super) fn original_name(path: &str) -> String {
    static COUNTER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?:-[0-9]{1,2}| ?\([0-9]{1,2}\)| [0-9]{1,2})(\.[^.]*)?$").expect("valid")
    });
    COUNTER.replace(file_name(path), "$1").to_lowercase()
}

fn is_named(path: &str, main: &str) -> bool {
    let wanted = stem(main).to_lowercase();
    stem(path).to_lowercase() == wanted || stem(&original_name(path)) == wanted
}

fn ends_with_path(path: &str, ending: &str) -> bool {
    let [path, ending] = [path, ending].map(|it| format!("/{}", it.to_lowercase()));
    path.ends_with(&ending)
}

pub(super) fn looks_stale(path: &str) -> bool {
    static STALE: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?i:(^|[^a-z])(old|backup|bak|copy|draft)([^a-z]|$))|Old|Backup|Copy";
        Regex::new(pattern).expect("the pattern is valid")
    });
    STALE.is_match(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen<'a>(paths: &[&'a str], main: Option<&str>) -> Vec<&'a str> {
        likeliest(paths.to_vec(), main, |path| Start {
            path,
            reads_input: !path.contains("silent"),
            uses_test_library: false,
        })
    }

    #[test]
    fn copies_tests_and_silent_files_give_way() {
        let paths = [
            "a/b/contests_list.c",
            "game - Copy.c",
            "old/game.c",
            "silent.c",
            "test_game.c",
            "z/game.c",
        ];
        assert_eq!(chosen(&paths, None), ["z/game.c", "a/b/contests_list.c"]);
    }

    #[test]
    fn the_named_file_wins_however_a_download_renamed_it() {
        for name in ["src/silent.c", "Silent (2).c", "silent-1.c"] {
            let paths = ["main.c", "old/silent.c", "silent2.c", name];
            assert_eq!(chosen(&paths, Some("silent.c")), [name]);
        }
        assert_eq!(chosen(&["a/x.c", "b/x.c"], Some("b/x.c")), ["b/x.c"]);
    }
}
