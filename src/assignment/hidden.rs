//! What is kept from students: the cases under `hidden/`, and the data files that only they use.

use std::path::Path;

use crate::archive::{self, Entry};
use crate::plan::{Defaults, Depth, Plan, Sources};
use crate::problem::Problem;
use crate::text;

/// Whether the case or the file of this name is kept from students.
pub(crate) fn is_hidden(name: &str) -> bool {
    let mut folders = name.split('/').rev().skip(1);
    folders.any(|folder| folder.eq_ignore_ascii_case("hidden"))
}

/// The plan in the folder `cases`. Its visible cases run without the hidden ones' data files, since
/// a program could print those into its feedback.
pub(super) fn find_plan(cases: &Path, defaults: &Defaults) -> Result<Plan, Problem> {
    let find = |defaults| Plan::find(&[cases.to_owned()], Depth::SubFolders, defaults);
    let mut plan = find(defaults)?;
    let Some(sources) = defaults.sources.as_ref().filter(|it| !it.files.is_empty()) else {
        return Ok(plan);
    };
    let (hidden, mut open): (Vec<_>, Vec<_>) = archive::read_plain(cases)?
        .into_iter()
        .partition(|it| is_hidden(&it.path));
    let model = sources
        .model
        .as_deref()
        .map(archive::read)
        .transpose()?
        .unwrap_or_default();
    open.extend(
        model
            .into_iter()
            .filter(|it| sources.language.is_source(&it.path)),
    );
    let [hidden, open] = [hidden, open]
        .map(|files| String::from_iter(files.iter().map(|it| text::decode(&it.bytes))));
    let is_secret = |file: &&Entry| {
        is_hidden(&file.path) || hidden.contains(file.name()) && !open.contains(file.name())
    };
    let files = sources
        .files
        .iter()
        .filter(|it| !is_secret(it))
        .cloned()
        .collect();
    let for_visible = Defaults {
        sources: Some(Sources {
            files,
            ..sources.clone()
        }),
        ..defaults.clone()
    };
    for (row, other) in plan.cases.iter_mut().zip(find(&for_visible)?.cases) {
        if !is_hidden(&row.name) {
            *row = other;
        }
    }
    Ok(plan)
}
