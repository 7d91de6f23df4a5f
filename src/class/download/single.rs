//! Tells one student's submission from a class, where no platform has named the files.

use std::collections::{BTreeSet, HashSet};

use super::work::{Found, is_project_word, is_work};
use crate::archive::{Budget, Source, file_name, is_archive_name, stem};
use crate::assignment::SubmissionRules;
use crate::class::code;
use crate::class::handin::required_sources;
use crate::language::Language;
use crate::text;

/// What lies at the top of a project.
const PROJECT_MARKS: [&str; 3] = ["src", ".classpath", "pom.xml"];

/// How many loose files are read. No project has so many at its top, so they show enough.
const MAX_READ: usize = 60;

pub(super) fn is_one_submission(rules: &SubmissionRules, source: &Source, found: &[Found]) -> bool {
    let (mut loose, mut bundles, mut plans) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    let plan_start = rules.plan.as_ref().map(|it| it.to_lowercase() + ".");
    for &(path, index) in found {
        if Language::of_file(top(path)) == Some(rules.language) && !path.contains('/') {
            loose.push((path, index));
        } else if is_work(rules, path) && (path.contains('/') || is_archive_name(path)) {
            bundles.insert(top(path));
        } else if plan_start
            .iter()
            .any(|it| file_name(path).to_lowercase().starts_with(it))
        {
            plans.insert(top(path));
        }
    }
    let code = LooseCode::read(rules, source, &loose);
    if code.is_a_class {
        return false;
    }
    // A project may lie among the students' work, so what counts is how much else there is.
    let is_somebodys = |name: &&&str| {
        !(name.starts_with('.')
            || is_project_word(rules, stem(name))
            || code.names_used.contains(**name))
    };
    let others: Vec<_> = bundles.iter().filter(is_somebodys).collect();
    let zips = others.iter().filter(|it| is_archive_name(it)).count();
    let is_project = !loose.is_empty() || found.iter().any(|it| PROJECT_MARKS.contains(&top(it.0)));
    let is_alone = zips < 2 && others.len() <= loose.len().max(1);
    // One bundle of code at most, with the only plan lying apart from it.
    let is_split = bundles.len() <= 1 && plans.len() == 1 && plans.is_disjoint(&bundles);
    (is_project && is_alone) || is_split || is_in_packages(rules, found)
}

fn top(path: &str) -> &str {
    path.split('/').next().unwrap_or(path)
}

/// What the source files at the top say of each other.
struct LooseCode {
    /// Whether most are whole programs that have nothing to do with the others.
    is_a_class: bool,
    names_used: HashSet<String>,
}

impl LooseCode {
    fn read(rules: &SubmissionRules, source: &Source, loose: &[Found]) -> Self {
        let loose = &loose[..loose.len().min(MAX_READ)];
        let stems: HashSet<&str> = loose.iter().map(|it| stem(it.0)).collect();
        let (mut programs, mut names_used) = (Vec::new(), HashSet::new());
        let budget = &mut Budget::default();
        for &(path, index) in loose {
            // What cannot be read is reported when that student's turn comes.
            let Some(file) = index.and_then(|at| source.load(at, budget).ok()) else {
                continue;
            };
            let text = text::decode(&file.bytes);
            let tokens = code::tokens(rules.language, &text);
            let mut used = code::names_used(rules.language, &tokens);
            used.retain(|name| *name != stem(path));
            if code::can_start(rules.language, &tokens) && !used.iter().any(|it| stems.contains(it))
            {
                programs.push(stem(path));
            }
            names_used.extend(used.into_iter().map(str::to_owned));
        }
        programs.retain(|name| !names_used.contains(*name) && !is_project_word(rules, name));
        // Beside a file with the name that was asked for, two more are likelier drafts than students.
        let has_main = stems.iter().any(|it| is_project_word(rules, it));
        let is_enough = programs.len() >= 2 + usize::from(has_main);
        Self {
            is_a_class: is_enough
                && 2 * programs.len() > loose.len()
                && required_sources(rules).len() <= 1,
            names_used,
        }
    }
}

/// Whether the folders hold one of each required source between them, and no more code twice.
fn is_in_packages(rules: &SubmissionRules, found: &[Found]) -> bool {
    let required = required_sources(rules);
    let work: Vec<&str> = found
        .iter()
        .map(|it| it.0)
        .filter(|it| is_work(rules, it))
        .collect();
    let names: BTreeSet<&str> = work.iter().map(|path| file_name(path)).collect();
    let wanted = work
        .iter()
        .filter(|path| required.contains(&file_name(path)));
    names.len() == work.len()
        && wanted.map(|path| top(path)).collect::<BTreeSet<_>>().len() > 1
        && required.iter().all(|name| names.contains(name))
        && !work.iter().any(|path| is_archive_name(path))
}
