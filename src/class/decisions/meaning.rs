//! Whom and what a line of decisions.csv is about, and what its value is worth.

use std::collections::HashMap;

use super::file::{Column, File};
use crate::assignment::{Points, Rubric};
use crate::class::download::Student;
use crate::class::name::squash;
use crate::problem::{Problem, near_miss};
use crate::sheet;

pub(super) const GROUP: &str = "group:";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Who {
    /// By their slug.
    Student(String),
    /// By its id.
    Group(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum About {
    /// By its id.
    Item(String),
    Total,
    Late,
    /// A comment on the whole submission, or anything about a group.
    Whole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Pass,
    Fail,
    Marks(Points),
}

pub(super) struct Decision {
    pub who: Who,
    pub about: About,
    pub value: Option<Value>,
    pub comment: String,
}

/// The students and the items that a decision can name.
pub(super) struct Names<'a> {
    rubric: &'a Rubric,
    by_id: HashMap<String, Vec<&'a Student>>,
    by_name: HashMap<String, Vec<&'a Student>>,
}

/// A spreadsheet drops the zeros at the start of a number.
fn plain_id(id: &str) -> String {
    id.trim_start_matches(['#', '0']).to_lowercase()
}

impl<'a> Names<'a> {
    pub fn new(rubric: &'a Rubric, students: impl IntoIterator<Item = &'a Student>) -> Self {
        let mut names = Self {
            rubric,
            by_id: HashMap::new(),
            by_name: HashMap::new(),
        };
        for student in students {
            for id in student.number().into_iter().chain([student.slug.as_str()]) {
                let known = names.by_id.entry(plain_id(id)).or_default();
                known.retain(|it| it.slug != student.slug);
                known.push(student);
            }
            names
                .by_name
                .entry(squash(&student.name))
                .or_default()
                .push(student);
        }
        names
    }

    /// What to write under `id` so that a line can only mean this student.
    pub fn id_for(&self, student: &'a Student) -> &'a str {
        let id = student.number().unwrap_or_default();
        match self.student(&student.name, id) {
            Ok(found) if found.slug == student.slug => id,
            _ => &student.slug,
        }
    }

    pub fn decision(&self, file: &File, line: &sheet::Line) -> Result<Decision, Problem> {
        let read = || {
            let (who, about) = self.subject(file, line)?;
            let value = self.value(&who, &about, &file.cell(line, Column::Value))?;
            Ok(Decision {
                who,
                about,
                value,
                comment: file.cell(line, Column::Comment),
            })
        };
        read().map_err(|problem| file.at(line, problem))
    }

    pub fn subject(&self, file: &File, line: &sheet::Line) -> Result<(Who, About), Problem> {
        let (name, about) = (
            file.cell(line, Column::Student),
            self.about(&file.cell(line, Column::Item))?,
        );
        match name.to_lowercase().strip_prefix(GROUP) {
            Some(id) if about == About::Whole => Ok((Who::Group(id.trim().to_owned()), about)),
            Some(_) => Err(Problem::new(
                "a decision about a group has no item",
                "Leave the item empty: the group has its own cases.",
            )),
            None => Ok((
                Who::Student(
                    self.student(&name, &file.cell(line, Column::Id))?
                        .slug
                        .clone(),
                ),
                about,
            )),
        }
    }

    fn student(&self, name: &str, id: &str) -> Result<&'a Student, Problem> {
        let (found, what) = match id {
            "" => (
                self.by_name.get(&squash(name)),
                format!("is called \"{name}\""),
            ),
            _ => (self.by_id.get(&plain_id(id)), format!("has the id {id}")),
        };
        match found.map_or(&[][..], Vec::as_slice) {
            [only] => Ok(only),
            [] => {
                let names = self.by_name.values().flatten().map(|it| it.name.as_str());
                let next = match near_miss(name, names).filter(|_| id.is_empty()) {
                    Some(meant) => format!("Did you mean {meant}?"),
                    None => "Copy the student and the id from marks.csv.".to_owned(),
                };
                Err(Problem::new(format!("no student {what}"), next))
            }
            [first, ..] => {
                let example = first
                    .number()
                    .filter(|_| id.is_empty())
                    .unwrap_or(&first.slug);
                Err(Problem::new(
                    format!("more than one student {what}"),
                    format!("Say which one under id, as in {example}."),
                ))
            }
        }
    }

    fn about(&self, item: &str) -> Result<About, Problem> {
        let item = item.replace('\\', "/");
        let ids = || self.rubric.items.iter().map(|it| it.id.as_str());
        let found = ids()
            .find(|it| *it == item)
            .or_else(|| ids().find(|it| it.eq_ignore_ascii_case(&item)));
        // A spreadsheet turns the case 01 into the number 1.
        let found = found.or_else(|| {
            ids().find(|it| {
                item.parse::<u32>()
                    .is_ok_and(|number| it.parse() == Ok(number))
            })
        });
        match (item.to_lowercase().as_str(), found) {
            (_, Some(id)) => Ok(About::Item(id.to_owned())),
            ("", _) => Ok(About::Whole),
            ("total", _) => Ok(About::Total),
            ("late", _) => Ok(About::Late),
            (_, None) => {
                let next = match near_miss(&item, ids().chain(["total", "late"])) {
                    Some(meant) => format!("Did you mean {meant}?"),
                    None => {
                        "Write the heading of an item's column in marks.csv, or total, or late."
                            .to_owned()
                    }
                };
                Err(Problem::new(
                    format!("the rubric has no item called \"{item}\""),
                    next,
                ))
            }
        }
    }

    /// `None` for an empty cell.
    pub fn value(&self, who: &Who, about: &About, text: &str) -> Result<Option<Value>, Problem> {
        let value = match text.to_lowercase().as_str() {
            "" => return Ok(None),
            "pass" => Value::Pass,
            "fail" => Value::Fail,
            number => Value::Marks(number.replace(',', ".").parse().ok().and_then(Points::new).ok_or_else(|| {
                let next = "Write pass, fail, or marks such as 1.5: not negative, and with at most two decimals.";
                Problem::new(format!("\"{text}\" is no value"), next)
            })?),
        };
        let with_bonuses = self.rubric.items.iter().map(|it| it.worth).sum();
        match (who, about, value) {
            (Who::Student(_), About::Whole, _) => Err(Problem::new(
                "this value is for no item",
                "Name an item, or total, or late.",
            )),
            (_, About::Late, Value::Pass | Value::Fail) => Err(Problem::new(
                "the value for late is the marks to take off",
                "Write a number. 0 excuses the student.",
            )),
            (_, About::Item(id), _) => {
                let item = self.rubric.items.iter().find(|it| it.id == *id);
                value
                    .marks(id, item.map_or(Points::ZERO, |it| it.worth))
                    .map(|_| Some(value))
            }
            _ => value
                .marks("the whole assignment", with_bonuses)
                .map(|_| Some(value)),
        }
    }
}

impl Value {
    /// What this gives for `what`, which is worth `worth`.
    pub fn marks(self, what: &str, worth: Points) -> Result<Points, Problem> {
        match self {
            Self::Pass => Ok(worth),
            Self::Fail => Ok(Points::ZERO),
            Self::Marks(marks) if marks <= worth => Ok(marks),
            Self::Marks(marks) => Err(Problem::new(
                format!("{marks} is more than {what} is worth"),
                format!("Give at most {worth}."),
            )),
        }
    }
}

impl About {
    /// As it is written under `item`.
    pub fn cell(&self) -> &str {
        match self {
            Self::Item(id) => id,
            Self::Total => "total",
            Self::Late => "late",
            Self::Whole => "",
        }
    }
}
