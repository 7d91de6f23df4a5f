//! Moodle's grading worksheet, which is filled in and uploaded again.
//!
//! Its headings are in the site's language, so where they are not English, the columns are known by
//! their place and by what they hold.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::export::{Export, Mark};
use super::item::{GradeItem, Wanted, points};
use super::person::Person;
use super::table::{Table, cell};
use crate::problem::Problem;
use crate::sheet::{self, FORMULA_SIGNS, Line};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Form {
    heading: Vec<String>,
    grade: usize,
    /// `None` if the assignment takes no feedback comments.
    comments: Option<usize>,
}

pub(super) fn find(text: &str) -> Option<Table<'_>> {
    let english = Table::find(text, |cells| {
        cells.contains(&"identifier") && cells.contains(&"lastmodifiedgrade")
    });
    english.or_else(|| {
        let table = Table::find(text, |cells| cells.len() >= 4)?;
        let is_participant = |row: &Line| participant(cell(row, Some(0))).is_some();
        let has_people = !table.rows.is_empty() && table.rows.iter().all(is_participant);
        (has_people && last_modified(&table).is_some()).then_some(table)
    })
}

/// The number in `Participant 123456`.
fn participant(identifier: &str) -> Option<&str> {
    let word = identifier.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_word = word.starts_with(char::is_alphabetic) && word.len() < identifier.len();
    is_word.then(|| &identifier[word.len()..])
}

/// The column `Last modified (grade)`, after which come the kinds of feedback.
fn last_modified(table: &Table) -> Option<usize> {
    table
        .heading
        .iter()
        .rposition(|it| it.ends_with([')', '）']))
}

/// The column of the maximum grade, which follows the grade's: the last with one number throughout.
fn maximum(table: &Table) -> Option<usize> {
    let is_one_number = |&at: &usize| {
        let first = table.rows.first().map_or("", |row| cell(row, Some(at)));
        points(first).is_some() && table.rows.iter().all(|row| cell(row, Some(at)) == first)
    };
    table
        .column(&["maximumgrade"])
        .or_else(|| (2..last_modified(table)?).rfind(is_one_number))
}

pub(super) fn read(table: &Table, wanted: &Wanted) -> Result<Export<Form>, Problem> {
    table.check(None)?;
    let grade = table
        .column(&["grade"])
        .or_else(|| maximum(table)?.checked_sub(1));
    let Some(grade) = grade.filter(|_| table.column(&["scale"]).is_none()) else {
        return Err(Problem::new(
            "this grading worksheet has no column for a grade in points",
            "In the assignment's settings in Moodle, set the grade's type to Point. Then download \
             the worksheet again.",
        ));
    };
    let after = last_modified(table)
        .map(|at| at + 1)
        .filter(|&at| at < table.heading.len());
    let comments = match table.column(&["identifier"]) {
        Some(_) => table.column(&["feedbackcomments"]),
        None => after,
    };
    let identifier = table.column(&["identifier"]).unwrap_or(0);
    // With anonymous submissions there is no name, and the status is followed by the grade.
    let name = table
        .column(&["fullname"])
        .or(Some(1).filter(|_| grade > 2));
    let (id, username) = (table.column(&["idnumber"]), table.column(&["username"]));
    let person = |row: &Line| {
        let email = row
            .cells
            .iter()
            .take(grade)
            .find_map(|it| Some(it.split_once('@')?.0));
        Some(Person {
            last: String::new(),
            first: cell(row, name).to_owned(),
            id: cell(row, id).to_owned(),
            username: email
                .filter(|_| username.is_none())
                .unwrap_or(cell(row, username))
                .to_owned(),
            number: participant(cell(row, Some(identifier)))?.to_owned(),
            cells: (0..table.heading.len())
                .map(|at| cell(row, Some(at)).to_owned())
                .collect(),
        })
    };
    let out_of = table
        .rows
        .first()
        .and_then(|row| points(cell(row, maximum(table))));
    Ok(Export {
        people: table.rows.iter().filter_map(person).collect(),
        item: GradeItem {
            name: wanted.name(),
            out_of,
            heading: table.heading[grade].clone(),
        },
        form: Form {
            heading: table.heading.clone(),
            grade,
            comments,
        },
    })
}

/// The whole worksheet. Moodle changes nothing for a row that is as it wrote it.
pub(super) fn import(form: &Form, people: &[Person], marks: &[Mark]) -> String {
    let marks: HashMap<&str, &Mark> = marks
        .iter()
        .map(|it| (it.person.number.as_str(), it))
        .collect();
    let row = |person: &Person| {
        let mut cells = person.cells.clone();
        let mut fill = |at: usize, text: String| cells.get_mut(at).map(|cell| *cell = text);
        if let Some(mark) = marks.get(person.number.as_str()) {
            fill(form.grade, mark.total.to_string());
            if let Some(at) = form.comments.filter(|_| !mark.comment.is_empty()) {
                fill(at, as_html(&mark.comment));
            }
        }
        cells
    };
    sheet::write(
        [form.heading.clone()]
            .into_iter()
            .chain(people.iter().map(row)),
    )
}

/// Moodle takes a comment for HTML. A sign that could start a formula is written as its number,
/// since the student would see the `'` that otherwise guards it.
fn as_html(comment: &str) -> String {
    let mut html = String::new();
    for letter in comment.trim().chars() {
        let before = html.trim_end_matches([' ', '\t', '\'']);
        let could_start_cell = before.is_empty() || before.ends_with(';');
        match letter {
            '\n' => html += "<br>",
            '\r' => {}
            '<' => html += "&lt;",
            '>' => html += "&gt;",
            '&' => html += "&amp;",
            _ if could_start_cell && FORMULA_SIGNS.contains(letter) => {
                html += &format!("&#{};", u32::from(letter))
            }
            _ => html.push(letter),
        }
    }
    html
}
