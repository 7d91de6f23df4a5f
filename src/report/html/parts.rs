//! What the pages share. Users' text enters a page only through [`text`].

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::problem::Problem;
use crate::referee::{Proof, Verdict};
use crate::report::command::replay_command;
use crate::report::style::harmless;
use crate::text::excerpt::shortened;
use crate::transcript::{ShownLine, State, Transcript};

/// How many lines of a game are shown on each side of a marked line, and at each end.
const AROUND: usize = 150;
/// The most characters of one line that are shown.
const LINE_LENGTH: usize = 1000;

/// Nothing is fetched, whatever a page should come to hold.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// Text with its markup escaped and its control characters spelled out.
pub(super) fn text(text: &str) -> Markup {
    html! { (harmless(text)) }
}

pub(super) fn page(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (text(title)) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                main { (body) }
                footer { "Made by testplan " (env!("CARGO_PKG_VERSION")) }
            }
        }
    };
    page.into_string()
}

pub(super) fn heading(kind: &str, title: &str, below: Markup) -> Markup {
    html! { header { p.kind { (kind) } h1 { (text(title)) } p.faint { (below) } } }
}

/// A large figure. `tone` is a verdict's id, or empty.
pub(super) fn tile(figure: impl ToString, label: &str, tone: &str) -> Markup {
    html! { div class={ "tile " (tone) } { b { (figure.to_string()) } span { (label) } } }
}

/// A verdict's id, in its colour.
pub(super) fn badge(id: &str) -> Markup {
    html! { span class={ "badge " (id) } { (id.replace('-', " ")) } }
}

/// A verdict as one sign, so that it does not rest on colour alone.
pub(super) fn sign(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Pass => "✓",
        Verdict::Fail => "✗",
        Verdict::Unknown => "?",
        Verdict::NotAttempted => "–",
    }
}

pub(super) fn problem(problem: &Problem) -> Markup {
    html! {
        div.problem {
            p.lines {
                @if let Some(file) = &problem.file {
                    code {
                        (text(&file.to_string_lossy()))
                        @if let Some(line) = &problem.line { ":" (line.number) }
                    }
                    ": "
                }
                (text(problem.what.lines().next().unwrap_or_default()))
            }
            // A compiler's message lines up its pointer with spaces.
            @if let Some((_, rest)) = problem.what.split_once('\n') { pre { (text(rest)) } }
            @if let Some(line) = &problem.line { pre { (text(&line.text)) } }
            p.faint.lines { (text(&problem.next)) }
        }
    }
}

pub(super) fn notes(notes: &[String]) -> Markup {
    html! {
        @if !notes.is_empty() {
            h2 { "Remarks that cost nothing" }
            ul.card.list { @for note in notes { li { (text(note)) } } }
        }
    }
}

/// `program` is what to call the program in the command that replays the game.
pub(super) fn proof(proof: &Proof, program: &str) -> Markup {
    html! {
        (game(&proof.transcript, &[proof.line]))
        p.faint.small {
            "Typed input is " kbd { "green" } ". The line in question has an arrow."
            @if let Some(command) = replay_command(program, proof) { " To see it again: " code { (text(&command)) } }
        }
    }
}

/// A conversation as a console shows it. `marks` are indexes of its lines.
pub(super) fn game(transcript: &Transcript, marks: &[usize]) -> Markup {
    let lines = transcript.lines();
    let ends = [0, lines.len()];
    let is_shown = |at: usize| {
        marks
            .iter()
            .chain(&ends)
            .any(|it| at.abs_diff(*it) <= AROUND)
    };
    let end = match transcript.state {
        State::Waiting | State::Unrecorded | State::Exited(0) => None,
        State::Exited(code) => Some(format!("The program ended with exit code {code}.")),
        State::Killed(signal) => Some(format!("The system ended the program (signal {signal}).")),
        State::TimedOut => Some("The program ran out of time here.".to_owned()),
        State::Flooded => Some("The program printed without end, and was stopped.".to_owned()),
    };
    html! {
        pre.game {
            @for (at, line) in lines.iter().enumerate() {
                @if marks.contains(&at) {
                    mark { (shown(line)) }
                } @else if is_shown(at) {
                    span { (shown(line)) }
                } @else if is_shown(at - 1) {
                    i { "Lines are left out here.\n" }
                }
            }
            @if let Some(end) = end { i { (end) } }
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
    fn a_game_stays_text_and_a_flood_is_cut_short() {
        let transcript = Transcript {
            opening: "<b>\x07? ".to_owned(),
            turns: vec![Turn {
                input: Input::Line("</pre>".to_owned()),
                output: "again\n".repeat(9999),
            }],
            state: State::Flooded,
        };
        let html = game(&transcript, &[0]).into_string();
        assert!(html.contains("<mark>&lt;b&gt;&lt;U+0007&gt;? <kbd>&lt;/pre&gt;</kbd>\n</mark>"));
        assert_eq!(html.matches("again").count(), 2 * AROUND);
        assert_eq!(html.matches("left out").count(), 1);
    }
}
