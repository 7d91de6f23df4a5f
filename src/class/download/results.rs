//! Keeps the results of an earlier `grade` out of a download that holds them.

use std::collections::BTreeSet;

use super::label::Label;
use super::work::{Found, is_work};
use crate::assignment::SubmissionRules;

/// Where `grade` keeps its records, inside the folder of results.
pub(crate) const STORE_FOLDER: &str = ".testplan-grade";

/// Takes out each folder of results, and returns their names. One that also holds other work, or
/// that a platform named, is a student's who ran `grade` in it: that loses only our own files.
pub(super) fn leave_out(rules: &SubmissionRules, found: &mut Vec<Found>) -> Vec<String> {
    let store = format!("/{STORE_FOLDER}/");
    let folders = found
        .iter()
        .filter_map(|it| it.0.find(&store).map(|at| &it.0[..=at]));
    let mut passed_over = Vec::new();
    for folder in folders.collect::<BTreeSet<&str>>() {
        found.retain(|(path, _)| !path.strip_prefix(folder).is_some_and(is_ours));
        let holds_work = |it: &Found| it.0.starts_with(folder) && is_work(rules, it.0);
        let own_name = folder.rsplit('/').nth(1).unwrap_or_default();
        if Label::parse(&format!("{own_name}/")).is_some() {
            found.push((folder, None));
        } else if !found.iter().any(holds_work) {
            found.retain(|(path, _)| !path.starts_with(folder));
            passed_over.push(folder.to_owned());
        }
    }
    passed_over
}

/// Whether a path inside a folder of results is one of `grade`'s that looks like a student's work.
fn is_ours(path: &str) -> bool {
    match path.split_once('/') {
        Some((folder, _)) => [STORE_FOLDER, "jplag"].contains(&folder),
        None => path.contains("feedback") && path.ends_with(".zip"),
    }
}
