//! The rubric as it is written, in assignment.toml or in a file of its own.

use super::deadline::Deadline;
use super::points::Points;
use crate::problem::Problem;
use crate::toml_file::Setting;

/// Marks are kept with their lines, since only the plan can tell whether they name anything.
#[derive(Clone, Debug, Default)]
pub(super) struct Weights {
    pub name: Option<String>,
    pub asks_on_failed_build: bool,
    pub review: Vec<String>,
    pub deadline: Deadline,
    /// For rules, structure and hand-in items. The heading above them only helps the reader.
    pub items: Vec<Setting>,
    pub cases: Vec<Setting>,
    pub person: Vec<Setting>,
}

impl Weights {
    pub const KEYS: [&str; 10] = [
        "name",
        "failed-build",
        "review",
        "due",
        "late-penalty",
        "rules",
        "hand-in",
        "bonus",
        "cases",
        "person",
    ];

    /// Takes any setting that is not one of [`Self::KEYS`] for an item's marks.
    pub fn set(&mut self, setting: &Setting) -> Result<(), Problem> {
        match setting.key.as_str() {
            "name" => self.name = Some(setting.text("Fall term")?.to_owned()),
            "failed-build" => self.asks_on_failed_build = asks(setting)?,
            "review" => self.review = setting.list("Is the code clear?")?,
            "due" => self.deadline.set_due(setting)?,
            "late-penalty" => self.deadline.set_penalty(setting)?,
            "rules" | "hand-in" | "bonus" => {
                setting.table()?.iter().try_for_each(|it| self.set(it))?
            }
            "cases" => self.cases.extend_from_slice(setting.table()?),
            "person" => self.person.extend_from_slice(setting.table()?),
            _ => self.items.push(setting.clone()),
        }
        Ok(())
    }
}

fn asks(setting: &Setting) -> Result<bool, Problem> {
    match setting
        .text("")
        .map(|it| it.trim().to_lowercase())
        .as_deref()
    {
        Ok("zero") => Ok(false),
        Ok("ask") => Ok(true),
        _ => Err(setting.must_be("\"zero\" or \"ask\"", "\"ask\"")),
    }
}

pub(super) fn marks(setting: &Setting) -> Result<Points, Problem> {
    let wrong = || setting.must_be("a number from 0 to 10000, with at most two decimals", "1.5");
    setting.number().and_then(Points::new).ok_or_else(wrong)
}

/// The advice for a line that is not TOML.
pub(super) fn how_to_write(_line: &str) -> String {
    "Write one item a line, as in count = 1.5, and put text in double quotes, as in \"hidden/*\" = 2.".to_owned()
}
