//! What the pages share. Users' text enters a page only through [`text`] and [`prose`].

use std::sync::LazyLock;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use regex::Regex;

use crate::problem::Problem;
use crate::referee::Verdict;
use crate::report::style::harmless;

/// Nothing is fetched, whatever a page should come to hold.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// Text with its markup escaped and its control characters spelled out.
pub(super) fn text(text: &str) -> Markup {
    html! { (harmless(text)) }
}

/// One of our own sentences, in which backticks mark code. What it quotes is a program's, and stays as it is.
pub(super) fn prose(sentence: &str) -> Markup {
    static PIECE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#""[^"\n]*"|`([^`\n]+)`|[^"`]+|["`]"#).expect("the pattern is valid")
    });
    html! {
        @for piece in PIECE.captures_iter(sentence) {
            @match piece.get(1) {
                Some(inner) => code { (text(inner.as_str())) },
                None => (text(&piece[0])),
            }
        }
    }
}

/// The end of a link to the element with this id.
pub(crate) fn anchor(id: &str) -> String {
    format!("#{}", harmless(id).replace('%', "%25"))
}

pub(super) fn page(title: &str, body: Markup) -> String {
    document(title, POLICY, body)
}

/// A page that may talk to the server from which it came.
pub(super) fn served_page(title: &str, body: Markup) -> String {
    document(title, &format!("{POLICY}; connect-src 'self'"), body)
}

fn document(title: &str, policy: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(policy);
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
    html! { header { p.kind { (text(kind)) } h1 { (text(title)) } p.faint { (below) } } }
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
                (prose(problem.what.lines().next().unwrap_or_default()))
            }
            // A compiler's message lines up its pointer with spaces.
            @if let Some((_, rest)) = problem.what.split_once('\n') { pre { (text(rest)) } }
            @if let Some(line) = &problem.line { pre { (text(&line.text)) } }
            @if !problem.next.is_empty() { p.faint.lines { (prose(&problem.next)) } }
        }
    }
}

pub(super) fn notes(notes: &[String]) -> Markup {
    html! {
        @if !notes.is_empty() {
            h2 { "Remarks that cost nothing" }
            ul.card.list { @for note in notes { li { (prose(note)) } } }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backticks_mark_code_except_in_what_a_program_printed() {
        assert_eq!(
            prose("Add `<b>` to \"a `b` c\", or ` \"").into_string(),
            "Add <code>&lt;b&gt;</code> to &quot;a `b` c&quot;, or ` &quot;"
        );
    }
}
