//! The values that `--json` prints. Their keys are a contract.

use serde_json::{Value, json};

use crate::plan::{Kind, Plan};
use crate::problem::Problem;
use crate::referee::{Checked, Proof, Ruling};
use crate::runner::{Outcome, Tested, Totals};

pub(crate) fn problem(problem: &Problem) -> Value {
    json!({
        "message": problem.what,
        "help": problem.next,
        "file": problem.file.as_ref().map(|file| file.to_string_lossy()),
        "line": problem.line.as_ref().map(|line| line.number),
    })
}

pub(crate) fn run(plan: &Plan, outcomes: &[Outcome]) -> Value {
    let totals = Totals::of(outcomes);
    let mut value = json!({
        "cases": outcomes.iter().map(case).collect::<Vec<_>>(),
        "summary": {
            "pass": totals.passed,
            "fail": totals.failed,
            "new": totals.new,
            "skipped": totals.skipped,
            "error": totals.errors,
        },
        "orphans": plan.orphans.iter().map(|file| file.to_string_lossy()).collect::<Vec<_>>(),
    });
    // Only dice make a case unknown, so a plan without them gets the keys that it always got.
    if outcomes.iter().any(|outcome| outcome.has_dice) {
        value["summary"]["unknown"] = totals.unknown.into();
    }
    value
}

fn case(outcome: &Outcome) -> Value {
    let reasons = outcome
        .findings
        .iter()
        .map(|finding| problem(&finding.problem));
    let command = match &outcome.tested {
        Some(Tested::Game(words) | Tested::Command(words)) => Some(words),
        _ => None,
    };
    let lines = outcome.transcript.lines();
    json!({
        "name": outcome.name,
        "command": command,
        "typed": lines.iter().filter_map(|line| line.typed).collect::<Vec<_>>(),
        "title": outcome.title,
        "kind": outcome.kind.map(Kind::id),
        "file": outcome.file.to_string_lossy(),
        "verdict": outcome.verdict.id(),
        "reasons": reasons.collect::<Vec<_>>(),
        "transcript": outcome.transcript.text(),
    })
}

/// `replay` gives the command that plays a proof's game again, if there is one.
pub(crate) fn checked(checked: &Checked, replay: impl Fn(&Proof) -> Option<String>) -> Value {
    let rule = |ruling: &Ruling| {
        let proof = ruling.proof.as_ref();
        json!({
            "id": ruling.rule.id,
            "verdict": ruling.verdict.id(),
            "required": ruling.rule.is_required(),
            "evidence": ruling.evidence,
            "transcript": proof.map(|proof| proof.transcript.text()),
            "line": proof.map(|proof| proof.line + 1),
            "replay": proof.and_then(&replay),
        })
    };
    json!({
        "status": checked.status.id(),
        "games": checked.games,
        "computer_moves": checked.computer_moves,
        "rules": checked.rulings.iter().map(rule).collect::<Vec<_>>(),
        "notes": checked.notes,
        "error": checked.problem.as_ref().map(problem),
    })
}
