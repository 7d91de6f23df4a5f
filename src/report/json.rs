//! The values that `--json` prints. Their keys are a contract.

use serde_json::{Value, json};

use crate::plan::{Kind, Plan};
use crate::problem::Problem;
use crate::runner::{Outcome, Tally};

pub(crate) fn problem(problem: &Problem) -> Value {
    json!({
        "message": problem.what,
        "help": problem.next,
        "file": problem.file.as_ref().map(|file| file.to_string_lossy()),
        "line": problem.line.as_ref().map(|line| line.number),
    })
}

pub(crate) fn run(plan: &Plan, outcomes: &[Outcome]) -> Value {
    let tally = Tally::of(outcomes);
    json!({
        "cases": outcomes.iter().map(case).collect::<Vec<_>>(),
        "summary": {
            "pass": tally.passed,
            "fail": tally.failed,
            "new": tally.new,
            "skipped": tally.skipped,
            "error": tally.errors,
        },
        "orphans": plan.orphans.iter().map(|file| file.to_string_lossy()).collect::<Vec<_>>(),
    })
}

fn case(outcome: &Outcome) -> Value {
    let reasons = outcome
        .findings
        .iter()
        .map(|finding| problem(&finding.problem));
    json!({
        "name": outcome.name,
        "title": outcome.title,
        "kind": outcome.kind.map(Kind::id),
        "file": outcome.file.to_string_lossy(),
        "verdict": outcome.verdict.id(),
        "reasons": reasons.collect::<Vec<_>>(),
        "transcript": outcome.transcript.text(),
    })
}
