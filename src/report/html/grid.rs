//! The class page's table of every student against every item.

use maud::{Markup, PreEscaped, html};

use super::item::{sign, tone};
use super::parts::{anchor, text};
use crate::assignment::Points;
use crate::class::{Class, Line, Row};
use crate::report::names::page_path;

/// More columns than these do not fit on paper. The notes then say what cost marks.
const PRINTED_ITEMS: usize = 30;

const LEGEND: [(&str, &str, &str); 6] = [
    ("pass", "✓", "pass"),
    ("fail", "✗", "fail"),
    ("unknown", "?", "no verdict"),
    ("not-attempted", "–", "not attempted"),
    ("free", "○", "costs nothing"),
    ("pass decided", "✓", "a person's"),
];

/// To a student's page, at `item` unless that is empty. The id tells namesakes apart.
pub(super) fn link(Row { student, .. }: &Row, item: &str) -> Markup {
    html! {
        a href={ (page_path(&student.slug)) @if !item.is_empty() { (anchor(item)) } } {
            (text(&student.name)) @if let Some(id) = student.number() { " " small { (text(id)) } }
        }
    }
}

pub(super) fn grid(class: &Class, is_live: bool) -> Markup {
    let items = &class.setup.rubric.items;
    let mut rows = Vec::from_iter(&class.rows);
    rows.sort_by_key(|it| it.marks.total().is_some());
    html! {
        section.everybody {
            div.toolbar {
                h2 { "Every student" }
                p.faint.small {
                    @for (tone, sign, words) in LEGEND { span.key { span class={ "sign " (tone) } { (sign) } " " (words) } " " }
                }
                input #filter type="search" data-key="/" placeholder="Find a student or a note" aria-label="Find a student or a note" hidden;
            }
            p #found .faint role="status" {}
            div.scroll tabindex="0" role="region" aria-label="Students against items" {
                table #grid .wide[items.len() > PRINTED_ITEMS] {
                    thead { tr {
                        th scope="col" { span tabindex="0" role="button" { "Student" } }
                        th scope="col" { span tabindex="0" role="button" { "Total" } }
                        @for item in items {
                            th.upright scope="col" title={ (text(&item.id)) ": " (text(&item.summary)) ". Marks: " (item.worth.to_string()) } {
                                span tabindex="0" role="button" { (text(&item.id)) }
                            }
                        }
                        th scope="col" { span tabindex="0" role="button" { "Note" } }
                    } }
                    tbody data-live[is_live] { @for row in rows { (grid_row(row)) } }
                }
            }
            p.faint.small.hint { "Select a heading to sort, or a sign to see its evidence." }
        }
        script { (PreEscaped(include_str!("grid.js"))) }
    }
}

fn grid_row(row @ Row { student, marks, .. }: &Row) -> Markup {
    let (page, note) = (page_path(&student.slug), marks.note());
    html! {
        tr {
            th scope="row" { (link(row, "")) }
            @match marks.total() {
                Some(total) => td.total.decided[marks.decided.total.marks.is_some()] { (total.to_string()) },
                None => td.total.unknown title={ (marks.so_far().to_string()) " so far" } { "?" },
            }
            @for line in &marks.lines { (cell(line, &page)) }
            td.note { div { (text(&note)) " " i { (text(&marks.comments())) } } }
        }
    }
}

fn cell(line: &Line, page: &str) -> Markup {
    let part = line
        .decided
        .marks
        .filter(|it| *it > Points::ZERO && *it < line.item.worth);
    let title = line
        .decided
        .marks
        .map(|_| format!("A person decided. testplan: {}", line.found.id()));
    html! {
        td.(tone(line)).decided[title.is_some()] title=[title] {
            a href={ (page) (anchor(&line.item.id)) } tabindex="-1" {
                @match part { Some(marks) => (marks.to_string()), None => (sign(line)) }
            }
        }
    }
}
