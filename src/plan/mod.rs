//! A test plan as it is written: the cases, each folder's settings, and the way to find them.

mod case;
mod discover;
mod listing;
mod parse;
mod paths;
mod phrase;
mod settings;
pub(crate) mod starter;
pub(crate) mod typography;

pub(crate) use case::{Action, Case, Expectation, Kind, Matching, Run, Step, Want};
pub(crate) use discover::{Depth, Folder, Plan, Row, new_case_file};
pub(crate) use paths::{CASES, SNAPSHOTS, find_root, shown};
pub(crate) use phrase::Phrase;
pub(crate) use settings::Settings;

/// The known word that `word` is most likely a slip for, in any letter case.
fn near_miss<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let slips = |name: &'a str| {
        let allowed = if name.len() > 5 { 2 } else { 1 };
        // Comparing takes long for a long line, and the lengths already give the answer.
        (word.len().abs_diff(name.len()) <= allowed)
            .then(|| strsim::osa_distance(&word, &name.to_lowercase()))
            .filter(|&slips| slips <= allowed)
            .map(|slips| (slips, name))
    };
    known
        .into_iter()
        .filter_map(slips)
        .min()
        .map(|(_, name)| name)
}
