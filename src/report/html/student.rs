//! One student's page: their total, why it is not more, and what a person said.

use maud::{Markup, html};

use super::controls::{self, Controls, neighbours};
use super::item::{Part, Reader, comment, item};
use super::parts::{self, badge, heading, prose, text, tile};
use crate::assignment::{Points, Rubric};
use crate::class::{About, Exhibit, Line, Marks, Record, Row, Setup, Who};
use crate::problem::Problem;
use crate::report::style::count;
use crate::status::Status;

pub(crate) fn student_page(row: &Row, record: &Record, setup: &Setup, reader: Reader) -> String {
    let (Row { student, marks, .. }, rubric) = (row, &setup.rubric);
    let part = |part: Part, title: &str| {
        let lines = marks
            .lines
            .iter()
            .filter(|it| Part::of(it, record, reader) == part);
        let lines = Vec::from_iter(lines);
        let waits = |line: &Line| {
            !marks.needs_a_total() && marks.open_lines().any(|it| it.item.id == line.item.id)
        };
        html! {
            @if !lines.is_empty() {
                h2 { (title) }
                div.card[part == Part::Rest].rest[part == Part::Rest] {
                    @for line in lines { (item(line, record, reader, reader.controls().is_some() && waits(line))) }
                }
            }
        }
    };
    let marking = html! {
        (heading(&setup.title, &student.name, html! { (text(&facts(record))) }))
        div data-live[reader.controls().is_some()] {
            (totals(marks, rubric))
            (standing(marks, record, reader))
        }
        (part(Part::Person, "Marked by a person"))
        @if reader.controls().is_none() { (overall(marks)) }
        (part(Part::Failed, if reader.is_grader() { "What testplan failed" } else { "Marks lost" }))
        (part(Part::NoVerdict, "No verdict from testplan"))
        (parts::notes(&record.played.notes))
        @if let Some(controls) = reader.controls() { (overall_forms(row, rubric, controls)) }
        (part(Part::Rest, "The other marks"))
        p.faint.small { "Rubric: " (text(&rubric.name)) "." }
    };
    let body = match reader {
        Reader::Student => marking,
        Reader::Grader(class, controls) => {
            let at = class
                .rows
                .iter()
                .position(|it| it.student.slug == student.slug);
            html! {
                @match (controls, at) {
                    (Some(controls), _) => (controls.bar(&class.rows, at)),
                    (None, Some(at)) => nav { (neighbours(&class.rows, at)) },
                    (None, None) => {},
                }
                div.desk { div { (marking) } (files(record, rubric)) }
            }
        }
    };
    controls::finish(&student.name, body, reader.controls())
}

fn facts(
    Record {
        student, played, ..
    }: &Record,
) -> String {
    let mut facts = Vec::from_iter(student.number().map(|id| format!("Id {id}")));
    facts.extend(student.submitted().map(|when| format!("submitted {when}")));
    facts.extend(
        (student.attempts() > 1).then(|| format!("the latest of {} attempts", student.attempts())),
    );
    facts.extend((played.games > 0).then(|| format!("{} played", count(played.games, "game"))));
    facts.join(" · ")
}

fn totals(marks: &Marks, rubric: &Rubric) -> Markup {
    let out_of = rubric.out_of();
    let bonuses = marks.lines.iter().filter(|it| it.item.is_bonus);
    let bonus: Points = bonuses.filter_map(Line::earned).sum();
    let penalty = marks.late_penalty().unwrap_or(Points::ZERO);
    html! {
        div.tiles {
            @match (marks.total(), marks.decided.total.marks) {
                (_, Some(total)) => (tile(total, &format!("out of {out_of}, given by a person"), "")),
                (Some(total), None) => (tile(total, &format!("out of {out_of}"), "")),
                (None, None) => (tile(marks.so_far(), &format!("so far, out of {out_of}: no total yet"), "unknown")),
            }
            @if bonus > Points::ZERO && marks.decided.total.marks.is_none() {
                (tile(format!("+{bonus}"), "in bonuses, included", "pass"))
            }
            @if penalty > Points::ZERO { (tile(format!("−{penalty}"), "for lateness, included", "fail")) }
        }
    }
}

