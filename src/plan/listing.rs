//! Lists the files of a plan. Nothing that looks like a case is left out in silence.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::paths::{Here, case_stem, identity, natural_order};
use super::{CASES, Depth, SNAPSHOTS, Settings};
use crate::problem::Problem;

const MAX_FILES: usize = 50_000;
const MAX_DEPTH: usize = 16;
/// What a word processor saves, by the ending of the name.
const DOCUMENTS: [&str; 7] = ["docx", "doc", "rtf", "rtfd", "odt", "pages", "pdf"];

/// Every file in and below one folder, in the order of the plan.
pub(super) struct Listing {
    pub depth: Depth,
    pub entries: Vec<Entry>,
    /// Files that are no case by their names.
    pub others: Vec<PathBuf>,
}

pub(super) struct Entry {
    pub name: String,
    /// See [`place_in`].
    pub place: String,
    pub file: PathBuf,
    pub snapshot: PathBuf,
    pub unusable: Option<Problem>,
}

impl Listing {
    pub fn of(top: &Path, depth: Depth, here: &Here) -> Result<Self, Problem> {
        let mut listing = Self {
            depth,
            entries: Vec::new(),
            others: Vec::new(),
        };
        listing.walk(top, top, "", here)?;
        listing.refuse_shared_snapshots(here);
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
        let mut folders = Vec::new();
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
            let (stem, unusable) = match case_stem(&file_name) {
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
            self.entries.push(Entry {
                name: format!("{prefix}{stem}"),
                place: place_in(top, &file),
                snapshot: snapshot_of(top, folder, prefix, stem),
                unusable: unusable.map(|problem| problem.in_file(&here.shown(&file))),
                file,
            });
        }
        if self.depth == Depth::SubFolders {
            for (folder, prefix) in folders {
                self.walk(top, &folder, &prefix, here)?;
            }
        }
        Ok(())
    }

    fn refuse_shared_snapshots(&mut self, here: &Here) {
        let mut owners = HashMap::new();
        for index in 0..self.entries.len() {
            let snapshot = identity(&self.entries[index].snapshot.to_string_lossy());
            let owner = *owners.entry(snapshot).or_insert(index);
            if owner == index {
                continue;
            }
            for (one, other) in [(owner, index), (index, owner)] {
                let other = here.shown(&self.entries[other].file);
                let entry = &mut self.entries[one];
                let snapshot = here.shown(&entry.snapshot);
                let what = format!(
                    "this case and {} would share the snapshot {}",
                    other.display(),
                    snapshot.display()
                );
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
            .collect();
        orphans.sort();
        orphans
    }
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
