//! What a program was given and what it printed: a conversation, or texts side by side.

use maud::{Markup, html};

use super::parts::text;
use crate::referee::Proof;
use crate::report::command::replay_command;
use crate::text::excerpt::shortened;
use crate::transcript::{ShownLine, State, Transcript};

/// How many lines are shown on each side of a marked line, and at each end.
const AROUND: usize = 150;
/// The most characters of one line that are shown.
const LINE_LENGTH: usize = 1000;

/// `program` is its path, for the command that replays the conversation. `None` if we cannot know it.
pub(super) fn proof(proof: &Proof, program: Option<&str>) -> Markup {
    html! {
        (conversation(&proof.transcript, Some(proof.line)))
        p.faint.small {
            "Typed input is " kbd { "green" } ". The arrow shows where to look."
            @if let Some(command) = replay_command(program.unwrap_or("."), proof) {
                " To see it again" @if program.is_none() { ", in the folder that holds the program" } ": "
                code { (text(&command)) }
            }
        }
    }
}

/// As a console shows it. `mark` is an index of its lines.
pub(super) fn conversation(transcript: &Transcript, mark: Option<usize>) -> Markup {
    console(&transcript.lines(), mark, ending(transcript.state))
}

/// A pair's input, answer and output. Its transcript holds all the input, and then all the output.
pub(super) fn pair(transcript: &Transcript, expected: &str, mark: Option<usize>) -> Markup {
    let (input, printed): (Vec<_>, Vec<_>) =
        (transcript.lines().into_iter()).partition(|it| it.typed.is_some());
    let mark = mark.and_then(|it| it.checked_sub(input.len()));
    html! {
        div.sides {
            (side("Input", console(&input, None, None)))
            (side("Expected", listing(expected)))
            (side("Printed", console(&printed, mark, ending(transcript.state))))
        }
    }
}

pub(super) fn side(caption: &str, content: Markup) -> Markup {
    html! { figure { figcaption { (caption) } (content) } }
}

pub(super) fn listing(content: &str) -> Markup {
    let line = |printed| ShownLine {
        printed,
        typed: None,
    };
    console(&Vec::from_iter(content.lines().map(line)), None, None)
}

fn ending(state: State) -> Option<String> {
    match state {
        State::Waiting | State::Unrecorded | State::Exited(0) => None,
        State::Exited(code) => Some(format!("The program ended with exit code {code}.")),
        State::Killed(signal) => Some(format!("The system ended the program (signal {signal}).")),
        State::TimedOut => Some("The program ran out of time here.".to_owned()),
        State::Flooded => Some("The program printed without end, and was stopped.".to_owned()),
    }
}

fn console(lines: &[ShownLine], mark: Option<usize>, ending: Option<String>) -> Markup {
    let places = [0, mark.unwrap_or(0), lines.len()];
    let is_shown = |at: usize| places.iter().any(|it| at.abs_diff(*it) <= AROUND);
    html! {
        pre.console {
            @for (at, line) in lines.iter().enumerate() {
                @if mark == Some(at) {
                    mark data-line=(at + 1) { (shown(line)) }
                } @else if is_shown(at) {
                    span data-line=(at + 1) { (shown(line)) }
                } @else if is_shown(at - 1) {
                    i { "Lines are left out here.\n" }
                }
            }
            // The fault is in what is missing, so no line that is there gets the blame.
            @if mark.is_some_and(|it| it >= lines.len()) {
                mark { i { @if lines.is_empty() { "Nothing.\n" } @else { "Nothing more.\n" } } }
            } @else if lines.is_empty() {
                i { "Nothing.\n" }
            }
            @if let Some(ending) = ending { i { (ending) } }
        }
    }
}

fn shown(line: &ShownLine) -> Markup {
    html! {
        (text(&shortened(line.printed, LINE_LENGTH)))
        @match line.typed {
            Some("") => kbd title="Enter" { "↵" },
            Some(typed) => kbd { (text(typed)) },
            None => {},
        }
        "\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::transcript::{Input, Turn};

    #[test]
    fn a_conversation_stays_text_and_a_flood_is_cut_short() {
        let transcript = Transcript {
            opening: "<b>\x07? ".to_owned(),
            turns: vec![Turn {
                input: Input::Line("</pre>".to_owned()),
                output: "again\n".repeat(9999),
            }],
            state: State::Flooded,
        };
        let html = conversation(&transcript, Some(0)).into_string();
        assert!(html.contains(">&lt;b&gt;&lt;U+0007&gt;? <kbd>&lt;/pre&gt;</kbd>\n</mark>"));
        assert_eq!(html.matches("again").count(), 2 * AROUND);
        assert_eq!(html.matches("left out").count(), 1);
    }
}
