//! Lays one case's steps beside the lines of its conversation.

use std::collections::HashSet;
use std::ops::Range;

use super::document::{Actual, Stage, Typed};
use super::shorten::{shortened, start_of};
use crate::runner::{CaseVerdict, Outcome, PlayedStep, Tested};
use crate::transcript::{ShownLine, State};

/// A move that types more lines than this is counted, not spelled out.
const SPELLED_INPUTS: usize = 4;
/// A test that passed in more stages than this shows only those that try or print something new.
const FEW_STAGES: usize = 6;
/// The most lines of one input, such as a whole file, or of one expectation.
const CELL_LINES: usize = 30;

/// How much of a test is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Length {
    Full,
    /// About this many lines of output in each stage.
    Short(usize),
}

/// What the program printed before the case's first input, if it then waited for one.
pub(super) fn opening(outcome: &Outcome) -> Vec<ShownLine<'_>> {
    let mut lines = outcome.transcript.lines();
    let end = match outcome.steps.get(1) {
        Some(step) => step.first_line.unwrap_or(0),
        None if outcome.transcript.state == State::Waiting => lines.len(),
        None => 0,
    };
    lines.truncate(end);
    lines
}

/// `shown` is the opening that the document has shown already.
pub(super) fn stages<'a>(
    outcome: &'a Outcome,
    shown: &[ShownLine],
    length: Length,
) -> Vec<Stage<'a>> {
    let lines = outcome.transcript.lines();
    let marks: Vec<usize> = outcome.findings.iter().filter_map(|it| it.mark).collect();
    let actual = |place: usize| match marks.contains(&place) {
        true => Actual::Marked(lines[place]),
        false => Actual::Line(lines[place]),
    };
    let own_opening = opening(outcome);
    let known = own_opening
        .iter()
        .zip(shown)
        .take_while(|(a, b)| a == b)
        .count();
    // A fault in the opening is shown where it is.
    let known = marks.iter().copied().fold(known, usize::min);
    // A whole input, given at the start, stands under Input already.
    let given = outcome
        .steps
        .first()
        .map_or(0, |start| start.typed.lines().count());
    let mut stages = Vec::new();
    let mut stage = Stage::default();
    for (index, step) in outcome.steps.iter().enumerate() {
        let next = outcome.steps.get(index + 1);
        let end = next
            .and_then(|it| it.first_line)
            .unwrap_or(lines.len())
            .min(lines.len());
        let places = step
            .first_line
            .map(|first| first.max(known).max(given).min(end)..end);
        let is_plain_start = index == 0 && step.expected.is_empty() && next.is_some();
        if !is_plain_start || length == Length::Full {
            stage
                .input
                .extend(typed(step, places.clone(), &lines, length));
        }
        stage.input.extend(step.dice.iter().map(|dice| Typed {
            text: String::new(),
            explanation: dice.clone(),
        }));
        match places {
            None if stage.actual.last() == Some(&not_reached()) => {}
            None => stage.actual.push(not_reached()),
            Some(places) => {
                let is_all_known = places.is_empty() && known == shown.len();
                if index == 0 && known > 0 && !(is_plain_start && is_all_known) {
                    let how = if known == shown.len() {
                        "the opening"
                    } else {
                        "the opening's start"
                    };
                    stage
                        .actual
                        .push(Actual::Remark(format!("{how}, as shown above")));
                }
                stage.actual.extend(places.map(actual));
            }
        }
        stage.expected.extend(step.expected.iter().cloned());
        if !stage.expected.is_empty() || next.is_none() || length == Length::Full {
            stages.push(std::mem::take(&mut stage));
        }
    }
    if let Some(last) = stages.last_mut() {
        last.actual.extend(left_files(outcome));
    }
    if let [first, ..] = &mut stages[..]
        && outcome.steps.iter().all(|step| step.expected.is_empty())
    {
        first
            .expected
            .push(unspoken_expectation(outcome).to_owned());
    }
    match length {
        Length::Full => stages,
        Length::Short(most) => short_stages(stages, outcome.verdict == CaseVerdict::Pass, most),
    }
}

