//! The plan that `testplan init` writes.
//!
//! It is a copy of the cases directly in testplan/ and of their snapshots, so that the build does
//! not depend on files that a student edits. A test in tests/commands/init.rs renews the copy.

use std::sync::LazyLock;

use crate::files;
use crate::plan::{CASES, CaseFile};
use crate::report::export::Authorship;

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

/// Whether the case came with the starter plan. Its name, its title and its steps all tell, since a
/// student may change any of them.
pub(crate) fn authorship(found: &CaseFile) -> Authorship {
    static STARTER: LazyLock<Vec<Likeness>> = LazyLock::new(|| {
        let case = |file: File| {
            let name = file.path.strip_prefix(CASES)?.strip_suffix(".txt")?;
            Some(Likeness::of(name, file.text))
        };
        files().filter_map(case).collect()
    });
    let case = Likeness::of(
        &found.name,
        &files::read_text(&found.file).unwrap_or_default(),
    );
    let is_namesake = |it: &&Likeness| it.name == case.name || it.title == case.title;
    let has_its_steps = |it: &Likeness| it.steps == case.steps;
    if STARTER.iter().filter(is_namesake).any(has_its_steps) {
        Authorship::Starter
    } else if STARTER.iter().any(|it| is_namesake(&it)) {
        Authorship::Changed
    } else if STARTER.iter().any(has_its_steps) {
        Authorship::Repeated
    } else {
        Authorship::Own
    }
}

/// What two copies of a case have in common, whatever their folders, comments and spacing.
struct Likeness {
    name: String,
    title: Option<String>,
    steps: Vec<String>,
}

impl Likeness {
    fn of(name: &str, text: &str) -> Self {
        let mut likeness = Self {
            name: name.rsplit('/').next().unwrap_or(name).to_lowercase(),
            title: None,
            steps: Vec::new(),
        };
        for line in text.lines().map(|it| it.replace(char::is_whitespace, "")) {
            let lower = line.to_lowercase();
            if lower.starts_with("title:") {
                likeness.title = Some(lower);
            } else if !(line.is_empty() || line.starts_with('#') || lower.starts_with("kind:")) {
                likeness.steps.push(line);
            }
        }
        likeness
    }
}
