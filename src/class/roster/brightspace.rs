//! Brightspace's gradebook export, and the file that it imports.

use super::export::{Export, Mark};
use super::item::{GradeItem, Wanted, points};
use super::person::Person;
use super::table::{Table, cell};
use crate::problem::Problem;
use crate::sheet::{self, Line};

const KEYS: [&str; 2] = ["orgdefinedid", "username"];

pub(super) fn find(text: &str) -> Option<Table<'_>> {
    Table::find(text, |cells| cells.iter().any(|it| KEYS.contains(it)))
}

pub(super) fn read(table: &Table, wanted: &Wanted) -> Result<Export<()>, Problem> {
    let [id, username] = KEYS.map(|name| table.column(&[name]));
    table.check(id)?;
    let last = table.column(&["lastname", "surname", "familyname"]);
    let first = table.column(&["firstname", "givenname"]);
    let first = first.or_else(|| table.column(&["name", "fullname", "student", "studentname"]));
    let person = |row: &Line| {
        let cell = |column| {
            cell(row, column)
                .trim_start_matches(['#', '\''])
                .trim()
                .to_owned()
        };
        Person {
            last: cell(last),
            first: cell(first),
            id: cell(id),
            username: cell(username),
            ..Person::default()
        }
    };
    let mut people: Vec<Person> = table.rows.iter().map(person).collect();
    people.retain(|it| !(it.id.is_empty() && it.username.is_empty()));
    people.sort();
    people.dedup();
    let item = wanted.choose(table.heading.iter().filter_map(|it| item(it)).collect())?;
    Ok(Export {
        people,
        item: item.unwrap_or_else(|| named(wanted.name())),
        form: (),
    })
}

/// Reads `Lab 2 Points Grade <Numeric MaxPoints:20>`.
fn item(heading: &str) -> Option<GradeItem> {
    let small = heading.to_ascii_lowercase().replace('_', " ");
    let name = heading[..small.rfind(" points grade")?].trim();
    let most = small
        .split_once("maxpoints:")
        .and_then(|it| it.1.trim().split([' ', '>']).next());
    Some(GradeItem {
        out_of: most.and_then(points),
        ..named(name.to_owned())
    })
}

fn named(name: String) -> GradeItem {
    GradeItem {
        heading: format!("{name} Points Grade"),
        name,
        out_of: None,
    }
}

pub(super) fn import(people: &[Person], item: &GradeItem, marks: &[Mark]) -> String {
    let has_id = people.iter().any(|it| !it.id.is_empty());
    let has_username = people.iter().any(|it| !it.username.is_empty());
    let line = |cells: [&str; 4]| -> Vec<String> {
        let cells = cells.into_iter().zip([has_id, has_username, true, true]);
        cells.filter(|it| it.1).map(|it| it.0.to_owned()).collect()
    };
    let heading = line([
        "OrgDefinedId",
        "Username",
        &item.heading,
        "End-of-Line Indicator",
    ]);
    let rows = marks.iter().map(|it| {
        line([
            &it.person.id,
            &it.person.username,
            &it.total.to_string(),
            "#",
        ])
    });
    sheet::write([heading].into_iter().chain(rows))
}
