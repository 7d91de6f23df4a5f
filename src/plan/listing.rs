//! Lists the files of a plan. Nothing that looks like a case is left out in silence.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::pair::{self, Half};
use super::paths::{CASES, Here, SNAPSHOTS, case_stem, identity, natural_order};
use super::settings::Settings;
use crate::files;
use crate::problem::Problem;

const MAX_FILES: usize = 50_000;
const MAX_DEPTH: usize = 16;
/// What a word processor saves, by the ending of the name.
const DOCUMENTS: [&str; 7] = ["docx", "doc", "rtf", "rtfd", "odt", "pages", "pdf"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    OneFolder,
    SubFolders,
}

/// Every file in and below one folder, in the order of the plan.
pub(super) struct Listing {
    pub depth: Depth,
    /// There, pairs are cases too, and nothing has a snapshot.
    is_assignment: bool,
    pub entries: Vec<Listed>,
    /// Files that are no case by their names.
    pub others: Vec<PathBuf>,
}

pub(super) struct Listed {
    pub name: String,
    /// See [`place_in`].
    pub place: String,
    pub file: PathBuf,
    /// Set if `file` is the input of a pair.
    pub answer: Option<PathBuf>,
    pub snapshot: PathBuf,
    pub unusable: Option<Problem>,
}

impl Listing {
    pub fn of(top: &Path, depth: Depth, is_assignment: bool, here: &Here) -> Result<Self, Problem> {
        let mut listing = Self {
            depth,
            is_assignment,
            entries: Vec::new(),
            others: Vec::new(),
        };
        listing.walk(top, top, "", here)?;
        listing.refuse_namesakes(here);
        Ok(listing)
    }

    fn walk(
        &mut self,
        top: &Path,
        folder: &Path,
        prefix: &str,
        here: &Here,
    ) -> Result<(), Problem> {
        let unreadable = |error| Problem::io("read", &here.shown(folder), &error);
        let found = fs::read_dir(folder)
            .map_err(unreadable)?
            .take(MAX_FILES + 1);
        let mut found = found.collect::<Result<Vec<_>, _>>().map_err(unreadable)?;
        if self.entries.len() + self.others.len() + found.len() > MAX_FILES
            || prefix.matches('/').count() > MAX_DEPTH
        {
            return Err(Problem::new(
                format!("a plan can hold at most {MAX_FILES} files, in folders {MAX_DEPTH} deep"),
                "Check that this is the folder you meant, and that no link in it leads back to it.",
            )
            .in_file(&here.shown(top)));
        }
        found.sort_by_cached_key(|entry| {
            (
                natural_order(&entry.file_name().to_string_lossy()),
                entry.file_name(),
            )
        });
        let (mut folders, mut answers) = (Vec::new(), Vec::new());
        let mut inputs = HashMap::new();
        let entry_for = |stem: &str, file: PathBuf, unusable: Option<Problem>| Listed {
            name: format!("{prefix}{stem}"),
            place: place_in(top, &file),
            answer: None,
            snapshot: snapshot_of(top, folder, prefix, stem),
            unusable: unusable.map(|problem| problem.in_file(&here.shown(&file))),
            file,
        };
        for entry in found {
            let file_name: String = entry.file_name().to_string_lossy().nfc().collect();
            // Hidden files, and the locks and backups that editors leave.
            if file_name.starts_with('.')
                || file_name.starts_with("~$")
                || file_name.ends_with('~')
                || file_name == "__MACOSX"
            {
                continue;
            }
            let file = entry.path();
            let sort = match entry.file_type() {
                Ok(sort) if !sort.is_symlink() => Some(sort),
                _ => fs::metadata(&file).ok().map(|target| target.file_type()),
            };
            let (stem, ending) = file_name.rsplit_once('.').unwrap_or((&file_name, ""));
            let ending = ending.to_lowercase();
            let is_file = sort.is_some_and(|sort| sort.is_file());
            let half = pair::half(&file_name).filter(|_| self.is_assignment && is_file);
            let pair = half.map_or("", |(pair, _)| pair);
            let is = |wanted| half.is_some_and(|(_, half)| half == wanted);
            let (stem, unusable) = match case_stem(&file_name) {
                _ if is(Half::Answer) => {
                    answers.push((pair.to_owned(), file));
                    continue;
                }
                _ if is(Half::Input) => {
                    inputs.insert(identity(pair), self.entries.len());
                    (pair, Some(no_answer(pair)))
                }
                _ if Settings::is_file_name(&file_name) => continue,
                _ if DOCUMENTS.contains(&&*ending) => (&*file_name, Some(document(stem, &ending))),
                _ if sort.is_some_and(|sort| sort.is_dir()) => {
                    folders.push((file, format!("{prefix}{file_name}/")));
                    continue;
                }
                Some(stem) if is_file => (stem, None),
                Some(stem) => (
                    stem,
                    Some(Problem::new(
                        "this is not a file that can be read",
                        "If it is a link, check where it leads.",
                    )),
                ),
                None => {
                    if is_file && !matches!(&*ending, "md" | "snap" | "new" | "bak") {
                        self.others.push(file);
                    }
                    continue;
                }
            };
            self.entries.push(entry_for(stem, file, unusable));
        }
        for (stem, file) in answers {
            match inputs.get(&identity(&stem)) {
                Some(&index) => self.entries[index].take_answer(file, here),
                None => self
                    .entries
                    .push(entry_for(&stem, file, Some(no_input(&stem)))),
            }
        }
        if self.depth == Depth::SubFolders {
            for (folder, prefix) in folders {
                self.walk(top, &folder, &prefix, here)?;
            }
        }
        Ok(())
    }

