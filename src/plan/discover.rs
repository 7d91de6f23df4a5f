//! Finds the cases that a command is about.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::case_file::CaseFile;
use super::defaults::Defaults;
use super::folder::Folder;
use super::listing::{Depth, Listed, Listing, place_in};
use super::paths::{CASES, Here, SNAPSHOTS, case_stem, identity};
use crate::files;
use crate::problem::{Problem, near_miss};

#[derive(Debug, Default)]
pub(crate) struct Plan {
    /// Never empty.
    pub cases: Vec<CaseFile>,
    /// Snapshots that belong to no case.
    pub orphans: Vec<PathBuf>,
    /// Files that read like a case, but whose names do not end in .txt.
    pub strays: Vec<PathBuf>,
}

impl Plan {
    /// The cases in `paths`, or in the nearest testplan/ if there are none.
    pub fn find(paths: &[PathBuf], depth: Depth, defaults: &Defaults) -> Result<Self, Problem> {
        let mut search = Search {
            here: Here::new()?,
            depth,
            defaults,
            listings: HashMap::new(),
            folders: HashMap::new(),
            taken: HashSet::new(),
            plan: Self::default(),
        };
        if paths.is_empty() {
            let root = defaults.root().ok_or_else(|| {
                Problem::new(
                    "there is no testplan folder here, or in a folder above",
                    "Go to the folder of your project, or make a plan here with: testplan init",
                )
            })?;
            search.add(&search.here.absolute(&root.join(CASES)))?;
        }
        for path in paths {
            let target = search.locate(path)?;
            search.add(&target)?;
        }
        Ok(search.plan)
    }

    /// Whether `file` lies beside these cases, or anywhere under their testplan/.
    pub fn would_take_for_a_case(&self, file: &Path) -> bool {
        let Ok(here) = Here::new() else { return false };
        let file = here.absolute(file);
        self.cases.iter().any(|case_file| {
            file.starts_with(case_file.folder.root.join(CASES))
                || file.parent() == here.absolute(&case_file.file).parent()
        })
    }
}

/// The file for a new case, from a name such as `my-case`, `marbles/my-case` or `testplan/my-case.txt`.
pub(crate) fn new_case_file(
    root: &Path,
    name: &str,
    defaults: &Defaults,
) -> Result<PathBuf, Problem> {
    let mut parts: Vec<&str> = case_stem(name).unwrap_or(name).split(['/', '\\']).collect();
    if parts.len() > 1 && parts[0] == CASES {
        parts.remove(0);
    }
    let is_unfit = |part: &&str| {
        part.trim().is_empty()
            || part.starts_with(['.', '~'])
            || part.contains(|c: char| c.is_control() || "<>:\"|?*".contains(c))
    };
    if parts.iter().any(is_unfit) {
        let next = "Use letters, digits and hyphens, such as two-bad-letters.";
        return Err(Problem::new(
            format!("\"{name}\" cannot be the name of a case"),
            next,
        ));
    }
    let (name, here) = (parts.join("/"), Here::new()?);
    let top = here.absolute(&root.join(CASES));
    let file = here.shown(&top.join(format!("{name}.txt")));
    let others = if top.is_dir() {
        Listing::of(&top, Depth::SubFolders, defaults.sources.is_some(), &here)?.entries
    } else {
        Vec::new()
    };
    let key = |name: &str| identity(&name.replace('/', "__"));
    match others.iter().find(|other| key(&other.name) == key(&name)) {
        Some(other) => Err(Problem::new(
            "this case already exists",
            "Choose another name, or delete it first.",
        )
        .in_file(&here.shown(&other.file))),
        None if file.symlink_metadata().is_ok() => {
            Err(Problem::new("this file already exists", "Choose another name.").in_file(&file))
        }
        None => Ok(file),
    }
}

struct Search<'a> {
    defaults: &'a Defaults,
    here: Here,
    depth: Depth,
    /// By the folder that was listed, since many paths can lie in one plan.
    listings: HashMap<PathBuf, Listing>,
    folders: HashMap<PathBuf, Arc<Folder>>,
    taken: HashSet<PathBuf>,
    plan: Plan,
}

