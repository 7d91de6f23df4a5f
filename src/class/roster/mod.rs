//! The gradebook's export, which has the keys that an import needs and a download lacks.
//!
//! Each platform has a file that recognises its export, reads it, and writes its import.

mod brightspace;
mod canvas;
mod export;
mod item;
mod moodle;
mod person;
mod table;
#[cfg(test)]
mod tests;

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::download::Platform;
use super::name;
use crate::assignment::SubmissionRules;
use crate::problem::Problem;
use crate::{files, sheet};
use export::Export;
use item::{GradeItem, Wanted};

pub(crate) use export::Mark;
pub(crate) use person::Person;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Roster {
    pub people: Vec<Person>,
    /// The gradebook column that the marks go to.
    pub item: GradeItem,
    /// What may stand beside a student's name in the name of their zip or file, squashed.
    pub(super) assignment_names: Vec<String>,
    gradebook: Gradebook,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Gradebook {
    Brightspace,
    Canvas(canvas::Form),
    Moodle(moodle::Form),
}

const MAX_LINES: usize = 100_000;

impl Roster {
    /// `item` names the grade item, where the grader has chosen one. `title` is the assignment's.
    pub fn read(
        path: &Path,
        item: Option<&str>,
        rules: &SubmissionRules,
        title: &str,
    ) -> Result<Self, Problem> {
        Self::parse(&files::read_text(path)?, item, rules, title).map_err(|it| it.in_file(path))
    }

    pub(super) fn parse(
        text: &str,
        item: Option<&str>,
        rules: &SubmissionRules,
        title: &str,
    ) -> Result<Self, Problem> {
        if text.lines().count() > MAX_LINES {
            let what = format!("a roster can have at most {MAX_LINES} lines");
            return Err(Problem::new(
                what,
                "Export the gradebook of one course only.",
            ));
        }
        let titles = rules.also_called.iter().map(String::as_str).chain([title]);
        let wanted = Wanted {
            named: item,
            titles: titles.collect(),
        };
        // Brightspace comes last, because the others may have a Username column too.
        let mut roster = if let Some(table) = canvas::find(text) {
            Self::of(canvas::read(&table, &wanted)?, Gradebook::Canvas)
        } else if let Some(table) = moodle::find(text)
            .filter(|it| it.column(&["orgdefinedid", "endoflineindicator"]).is_none())
        {
            Self::of(moodle::read(&table, &wanted)?, Gradebook::Moodle)
        } else if let Some(table) = brightspace::find(text) {
            Self::of(brightspace::read(&table, &wanted)?, |()| {
                Gradebook::Brightspace
            })
        } else {
            return Err(Problem::new(
                "no row names an OrgDefinedId or a Username column, as Brightspace's export does, \
                 and this is not Canvas's gradebook or Moodle's grading worksheet",
                "In Brightspace, choose Grades > Export, with both keys, the names and the \
                 assignment's points grade. In Canvas, choose Grades > Export. In Moodle, open the \
                 assignment's submissions and choose Download grading worksheet.",
            ));
        };
        if roster.people.is_empty() {
            return Err(Problem::new(
                "the roster has no students",
                table::EXPORT_AGAIN,
            ));
        }
        roster.assignment_names = name::of_assignment(rules);
        roster.assignment_names.push(name::squash(title));
        Ok(roster)
    }

    fn of<Form>(export: Export<Form>, gradebook: impl Fn(Form) -> Gradebook) -> Self {
        Self {
            people: export.people,
            item: export.item,
            assignment_names: Vec::new(),
            gradebook: gradebook(export.form),
        }
    }

    pub(super) fn platform(&self) -> Platform {
        match self.gradebook {
            Gradebook::Brightspace => Platform::Brightspace,
            Gradebook::Canvas(_) => Platform::Canvas,
            Gradebook::Moodle(_) => Platform::Moodle,
        }
    }

    /// Whether it has names, or needs none because the download has its numbers.
    pub fn has_names(&self) -> bool {
        let is_known = |it: &Person| {
            [&it.first, &it.last, &it.number]
                .iter()
                .any(|it| !it.is_empty())
        };
        self.people.iter().any(is_known)
    }

    /// The file that gives the gradebook these marks.
    pub(super) fn import(&self, marks: &[Mark]) -> String {
        let text = match &self.gradebook {
            Gradebook::Brightspace => brightspace::import(&self.people, &self.item, marks),
            Gradebook::Canvas(form) => canvas::import(form, &self.item, marks),
            Gradebook::Moodle(form) => moodle::import(form, &self.people, marks),
        };
        match text.is_ascii() {
            true => text,
            false => sheet::BOM.to_owned() + &text,
        }
    }
}
