//! Picks the files to hand in out of a student's folder. No other file is read.

use crate::archive::{Budget, Entry, Source, file_name};
use crate::assignment::{self, SubmissionRules};
use crate::class::handin;
use crate::problem::Problem;
use crate::text::{self, listed};

pub(super) struct Picked {
    /// With their paths in the student's folder.
    pub files: Vec<Entry>,
    /// The folder of the program, with its `/`, where the zip keeps the folders below it.
    root: Option<String>,
    /// Files of which there are several versions.
    pub doubts: Vec<Problem>,
}

/// A file's index in the source, and its path.
type Listed<'a> = (usize, &'a str);

impl Picked {
    pub fn from(rules: &SubmissionRules, source: &Source) -> Result<Self, Problem> {
        let listing = students_own(source);
        let budget = &mut Budget::default();
        let (mut files, mut doubts) = (Vec::new(), Vec::new());
        let required = rules.files.iter().map(|it| vec![file_name(it).to_owned()]);
        for names in required.chain(handin::plan_names(rules).map(Vec::from)) {
            let copies = nearest(&listing, &names).map(|at| source.load(at, budget));
            let copies = copies.collect::<Result<Vec<_>, _>>()?;
            if copies.iter().any(|copy| copy.bytes != copies[0].bytes) {
                let paths: Vec<&str> = copies.iter().map(|it| it.path.as_str()).collect();
                doubts.push(Problem::new(
                    format!("only one of {} can be handed in", listed(&paths)),
                    "Move the one that you do not want out of this folder.",
                ));
            }
            files.extend(copies.into_iter().next());
        }
        if let Some(stem) = rules
            .plan
            .as_deref()
            .filter(|_| handin::plan(rules, &files).is_none())
        {
            // The rules can then say what is wrong with it, and not that it is missing.
            let names = ["doc", "pdf", "odt", "rtf"].map(|it| format!("{stem}.{it}"));
            let unusable = nearest(&listing, &names).next();
            files.extend(unusable.map(|at| source.load(at, budget)).transpose()?);
        }
        let mut picked = Self {
            files,
            root: None,
            doubts,
        };
        if !rules.nothing_else || rules.files.is_empty() {
            picked.add_rest_of_program(rules, source, &listing, budget)?;
        }
        Ok(picked)
    }

    /// Adds the other sources in and below the program's folder, and the files that they name.
    fn add_rest_of_program(
        &mut self,
        rules: &SubmissionRules,
        source: &Source,
        listing: &[Listed],
        budget: &mut Budget,
    ) -> Result<(), Problem> {
        let is_source = |path: &&str| rules.language.is_source(path);
        let required = self
            .files
            .iter()
            .map(|it| it.path.as_str())
            .filter(is_source);
        let all = listing.iter().map(|it| it.1).filter(is_source);
        let root = common_folder(required)
            .or_else(|| common_folder(all))
            .unwrap_or_default();
        let mut rest: Vec<Listed> = listing
            .iter()
            .copied()
            .filter(|it| it.1.starts_with(&root))
            .collect();
        // Another copy of a required file is a backup.
        rest.retain(|it| handin::named(&self.files, it.1).is_none());
        let (sources, others): (Vec<_>, Vec<_>) = rest.into_iter().partition(|it| is_source(&it.1));
        for (at, _) in sources {
            self.files.push(source.load(at, budget)?);
        }
        let code = self.files.iter().filter(|it| is_source(&it.path.as_str()));
        let code: String = code.map(|it| text::decode(&it.bytes)).collect();
        for (at, path) in others {
            let name = &path[root.len()..];
            if code.contains(&format!("\"{name}\"")) || code.contains(&format!("'{name}'")) {
                self.files.push(source.load(at, budget)?);
            }
        }
        self.root = Some(root);
        Ok(())
    }

    /// The files under the paths that they have in the zip.
    pub fn for_zip(&self) -> Vec<Entry> {
        let entry = |file: &Entry| {
            let inside = self.root.as_ref().and_then(|it| file.path.strip_prefix(it));
            Entry::new(inside.unwrap_or(file.name()), &file.bytes[..])
        };
        self.files.iter().map(entry).collect()
    }
}

/// All but hidden files and, in an assignment's own folder, the instructor's.
fn students_own<'a>(source: &'a Source) -> Vec<Listed<'a>> {
    let is_assignment = source.paths().any(|it| it == assignment::FILE);
    let is_own = |(_, path): &Listed| {
        let top = path.split('/').next().unwrap_or(path);
        let is_instructors = [assignment::MODEL, assignment::FILES, "testplan"].contains(&top);
        !(top.starts_with('.') || is_assignment && is_instructors)
    };
    source.paths().enumerate().filter(is_own).collect()
}

/// The files with one of these names that lie nearest the top. One further down is a backup.
fn nearest(listing: &[Listed], names: &[String]) -> impl Iterator<Item = usize> {
    let is_named = |it: &&Listed| {
        names
            .iter()
            .any(|name| name.eq_ignore_ascii_case(file_name(it.1)))
    };
    let copies = listing
        .iter()
        .filter(is_named)
        .map(|it| (it.1.matches('/').count(), it.0));
    let copies: Vec<(usize, usize)> = copies.collect();
    let top = copies.iter().map(|it| it.0).min();
    copies
        .into_iter()
        .filter(move |it| Some(it.0) == top)
        .map(|it| it.1)
}

/// The deepest folder that holds all of `paths`, with its `/`. `None` if there are none.
fn common_folder<'a>(paths: impl Iterator<Item = &'a str>) -> Option<String> {
    let parent = |path: &'a str| path.rfind('/').map_or("", |at| &path[..=at]);
    let common = paths.map(parent).reduce(|mut common, folder| {
        while !folder.starts_with(common) {
            common = parent(&common[..common.len() - 1]);
        }
        common
    });
    common.map(str::to_owned)
}
