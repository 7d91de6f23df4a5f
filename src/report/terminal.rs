//! The outcomes of a run, as a person reads them at a terminal.

use std::path::PathBuf;

use anstyle::Style;
use similar::{ChangeTag, TextDiff};

use super::command::RerunCommand;
use super::style::{BAD, FAINT, GOOD, STRONG, TYPED, WARN, count, harmless, paint};
use crate::plan::Plan;
use crate::runner::{CaseVerdict, Compared, Outcome, Totals};
use crate::text::excerpt::shortened;
use crate::transcript::Transcript;

/// How many lines of a long conversation are shown before and after the marked one.
const BEFORE: usize = 100;
const AFTER: usize = 20;
/// How much of a new case's conversation is shown, which is to be read in full.
const NEW_LINES: usize = 1000;
const LINE_CHARACTERS: usize = 400;

/// How wide the column of names is.
pub(crate) fn name_width(plan: &Plan) -> usize {
    let widths = plan
        .cases
        .iter()
        .map(|case_file| case_file.name.chars().count());
    widths.filter(|&width| width <= 36).max().unwrap_or(0)
}

/// The case's one line in the list.
pub(crate) fn line(outcome: &Outcome, name_width: usize) -> String {
    let (word, style) = badge(outcome.verdict);
    let verdict = paint(style, &format!("{word:7}"));
    if outcome.name.rsplit('/').next() == Some(&outcome.title) {
        return format!("{verdict} {}\n", harmless(&outcome.name));
    }
    let name = paint(FAINT, &format!("{:name_width$}", outcome.name));
    format!("{verdict} {name}  {}\n", harmless(&outcome.title))
}

fn badge(verdict: CaseVerdict) -> (&'static str, Style) {
    match verdict {
        CaseVerdict::Pass => ("pass", GOOD),
        CaseVerdict::Fail => ("FAIL", BAD),
        CaseVerdict::New => ("NEW", WARN),
        CaseVerdict::Skipped => ("skipped", FAINT),
        CaseVerdict::Unknown => ("UNKNOWN", WARN),
        CaseVerdict::Error => ("ERROR", BAD),
    }
}

/// All that follows the list: each case that needs attention, then why cases were skipped.
pub(crate) fn explanations(outcomes: &[Outcome], again: &RerunCommand) -> String {
    let mut text = String::new();
    let mut skips: Vec<(&str, usize)> = Vec::new();
    for outcome in outcomes {
        match (outcome.verdict, outcome.findings.first()) {
            (CaseVerdict::Pass, _) => {}
            (CaseVerdict::Skipped, Some(reason)) => match skips
                .iter_mut()
                .find(|(what, _)| *what == reason.problem.what)
            {
                Some((_, cases)) => *cases += 1,
                None => skips.push((&reason.problem.what, 1)),
            },
            _ => text += &format!("\n{}", explanation(outcome, again)),
        }
    }
    if !skips.is_empty() {
        text.push('\n');
    }
    for (reason, cases) in skips {
        let (cases, reason) = (count(cases, "case"), harmless(reason));
        // A referee gives its reasons as whole sentences.
        text += &match reason.ends_with('.') {
            true => format!("{cases} skipped. {reason}\n"),
            false => format!("{cases} skipped because {reason}.\n"),
        };
    }
    text
}

/// The conversation of a case that did not pass, the reasons, and the command to run next.
pub(crate) fn explanation(outcome: &Outcome, again: &RerunCommand) -> String {
    let (word, style) = badge(outcome.verdict);
    let mut text = format!(
        "{} {}\n",
        paint(style, &format!("---- {word}:")),
        paint(STRONG, &outcome.title)
    );
    if outcome.verdict != CaseVerdict::Error {
        let mark = outcome.findings.iter().find_map(|finding| finding.mark);
        text += &conversation(&outcome.transcript, mark);
    }
    for finding in &outcome.findings {
        text += &format!("{}\n", harmless(&finding.problem.to_string()));
    }
    if matches!(outcome.verdict, CaseVerdict::Fail | CaseVerdict::Unknown) {
        text += &format!(
            "To repeat it: {}\n",
            paint(STRONG, &again.on("run", &outcome.file))
        );
    }
    if matches!(
        outcome.snapshot,
        Some(Compared::Missing | Compared::Changed(_))
    ) {
        text += &format!(
            "To accept it: {}\n",
            paint(STRONG, &again.on("accept", &outcome.file))
        );
    }
    text
}

