//! Canvas's gradebook export, and the file that it imports.
//!
//! The import has the columns that say who a student is, and one assignment's. With no other, it
//! cannot undo a mark that somebody entered after the export.

use serde::{Deserialize, Serialize};

use super::export::{Export, Mark};
use super::item::{GradeItem, Wanted, points};
use super::person::Person;
use super::table::{Table, cell};
use crate::class::name::squash;
use crate::problem::Problem;
use crate::sheet::{self, Line};

const WHO: [&str; 9] = [
    "student",
    "lastname",
    "firstname",
    "id",
    "sisuserid",
    "sisloginid",
    "integrationid",
    "rootaccount",
    "section",
];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Form {
    /// The headings of the columns that say who a student is.
    who: Vec<String>,
    /// Whether cells are parted by `;`, which goes with a decimal comma.
    has_semicolons: bool,
}

pub(super) fn find(text: &str) -> Option<Table<'_>> {
    Table::find(text, |cells| {
        matches!(
            cells,
            ["student", "id", ..] | ["lastname", "firstname", "id", ..]
        ) && cells.contains(&"section")
    })
}

pub(super) fn read(table: &Table, wanted: &Wanted) -> Result<Export<Form>, Problem> {
    let [whole, last, first, number, id, username, ..] = WHO.map(|name| table.column(&[name]));
    table.check(number)?;
    let is_who = |heading: &&String| WHO.contains(&squash(heading).as_str());
    let who: Vec<String> = table.heading.iter().take_while(is_who).cloned().collect();
    let person = |row: &Line| Person {
        last: cell(row, last).to_owned(),
        first: cell(row, first.or(whole)).to_owned(),
        id: cell(row, id).to_owned(),
        username: cell(row, username)
            .split('@')
            .next()
            .unwrap_or_default()
            .to_owned(),
        // A script that edited the sheet may have made 4711.0 of it.
        number: cell(row, number).trim_end_matches(".0").to_owned(),
        cells: (0..who.len())
            .map(|at| cell(row, Some(at)).to_owned())
            .collect(),
    };
    // The rows that have no ID say how marks are posted, and what each assignment is out of.
    let (settings, students): (Vec<_>, Vec<_>) = table
        .rows
        .iter()
        .partition(|row| cell(row, number).is_empty());
    let possible = settings
        .iter()
        .find(|row| squash(cell(row, Some(0))) == "pointspossible");
    let mut people: Vec<Person> = students.into_iter().map(person).collect();
    // Canvas adds this one to a course when a teacher looks at it as a student would.
    people.retain(|it| squash(&format!("{}{}", it.last, it.first)) != "studenttest");
    let item = |(at, heading): (usize, &String)| {
        let (name, number) = heading.strip_suffix(')')?.rsplit_once(" (")?;
        number.parse::<u64>().ok().map(|_| GradeItem {
            name: name.to_owned(),
            out_of: possible.and_then(|row| points(cell(row, Some(at)))),
            heading: heading.clone(),
        })
    };
    let item = wanted.choose(table.heading.iter().enumerate().filter_map(item).collect())?;
    let new = || GradeItem {
        name: wanted.name(),
        out_of: None,
        heading: wanted.name(),
    };
    let form = Form {
        who,
        has_semicolons: table.delimiter == b';',
    };
    Ok(Export {
        people,
        item: item.unwrap_or_else(new),
        form,
    })
}

pub(super) fn import(form: &Form, item: &GradeItem, marks: &[Mark]) -> String {
    let (delimiter, decimal) = if form.has_semicolons {
        (b';', ",")
    } else {
        (b',', ".")
    };
    let line = |who: &[String], last: String| [who, &[last]].concat();
    let mut rows = vec![line(&form.who, item.heading.clone())];
    if let Some(out_of) = item.out_of {
        let mut label = vec![String::new(); form.who.len()];
        label[0] = "Points Possible".to_owned();
        rows.push(line(&label, out_of.to_string().replace('.', decimal)));
    }
    rows.extend(
        marks
            .iter()
            .map(|it| line(&it.person.cells, it.total.to_string().replace('.', decimal))),
    );
    sheet::write_with(delimiter, rows)
}