/// The files that the case looked at, as the program left them.
fn left_files(outcome: &Outcome) -> impl Iterator<Item = Actual<'_>> {
    outcome.files.iter().flat_map(|file| {
        let name = Actual::Remark(format!("{}, as the program left it:", file.name));
        let line = |printed| {
            Actual::Line(ShownLine {
                printed,
                typed: None,
            })
        };
        std::iter::once(name).chain(file.text.lines().map(line))
    })
}

fn not_reached() -> Actual<'static> {
    Actual::Remark("not reached".to_owned())
}

/// What stands under Input for a step, whose part of the conversation is at `places` in `lines`.
fn typed(
    step: &PlayedStep,
    places: Option<Range<usize>>,
    lines: &[ShownLine],
    length: Length,
) -> Vec<Typed> {
    let explanation = step.meaning.unwrap_or_default().to_owned();
    let inputs = places
        .into_iter()
        .flatten()
        .filter(|&place| lines[place].typed.is_some())
        .count();
    let mut texts: Vec<String> = step.typed.lines().map(String::from).collect();
    if length != Length::Full {
        if inputs > SPELLED_INPUTS && texts.len() == 1 && !explanation.is_empty() {
            let (text, explanation) = (String::new(), format!("{inputs} inputs: {explanation}"));
            return vec![Typed { text, explanation }];
        }
        texts = start_of(texts, CELL_LINES);
    }
    let text = texts.join("\n");
    vec![Typed { text, explanation }]
}

/// What is expected of a case that spells nothing out.
fn unspoken_expectation(outcome: &Outcome) -> &'static str {
    match outcome.tested {
        Some(Tested::Game(_) | Tested::Command(_)) => {
            "The same conversation as in the case's accepted snapshot"
        }
        _ => "The program keeps the rules, and does not crash",
    }
}

fn short_stages(stages: Vec<Stage>, has_passed: bool, most: usize) -> Vec<Stage> {
    let (total, mut seen, mut repeats) = (stages.len(), HashSet::new(), 0);
    let mut short = Vec::new();
    for (number, mut stage) in (1..).zip(stages) {
        let is_new = seen.insert(gist(&stage));
        if has_passed && total > FEW_STAGES && !is_new && number < total {
            repeats += 1;
            continue;
        }
        let is_blank = |line: &Actual| matches!(line, Actual::Line(line) if line.typed.is_none() && line.printed.trim().is_empty());
        // In a test that failed, a blank line may be the fault.
        stage.actual.retain(|line| !(has_passed && is_blank(line)));
        if repeats > 0 {
            let checks = if repeats == 1 { "check" } else { "checks" };
            let remark = format!("{repeats} more {checks} like those above passed");
            stage.actual.insert(0, Actual::Remark(remark));
            repeats = 0;
        }
        stage.actual = shortened(stage.actual, &stage.expected, most);
        stage.expected = start_of(stage.expected, CELL_LINES);
        short.push(stage);
    }
    short
}

/// What a stage tries and what comes of it, apart from the numbers and the single letters.
fn gist(stage: &Stage) -> Vec<String> {
    let printed = stage.actual.iter().filter_map(|line| match line {
        Actual::Line(line) | Actual::Marked(line) => Some(line.printed),
        Actual::Remark(_) => None,
    });
    let lines = stage.expected.iter().map(String::as_str).chain(printed);
    let words = lines.flat_map(|line| line.split(|c: char| !c.is_alphabetic()));
    let words = words.filter(|word| word.chars().count() > 1);
    // Dice keep their numbers, since later stages depend on them.
    let tried = stage.input.iter().map(|it| it.explanation.as_str());
    words.chain(tried).map(String::from).collect()
}
