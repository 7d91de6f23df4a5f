//! The page of `testplan check`.

use maud::{Markup, html};

use super::evidence;
use super::parts::{self, badge, heading, page, prose, tile};
use crate::referee::{Checked, Ruling, Verdict};
use crate::report::style::count;

pub(crate) fn check_page(checked: &Checked, game: &str, program: &str) -> String {
    let (mut required, others): (Vec<_>, Vec<_>) =
        checked.rulings.iter().partition(|it| it.rule.is_required());
    required.sort_by_key(|it| it.verdict == Verdict::Pass);
    let with = |verdict| required.iter().filter(|it| it.verdict == verdict).count();
    let played = html! { (count(checked.games, "game")) ", " (count(checked.computer_moves, "computer move")) };
    let body = html! {
        (heading(&format!("Checked by the rules of {game}"), program, played))
        @if let Some(problem) = &checked.problem {
            section.card.unknown { h3 { (badge(checked.status.id())) } (parts::problem(problem)) }
        }
        @if checked.games > 0 {
            div.tiles {
                (tile(with(Verdict::Pass), "rules kept", "pass"))
                @if with(Verdict::Fail) > 0 { (tile(with(Verdict::Fail), "broken", "fail")) }
                @if with(Verdict::Unknown) > 0 { (tile(with(Verdict::Unknown), "without a verdict", "unknown")) }
            }
            h2 { "Required rules" }
            @for ruling in &required { (card(ruling, program)) }
            h2 { "Wording and bonuses" }
            @for ruling in &others { (card(ruling, program)) }
        }
        (parts::notes(&checked.notes))
    };
    page(&format!("Check of {program}"), body)
}

fn card(ruling: &Ruling, program: &str) -> Markup {
    html! {
        section class={ "card " (ruling.verdict.id()) } id=(ruling.rule.id) {
            h3 {
                (badge(ruling.verdict.id()))
                span { "The program " (ruling.rule.summary) }
                code.aside { (ruling.rule.id) }
            }
            p { (prose(&ruling.evidence)) }
            @if let Some(proof) = &ruling.proof { (evidence::proof(proof, Some(program))) }
        }
    }
}
