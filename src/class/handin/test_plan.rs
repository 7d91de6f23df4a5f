//! The `plan` rule: a test plan with the student's details, run on their own program.

use std::path::Path;

use super::details::{self, blanks};
use super::document;
use super::find::{plan, plan_names};
use crate::archive::Entry;
use crate::assignment::SubmissionRules;
use crate::exported::Exported;
use crate::problem::Problem;
use crate::text::listed;

/// How many lines with text count as the top of a plan.
const TOP_LINES: usize = 25;
/// A title and the three details take this many lines without a single test.
const FEWEST_LINES: usize = 5;

pub(super) fn check(rules: &SubmissionRules, files: &[Entry], student: &str) -> Vec<Problem> {
    let folder = format!("where FOLDER holds your {} files", rules.language.name());
    let Some(file) = plan(rules, files) else {
        let names = plan_names(rules).unwrap_or_default().join(" or ");
        return vec![Problem::new(
            format!("the test plan, {names}, is missing"),
            format!("testplan export --program FOLDER writes it, {folder}."),
        )];
    };
    let problem = |what: &str, next: &str| Problem::new(what, next).in_file(Path::new(&file.path));
    let text = match document::text(file) {
        Ok(text) => text,
        Err(unread) => return vec![problem(&unread.what, &unread.next)],
    };
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    let top = lines.take(TOP_LINES).collect::<Vec<_>>().join("\n");
    let mut problems = Vec::new();
    let missing = details::missing(rules, &top, student);
    if !missing.is_empty() {
        problems.push(problem(
            &format!("its top does not give the {}", listed(&missing)),
            &format!("At the top of the plan, fill in: {}", blanks(&missing)),
        ));
    }
    if let Some(program) = Exported::read(&text).not_their_program {
        problems.push(problem(
            &format!("its actual output came from {program}, not from the student's program"),
            &format!("Run testplan export --program FOLDER, {folder}."),
        ));
    }
    problems
}

/// What a person should know about a plan's `text`, though it breaks no rule.
pub(crate) fn remark_on_plan(text: &str) -> Option<String> {
    if text.lines().filter(|line| !line.trim().is_empty()).count() < FEWEST_LINES {
        return Some("The plan seems to hold no tests.".to_owned());
    }
    let failed = Exported::read(text).failed;
    (failed > 0).then(|| format!("The plan shows {failed} of its tests as failed."))
}

/// `None` if the plan cannot be read, which [`check`] explains.
pub(crate) fn plan_text(file: &Entry) -> Option<String> {
    document::text(file).ok()
}
