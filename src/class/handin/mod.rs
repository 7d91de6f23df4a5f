//! The hand-in rules. `pack` and `grade` both judge by [`check`].

mod details;
mod document;
mod files;
mod find;
mod headers;
mod test_plan;
#[cfg(test)]
mod tests;
mod zip;

use serde::{Deserialize, Serialize};

use crate::archive::Entry;
use crate::assignment::{Requirement, SubmissionRules};
use crate::problem::Problem;

pub(crate) use find::{named, plan, plan_names, required_sources, sources};
pub(crate) use test_plan::{plan_text, remark_on_plan};
pub(crate) use zip::Packing;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Breach {
    pub of: Requirement,
    pub problem: Problem,
}

/// Every breach of the rules. `student` is the student's name, first name first, or empty.
pub(crate) fn check(
    rules: &SubmissionRules,
    packing: &Packing,
    files: &[Entry],
    student: &str,
) -> Vec<Breach> {
    let mut breaches = Vec::new();
    for of in rules.requirements() {
        let problems = match of {
            Requirement::Zip => Vec::from_iter(zip::check(rules, packing, student)),
            Requirement::Files => files::check(rules, files),
            Requirement::Headers => headers::check(rules, files, student),
            Requirement::Plan => test_plan::check(rules, files, student),
        };
        breaches.extend(problems.into_iter().map(|problem| Breach { of, problem }));
    }
    breaches
}
