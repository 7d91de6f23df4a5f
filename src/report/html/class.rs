//! The class page: who needs a person, the common faults, the groups, and the grid.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use maud::{Markup, html};

use super::controls::{self, Controls};
use super::grid::{grid, link};
use super::groups::groups;
use super::parts::{heading, prose, text, tile};
use crate::class::{Class, Import, Row};
use crate::report::names::{FEEDBACK, MARKS};
use crate::report::style::count;
use crate::status::Status;

/// How many faults the chart shows before it is opened.
const BARS: usize = 8;
/// How many names stand in one list before it is folded.
const NAMES: usize = 8;

pub(crate) fn class_page(class: &Class, controls: Option<&Controls>) -> String {
    let (rows, rubric, import) = (&class.rows, &class.setup.rubric, class.import());
    let held = rows.iter().filter(|it| it.marks.total().is_none()).count();
    let files = html! {
        "From " (text(&class.setup.download)) ". Rubric: " (text(&rubric.name)) ". Files: "
        a href=(MARKS) download { (MARKS) } ", " a href=(FEEDBACK) download { (FEEDBACK) }
        @if let Some(import) = &import { ", " a href=(import.file_name()) download { (import.file_name()) } }
    };
    let is_live = controls.is_some();
    let body = html! {
        @if let Some(controls) = controls { (controls.bar(rows, None)) }
        (heading("Class marks", &class.setup.title, files))
        div data-live[is_live] {
            div.tiles {
                (tile(rows.len(), if rows.len() == 1 { "student" } else { "students" }, ""))
                (tile(rows.len() - held, "marked", "pass"))
                (tile(held, "for a person", if held == 0 { "" } else { "unknown" }))
                @if let Some(median) = class.median() { (tile(median, &format!("median, of {}", rubric.out_of()), "")) }
            }
            @for warning in class.warnings() { p.card.unknown { (prose(&warning)) } }
            div.pair {
                section #attention { (attention(rows, is_live)) }
                section #faults { h2 { "Most common faults" } (chart(class)) }
            }
        }
        (groups(class, controls))
        (grid(class, is_live))
        div data-live[is_live] { @if let Some(import) = &import { (roster(import, rows)) } }
    };
    controls::finish(&format!("Marks for {}", class.setup.title), body, controls)
}

/// A sentence, and what the grader can do about it.
type Reason<'a> = (String, Option<&'a String>);

fn attention(rows: &[Row], is_live: bool) -> Markup {
    let (mut held, mut flagged) = (BTreeMap::new(), BTreeMap::new());
    for row @ Row { marks, .. } in rows {
        // The advice is about the first thing that is said of a student.
        let mut advice = marks
            .advice
            .as_ref()
            .filter(|_| marks.decided.total.marks.is_none());
        let (to_hold, to_flag) = (marks.held(), marks.flags());
        let mut lists = [(&mut held, to_hold), (&mut flagged, to_flag)];
        if !marks.needs_a_total() {
            lists.reverse();
        }
        for (list, sentences) in lists {
            for sentence in sentences {
                list.entry((sentence, advice.take()))
                    .or_insert_with(Vec::new)
                    .push(row);
            }
        }
    }
    html! {
        h2 { "Needs a person" }
        @if held.is_empty() {
            p.card.pass { "Nobody: every student has a total." }
        } @else {
            ul.card.list.unknown { (reasons(held)) }
            @if !is_live { p.faint.small { "To decide, run " code { "testplan review" } " on this folder, or fill in decisions.csv and grade again." } }
        }
        @if !flagged.is_empty() { h2 { "Worth a look" } ul.card.list { (reasons(flagged)) } }
    }
}

/// Students with the same reason share a line. The rarest reason comes first.
fn reasons(reasons: BTreeMap<Reason, Vec<&Row>>) -> Markup {
    let mut reasons = Vec::from_iter(reasons);
    reasons.sort_by_key(|(_, rows)| (rows.len(), &rows[0].student.name));
    html! {
        @for ((sentence, advice), rows) in &reasons {
            @let reason = html! { (prose(sentence)) @if let Some(advice) = advice { " " span.faint { (prose(advice)) } } };
            li {
                @if rows.len() > NAMES {
                    details { summary { span { b { (count(rows.len(), "student")) } " " (reason) } } (names(rows, "")) }
                } @else {
                    (names(rows, "")) " " (reason)
                }
            }
        }
    }
}

fn names(rows: &[&Row], item: &str) -> Markup {
    html! { span.names { @for row in rows { (link(row, item)) " " } } }
}

struct Fault<'a> {
    words: &'a str,
    item: &'a str,
    rows: Vec<&'a Row>,
}

fn chart(class: &Class) -> Markup {
    let those = |has: &dyn Fn(&Row) -> bool| Vec::from_iter(class.rows.iter().filter(|it| has(it)));
    let unbuilt = Fault {
        words: "The program does not build",
        item: "",
        rows: those(&|row| row.marks.status == Status::BuildFailed),
    };
    let of_items = class
        .setup
        .rubric
        .items
        .iter()
        .enumerate()
        .map(|(at, item)| Fault {
            words: &item.fault,
            item: &item.id,
            rows: those(&|row| row.marks.lines[at].is_lost()),
        });
    let mut faults = Vec::from_iter(
        [unbuilt]
            .into_iter()
            .chain(of_items)
            .filter(|it| !it.rows.is_empty()),
    );
    // A failed build costs the most, so it comes first however rare it is.
    faults.sort_by_key(|it| (!it.item.is_empty(), Reverse(it.rows.len())));
    let most = faults.iter().map(|it| it.rows.len()).max().unwrap_or(1);
    let bars = |faults: &[Fault]| {
        html! {
            @for Fault { words, item, rows } in faults {
                details.fault {
                    summary {
                        span { (text(words)) @if item != words { " " code.faint { (text(item)) } } }
                        span.meter { i style={ "width:" (85 * rows.len() / most) "%" } {} (rows.len()) }
                    }
                    (names(rows, item))
                }
            }
        }
    };
    let (common, rare) = faults.split_at(faults.len().min(BARS));
    html! {
        div.card.chart {
            @if faults.is_empty() { "Nothing has cost anybody a mark so far." }
            (bars(common))
            @if !rare.is_empty() { details { summary.faint { (count(rare.len(), "rarer fault")) } (bars(rare)) } }
        }
    }
}

fn roster(import: &Import, rows: &[Row]) -> Markup {
    let mut left_out = BTreeMap::new();
    for (at, why) in &import.left_out {
        left_out
            .entry((why.clone(), None))
            .or_insert_with(Vec::new)
            .push(&rows[*at]);
    }
    html! {
        h2 #import { (import.platform_name()) " import" }
        p {
            (count(import.marks.len(), "mark")) " for “" (text(&import.roster.item.name)) "”. "
            (import.caution()) ", so read these lists first."
        }
        div.pair {
            section {
                h3 { "Left out (" (import.left_out.len()) ")" }
                ul.card.list { (reasons(left_out)) }
            }
            section {
                h3 { "On the roster, with no submission (" (import.absent.len()) ")" }
                ul.card.list { @for person in &import.absent { li { (text(&person.describe())) } } }
            }
        }
    }
}