    fn refuse_namesakes(&mut self, here: &Here) {
        let mut owners = HashMap::new();
        for index in 0..self.entries.len() {
            let key = match self.is_assignment {
                true => identity(&self.entries[index].name),
                false => identity(&self.entries[index].snapshot.to_string_lossy()),
            };
            let owner = *owners.entry(key).or_insert(index);
            if owner == index {
                continue;
            }
            for (one, other) in [(owner, index), (index, owner)] {
                let other = here.shown(&self.entries[other].file);
                let entry = &mut self.entries[one];
                let clash = match self.is_assignment {
                    true => "have the same name".to_owned(),
                    false => format!(
                        "would share the snapshot {}",
                        here.shown(&entry.snapshot).display()
                    ),
                };
                let what = format!("this case and {} {clash}", other.display());
                entry.unusable = Some(
                    Problem::new(what, "Rename one of them.").in_file(&here.shown(&entry.file)),
                );
            }
        }
    }

    pub fn orphans(&self, snapshots: &Path) -> Vec<PathBuf> {
        let key = |file: &Path| identity(&file.file_name().unwrap_or_default().to_string_lossy());
        let owned: HashSet<String> = self
            .entries
            .iter()
            .map(|entry| key(&entry.snapshot))
            .collect();
        let files = fs::read_dir(snapshots).into_iter().flatten().flatten();
        let mut orphans: Vec<PathBuf> = files
            .map(|entry| entry.path())
            .filter(|file| {
                let key = key(file);
                key.ends_with(".snap") && !key.starts_with('.') && !owned.contains(&key)
            })
            .filter(|file| !is_of_another_test(file))
            .collect();
        orphans.sort();
        orphans
    }
}

impl Listed {
    fn take_answer(&mut self, file: PathBuf, here: &Here) {
        self.unusable = self.answer.as_ref().map(|other| {
            let what = format!(
                "this input has another answer in {}",
                here.shown(other).display()
            );
            Problem::new(what, "Keep one of the two.").in_file(&here.shown(&file))
        });
        self.answer = Some(file);
    }
}

fn no_answer(pair: &str) -> Problem {
    Problem::new(
        "this input has no answer",
        format!("Save what the program must print as {pair}.out or {pair}.ans, beside it."),
    )
}

fn no_input(pair: &str) -> Problem {
    Problem::new(
        "this answer has no input",
        format!("Save the input as {pair}.in, beside it. That file may be empty."),
    )
}

/// The test that insta names in the header of each snapshot of ours.
pub(crate) const SNAPSHOT_SOURCE: &str = "tests/testplan.rs";

/// The test that a snapshot's header names.
pub(crate) fn snapshot_source(text: &str) -> Option<&str> {
    let header = text
        .strip_prefix("---\n")?
        .lines()
        .take_while(|&line| line != "---");
    header
        .filter_map(|line| line.strip_prefix("source:"))
        .map(str::trim)
        .next()
}

pub(crate) fn is_of_another_test(snapshot: &Path) -> bool {
    let text = files::read_text(snapshot).unwrap_or_default();
    snapshot_source(&text).is_some_and(|source| source != SNAPSHOT_SOURCE)
}

/// Names the snapshot as insta does. A case outside testplan/ keeps its own beside it.
fn snapshot_of(top: &Path, folder: &Path, prefix: &str, stem: &str) -> PathBuf {
    let (home, name) = match top.file_name() {
        Some(name) if name.eq_ignore_ascii_case(CASES) => {
            (top.parent().unwrap_or(top), format!("{prefix}{stem}"))
        }
        _ => (folder, stem.to_owned()),
    };
    home.join(SNAPSHOTS)
        .join(name.replace(['/', '\\'], "__") + ".snap")
}

fn document(stem: &str, ending: &str) -> Problem {
    let stem = case_stem(stem).unwrap_or(stem);
    Problem::new(
        format!("a case must be plain text, and this is a .{ending} document"),
        format!(
            "Open it, choose File > Save As > Plain Text (in TextEdit: Format > Make Plain Text), \
             and save it as {stem}.txt. Then move the .{ending} out of this folder."
        ),
    )
}

/// `path` below `top`, in a form that is the same for each spelling, with `/` after each part.
pub(super) fn place_in(top: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(top).unwrap_or(path).iter();
    parts
        .map(|part| identity(&part.to_string_lossy()) + "/")
        .collect()
}
