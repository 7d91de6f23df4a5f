//! One item of the rubric on a student's page: its verdict, who gave it, and the evidence.

use maud::{Markup, html};

use super::controls::Controls;
use super::evidence;
use super::parts::{self, prose, text};
use crate::assignment::{Points, Source};
use crate::class::{About, Class, Line, Record, Who};
use crate::referee::Verdict;
use crate::report::names::INDEX;
use crate::report::style::count;
use crate::status::Status;

/// A grader's page also has the machine's verdicts, the rest of the class, and the files to read.
#[derive(Clone, Copy)]
pub(crate) enum Reader<'a> {
    Grader(&'a Class, Option<&'a Controls<'a>>),
    Student,
}

impl<'a> Reader<'a> {
    pub(super) fn controls(self) -> Option<&'a Controls<'a>> {
        match self {
            Self::Grader(_, controls) => controls,
            Self::Student => None,
        }
    }

    pub(super) fn is_grader(self) -> bool {
        matches!(self, Self::Grader(..))
    }
}

/// The parts of the page. A failure comes before what has no verdict, of which it is often the cause.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Person,
    Failed,
    NoVerdict,
    Rest,
}

impl Part {
    /// In a review no decision moves an item, so that the page stays still under the grader's hands.
    pub fn of(line: &Line, record: &Record, reader: Reader) -> Self {
        let counts = line.item.worth > Points::ZERO;
        let is_decided = line.decided.marks.is_some();
        let is_commented = !line.decided.comment.is_empty();
        match line.found {
            _ if line.item.source == Source::Person => Self::Person,
            Verdict::Fail if counts && (line.is_lost() || reader.is_grader()) => Self::Failed,
            _ if is_decided && !reader.is_grader() => Self::Person,
            Verdict::Unknown if counts && record.played.status == Status::Checked => {
                Self::NoVerdict
            }
            _ if (is_decided || is_commented) && reader.controls().is_none() => Self::Person,
            _ => Self::Rest,
        }
    }
}

/// The class that colours a line. What costs nothing is not painted as a fault.
pub(super) fn tone(line: &Line) -> &'static str {
    match (line.verdict(), line.earned()) {
        (Verdict::Fail, Some(earned)) if earned > Points::ZERO => "partly",
        (Verdict::Fail | Verdict::Unknown, _) if line.item.worth == Points::ZERO => "free",
        // After a failed build there is no verdict, and the marks are gone all the same.
        (Verdict::Unknown, Some(_)) if !line.item.is_bonus => "fail",
        (verdict, _) => verdict.id(),
    }
}

pub(super) fn sign(line: &Line) -> &'static str {
    match tone(line) {
        "partly" => "◐",
        "free" => "○",
        _ => parts::sign(line.verdict()),
    }
}

/// `waits` tells the review's keys to stop here.
pub(super) fn item(line: &Line, record: &Record, reader: Reader, waits: bool) -> Markup {
    let (part, controls) = (Part::of(line, record, reader), reader.controls());
    let Line { item, decided, .. } = line;
    let is_played = record.played.status == Status::Checked;
    let has_evidence = item.source != Source::Person
        && (is_played || line.found != Verdict::Unknown)
        && (reader.is_grader() || part != Part::Person);
    html! {
        section.item.card[part != Part::Rest].waits[waits].(tone(line)) id=(text(&item.id)) tabindex=[controls.map(|_| -1)] {
            div data-live[controls.is_some()] {
                h3 {
                    span.sign title=(line.verdict().id()) { (sign(line)) }
                    span { (prose(&item.summary)) @if item.is_bonus { " (bonus)" } }
                    span.aside { @if item.id != item.summary { code { (text(&item.id)) } " " } b { (score(line)) } }
                }
                @if decided.marks.is_some() && (item.source != Source::Person) {
                    p.person {
                        "A person decided this" @if decided.is_for_group && reader.is_grader() { " for the whole group" } "."
                        @if reader.is_grader() { " testplan's verdict: " (parts::badge(line.found.id())) }
                    }
                }
                // In a review the student's own comment stands in the form.
                @if controls.is_none() || decided.is_for_group { (comment(&decided.comment)) }
            }
            @if let Some(controls) = controls {
                (controls.form(Who::Student(record.student.slug.clone()), About::Item(item.id.clone()), &format!("0 to {}", item.worth)))
            }
            @if matches!(part, Part::Failed | Part::NoVerdict) {
                (why(line, record))
                @if let Reader::Grader(class, _) = reader { (group(line, class)) }
            } @else if has_evidence && !line.evidence.is_empty() {
                p.faint.small { (prose(&line.evidence)) }
            }
        }
    }
}

pub(super) fn comment(comment: &str) -> Markup {
    html! { @if !comment.is_empty() { blockquote.lines { (text(comment)) } } }
}

fn score(line: &Line) -> String {
    match line.earned() {
        _ if line.item.worth == Points::ZERO => "costs nothing".to_owned(),
        Some(earned) => format!("{earned} / {}", line.item.worth),
        None => format!("? / {}", line.item.worth),
    }
}

fn why(line: &Line, record: &Record) -> Markup {
    // A result of another verdict is from before the assignment changed.
    let result = record
        .result(&line.item.id)
        .filter(|it| it.verdict == line.found);
    let problems = result.map_or(&[][..], |it| &it.problems);
    html! {
        @if problems.is_empty() { p { (prose(&line.evidence)) } }
        @for problem in problems { (parts::problem(problem)) }
        @if let Some(result) = result { @if let Some(proof) = &result.proof {
            @match &result.answer {
                Some(answer) => (evidence::pair(&proof.transcript, answer, Some(proof.line))),
                None => (evidence::proof(proof, None)),
            }
        } }
    }
}

fn group(line: &Line, class: &Class) -> Markup {
    let group = class
        .groups
        .iter()
        .find(|it| line.group.as_ref() == Some(&it.id));
    html! {
        @if let Some(group) = group.filter(|it| it.same_values || it.students.len() > 1) {
            p.small {
                @if group.same_values { "This looks like the right answer in other words. " }
                a href={ "../" (INDEX) "#group-" (group.id) } { "Its group has " (count(group.students.len(), "student")) }
                ", and one decision settles it."
            }
        }
    }
}
