//! The `results.json` that Gradescope reads.

use serde_json::{Value, json};

use crate::assignment::Points;
use crate::class::{Line, Marks, Record};
use crate::referee::{Proof, Verdict};
use crate::report::style::harmless;
use crate::text::excerpt::shortened;

/// The most lines of a game that are shown, counted back from the faulty one.
const GAME_LINES: usize = 60;

/// `marks` and `record` are as the student may see them.
pub(super) fn results(marks: &Marks, record: &Record) -> Value {
    let mut output = marks.note();
    if marks.total().is_none() {
        // Gradescope takes no file without a score.
        output.insert_str(0, "A person will mark this submission. Until then the score has only the marks that are certain. ");
    }
    let more = [marks.comments()]
        .into_iter()
        .chain(record.played.problem.as_ref().map(ToString::to_string));
    more.filter(|it| !it.is_empty())
        .for_each(|it| output += &format!("\n\n{it}"));
    let counted = marks
        .lines
        .iter()
        .filter(|line| line.item.worth > Points::ZERO);
    json!({
        "output": harmless(&output),
        "output_format": "text",
        "score": marks.so_far().number(),
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": Vec::from_iter(counted.map(|line| test(line, record))),
    })
}

fn test(line: &Line, record: &Record) -> Value {
    let Line { item, decided, .. } = line;
    let proof = record.result(&item.id).and_then(|it| it.proof.as_ref());
    let mut output = match decided.marks {
        Some(_) => format!("A person decided this. {}", decided.comment),
        None => line.evidence.clone(),
    };
    if let Some(proof) = proof.filter(|_| line.verdict() != Verdict::Pass) {
        output += &game(proof);
    }
    let mut test = json!({
        "name": if item.id == item.summary { item.id.clone() } else { format!("{}: {}", item.id, item.summary) },
        "max_score": if item.is_bonus { 0.0 } else { item.worth.number() },
        "output": harmless(&output),
        "output_format": "text",
    });
    if let Some(earned) = line.earned() {
        test["status"] = json!(if earned == item.worth {
            "passed"
        } else {
            "failed"
        });
        test["score"] = json!(earned.number());
    }
    test
}

fn game(proof: &Proof) -> String {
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