impl Search<'_> {
    /// The file or folder that `path` means. A case's name will do for its file.
    fn locate(&self, path: &Path) -> Result<PathBuf, Problem> {
        let given = self.here.absolute(path);
        if given.join(CASES).is_dir() {
            return Ok(given.join(CASES));
        }
        let top = self.defaults.root().map(|root| root.join(CASES));
        let in_plan = top.as_ref().map(|top| self.here.absolute(&top.join(path)));
        for place in [Some(given), in_plan].into_iter().flatten() {
            let found = ["", ".txt", ".TXT", ".txt.txt", ".in"]
                .into_iter()
                .find_map(|ending| {
                    let mut name = place.clone().into_os_string();
                    name.push(ending);
                    Path::new(&name).exists().then(|| name.into())
                });
            if let Some(found) = found {
                return Ok(found);
            }
        }
        let listing = top.and_then(|top| self.list(&top, Depth::SubFolders).ok());
        let entries = listing.map(|listing| listing.entries).unwrap_or_default();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let names = entries.iter().map(|entry| entry.name.as_str());
        let next = match near_miss(case_stem(&name).unwrap_or(&name), names) {
            Some(name) => format!("Did you mean {name}?"),
            None => "Check the spelling, and which folder you are in.".to_owned(),
        };
        Err(Problem::new("there is no such case or folder", next).in_file(path))
    }

    fn list(&self, top: &Path, depth: Depth) -> Result<Listing, Problem> {
        Listing::of(top, depth, self.is_assignment(), &self.here)
    }

    fn is_assignment(&self) -> bool {
        self.defaults.sources.is_some()
    }

    fn add(&mut self, target: &Path) -> Result<(), Problem> {
        if !target.exists() {
            return Err(self.no_cases(target));
        }
        let is_top = |folder: &&Path| {
            folder
                .file_name()
                .is_some_and(|name| name.eq_ignore_ascii_case(CASES))
        };
        let is_folder = target.is_dir();
        let folder = if is_folder {
            target
        } else {
            target.parent().unwrap_or(target)
        };
        // The whole plan is listed, because a case elsewhere in it can claim the same snapshot.
        let (top, depth, root) = match folder.ancestors().find(is_top) {
            Some(top) => (
                top,
                Depth::SubFolders,
                top.parent().unwrap_or(top).to_owned(),
            ),
            None => {
                let depth = if is_folder {
                    self.depth
                } else {
                    Depth::OneFolder
                };
                (
                    folder,
                    depth,
                    self.defaults.root().unwrap_or_else(|| self.here.0.clone()),
                )
            }
        };
        let is_first_visit = !self.listings.contains_key(top);
        let listing = match self.listings.remove(top) {
            Some(listing) if listing.depth == depth => listing,
            _ => self.list(top, depth)?,
        };
        let wanted = place_in(top, target);
        let is_wanted = |place: &str| match place.strip_prefix(&wanted) {
            Some(below) => self.depth == Depth::SubFolders || below.matches('/').count() <= 1,
            None => false,
        };
        let chosen: Vec<&Listed> = listing
            .entries
            .iter()
            .filter(|entry| is_wanted(&entry.place))
            .collect();
        let strays = listing
            .others
            .iter()
            .filter(|file| is_wanted(&place_in(top, file)) && reads_like_a_case(file));
        self.plan
            .strays
            .extend(strays.map(|file| self.here.shown(file)));
        if chosen.is_empty() {
            return Err(self.no_cases(target));
        }
        for entry in chosen {
            self.take(entry, &root)?;
        }
        if is_top(&top) && is_first_visit && !self.is_assignment() {
            let orphans = listing.orphans(&root.join(SNAPSHOTS));
            self.plan
                .orphans
                .extend(orphans.iter().map(|file| self.here.shown(file)));
        }
        self.listings.insert(top.to_owned(), listing);
        Ok(())
    }

    fn take(&mut self, entry: &Listed, root: &Path) -> Result<(), Problem> {
        if !self.taken.insert(entry.file.clone()) {
            return Ok(());
        }
        let path = entry.file.parent().unwrap_or(root);
        if !self.folders.contains_key(path) {
            let folder = Folder::read(path, root, self.defaults)?;
            self.folders.insert(path.to_owned(), Arc::new(folder));
        }
        self.plan.cases.push(CaseFile {
            name: entry.name.clone(),
            file: self.here.shown(&entry.file),
            answer: entry.answer.as_ref().map(|file| self.here.shown(file)),
            snapshot: self.here.shown(&entry.snapshot),
            folder: Arc::clone(&self.folders[path]),
            unusable: entry.unusable.clone(),
        });
        Ok(())
    }

    fn no_cases(&self, target: &Path) -> Problem {
        let problem = match self.plan.strays.first() {
            Some(stray) => Problem::new(
                "no case was found",
                format!(
                    "The name of a case ends in .txt. Rename {}.",
                    stray.display()
                ),
            ),
            None if self.is_assignment() && !target.is_file() => Problem::new(
                "there are no cases in this folder",
                "Make one from the handout's sample run with: testplan new NAME --from FILE",
            ),
            None if target.is_dir() => Problem::new(
                "there are no cases in this folder",
                "Save a case in it as a .txt file, or write the starter plan with: testplan init",
            ),
            None => Problem::new("this is not a case", "The name of a case ends in .txt."),
        };
        problem.in_file(&self.here.shown(target))
    }
}

fn reads_like_a_case(file: &Path) -> bool {
    let is_case_line =
        |line: &str| line.starts_with('>') || line.to_lowercase().starts_with("title:");
    files::read_text(file).is_ok_and(|text| text.lines().take(20).any(is_case_line))
}
