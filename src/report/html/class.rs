//! The class page: who needs a person, the common faults, and every student against every rule.

use std::cmp::Reverse;

use maud::{Markup, PreEscaped, html};

use super::parts::{heading, page, sign, text, tile};
use crate::assignment::Item;
use crate::class::{Class, Import, Row};
use crate::referee::Verdict;
use crate::report::names::{FEEDBACK, MARKS, page_path};
use crate::report::style::count;

/// How many faults the chart shows.
const BARS: usize = 8;

pub(crate) fn class_page(class: &Class, import: Option<&Import>) -> String {
    let (rows, warnings, rubric) = (&class.rows, &class.warnings(), &class.setup.rubric);
    let (held, marked): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.marks.total().is_none());
    let flagged: Vec<&Row> = marked
        .iter()
        .copied()
        .filter(|row| !row.marks.flags().is_empty())
        .collect();
    let files = html! {
        "Rubric: " (text(&rubric.name)) ". Files: "
        a href=(MARKS) { (MARKS) } ", " a href=(FEEDBACK) { (FEEDBACK) }
        @if let Some(import) = import { ", " a href=(import.file_name()) { (import.file_name()) } }
    };
    let body = html! {
        (heading("Class marks", &class.setup.download, files))
        div.tiles {
            (tile(rows.len(), if rows.len() == 1 { "student" } else { "students" }, ""))
            (tile(marked.len(), "marked", "pass"))
            (tile(held.len(), "for a person", if held.is_empty() { "" } else { "unknown" }))
            @if let Some(median) = class.median() { (tile(median, &format!("median, of {}", rubric.out_of()), "")) }
        }
        @for warning in warnings { p.card.unknown { (text(warning)) } }
        div.pair {
            section #attention {
                h2 { "Needs a person" }
                @if held.is_empty() { p.card.pass { "Nobody: every student has a total." } }
                (reasons(&held, "unknown"))
                @if !flagged.is_empty() { h2 { "Marked, but worth a look" } (reasons(&flagged, "")) }
            }
            section #faults { h2 { "Most common faults" } (chart(class)) }
        }
        (grid(class, &[held, marked].concat()))
        @if let Some(import) = import { (roster(import, rows)) }
        script { (PreEscaped(include_str!("grid.js"))) }
    };
    page(&format!("Marks for {}", &class.setup.download), body)
}

fn link(row: &Row) -> Markup {
    html! { a href=(page_path(&row.student.slug)) { (text(&row.student.name)) } }
}

fn reasons(rows: &[&Row], tone: &str) -> Markup {
    html! {
        @if !rows.is_empty() {
            ul class={ "card list " (tone) } {
                @for row in rows {
                    li { (link(row)) @for reason in row.marks.held().iter().chain(&row.marks.flags()) { " " (text(reason)) }
                        @if let Some(advice) = &row.marks.advice { " " span.faint { (text(advice)) } } }
                }
            }
        }
    }
}

fn chart(class: &Class) -> Markup {
    let rows = &class.rows;
    let losers = |at: usize| {
        rows.iter()
            .filter(|row| row.marks.lines[at].is_lost())
            .count()
    };
    let faults = class
        .setup
        .rubric
        .items
        .iter()
        .enumerate()
        .map(|(at, item)| (item, losers(at)));
    let mut faults: Vec<(&Item, usize)> = faults.filter(|it| it.1 > 0).collect();
    faults.sort_by_key(|it| Reverse(it.1));
    html! {
        @if let Some((_, most)) = faults.first() {
            ol.card.chart {
                @for (item, students) in faults.iter().take(BARS) {
                    li {
                        div { (text(&item.fault)) " " code.faint { (item.id) } }
                        div.bar { i style={ "width:" (85 * students / most) "%" } {} (students) }
                    }
                }
            }
        } @else {
            p.card { "No rule cost anybody a mark." }
        }
    }
}

fn grid(class: &Class, rows: &[&Row]) -> Markup {
    let verdicts = [
        Verdict::Pass,
        Verdict::Fail,
        Verdict::Unknown,
        Verdict::NotAttempted,
    ];
    html! {
        div.toolbar {
            h2 { "Every student" }
            p.faint.small {
                @for verdict in verdicts {
                    span.key { span class={ "sign " (verdict.id()) } { (sign(verdict)) } " " (verdict.id().replace('-', " ")) } " "
                }
            }
            input #filter type="search" placeholder="Find a student or a note" aria-label="Find a student or a note" hidden;
        }
        div.scroll tabindex="0" role="region" aria-label="Students against rules" {
            table #grid {
                thead { tr {
                    th scope="col" { button { "Student" } }
                    th scope="col" { button { "Total" } }
                    @for item in &class.setup.rubric.items {
                        th.item scope="col" title={ (item.summary) ". Marks: " (item.worth.to_string()) } { button { (item.id) } }
                    }
                    th scope="col" { "To read" }
                    th scope="col" { button { "Note" } }
                } }
                tbody { @for row in rows { (grid_row(row)) } }
            }
        }
        p.faint.small { "Select a heading to sort, or a sign to see its evidence. The quality of the plan and the code is not scored." }
    }
}

fn grid_row(row: &Row) -> Markup {
    let page = page_path(&row.student.slug);
    // Sorting brings to the top what needs a look.
    let rank = |verdict| match verdict {
        Verdict::Fail => 0,
        Verdict::Unknown => 1,
        Verdict::NotAttempted => 2,
        Verdict::Pass => 3,
    };
    html! {
        tr {
            th scope="row" { (link(row)) @if let Some(id) = row.student.number() { " " small { (id) } } }
            @match row.marks.total() {
                Some(total) => td.total data-rank=(total.number()) { (total.number()) },
                None => td.total.unknown data-rank="-1" title="Needs a person" { "?" },
            }
            @for line in &row.marks.lines {
                // What costs nothing is not painted as a fault.
                @let free = line.verdict() == Verdict::Fail && !line.is_lost();
                td class=(if free { "free" } else { line.verdict().id() }) data-rank=(rank(line.verdict())) {
                    a href={ (page) "#" (line.item.id) } title={ (line.item.id) ": " (line.verdict().id()) } tabindex="-1" { (sign(line.verdict())) }
                }
            }
            td.words { a href={ (page) "#review" } { "plan, code" } }
            td.words.note { (text(&row.marks.note())) }
        }
    }
}

fn roster(import: &Import, rows: &[Row]) -> Markup {
    html! {
        h2 #import { (import.platform_name()) " import" }
        p {
            (count(import.marks.len(), "mark")) " for “" (text(&import.roster.item.name)) "”. "
            "Students see an import at once, so read these lists first."
        }
        div.pair {
            section {
                h3 { "Left out (" (import.left_out.len()) ")" }
                ul.card.list { @for (at, why) in &import.left_out { li { (link(&rows[*at])) " " (text(why)) } } }
            }
            section {
                h3 { "On the roster, with no submission (" (import.absent.len()) ")" }
                ul.card.list { @for person in &import.absent { li { (text(&person.describe())) } } }
            }
        }
    }
}