/// What keeps the total back and what to do about it, then all else that is to be known.
fn standing(marks: &Marks, record: &Record, reader: Reader) -> Markup {
    // The card shows this reason in full.
    let is_more = |sentence: &String| Some(sentence) != marks.unplayed.as_ref();
    let held = Vec::from_iter(marks.held().into_iter().filter(is_more));
    let mut flags = Vec::from_iter(marks.flags().into_iter().filter(is_more));
    flags.extend(marks.late_note());
    let next = match reader {
        Reader::Student => "Your grader will decide the rest. Ask them if the total does not come.",
        Reader::Grader(_, None) => "Decide with testplan review, or in decisions.csv.",
        Reader::Grader(_, Some(_)) => "",
    };
    // In a review the forms show what waits, and a card that went away would make them jump.
    let shows_held = marks.total().is_none() && reader.controls().is_none();
    html! {
        @if let Some(problem) = &record.played.problem {
            section.card.(record.played.status.id()) {
                h3 { (badge(record.played.status.id())) }
                (parts::problem(&with_next_step(problem, record, reader)))
                @if record.played.status == Status::BuildFailed && !marks.needs_a_total() && marks.decided.total.marks.is_none() {
                    p { "What needs the program earns no marks, unless a person gives them." }
                }
            }
        }
        @if shows_held {
            section.card.unknown #why-no-total {
                @for reason in &held { p { (prose(reason)) } }
                p.faint { (next) }
            }
        }
        @if !flags.is_empty() {
            ul.card.list.unknown {
                @for flag in &flags {
                    li { (prose(flag)) @if marks.private_flags.contains(flag) { " " span.faint { "The student is not told." } } }
                }
            }
        }
    }
}

/// Where the files are in an earlier attempt, there is nothing to correct or to ask for.
fn with_next_step(problem: &Problem, record: &Record, reader: Reader) -> Problem {
    let next = match reader {
        _ if record.lacking.is_empty() => &problem.next,
        Reader::Student => "Only the latest attempt was read. Tell your grader which one to mark.",
        Reader::Grader(..) => {
            "Look at the earlier attempts. To mark one, delete the later ones from the unpacked download, and grade again."
        }
    };
    Problem {
        next: next.to_owned(),
        ..problem.clone()
    }
}

fn overall(Marks { decided, .. }: &Marks) -> Markup {
    let comments = [
        ("", &decided.comment),
        ("On the total", &decided.total.comment),
        ("On lateness", &decided.late.comment),
    ];
    let comments = Vec::from_iter(comments.into_iter().filter(|it| !it.1.is_empty()));
    html! {
        @if !comments.is_empty() {
            h2 { "From the grader" }
            div.card { @for (about, words) in comments { @if !about.is_empty() { p.faint { (about) } } (comment(words)) } }
        }
    }
}

fn overall_forms(Row { student, marks, .. }: &Row, rubric: &Rubric, controls: &Controls) -> Markup {
    let form = |key: &str,
                title: &str,
                about: About,
                hint: &str,
                waits: bool,
                remark: Option<String>| {
        html! {
            section.item.waits[waits] id=[Some(about.cell()).filter(|it| !it.is_empty())] tabindex="-1" data-key=(key) {
                h3 { span { (title) " " kbd { (key) } } @if let Some(remark) = remark { small { (remark) } } }
                (controls.form(Who::Student(student.slug.clone()), about, hint))
            }
        }
    };
    let is_final = "It replaces every item, and lateness.".to_owned();
    html! {
        h2 { "The whole submission" }
        div.card.overall {
            (form("t", "Total", About::Total, &format!("of {}", rubric.out_of()), marks.needs_a_total(), Some(is_final)))
            (form("l", "Late", About::Late, "marks off", marks.late_penalty().is_none() && !marks.needs_a_total(), marks.lateness.describe().map(|it| it + " 0 excuses it.")))
            (form("m", "Message", About::Whole, "", false, None))
        }
    }
}

fn files(record: &Record, rubric: &Rubric) -> Markup {
    let hand_in = record.hand_in.iter();
    let exhibits: Vec<&Exhibit> = hand_in
        .flat_map(|it| it.code.iter().chain(&it.plan))
        .collect();
    html! {
        aside #to-read tabindex="0" aria-label="What was handed in" {
            @if !rubric.review.is_empty() {
                ul.card.list.small { @for question in &rubric.review { li { (text(question)) } } }
            }
            @if exhibits.is_empty() { p.card { "There is no code to show." } }
            @for exhibit in exhibits {
                details.card open {
                    summary {
                        code { (text(&exhibit.path)) }
                        span.aside { (count(exhibit.text.lines().count(), "line")) }
                    }
                    pre.console.source {
                        @for (number, line) in (1..).zip(exhibit.text.lines()) { span data-line=(number) { (text(line)) "\n" } }
                    }
                }
            }
        }
    }
}
