//! The page of `testplan run`.

use std::collections::BTreeSet;

use jiff::ZonedDateTime;
use maud::{Markup, html};

use super::evidence;
use super::parts::{self, badge, heading, page, text, tile};
use crate::problem::Problem;
use crate::report::command::RerunCommand;
use crate::runner::{CaseVerdict, Compared, Outcome, Tested, Totals};
use crate::text::listed;

const TILES: [(CaseVerdict, &str); 6] = [
    (CaseVerdict::Pass, "passed"),
    (CaseVerdict::Fail, "failed"),
    (CaseVerdict::Unknown, "without a verdict"),
    (CaseVerdict::Error, "could not run"),
    (CaseVerdict::New, "new"),
    (CaseVerdict::Skipped, "skipped"),
];

pub(crate) fn run_page(outcomes: &[Outcome], again: &RerunCommand) -> String {
    let totals = Totals::of(outcomes).to_string();
    let (calm, troubled): (Vec<_>, Vec<_>) = (1..)
        .zip(outcomes)
        .partition(|(_, it)| matches!(it.verdict, CaseVerdict::Pass | CaseVerdict::Skipped));
    let below = html! {
        (when(&programs(outcomes))) " Typed input is " kbd { "green" } ". Open a case to see its conversation."
    };
    let body = html! {
        (heading("Test plan", &totals, below))
        div.tiles {
            @for (verdict, label) in TILES {
                @let number = outcomes.iter().filter(|it| it.verdict == verdict).count();
                @if number > 0 { (tile(number, label, verdict.id())) }
            }
        }
        @if !troubled.is_empty() {
            h2 { "To look at" }
            @for (number, outcome) in &troubled { (case(*number, outcome, again, true)) }
        }
        @if !calm.is_empty() {
            h2 { @if troubled.is_empty() { "Cases" } @else { "The other cases" } }
            @for (number, outcome) in &calm { (case(*number, outcome, again, false)) }
        }
    };
    page(&format!("Test plan: {totals}"), body)
}

/// Takes the place of an earlier run's page, whose verdicts no longer hold.
pub(crate) fn unrun_page(problem: &Problem, program: Option<&str>) -> String {
    let body = html! {
        (heading("Test plan", "No case was run", when(program.as_slice())))
        section.card.error { (parts::problem(problem)) }
    };
    page("Test plan: no case was run", body)
}

fn when(programs: &[impl AsRef<str>]) -> Markup {
    html! {
        "Run at " time { (ZonedDateTime::now().strftime("%Y-%m-%d %H:%M").to_string()) }
        @if !programs.is_empty() { ", on " b { (text(&listed(programs))) } } "."
    }
}

fn programs(outcomes: &[Outcome]) -> Vec<String> {
    let name = |tested: &Tested| match tested {
        Tested::Own { name, .. } => name.clone(),
        // A game's flags differ from case to case.
        Tested::Game(words) => words.first().cloned().unwrap_or_default(),
        Tested::Command(words) => words.join(" "),
    };
    let tested = outcomes.iter().filter_map(|it| it.tested.as_ref());
    Vec::from_iter(BTreeSet::from_iter(tested.map(name)))
}

fn case(number: usize, outcome: &Outcome, again: &RerunCommand, open: bool) -> Markup {
    // Later findings mostly follow from the first, and their lines are not to blame.
    let mark = outcome.findings.iter().find_map(|it| it.mark);
    let command = |words: &str, verb: &str| {
        html! {
            p.small { (words) code { (text(&again.on(verb, &outcome.file))) } }
        }
    };
    html! {
        details class={ "card " (outcome.verdict.id()) } open[open] {
            summary {
                (badge(outcome.verdict.id()))
                span { (number) ". " (text(&outcome.title)) }
                @if let Some(kind) = outcome.kind { span.aside { (kind.id()) } }
            }
            p.faint.small { code { (text(&outcome.name)) } }
            @for finding in &outcome.findings { (parts::problem(&finding.problem)) }
            @if !outcome.transcript.lines().is_empty() {
                @match outcome.answer() {
                    Some(answer) => (evidence::pair(&outcome.transcript, &answer, mark)),
                    None => (evidence::conversation(&outcome.transcript, mark)),
                }
            }
            @if matches!(outcome.verdict, CaseVerdict::Fail | CaseVerdict::Unknown) { (command("To repeat it: ", "run")) }
            @if matches!(outcome.snapshot, Some(Compared::Missing | Compared::Changed(_))) { (command("To accept it: ", "accept")) }
        }
    }
}
