//! The `files` rule: the required files under their right names, and perhaps nothing else.

use super::find::{named, plan, plan_names};
use crate::archive::{Entry, file_name, has_extension, is_archive_name, stem};
use crate::assignment::SubmissionRules;
use crate::problem::Problem;
use crate::text::listed;

pub(super) fn check(rules: &SubmissionRules, files: &[Entry]) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut wanted = Vec::new();
    for name in rules.files.iter().map(|it| file_name(it)) {
        match named(files, name) {
            None => problems.push(missing(name)),
            Some(file) => wanted.push((file, name.to_owned())),
        }
    }
    if let Some((file, [txt, docx])) = plan(rules, files).zip(plan_names(rules)) {
        wanted.push((file, if file.is("docx") { docx } else { txt }));
    }
    for (file, name) in wanted.iter().filter(|(file, name)| file.name() != name) {
        problems.push(Problem::new(
            format!("{} should be named {name}", file.name()),
            "Save it under that name, with the same capitals.",
        ));
    }
    if !rules.nothing_else {
        return problems;
    }
    let zipped = |file: &Entry| file.path.split('/').any(is_archive_name);
    if wanted.iter().any(|(file, _)| zipped(file)) {
        problems.push(Problem::new(
            "the zip holds another zip",
            "Zip the files themselves, once.",
        ));
    }
    let is_extra = |file: &&Entry| wanted.iter().all(|(it, _)| it.path != file.path);
    let extra: Vec<&str> = files
        .iter()
        .filter(is_extra)
        .map(|it| it.path.as_str())
        .collect();
    if !extra.is_empty() {
        let mut allowed = rules.files.clone();
        allowed.extend(rules.plan.iter().map(|_| "the test plan".to_owned()));
        problems.push(Problem::new(
            format!("{} should not be there", listed(&extra)),
            format!("Hand in only {}.", listed(&allowed)),
        ));
    }
    problems
}

fn missing(name: &str) -> Problem {
    let next = match has_extension(name, "java") {
        true => format!("The class {} belongs in a file of that name.", stem(name)),
        false => "Hand in a file of exactly that name.".to_owned(),
    };
    Problem::new(format!("{name} is missing"), next)
}
