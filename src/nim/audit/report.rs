//! An audit, for the terminal and as JSON.

use serde_json::{Value, json};

use super::{Audit, Effect, Trial};
use crate::nim::referee::Rule;
use crate::report::style::{BAD, FAINT, GOOD, STRONG, WARN, count, harmless, paint};

pub(crate) fn terminal(audit: &Audit) -> String {
    let mut text = if audit.rows.is_empty() {
        String::new()
    } else {
        table(audit)
    };
    for problem in &audit.wrong_rows {
        let heading = paint(WARN, "Not counted, since it fails on our correct game too:");
        text += &format!("{heading}\n{}\n\n", harmless(&problem.to_string()));
    }
    if !audit.other_rows.is_empty() {
        let names = audit.other_rows.join(", ");
        text += &format!(
            "Not counted, since they run another program or a script: {}\n\n",
            harmless(&names)
        );
    }
    let missed: Vec<&Trial> = audit
        .trials
        .iter()
        .filter(|trial| !trial.is_caught())
        .collect();
    for trial in &missed {
        let fault = trial.fault;
        text += &format!(
            "{} {}: the game {}.\n",
            paint(BAD, "missed"),
            paint(STRONG, fault.id),
            fault.summary
        );
        text += &format!("  hint: {}\n", fault.hint);
        if let Some(row) = audit.rows_where(trial, Effect::Reached).first() {
            text += &format!(
                "  {} runs into this fault, but expects nothing that shows it.\n",
                harmless(row)
            );
        }
    }
    let summary = format!(
        "{} of {} faults caught, by {}",
        audit.trials.len() - missed.len(),
        audit.trials.len(),
        count(audit.rows.len(), "row"),
    );
    let gap = if missed.is_empty() { "" } else { "\n" };
    format!(
        "{text}{gap}{}\n",
        paint(if audit.is_pass() { GOOD } else { BAD }, &summary)
    )
}

/// Rules across, rows down. The rules' names form steps, so that the table stays narrow.
fn table(audit: &Audit) -> String {
    let rules: Vec<Rule> = audit.rules().collect();
    let mut text = String::new();
    for (column, rule) in rules.iter().enumerate() {
        text += &format!(
            "{}{}\n",
            paint(FAINT, &"|  ".repeat(column)),
            paint(STRONG, rule.id())
        );
    }
    for (row, name) in audit.rows.iter().enumerate() {
        for &rule in &rules {
            text += &match audit.effect(rule, row) {
                Effect::Caught => paint(GOOD, "X  "),
                Effect::Reached => paint(WARN, "o  "),
                Effect::None => paint(FAINT, ".  "),
            };
        }
        text += &format!("{}\n", harmless(name));
    }
    text + "\nX: the row catches a fault against this rule.  o: it only runs into one.\n\n"
}

pub(crate) fn json(audit: &Audit) -> Value {
    let faults = audit.trials.iter().map(|trial| {
        json!({
            "id": trial.fault.id,
            "caught": trial.is_caught(),
            "rule": trial.fault.rule.id(),
            "summary": format!("The game {}.", trial.fault.summary),
            "hint": trial.fault.hint,
            "caught_by": audit.rows_where(trial, Effect::Caught),
        })
    });
    let rows = audit.rows.iter().enumerate().map(|(row, name)| {
        let rules = |least| -> Vec<&str> {
            audit
                .rules()
                .filter(|&rule| audit.effect(rule, row) >= least)
                .map(Rule::id)
                .collect()
        };
        json!({"name": name, "reaches": rules(Effect::Reached), "catches": rules(Effect::Caught)})
    });
    json!({
        "faults": faults.collect::<Vec<_>>(),
        "rows": rows.collect::<Vec<_>>(),
        "wrong_rows": audit.wrong_rows.iter().map(crate::report::json::problem).collect::<Vec<_>>(),
        "other_rows": audit.other_rows,
    })
}
