//! Works out from its paths alone what a download is, and which of its files are whose.

use std::collections::BTreeSet;

use super::label::{Label, Platform};
use crate::archive::{file_name, has_extension, is_archive_name, stem};
use crate::class::handin::JAVA_FILES;
use crate::class::name::squash;
use crate::class::store;

/// A path of the download, and its index in the source if it is a file.
pub(super) type Found<'a> = (&'a str, Option<usize>);

#[derive(Default)]
pub(super) struct Layout {
    pub labelled: Vec<(Label, Option<usize>)>,
    /// Files at the top that belong to no student.
    pub strays: Vec<String>,
}

pub(super) enum Shape {
    Class(Layout),
    /// One submission, and the folder that wraps it, if that looks like somebody's name.
    One(Option<String>),
}

pub(super) fn shape(mut found: Vec<Found>) -> Shape {
    let mut wrappers = Vec::new();
    while let Some(wrapper) = common_folder(&found) {
        wrappers.push(wrapper);
        found.retain_mut(|(path, _)| {
            *path = &path[wrapper.len() + 1..];
            !path.is_empty()
        });
    }
    let mut labels: Vec<_> = found.iter().map(|(path, _)| Label::parse(path)).collect();
    // A name such as IMG_2024_1203_a.png has the look of Canvas's.
    let convincing = |label: &Label| label.platform != Platform::Canvas || is_work(&label.file);
    if !labels.iter().flatten().any(convincing) {
        if is_one_submission(&found) {
            let owner = wrappers.first().filter(|name| !is_project_word(name));
            return Shape::One(owner.map(|name| (*name).to_owned()));
        }
        labels.fill(None);
    }
    let mut layout = Layout::default();
    for ((path, index), label) in found.into_iter().zip(labels) {
        match label.or_else(|| plain(path)) {
            Some(label) => layout.labelled.push((label, index)),
            None if path == "index.html" || path.starts_with('.') => {}
            None => layout.strays.push(path.to_owned()),
        }
    }
    Shape::Class(layout)
}

/// A folder of marks may stand inside the download, and is no student.
pub(super) fn leave_out_results(found: &mut Vec<Found>) {
    let store = format!("/{}/", store::FOLDER);
    let results = found.iter().filter_map(|it| it.0.strip_suffix(&store));
    let results: Vec<String> = results.map(|folder| format!("{folder}/")).collect();
    found.retain(|(path, _)| !results.iter().any(|folder| path.starts_with(folder)));
}

fn common_folder<'a>(found: &[Found<'a>]) -> Option<&'a str> {
    let folder = |path: &'a str| path.split_once('/').map(|(top, _)| top);
    let (first, _) = found.first()?;
    let top = folder(first).filter(|_| Label::parse(first).is_none())?;
    let all = found.iter().all(|(path, _)| folder(path) == Some(top));
    all.then_some(top)
}

pub(super) fn is_work(path: &str) -> bool {
    has_extension(path, "java") || is_archive_name(path)
}

fn is_project_word(name: &str) -> bool {
    ["src", "assign2", "assignment2", "nim"].contains(&squash(name).as_str())
}

fn is_one_submission(found: &[Found]) -> bool {
    let (mut java, mut bundles, mut plans) = (0, BTreeSet::new(), BTreeSet::new());
    for (path, _) in found {
        let top = path.split('/').next().unwrap_or(path);
        if ["src", ".classpath", "pom.xml"].contains(&top) {
            return true;
        } else if has_extension(top, "java") {
            java += 1;
        } else if is_work(path) {
            bundles.insert(top);
        } else if file_name(path).to_lowercase().starts_with("assign2.") {
            plans.insert(top);
        }
    }
    // One bundle of code at most, with the only plan lying apart from it.
    let is_split = bundles.len() <= 1 && plans.len() == 1 && plans.is_disjoint(&bundles);
    (java > 0 && java >= bundles.len()) || is_split || is_in_packages(found)
}

/// Whether the folders hold one of each of the three classes between them, and no more code twice.
fn is_in_packages(found: &[Found]) -> bool {
    let work: Vec<&str> = found
        .iter()
        .map(|it| it.0)
        .filter(|path| is_work(path))
        .collect();
    let names: BTreeSet<&str> = work.iter().map(|path| file_name(path)).collect();
    let tops: BTreeSet<_> = work
        .iter()
        .filter(|path| JAVA_FILES.contains(&file_name(path)))
        .map(|path| path.split('/').next())
        .collect();
    names.len() == work.len()
        && tops.len() > 1
        && JAVA_FILES.iter().all(|name| names.contains(name))
        && !work.iter().any(|path| is_archive_name(path))
}

fn plain(path: &str) -> Option<Label> {
    match path.split_once('/') {
        _ if path.starts_with('.') => None,
        Some((folder, file)) => Some(Label::plain(folder, file)),
        None => is_archive_name(path).then(|| Label::plain(stem(path), path)),
    }
}
