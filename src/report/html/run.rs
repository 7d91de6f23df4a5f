//! The page of `testplan run`.

use maud::{Markup, html};

use super::parts::{self, badge, heading, page, text, tile};
use crate::runner::{Outcome, Totals, Verdict};

pub(crate) fn run_page(outcomes: &[Outcome]) -> String {
    let totals = Totals::of(outcomes).to_string();
    let tiles = [
        (Verdict::Pass, "passed"),
        (Verdict::Fail, "failed"),
        (Verdict::Error, "could not run"),
        (Verdict::New, "new"),
        (Verdict::Skipped, "skipped"),
    ];
    let (calm, troubled): (Vec<_>, Vec<_>) = (1..)
        .zip(outcomes)
        .partition(|(_, it)| matches!(it.verdict, Verdict::Pass | Verdict::Skipped));
    let body = html! {
        (heading("Test plan", &totals, html! { "Typed input is " kbd { "green" } ". Open a row to see its game." }))
        div.tiles {
            @for (verdict, label) in tiles {
                @let number = outcomes.iter().filter(|it| it.verdict == verdict).count();
                @if number > 0 { (tile(number, label, verdict.id())) }
            }
        }
        @if !troubled.is_empty() {
            h2 { "To look at" }
            @for (number, outcome) in &troubled { (row(*number, outcome, true)) }
        }
        @if !calm.is_empty() {
            h2 { @if troubled.is_empty() { "Rows" } @else { "The other rows" } }
            @for (number, outcome) in &calm { (row(*number, outcome, false)) }
        }
    };
    page(&format!("Test plan: {totals}"), body)
}

fn row(number: usize, outcome: &Outcome, open: bool) -> Markup {
    let marks: Vec<usize> = outcome.findings.iter().filter_map(|it| it.mark).collect();
    html! {
        details class={ "card " (outcome.verdict.id()) } open[open] {
            summary {
                (badge(outcome.verdict.id()))
                span { (number) ". " (text(&outcome.title)) }
                @if let Some(kind) = outcome.kind { span.aside { (kind.id()) } }
            }
            p.faint.small { code { (text(&outcome.name)) } }
            @for finding in &outcome.findings { (parts::problem(&finding.problem)) }
            @if !outcome.transcript.lines().is_empty() { (parts::game(&outcome.transcript, &marks)) }
        }
    }
}
