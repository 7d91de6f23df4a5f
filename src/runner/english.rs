//! A case's lines in plain English, for messages and for an exported plan.

use super::difference::quoted;
use super::outcome::PlayedStep;
use crate::dictation::Dictated;
use crate::plan::{Action, DiceLine, Exit, Phrase, Step, Want, key_name};
use crate::referee::Meaning;
use crate::text::typography::straighten;
use crate::transcript::{Input, Transcript, Turn};

/// The moment at which the last answer was printed, to end a sentence with.
pub(super) fn when(transcript: &Transcript) -> String {
    after(transcript.turns.last().map(|turn| &turn.input))
}

pub(super) fn after(input: Option<&Input>) -> String {
    match input {
        None => "at the start".to_owned(),
        Some(Input::End) => "after the end of the input".to_owned(),
        Some(Input::Line(typed)) if typed.is_empty() => "after Enter was pressed".to_owned(),
        Some(Input::Line(typed)) => format!("after {} was typed", quoted(typed)),
        Some(Input::Key(key)) => {
            let name: String = key.chars().map(key_name).collect();
            format!("after the key {} was pressed", quoted(&name))
        }
    }
}

/// What an expectation asks for, as a person would write it in a test plan. `known` gives the
/// values, as far as the program got.
pub(super) fn want(want: &Want, mut known: impl FnMut(Meaning) -> Option<String>) -> String {
    let mut text = |phrase: &Phrase| {
        let text =
            phrase.fill(|value| Ok(known(value).unwrap_or_else(|| format!("({})", value.english))));
        straighten(text.unwrap_or_default().trim()).into_owned()
    };
    match want {
        Want::Present(phrase) => text(phrase),
        Want::Absent(phrase) => format!("Does not print \"{}\"", text(phrase)),
        Want::Pattern(pattern) => format!("Text that fits the pattern {pattern}"),
        Want::Claim(claim) => claim.english.to_owned(),
        Want::AsksAgain => "Asks the same question again".to_owned(),
        Want::NothingElse => "And nothing else".to_owned(),
        Want::File(name) => format!("The file {name} is there, and holds:"),
    }
}

/// "The random number is 42, of 1 to 100".
fn dice(line: &DiceLine) -> String {
    let Dictated { values, range } = &line.dictated;
    let (low, high) = (range.start(), range.end());
    match &Vec::from_iter(values.iter().map(i64::to_string))[..] {
        [one] => format!("The random number is {one}, of {low} to {high}"),
        many => format!(
            "The random numbers are {}, of {low} to {high}",
            many.join(", then ")
        ),
    }
}

pub(super) fn exit(exit: Exit) -> String {
    match exit {
        Exit::Code(code) => format!("end with exit code {code}"),
        Exit::Any => "end".to_owned(),
        Exit::Error => "end with an exit code other than 0".to_owned(),
    }
}

/// The start of the program, before anything is known of it.
pub(super) fn start(line: Option<&DiceLine>) -> PlayedStep {
    PlayedStep {
        typed: String::new(),
        meaning: Some("start the program"),
        dice: line.map(dice),
        expected: Vec::new(),
        first_line: Some(0),
    }
}

/// A step with the `turns` that it took, as if the program had not got that far.
pub(super) fn step(step: &Step, turns: &[Turn]) -> PlayedStep {
    let (typed, meaning) = match &step.action {
        Action::Type(text) if text.is_empty() => (String::new(), Some("only Enter")),
        Action::Type(text) if text.trim() != text => (format!("\"{text}\""), None),
        Action::Type(text) if turns.len() < 2 => (text.clone(), None),
        Action::Type(text) => (
            text.clone(),
            Some("and what the program asks for before it goes on"),
        ),
        Action::Press(key) => (key_name(*key), Some("one key, without Enter")),
        Action::EndInput => (String::new(), Some("end of input")),
        Action::Move(wanted) => {
            let lines = turns.iter().filter_map(|turn| match &turn.input {
                Input::Line(line) if line.is_empty() => Some("Enter"),
                Input::Line(line) | Input::Key(line) => Some(line.as_str()),
                Input::End => None,
            });
            (lines.collect::<Vec<_>>().join(", "), Some(wanted.english))
        }
    };
    PlayedStep {
        typed,
        meaning,
        dice: step.dice.as_ref().map(dice),
        expected: Vec::from_iter(step.expectations.iter().map(|it| want(&it.want, |_| None))),
        first_line: None,
    }
}
