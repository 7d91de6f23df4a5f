//! An audit, for the terminal and as JSON.

use serde_json::{Value, json};

use super::fault::FAULTS;
use super::trial::{Audit, Audited, Effect};
use crate::nim::referee::Rule;
use crate::report::json::problem;
use crate::report::style::{BAD, FAINT, GOOD, STRONG, WARN, count, harmless, paint};

pub(crate) fn terminal(audit: &Audit) -> String {
    let mut text = table(audit);
    for problem in &audit.wrong {
        let heading = paint(WARN, "Not counted, since it fails on our correct game too:");
        text += &format!("{heading}\n{}\n\n", harmless(&problem.to_string()));
    }
    if !audit.others.is_empty() {
        let names = harmless(&audit.others.join(", ")).to_string();
        text += &format!("Not counted, since they run another program or a script: {names}\n\n");
    }
    let missed = Vec::from_iter((0..FAULTS.len()).filter(|&it| !audit.is_caught(it)));
    for &place in &missed {
        let fault = &FAULTS[place];
        let (word, id) = (paint(BAD, "missed"), paint(STRONG, fault.id));
        text += &format!(
            "{word} {id}: the game {}.\n  hint: {}\n",
            fault.summary, fault.hint
        );
        if let Some(case) = audit.cases_where(place, Effect::Reached).next() {
            let name = harmless(&case.name);
            text += &format!("  {name} runs into this fault, but expects nothing that shows it.\n");
        }
    }
    let (caught, cases) = (
        FAULTS.len() - missed.len(),
        count(audit.cases.len(), "case"),
    );
    let summary = format!("{caught} of {} faults caught, by {cases}", FAULTS.len());
    let summary = paint(if audit.is_pass() { GOOD } else { BAD }, &summary);
    let gap = if missed.is_empty() { "" } else { "\n" };
    format!("{text}{gap}{}{summary}\n", shares(audit))
}

/// What the student's own cases catch, and what only the starter plan's do.
fn shares(audit: &Audit) -> String {
    let own = audit.cases.iter().filter(|it| it.is_own).count();
    if own == audit.cases.len() {
        return String::new();
    }
    let caught = (0..FAULTS.len()).filter(|&it| audit.is_caught(it));
    let (by_own, by_starter): (Vec<_>, Vec<_>) =
        caught.partition(|&it| is_caught_by_own(audit, it));
    let share = |whose: String, faults: Vec<usize>| {
        let ids = Vec::from_iter(faults.iter().map(|&it| FAULTS[it].id)).join(", ");
        let options = textwrap::Options::new(100)
            .initial_indent("  ")
            .subsequent_indent("  ");
        let ids = textwrap::wrap(
            &ids,
            options.word_splitter(textwrap::WordSplitter::NoHyphenation),
        );
        let ids = if faults.is_empty() {
            String::new()
        } else {
            format!("\n{}", ids.join("\n"))
        };
        format!("{whose}: {}{ids}\n", count(faults.len(), "fault"))
    };
    share(format!("Caught by your own {}", count(own, "case")), by_own)
        + &share(
            "Caught only by the starter plan's cases".to_owned(),
            by_starter,
        )
}

fn is_caught_by_own(audit: &Audit, fault: usize) -> bool {
    audit.cases_where(fault, Effect::Caught).any(|it| it.is_own)
}

/// The rules that have a fault, each with the most that any such fault does to the case.
fn by_rule(case: &Audited) -> impl Iterator<Item = (Rule, Effect)> {
    Rule::ALL.into_iter().filter_map(|rule| {
        let against = FAULTS
            .iter()
            .zip(&case.effects)
            .filter(|it| it.0.rule == rule);
        Some((rule, *against.map(|it| it.1).max()?))
    })
}

/// Rules across, cases down. The rules' names form steps, so that the table stays narrow.
fn table(audit: &Audit) -> String {
    let Some(first) = audit.cases.first() else {
        return String::new();
    };
    let mut text = String::new();
    for (column, (rule, _)) in by_rule(first).enumerate() {
        let bars = paint(FAINT, &"|  ".repeat(column));
        text += &format!("{bars}{}\n", paint(STRONG, rule.id()));
    }
    let (own, starter): (Vec<_>, Vec<_>) = audit.cases.iter().partition(|it| it.is_own);
    let mark = if starter.is_empty() { "" } else { " (yours)" };
    for case in own.iter().chain(&starter) {
        text.extend(by_rule(case).map(|(_, effect)| match effect {
            Effect::Caught => paint(GOOD, "X  "),
            Effect::Reached => paint(WARN, "o  "),
            Effect::None => paint(FAINT, ".  "),
        }));
        text += &format!(
            "{}{}\n",
            harmless(&case.name),
            if case.is_own { mark } else { "" }
        );
    }
    text + "\nX: the case catches a fault against this rule.  o: it only runs into one.\n\n"
}

pub(crate) fn json(audit: &Audit) -> Value {
    let faults = FAULTS.iter().enumerate().map(|(place, fault)| {
        json!({
            "id": fault.id,
            "caught": audit.is_caught(place),
            "rule": fault.rule.id(),
            "summary": format!("The game {}.", fault.summary),
            "hint": fault.hint,
            "caught_by": Vec::from_iter(audit.cases_where(place, Effect::Caught).map(|it| &it.name)),
            "caught_by_own": is_caught_by_own(audit, place),
        })
    });
    let rows = audit.cases.iter().map(|case| {
        let rules =
            |least| Vec::from_iter(by_rule(case).filter(|it| it.1 >= least).map(|it| it.0.id()));
        json!({
            "name": case.name,
            "own": case.is_own,
            "reaches": rules(Effect::Reached),
            "catches": rules(Effect::Caught),
        })
    });
    json!({
        "faults": Vec::from_iter(faults),
        "rows": Vec::from_iter(rows),
        "wrong_rows": Vec::from_iter(audit.wrong.iter().map(problem)),
        "other_rows": audit.others,
    })
}