/// The transcript with typed text in green, and an arrow at line `mark`.
pub(crate) fn conversation(transcript: &Transcript, mark: Option<usize>) -> String {
    let lines = transcript.lines();
    let Some(last) = lines.len().checked_sub(1) else {
        return format!("    {}\n", paint(FAINT, "(the program printed nothing)"));
    };
    let mark = mark.map(|mark| mark.min(last));
    let shown = mark.map_or(0..NEW_LINES, |mark| {
        mark.saturating_sub(BEFORE)..mark + AFTER
    });
    let left_out = |number: usize| match number {
        0 => String::new(),
        _ => format!(
            "    {}\n",
            paint(FAINT, &format!("({} not shown)", count(number, "line")))
        ),
    };
    let mut text = left_out(shown.start);
    for (index, line) in lines.iter().enumerate().take(shown.end).skip(shown.start) {
        let margin = if mark == Some(index) {
            paint(BAD, "=> |")
        } else {
            paint(FAINT, "   |")
        };
        let printed = shortened(line.printed, LINE_CHARACTERS);
        text += &format!(
            "{margin} {}{}\n",
            harmless(&printed),
            line.typed
                .map(|typed| paint(TYPED, &shortened(typed, LINE_CHARACTERS)))
                .unwrap_or_default()
        );
    }
    text + &left_out(lines.len().saturating_sub(shown.end))
}

/// The lines that differ between two conversations, with a few around them.
pub(crate) fn changes(old: &str, new: &str) -> String {
    let (old, new) = (
        format!("{}\n", old.trim_end()),
        format!("{}\n", new.trim_end()),
    );
    let diff = TextDiff::configure()
        .timeout(std::time::Duration::from_secs(1))
        .diff_lines(&old, &new);
    let show = |group: &Vec<_>| -> String {
        let changes = group.iter().flat_map(|step| diff.iter_changes(step));
        changes
            .map(|change| {
                let (sign, style) = match change.tag() {
                    ChangeTag::Delete => ('-', BAD),
                    ChangeTag::Insert => ('+', GOOD),
                    ChangeTag::Equal => (' ', FAINT),
                };
                paint(
                    style,
                    &format!(" {sign} | {}", change.value().trim_end_matches('\n')),
                ) + "\n"
            })
            .collect()
    };
    let groups: Vec<String> = diff.grouped_ops(2).iter().map(show).collect();
    groups.join("   ...\n")
}

pub(crate) fn summary(totals: Totals) -> String {
    let style = if totals.is_pass() { GOOD } else { BAD };
    let all_skipped =
        totals.passed + totals.failed + totals.new + totals.unknown + totals.errors == 0;
    let remark = if all_skipped {
        ": nothing was tested"
    } else {
        ""
    };
    format!("\n{}\n", paint(style, &format!("{totals}{remark}")))
}

/// Remarks on files that belong to no case.
pub(crate) fn leftovers(plan: &Plan, again: &RerunCommand) -> Vec<String> {
    let stray = |file: &PathBuf| {
        format!(
            "{} reads like a case, but was not run: its name must end in .txt.",
            file.display()
        )
    };
    let mut remarks: Vec<String> = plan.strays.iter().map(stray).collect();
    if !plan.orphans.is_empty() {
        let files: String = plan
            .orphans
            .iter()
            .map(|file| format!("  {}\n", file.display()))
            .collect();
        let orphans = count(plan.orphans.len(), "orphan snapshot");
        remarks.push(format!(
            "{orphans} with no case:\n{files}To clear up: {}",
            again.with("accept --prune")
        ));
    }
    remarks
}
