//! Works out what a download is, and which of its files are whose.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::label::{Label, Platform};
use super::single::is_one_submission;
use super::work::{Found, is_project_word, is_work};
use crate::archive::{Source, is_archive_name, stem};
use crate::assignment::SubmissionRules;
use crate::class::handin::required_sources;
use crate::language::Language;

pub(super) struct Layout {
    pub labelled: Vec<(Label, Option<usize>)>,
    /// Files and folders at the top that belong to no student.
    pub strays: Vec<String>,
}

pub(super) enum Shape {
    Class(Layout),
    /// One submission, and the folder that wraps it, if that looks like somebody's name.
    One(Option<String>),
}

pub(super) fn shape(rules: &SubmissionRules, source: &Source, mut found: Vec<Found>) -> Shape {
    let mut wrappers = Vec::new();
    while let Some(wrapper) = common_folder(&found) {
        wrappers.push(wrapper);
        found.retain_mut(|(path, _)| {
            *path = &path[wrapper.len() + 1..];
            !path.is_empty()
        });
    }
    let labels = platform_labels(rules, &found);
    if labels.iter().all(Option::is_none) && is_one_submission(rules, source, &found) {
        let owner = wrappers.first().filter(|it| !is_project_word(rules, it));
        return Shape::One(owner.map(|name| (*name).to_owned()));
    }
    let unlabelled = found.iter().zip(&labels).filter(|it| it.1.is_none());
    let loose = LooseFiles::among(rules, unlabelled.map(|(it, _)| it.0));
    let (mut labelled, mut strays) = (Vec::new(), BTreeSet::new());
    for ((path, index), label) in found.into_iter().zip(labels) {
        match label.or_else(|| bundle(path)).or_else(|| loose.label(path)) {
            Some(label) => labelled.push((label, index)),
            None if path == "index.html" || path.starts_with('.') => {}
            None => strays.extend(path.split_inclusive('/').next()),
        }
    }
    let strays = strays.into_iter().map(str::to_owned).collect();
    Shape::Class(Layout { labelled, strays })
}

fn common_folder<'a>(found: &[Found<'a>]) -> Option<&'a str> {
    let folder = |path: &'a str| path.split_once('/').map(|(top, _)| top);
    let (first, _) = found.first()?;
    let top = folder(first).filter(|_| Label::parse(first).is_none())?;
    let all = found.iter().all(|(path, _)| folder(path) == Some(top));
    all.then_some(top)
}

/// The label that a platform gave to each path, if one did.
fn platform_labels(rules: &SubmissionRules, found: &[Found]) -> Vec<Option<Label>> {
    let label = |&(path, _): &Found| {
        let mut label = Label::parse(path)?;
        // The `-1` of lab-1.py is not Canvas's if the assignment asks for that name.
        let as_sent = &path[label.prefix.len()..];
        if rules.files.iter().any(|it| it == as_sent) {
            label.file = as_sent.to_owned();
        }
        Some(label)
    };
    let mut labels: Vec<_> = found.iter().map(label).collect();
    // IMG_2024_1203_a.png and ada_2024_1203_a.py have the look of Canvas's names. But there some
    // file is work, and no two students have the same number.
    let is_canvas = |label: &Label| label.platform == Platform::Canvas;
    let mut names: HashMap<&str, HashSet<&str>> = HashMap::new();
    for label in labels.iter().flatten() {
        if is_canvas(label) && is_work(rules, &label.file) {
            names.entry(&label.id).or_default().insert(&label.name);
        }
    }
    let shared = names.values().filter(|names| names.len() > 1).count();
    if 2 * shared >= names.len() {
        labels
            .iter_mut()
            .for_each(|it| drop(it.take_if(|it| is_canvas(it))));
    }
    labels
}

/// The label of a file in a folder or zip that bears a student's name.
fn bundle(path: &str) -> Option<Label> {
    match path.split_once('/') {
        _ if path.starts_with('.') => None,
        Some(("src", _)) => None,
        Some((folder, file)) => Some(Label::plain(folder, file)),
        None => is_archive_name(path).then(|| Label::plain(stem(path), path)),
    }
}

/// The source files at the top of a class, each of which is named after its student.
struct LooseFiles<'a> {
    language: Language,
    students: HashSet<&'a str>,
    /// The name that the assignment asks for, which the student's name has replaced.
    required: Option<&'a str>,
}

impl<'a> LooseFiles<'a> {
    fn among(rules: &'a SubmissionRules, paths: impl Iterator<Item = &'a str>) -> Self {
        let required = required_sources(rules);
        let is_program = |path: &&str| {
            required.len() <= 1
                && Language::of_file(path) == Some(rules.language)
                && !(path.contains('/') || path.starts_with('.'))
        };
        Self {
            language: rules.language,
            students: paths.filter(is_program).map(stem).collect(),
            required: required.first().copied(),
        }
    }

    /// ada.h and ada.txt go with ada.c.
    fn label(&self, path: &str) -> Option<Label> {
        let is_program = Language::of_file(path) == Some(self.language);
        let file = self.required.filter(|_| is_program).unwrap_or(path);
        let is_somebodys = !path.contains('/') && self.students.contains(stem(path));
        is_somebodys.then(|| Label::plain(stem(path), file))
    }
}
