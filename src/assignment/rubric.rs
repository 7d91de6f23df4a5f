//! The rubric: every item of an assignment, and what each is worth.

use std::collections::HashSet;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::deadline::Deadline;
use super::hidden::is_hidden;
use super::item::{Item, Source};
use super::pattern;
use super::points::Points;
use super::read::{Assignment, FILE};
use super::submission::Requirement;
use super::weights::{Weights, how_to_write, marks};
use crate::files;
use crate::plan::Plan;
use crate::problem::{Problem, near_miss};
use crate::referee::Role;
use crate::toml_file::{self, Setting};

/// The columns that every marks.csv has, so no item can have one of these names.
const FIXED_COLUMNS: [&str; 11] = [
    "student",
    "id",
    "status",
    "total",
    "out-of",
    "note",
    "so-far",
    "submitted",
    "page",
    "late",
    "comment",
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rubric {
    pub name: String,
    /// Whether a program that does not compile waits for a person, or earns nothing for its rules.
    pub asks_on_failed_build: bool,
    /// Questions for the grader, which no machine can answer.
    pub review: Vec<String>,
    pub deadline: Deadline,
    /// In the order of every report's columns.
    pub items: Vec<Item>,
}

impl Rubric {
    /// The one in `file`, or else the assignment's own.
    pub fn chosen(
        assignment: &Assignment,
        plan: &Plan,
        file: Option<&Path>,
    ) -> Result<Self, Problem> {
        file.map_or_else(
            || Self::of(assignment, plan),
            |file| Self::read(assignment, plan, file),
        )
    }

    /// The assignment's own rubric.
    pub fn of(assignment: &Assignment, plan: &Plan) -> Result<Self, Problem> {
        Self::weighed(assignment, plan, &assignment.weights, Path::new(FILE))
    }

    /// The rubric in `file`, in place of the assignment's own.
    pub fn read(assignment: &Assignment, plan: &Plan, file: &Path) -> Result<Self, Problem> {
        let mut rubric = Self::parse(assignment, plan, &files::read_text(file)?, file)?;
        // A changed copy of the assignment's rubric must not go on under its name.
        if Self::of(assignment, plan)
            .is_ok_and(|own| own.name == rubric.name && own.items != rubric.items)
        {
            rubric.name = file_name(file);
        }
        Ok(rubric)
    }

    pub(super) fn parse(
        assignment: &Assignment,
        plan: &Plan,
        text: &str,
        file: &Path,
    ) -> Result<Self, Problem> {
        let mut weights = Weights {
            deadline: assignment.weights.deadline,
            ..Weights::default()
        };
        let settings = toml_file::parse(text, file, how_to_write)?;
        settings.iter().try_for_each(|it| weights.set(it))?;
        Self::weighed(assignment, plan, &weights, file)
    }

    /// The full mark, which the bonuses come on top of.
    pub fn out_of(&self) -> Points {
        let items = self.items.iter().filter(|item| !item.is_bonus);
        items.map(|item| item.worth).sum()
    }

    fn weighed(
        assignment: &Assignment,
        plan: &Plan,
        weights: &Weights,
        file: &Path,
    ) -> Result<Self, Problem> {
        let mut items = own_items(assignment);
        weigh_items(&mut items, &weights.items)?;
        for setting in &weights.person {
            refuse_taken(&setting.key, &items).map_err(|it| setting.at(it))?;
            let mut item = Item::new(
                &setting.key,
                &setting.written,
                &setting.written,
                Source::Person,
            );
            item.worth = marks(setting)?;
            items.push(item);
        }
        let mut cases = case_items(plan, &items)?;
        weigh_cases(&mut cases, &weights.cases)?;
        let rubric = Self {
            name: weights
                .name
                .clone()
                .filter(|it| !it.is_empty())
                .unwrap_or_else(|| file_name(file)),
            asks_on_failed_build: weights.asks_on_failed_build,
            review: weights.review.clone(),
            deadline: weights.deadline,
            items: [cases, items].concat(),
        };
        if rubric.out_of() == Points::ZERO {
            let next = "Give marks to at least one item, as in the rubric that grade uses without --rubric.";
            return Err(
                Problem::new("the rubric gives no marks, bonuses aside", next).in_file(file),
            );
        }
        Ok(rubric)
    }
}

fn file_name(file: &Path) -> String {
    file.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

/// The referee's rules, the structure rules and the hand-in rules.
fn own_items(assignment: &Assignment) -> Vec<Item> {
    let rules = assignment.defaults.referee.iter().flat_map(|it| it.rules());
    let rules = rules.map(|rule| Item {
        is_bonus: rule.role == Role::Bonus,
        ..Item::new(
            &rule.id,
            format!("The program {}", rule.summary),
            rule.fault,
            Source::Rule,
        )
    });
    let structure = assignment.structure.iter().map(|it| it.item.clone());
    let hand_in = assignment.submission.requirements().map(|it| {
        let summary = format!("The hand-in {}", assignment.submission.summary(it));
        Item::new(it.id(), summary, it.fault(), Source::HandIn(it))
    });
    rules.chain(structure).chain(hand_in).collect()
}

fn case_items(plan: &Plan, others: &[Item]) -> Result<Vec<Item>, Problem> {
    let items = plan.cases.iter().map(|row| {
        refuse_taken(&row.name, others).map_err(|it| it.in_file(&row.file))?;
        let title = row.read()?.title.unwrap_or_else(|| row.name.clone());
        let source = Source::Case {
            is_hidden: is_hidden(&row.name),
        };
        Ok(Item {
            worth: Points::ONE,
            ..Item::new(&row.name, &title, &title, source)
        })
    });
    items.collect()
}

fn refuse_taken(id: &str, items: &[Item]) -> Result<(), Problem> {
    let mut taken = FIXED_COLUMNS
        .into_iter()
        .chain(items.iter().map(|it| it.id.as_str()));
    match taken.find(|it| it.eq_ignore_ascii_case(id)) {
        Some(column) => Err(Problem::new(
            format!("marks.csv has another column called \"{column}\""),
            format!("Rename this, for example to {id}-1."),
        )),
        None => Ok(()),
    }
}

fn weigh_items(items: &mut [Item], settings: &[Setting]) -> Result<(), Problem> {
    let mut seen = HashSet::new();
    for setting in settings {
        let Some(at) = items.iter().position(|item| item.id == setting.key) else {
            return Err(no_such_item(setting, items));
        };
        items[at].worth = marks(setting)?;
        if !seen.insert(at) {
            let what = format!("{} is given twice", setting.key);
            return Err(setting.at(Problem::new(what, "Delete one of the two lines.")));
        }
    }
    Ok(())
}

fn no_such_item(setting: &Setting, items: &[Item]) -> Problem {
    if Requirement::ALL.iter().any(|it| it.id() == setting.key) {
        let what = format!("the assignment asks for no {}", setting.key);
        return setting.at(Problem::new(
            what,
            "Say what to hand in under [submission], or remove this line.",
        ));
    }
    let ids = items.iter().map(|item| item.id.as_str());
    setting.unknown("a rubric", &Vec::from_iter(ids.chain(Weights::KEYS)))
}

/// A case's own name wins over a pattern, and a later pattern over an earlier one.
fn weigh_cases(cases: &mut [Item], settings: &[Setting]) -> Result<(), Problem> {
    let (names, patterns): (Vec<_>, Vec<_>) = settings
        .iter()
        .partition(|it| pattern::is_plain_name(&it.written));
    for setting in patterns.into_iter().chain(names) {
        let (worth, is_named) = (marks(setting)?, pattern::matcher(&setting.written));
        if !cases.iter().any(|case| is_named(&case.id)) {
            let next = match near_miss(&setting.written, cases.iter().map(|it| it.id.as_str())) {
                Some(name) => format!("Did you mean \"{name}\"?"),
                None => {
                    "Write a case's place under testplan/, such as \"hidden/big\" or \"hidden/*\"."
                        .to_owned()
                }
            };
            return Err(setting.at(Problem::new(
                format!("\"{}\" names no case", setting.written),
                next,
            )));
        }
        cases
            .iter_mut()
            .filter(|it| is_named(&it.id))
            .for_each(|it| it.worth = worth);
    }
    Ok(())
}
