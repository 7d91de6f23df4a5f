//! The class page's groups: failures that differ from the expected text in the same way.

use std::collections::HashMap;

use maud::{Markup, html};

use super::controls::Controls;
use super::evidence::{listing, side};
use super::grid::link;
use super::parts::{prose, text};
use crate::class::{About, Class, Group, Line, Row, Who};
use crate::referee::Verdict;
use crate::report::style::count;

/// How many groups are in view before the list is opened. Those with the same values always are.
const IN_VIEW: usize = 6;

type Failure<'a> = (&'a Row, &'a Line);

pub(super) fn groups(class: &Class, controls: Option<&Controls>) -> Markup {
    let mut failures: HashMap<&str, Vec<Failure>> = HashMap::new();
    for row in &class.rows {
        for line in &row.marks.lines {
            if let Some(id) = &line.group {
                failures.entry(id).or_default().push((row, line));
            }
        }
    }
    let (large, small): (Vec<_>, Vec<_>) =
        (class.groups.iter().enumerate()).partition(|(at, it)| *at < IN_VIEW || it.same_values);
    let cards = |groups: &[(usize, &Group)]| {
        html! {
            div.pair {
                @for (_, group) in groups { (card(group, failures.get(group.id.as_str()).map_or(&[], Vec::as_slice), controls)) }
            }
        }
    };
    html! {
        @if !class.groups.is_empty() {
            section #groups {
                h2 { "Failures that are alike" }
                p.faint.small { "One decision settles a whole group. A decision about one student wins over it." }
                (cards(&large))
                @if !small.is_empty() { details { summary.faint { (count(small.len(), "smaller group")) } (cards(&small)) } }
            }
        }
    }
}

fn card(group: &Group, failures: &[Failure], controls: Option<&Controls>) -> Markup {
    let decided = || {
        failures
            .iter()
            .map(|it| it.1)
            .filter(|it| it.decided.marks.is_some())
    };
    let (settled, passed) = (
        decided().count(),
        decided().filter(|it| it.verdict() == Verdict::Pass).count(),
    );
    let tone = match group.same_values {
        _ if passed == failures.len() => "pass",
        true if settled < failures.len() => "unknown",
        _ => "fail",
    };
    let students = failures.chunk_by(|a, b| a.0.student.slug == b.0.student.slug);
    html! {
        section.item.card.(tone).waits[tone == "unknown" && controls.is_some()] id={ "group-" (group.id) } tabindex=[controls.map(|_| -1)] {
            h3 {
                span { (count(group.students.len(), "student")) ": " (prose(&group.summary)) }
                code.aside { "group:" (group.id) }
            }
            @if group.same_values { p.small { span.badge.unknown { "same values" } " It looks like the right answer in other words." } }
            div.sides {
                (side("Expected", listing(&group.example.expected)))
                (side("Printed", listing(&group.example.printed)))
            }
            details.small {
                summary.faint { (count(failures.len(), "failure")) " in " (count(group.cases.len(), "case")) }
                p { @for case in &group.cases { code { (text(case)) } " " } }
                span.names { @for theirs in students { (link(theirs[0].0, &theirs[0].1.item.id)) " " } }
            }
            div data-live[controls.is_some()] {
                @if settled > 0 { p.person { "A person decided " (settled) " of " (failures.len()) ", and passed " (passed) "." } }
            }
            @if let Some(controls) = controls { (controls.form(Who::Group(group.id.clone()), About::Whole, "marks")) }
        }
    }
}
