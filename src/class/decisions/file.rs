//! The lines of decisions.csv, as text. Whatever else a person keeps in the sheet stays there.

use std::path::{Path, PathBuf};

use crate::problem::Problem;
use crate::{files, sheet};

pub(crate) const DECISIONS: &str = "decisions.csv";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Column {
    Student,
    Id,
    Item,
    Value,
    Comment,
}

const HEADINGS: [&str; 5] = ["student", "id", "item", "value", "comment"];

pub(super) struct File {
    path: PathBuf,
    delimiter: u8,
    heading: Vec<String>,
    pub lines: Vec<sheet::Line>,
    /// Where each [`Column`] is.
    places: [usize; 5],
}

impl File {
    /// A file that is not there has no decisions.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let text = if path.exists() {
            files::read_text(path)?
        } else {
            String::new()
        };
        let mut file = Self {
            path: path.to_owned(),
            delimiter: b',',
            heading: HEADINGS.map(str::to_owned).into(),
            lines: Vec::new(),
            places: [0, 1, 2, 3, 4],
        };
        if text.trim().is_empty() {
            return Ok(file);
        }
        let place = |cells: &[String], name: &str| {
            cells
                .iter()
                .position(|it| it.trim().eq_ignore_ascii_case(name))
        };
        let found = sheet::read(&text, |cells| {
            HEADINGS.iter().all(|name| place(cells, name).is_some())
        });
        // Sorting can move the headings down, and the decisions above them must not be passed over.
        let first = text
            .lines()
            .find(|it| it.contains(char::is_alphanumeric) && !it.starts_with("sep="));
        let is_at_top =
            first.is_some_and(|line| HEADINGS.iter().all(|it| line.to_lowercase().contains(it)));
        let found = found.filter(|_| is_at_top).ok_or_else(|| {
            let next = format!(
                "Begin with these five headings, each in a cell of its own: {}",
                HEADINGS.join(",")
            );
            Problem::new("the headings are not on the first line", next)
                .in_file(path)
                .at_line(1, first.unwrap_or_default())
        })?;
        file.places = HEADINGS.map(|name| place(&found.heading, name).unwrap_or_default());
        (file.delimiter, file.heading, file.lines) = (found.delimiter, found.heading, found.lines);
        let overflows = |line: &&sheet::Line| {
            line.cells
                .iter()
                .skip(file.heading.len())
                .any(|it| !it.trim().is_empty())
        };
        if let Some(line) = file.lines.iter().find(overflows) {
            let next = "Put double quotes around a cell that holds a comma, or give the extra column a heading.";
            return Err(file.at(
                line,
                Problem::new("this line has more cells than there are headings", next),
            ));
        }
        // A quote that is never closed takes all later lines into one comment.
        let swallows = |line: &&sheet::Line| {
            let is_a_decision = |text: &str| text.matches(char::from(file.delimiter)).count() >= 4;
            text.matches('"').count() % 2 == 1
                && line
                    .cells
                    .iter()
                    .any(|it| it.lines().skip(1).any(is_a_decision))
        };
        match file.lines.iter().find(swallows) {
            Some(line) => Err(file.at(
                line,
                Problem::new(
                    "a double quote here is never closed",
                    "Add the closing quote.",
                ),
            )),
            None => Ok(file),
        }
    }

    pub fn cell(&self, line: &sheet::Line, column: Column) -> String {
        let cell = line.cells.get(self.places[column as usize]);
        cell.map_or(String::new(), |it| sheet::unguarded(it.trim()))
    }

    /// A line with neither a value nor a comment is only a place to fill in.
    pub fn is_blank(&self, line: &sheet::Line) -> bool {
        self.cell(line, Column::Value).is_empty() && self.cell(line, Column::Comment).is_empty()
    }

    /// `problem`, as one with this line.
    pub fn at(&self, line: &sheet::Line, problem: Problem) -> Problem {
        let text = line
            .cells
            .join(&char::from(self.delimiter).to_string())
            .replace('\n', " ");
        problem.in_file(&self.path).at_line(line.number, &text)
    }

    /// Adds a line with no value and no comment, and returns its index.
    pub fn add(&mut self, student: &str, id: &str, item: &str) -> usize {
        self.lines.push(sheet::Line {
            number: 0,
            cells: Vec::new(),
        });
        let at = self.lines.len() - 1;
        for (column, text) in [
            (Column::Student, student),
            (Column::Id, id),
            (Column::Item, item),
        ] {
            self.set(at, column, text);
        }
        at
    }

    pub fn set(&mut self, at: usize, column: Column, text: &str) {
        // Where Excel parts cells with semicolons, it takes 1.5 for the first of May.
        let has_decimal_comma = column == Column::Value && self.delimiter == b';';
        let cells = &mut self.lines[at].cells;
        cells.resize(cells.len().max(self.heading.len()), String::new());
        cells[self.places[column as usize]] = if has_decimal_comma {
            text.replace('.', ",")
        } else {
            text.to_owned()
        };
    }

    pub fn write(&self) -> Result<(), Problem> {
        let lines = [&self.heading]
            .into_iter()
            .chain(self.lines.iter().map(|it| &it.cells));
        let text = sheet::BOM.to_owned() + &sheet::write_with(self.delimiter, lines);
        if text.len() as u64 > files::MAX_TEXT_BYTES {
            return Err(Problem::new(
                "it would grow too large to be read again",
                "Write a shorter comment.",
            )
            .in_file(&self.path));
        }
        files::write_durably(&self.path, text.as_bytes())
    }
}
