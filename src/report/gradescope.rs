//! The `results.json` that Gradescope reads.

use serde_json::{Value, json};

use super::style::harmless;
use crate::class::{Item, Line, Marks, Points, Record};
use crate::referee::Verdict;
use crate::text::excerpt::shortened;

/// The most lines of a game that are shown, counted back from the faulty one.
const GAME_LINES: usize = 60;

/// A student who needs a person gets no score anywhere, since Gradescope would add up the rest.
pub(super) fn results(marks: &Marks, record: &Record) -> Value {
    let test = |line: &Line| {
        let mut test = json!({
            "name": format!("{}: {}", line.item.id(), line.item.summary()),
            "max_score": if line.item.is_bonus() { 0.0 } else { line.worth.number() },
            "output": harmless(&(line.evidence.clone() + &game(line.item, record))),
            "output_format": "text",
        });
        if let Some(earned) = line.earned {
            test["status"] = json!(if earned == line.worth {
                "passed"
            } else {
                "failed"
            });
            if marks.total().is_some() {
                test["score"] = json!(earned.number());
            }
        }
        test
    };
    let counted = marks.lines.iter().filter(|line| line.worth > Points::ZERO);
    let mut output = marks.note();
    if marks.total().is_none() {
        output.insert_str(0, "A person will mark this submission. ");
    }
    if let Some(problem) = &record.played.checked.problem {
        output += &format!("\n\n{problem}");
    }
    let mut results = json!({
        "output": harmless(&output),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": counted.map(test).collect::<Vec<_>>(),
    });
    if let Some(total) = marks.total() {
        results["score"] = json!(total.number());
    }
    results
}

fn game(item: Item, record: &Record) -> String {
    let mut rulings = record.played.checked.rulings.iter();
    let ruling = rulings.find(|it| it.rule.id == item.id() && it.verdict != Verdict::Pass);
    let Some(proof) = ruling.and_then(|it| it.proof.as_ref()) else {
        return String::new();
    };
    let lines = proof.transcript.lines().into_iter().enumerate();
    let shown = lines
        .skip(proof.line.saturating_sub(GAME_LINES))
        .take_while(|(at, _)| *at <= proof.line + 5);
    shown.fold("\n".to_owned(), |text, (at, line)| {
        let line = shortened(&line.to_string(), 200).into_owned();
        format!(
            "{text}\n{}{line}",
            if at == proof.line { ">> " } else { "   " }
        )
    })
}
