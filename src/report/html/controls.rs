//! What `review` adds to a page: a form for each thing that a person can decide, and the keys.
//!
//! review.js sends the forms. It then fetches the page again and takes over each part that has
//! `data-live`, so a page must have the same live parts and forms, whatever has been decided.

use std::collections::HashMap;

use maud::{Markup, PreEscaped, html};

use super::parts::{self, page, served_page, text};
use crate::class::{About, Row, Said, Who};
use crate::problem::Problem;
use crate::report::names::{INDEX, page_path};
use crate::report::style::count;

pub(crate) struct Controls<'a> {
    /// What decisions.csv says.
    pub said: &'a HashMap<(Who, About), Said>,
    /// What stands in the way of saving, or could.
    pub problems: Vec<Problem>,
    /// A few words on the decision that undo would take back.
    pub last: Option<String>,
    /// The same on each decision of this review that has gone from decisions.csv.
    pub vanished: Vec<String>,
}

const KEYS: [(&str, &str); 13] = [
    ("n b", "The next waiting student, or the one before"),
    ("] [", "The next student of the class, or the one before"),
    ("j k", "Down or up to another thing to decide"),
    ("p f", "Pass or fail it"),
    ("0 … 9", "Type its marks"),
    ("c", "Comment on it. Shift+Enter starts a new line"),
    ("Enter", "Save, and go on to what waits"),
    ("x", "Remove its verdict or marks"),
    ("t l m", "The total, lateness, or a message on the whole"),
    ("u", "Undo the last decision"),
    ("Space v", "Scroll the code, or go to the next file"),
    ("g /", "The class page, and its search"),
    ("?", "These keys"),
];

/// A page as `grade` writes it, or with `controls` as `review` serves it.
pub(super) fn finish(title: &str, body: Markup, controls: Option<&Controls>) -> String {
    if controls.is_none() {
        return page(title, body);
    }
    let body = html! {
        style { (PreEscaped(include_str!("review.css"))) }
        (body)
        script { (PreEscaped(include_str!("review.js"))) }
    };
    served_page(title, body)
}

/// Links to the students before and after `at`, from a page among the students' own.
pub(super) fn neighbours(rows: &[Row], at: usize) -> Markup {
    let link = |at: Option<usize>, key: &str, words: &str| {
        html! {
            @if let Some(row) = at.and_then(|at| rows.get(at)) {
                a href={ "../" (page_path(&row.student.slug)) } data-key=(key) { (words) }
            }
        }
    };
    html! {
        a href={ "../" (INDEX) } data-key="g" { "← The class" }
        (link(at.checked_sub(1), "[", "Previous"))
        (link(Some(at + 1), "]", "Next"))
    }
}

impl Controls<'_> {
    /// The bar at the top. `at` is the place of the student whose page this is.
    pub(super) fn bar(&self, rows: &[Row], at: Option<usize>) -> Markup {
        let root = if at.is_some() { "../" } else { "./" };
        let (before, after) = at.map_or((&[][..], rows), |at| (&rows[..at], &rows[at + 1..]));
        let waits = |row: &&Row| row.marks.total().is_none();
        let others = || after.iter().chain(before).filter(waits);
        let path = |row: Option<&Row>| {
            root.to_owned() + &row.map_or(INDEX.to_owned(), |it| page_path(&it.student.slug))
        };
        let waiting = rows.iter().filter(waits).count();
        html! {
            nav.bar data-root=(root) {
                @if let Some(at) = at { (neighbours(rows, at)) }
                span.live data-live {
                    @if let Some(at) = at {
                        b { (text(&rows[at].student.name)) ": " (rows[at].marks.total().map_or("no total".to_owned(), |it| it.to_string())) }
                    }
                    span.progress { progress value=(rows.len() - waiting) max=(rows.len()) {} " " (waiting) " waiting" }
                    a href=(path(others().next_back())) data-key="b" hidden {}
                    a.button href=(path(others().next())) data-key="n" hidden[at.is_none() && waiting == 0] {
                        @if others().next().is_some() { "Next waiting" } @else { "Nobody else waits" } " " kbd { "n" }
                    }
                    button data-key="u" data-post="undo" disabled[self.last.is_none()] title=[self.last.as_ref().map(|it| text(it))] { "Undo " kbd { "u" } }
                }
                button data-key="?" popovertarget="the-keys" { "Keys " kbd { "?" } }
                output role="status" {}
            }
            dl #the-keys .card popover {
                @for (keys, words) in KEYS { dt { kbd { (keys) } } dd { (words) } }
            }
            noscript { p.card.fail { "Saving a decision needs JavaScript. Turn it on, or fill in decisions.csv." } }
            div.notices data-live role="alert" {
                @for problem in &self.problems { div.card.fail { (parts::problem(problem)) } }
                @if !self.vanished.is_empty() {
                    div.card.fail {
                        p { "decisions.csv has lost " (count(self.vanished.len(), "decision")) " made here. A spreadsheet may have saved an older copy over it." }
                        ul { @for it in &self.vanished { li { (text(it)) } } }
                        p { button data-post="restore" { "Put them back" } " " button data-post="forget" { "Leave them out" } }
                    }
                }
            }
        }
    }

    /// `hint` says what may be typed as the value.
    pub(super) fn form(&self, who: Who, about: About, hint: &str) -> Markup {
        let subject = (who, about);
        let Said { value, comment } = self.said.get(&subject).cloned().unwrap_or_default();
        let (has_verdict, has_value) = match subject {
            (Who::Group(_), _) | (_, About::Item(_)) => (true, true),
            (_, About::Total | About::Late) => (false, true),
            (_, About::Whole) => (false, false),
        };
        html! {
            form.decide autocomplete="off" {
                @match &subject.0 {
                    Who::Student(slug) => input type="hidden" name="student" value=(slug);,
                    Who::Group(id) => input type="hidden" name="group" value=(id);,
                }
                input type="hidden" name="about" value=(subject.1.cell());
                input type="hidden" name="was_value" value=(value);
                input type="hidden" name="was_comment" value=(comment);
                @if has_verdict {
                    button.pass type="button" value="pass" { "Pass" }
                    button.fail type="button" value="fail" { "Fail" }
                }
                input type=(if has_value { "text" } else { "hidden" }) name="value" value=(value) inputmode="decimal" placeholder=(hint) aria-label={ "Marks: " (hint) };
                textarea name="comment" rows="1" placeholder="Comment for the student" aria-label="Comment for the student" { (comment) }
                p.refusal role="alert" {}
            }
        }
    }
}
