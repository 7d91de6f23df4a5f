//! What a record keeps of the files themselves: the hand-in results, and the plan and code to read.

use std::collections::BTreeMap;

use crate::assignment::{Requirement, SubmissionRules};
use crate::class::copies::Likeness;
use crate::class::download::{Packing, Submission};
use crate::class::handin;
use crate::class::record::{Exhibit, HandIn, ItemResult};
use crate::problem::Problem;
use crate::referee::Verdict;
use crate::text;

/// How many of a student's source files are shown to the grader.
const MAX_EXHIBITS: usize = 40;

pub(super) fn inspect(
    rules: &SubmissionRules,
    definitions: &BTreeMap<String, String>,
    Submission { packing, files }: &Submission,
    student: &str,
) -> HandIn {
    let code = files
        .iter()
        .filter(|it| rules.language.is_source(&it.path))
        .take(MAX_EXHIBITS);
    let code: Vec<Exhibit> = code
        .map(|it| Exhibit::new(it, text::decode(&it.bytes)))
        .collect();
    let breaches = handin::check(rules, packing, files, student);
    let result = |requirement: Requirement| {
        let broken = breaches.iter().filter(|it| it.of == requirement);
        let problems: Vec<Problem> = broken.map(|it| it.problem.clone()).collect();
        let (verdict, evidence) = match requirement {
            _ if !problems.is_empty() => (
                Verdict::Fail,
                Vec::from_iter(problems.iter().map(Problem::brief)).join(" "),
            ),
            Requirement::Zip if *packing == Packing::Unseen => (
                Verdict::NotAttempted,
                "The files came unpacked, so their zip could not be judged. This costs nothing."
                    .to_owned(),
            ),
            Requirement::Headers if code.is_empty() => (
                Verdict::Unknown,
                format!("There is no {} file.", rules.language.name()),
            ),
            _ => (Verdict::Pass, String::new()),
        };
        let id = requirement.id().to_owned();
        let result = ItemResult {
            problems,
            ..ItemResult::new(&definitions[&id], verdict, evidence)
        };
        (id, result)
    };
    let plan = handin::plan(rules, files);
    let plan = plan.and_then(|file| Some(Exhibit::new(file, handin::plan_text(file)?)));
    HandIn {
        results: rules.requirements().map(result).collect(),
        remark: plan
            .as_ref()
            .and_then(|it| handin::remark_on_plan(&it.text)),
        likeness: Likeness::of(rules, files),
        plan,
        code,
    }
}
