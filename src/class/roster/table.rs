//! A gradebook's export as tidy rows, checked for the harm that editing does to one.

use crate::class::name::squash;
use crate::problem::Problem;
use crate::sheet::{self, Line};

pub(super) struct Table<'a> {
    text: &'a str,
    pub delimiter: u8,
    pub heading: Vec<String>,
    /// Empty rows and repeats of the heading are left out.
    pub rows: Vec<Line>,
}

pub(super) const EXPORT_AGAIN: &str =
    "Export the gradebook again as CSV, and use that file as it is.";

impl<'a> Table<'a> {
    /// `is_heading` gets the cells of a row in small letters, without spaces or signs.
    pub fn find(text: &'a str, is_heading: impl Fn(&[&str]) -> bool) -> Option<Self> {
        let sheet = sheet::read(text, |cells| {
            let squashed: Vec<String> = cells.iter().map(|it| squash(it)).collect();
            is_heading(&Vec::from_iter(squashed.iter().map(String::as_str)))
        })?;
        let tidy = |cells: &[String]| Vec::from_iter(cells.iter().map(|it| tidy(it)));
        let heading = tidy(&sheet.heading);
        let rows = sheet.lines.iter().map(|it| Line {
            number: it.number,
            cells: tidy(&it.cells),
        });
        let rows =
            rows.filter(|it| it.cells != heading && it.cells.iter().any(|it| !it.is_empty()));
        Some(Self {
            text,
            delimiter: sheet.delimiter,
            rows: rows.collect(),
            heading,
        })
    }

    /// The first column with one of these names, which are given squashed.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        self.heading
            .iter()
            .position(|cell| names.contains(&squash(cell).as_str()))
    }

    /// Refuses a row that would give a mark to the wrong student or to nobody. `key` is the column
    /// by which the gradebook knows a student.
    pub fn check(&self, key: Option<usize>) -> Result<(), Problem> {
        for row in &self.rows {
            // Such a cell has swallowed the rows below it.
            let is_rows = |cell: &String| {
                let is_row = |line: &str| {
                    line.split(char::from(self.delimiter)).count() >= self.heading.len()
                };
                cell.lines().skip(1).any(is_row) && row.cells.len() != self.heading.len()
            };
            let key = cell(row, key).to_uppercase();
            let what = if row.cells.iter().any(is_rows) {
                "a quotation mark in this row is never closed"
            } else if row
                .cells
                .iter()
                .skip(self.heading.len())
                .any(|it| !it.is_empty())
            {
                "this row has more cells than the header"
            } else if key.contains("E+") {
                "a spreadsheet has rounded this student number"
            } else {
                continue;
            };
            let shown = self.text.lines().nth(row.number - 1).unwrap_or_default();
            return Err(Problem::new(what, EXPORT_AGAIN).at_line(row.number, shown));
        }
        Ok(())
    }
}

/// Empty if there is no such column.
pub(super) fn cell(row: &Line, column: Option<usize>) -> &str {
    column
        .and_then(|at| row.cells.get(at))
        .map_or("", String::as_str)
}

fn tidy(cell: &str) -> String {
    let cell = cell.trim();
    // After `, ` the reader does not take a quotation mark for the start of a quoted cell.
    let inside = cell.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    sheet::unguarded(inside.unwrap_or(cell)).replace('\u{a0}', " ")
}
