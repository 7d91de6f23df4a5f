//! One student's feedback: each lost mark, with the game that proves it.

use maud::{Markup, html};

use super::parts::{self, badge, heading, page, text, tile};
use crate::assignment::{Points, Rubric};
use crate::class::{Exhibit, Line, Record, Row, Setup};
use crate::referee::Verdict;
use crate::report::names::INDEX;
use crate::report::style::count;
use crate::status::Status;

/// A grader's page also has the way back to the class, and the plan and the code to read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reader {
    Grader,
    Student,
}

pub(crate) fn student_page(row: &Row, record: &Record, setup: &Setup, reader: Reader) -> String {
    let (Row { student, marks, .. }, rubric) = (row, &setup.rubric);
    let checked = &record.played;
    let is_played = checked.status == Status::Checked;
    let mut facts = Vec::from_iter(student.submitted().map(|when| format!("Submitted {when}")));
    facts.extend(
        (student.attempts() > 1).then(|| format!("the latest of {} attempts", student.attempts())),
    );
    facts.extend((checked.games > 0).then(|| format!("{} played", count(checked.games, "game"))));
    let open: Vec<&Line> = marks
        .lines
        .iter()
        .filter(|it| is_played && it.verdict() == Verdict::Unknown && it.item.worth > Points::ZERO)
        .collect();
    let lost: Vec<&Line> = marks.lines.iter().filter(|it| it.is_lost()).collect();
    let has_card = |line: &Line| open.iter().chain(&lost).any(|it| it.item == line.item);
    let body = html! {
        @if reader == Reader::Grader { nav { a href={ "../" (INDEX) } { "← The class" } } }
        (heading(&setup.title, &student.name, html! { (facts.join(" · ")) }))
        div.tiles {
            @match marks.total() {
                Some(total) => (tile(total, &format!("out of {}", rubric.out_of()), "")),
                None => (tile("No total", "a person will mark this", "unknown")),
            }
        }
        @if let Some(problem) = &checked.problem {
            section.card.unknown {
                h3 {
                    (badge(checked.status.id()))
                    @if marks.total().is_some() { span { "Only the hand-in could earn marks" } }
                }
                (parts::problem(problem))
            }
        }
        @if !record.lacking.is_empty() {
            p.card.unknown { "An earlier attempt had files that this one lacks: " (text(&record.lacking.join(", "))) }
        }
        @if !open.is_empty() {
            h2 { "No verdict" }
            @for line in &open { (card(line, record)) }
        }
        @if !lost.is_empty() {
            h2 { "Marks lost" }
            @for line in &lost { (card(line, record)) }
        }
        h2 { "Every mark" }
        ul.card.list.marks {
            @for line in &marks.lines {
                li id=[(!has_card(line)).then(|| &line.item.id)] {
                    span class={ "sign " (line.verdict().id()) } title=(line.verdict().id()) { (parts::sign(line.verdict())) }
                    div {
                        (text(&line.item.summary)) @if line.item.is_bonus { " (bonus)" }
                        @if has_card(line) {
                            " " a href={ "#" (&line.item.id) } { "Why?" }
                        } @else if is_played || line.verdict() != Verdict::Unknown {
                            div.faint.small { (text(&line.evidence)) }
                        }
                    }
                    span.aside { (score(line)) }
                }
            }
        }
        p.faint.small { "Rubric: " (text(&rubric.name)) "." }
        (parts::notes(&checked.notes))
        @if reader == Reader::Grader { (review(record, rubric)) }
    };
    page(&student.name, body)
}

fn score(line: &Line) -> String {
    match line.earned() {
        _ if line.item.worth == Points::ZERO => "no marks".to_owned(),
        Some(earned) => format!("{earned} / {}", line.item.worth),
        None => format!("? / {}", line.item.worth),
    }
}

fn card(line: &Line, record: &Record) -> Markup {
    let result = record.result(&line.item.id);
    let proof = result.and_then(|it| it.proof.as_ref());
    let problems = result.map_or(&[][..], |it| &it.problems);
    html! {
        section class={ "card " (line.verdict().id()) } id=(&line.item.id) {
            h3 {
                (badge(line.verdict().id()))
                span { (text(&line.item.summary)) }
                span.aside { code { (&line.item.id) } " " (score(line)) }
            }
            @if problems.is_empty() { p { (text(&line.evidence)) } }
            @for problem in problems { (parts::problem(problem)) }
            @if let Some(proof) = proof { (parts::proof(proof, "FOLDER")) }
        }
    }
}

fn review(record: &Record, rubric: &Rubric) -> Markup {
    let exhibits: Vec<&Exhibit> = record
        .hand_in
        .iter()
        .flat_map(|it| it.plan.iter().chain(&it.code))
        .collect();
    html! {
        h2 #review { "For a person to judge" }
        p.faint { "The quality of the plan and of the code is not part of the total." }
        @if !rubric.review.is_empty() { ul { @for question in &rubric.review { li { (text(question)) } } } }
        @if exhibits.is_empty() { p.card { "There is no plan or code to show." } }
        @for exhibit in exhibits {
            details.card {
                summary {
                    code { (text(&exhibit.path)) }
                    span.aside { (count(exhibit.text.lines().count(), "line")) }
                }
                pre { (text(&exhibit.text)) }
            }
        }
    }
}
