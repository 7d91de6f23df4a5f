//! The rubric: how many marks each item is worth.

use std::collections::BTreeMap;
use std::path::Path;

use toml::de::{DeTable, DeValue};

use super::item::{Item, Points};
use super::name;
use crate::files;
use crate::problem::{Line, Problem, near_miss};
use crate::text::excerpt;
use crate::text::typography::straighten_toml;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rubric {
    pub name: String,
    /// Whether a program that does not compile waits for a person, or earns nothing for its rules.
    pub asks_on_failed_build: bool,
    /// Questions for the grader, which no machine can answer.
    pub review: Vec<String>,
    worth: BTreeMap<Item, Points>,
}

/// The headings that marks may stand under. They only help the reader.
const TABLES: [&str; 3] = ["rules", "hand-in", "bonus"];
const SETTINGS: [&str; 3] = ["name", "failed-build", "review"];

impl Rubric {
    pub const DEFAULT: &str = include_str!("rubric.toml");

    pub fn ours() -> Self {
        Self::parse(Self::DEFAULT).expect("the default rubric is valid")
    }

    pub fn read(path: &Path) -> Result<Self, Problem> {
        let mut rubric = Self::parse(&files::read_text(path)?).map_err(|it| it.in_file(path))?;
        // A changed copy of the default must not go on calling itself the default.
        let ours = Self::ours();
        if rubric.name.is_empty() || (rubric.name == ours.name && rubric.worth != ours.worth) {
            rubric.name = path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into();
        }
        Ok(rubric)
    }

    pub fn worth(&self, item: Item) -> Points {
        self.worth.get(&item).copied().unwrap_or_default()
    }

    /// The full mark, which the bonuses come on top of.
    pub fn out_of(&self) -> Points {
        let items = Item::all().filter(|item| !item.is_bonus());
        items.map(|item| self.worth(item)).sum()
    }

    fn parse(saved: &str) -> Result<Self, Problem> {
        let text = straighten_toml(saved);
        let table = DeTable::parse(&text).map_err(|error| {
            let problem = Problem::new(
                format!("this is not TOML: {}", error.message()),
                "Write one item a line, as in count = 1.5, and put text in double quotes.",
            );
            located(problem, &text, error.span().map_or(0, |span| span.start))
        })?;
        let mut rubric = Self::default();
        rubric.take(table.get_ref(), &text)?;
        if rubric.out_of() == Points::ZERO {
            return Err(Problem::new(
                "the rubric gives no marks, bonuses aside",
                "Start from the rubric.toml that testplan grade writes without --rubric.",
            ));
        }
        Ok(rubric)
    }

    fn take(&mut self, table: &DeTable, text: &str) -> Result<(), Problem> {
        for (key, value) in table {
            // No key is this long, and the search for a near one takes time for each letter.
            let id = name::words(excerpt::start(key.get_ref(), 60)).join("-");
            match value.get_ref() {
                DeValue::Table(inner) if TABLES.contains(&id.as_str()) => self.take(inner, text)?,
                value => self
                    .set(&id, value)
                    .map_err(|it| located(it, text, key.span().start))?,
            }
        }
        Ok(())
    }

    fn set(&mut self, key: &str, value: &DeValue) -> Result<(), Problem> {
        let wrong = |kind: &str, example: &str| {
            Problem::new(
                format!("{key} must be {kind}"),
                format!("Write it as in: {key} = {example}"),
            )
        };
        match key {
            "name" => {
                self.name = value
                    .as_str()
                    .ok_or_else(|| wrong("text", "\"Fall term\""))?
                    .to_owned()
            }
            "failed-build" => {
                self.asks_on_failed_build = match value.as_str().map(name::squash).as_deref() {
                    Some("zero") => false,
                    Some("ask") => true,
                    _ => return Err(wrong("\"zero\" or \"ask\"", "\"ask\"")),
                }
            }
            "review" => {
                let questions = value.as_array().and_then(|list| {
                    list.iter()
                        .map(|it| Some(it.get_ref().as_str()?.to_owned()))
                        .collect()
                });
                self.review = questions
                    .ok_or_else(|| wrong("a list of questions", "[\"Is the code clear?\"]"))?;
            }
            _ => {
                let item = Item::all()
                    .find(|item| item.id() == key)
                    .ok_or_else(|| unknown(key))?;
                let points = number(value).and_then(Points::new).ok_or_else(|| {
                    wrong("a number from 0 to 10000, with at most two decimals", "1.5")
                })?;
                if self.worth.insert(item, points).is_some() {
                    return Err(Problem::new(
                        format!("{key} is given twice"),
                        "Delete one of the two lines.",
                    ));
                }
            }
        }
        Ok(())
    }
}

fn number(value: &DeValue) -> Option<f64> {
    match value {
        DeValue::Integer(number) if number.radix() == 10 => number.as_str().parse().ok(),
        DeValue::Float(number) => number.as_str().parse().ok(),
        DeValue::String(text) => text.trim().parse().ok(),
        _ => None,
    }
}

fn unknown(key: &str) -> Problem {
    if TABLES.contains(&key) {
        let next = format!("Write [{key}] on a line of its own, and its items below it.");
        return Problem::new(format!("{key} is a heading, not an item"), next);
    }
    let items: Vec<&str> = Item::all().map(Item::id).collect();
    let known = items.iter().chain(&TABLES).chain(&SETTINGS);
    let next = match near_miss(key, known.copied()) {
        Some(near) => format!("Did you mean {near}?"),
        None => format!("The items are: {}.", items.join(", ")),
    };
    Problem::new(format!("a rubric has nothing called \"{key}\""), next)
}

fn located(problem: Problem, text: &str, offset: usize) -> Problem {
    let line = Line::at(text, offset);
    problem.at_line(line.number, &line.text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_names_every_item_and_is_out_of_20() {
        let ours = Rubric::ours();
        assert!(ours.worth.keys().copied().eq(Item::all()));
        assert_eq!(ours.out_of().to_string(), "20");
    }

    #[test]
    fn a_rubric_reads_the_same_however_it_is_typed() {
        let clean =
            Rubric::parse("name = \"A\"\n[rules]\ncount = 0.1\nmove = 0.2\nbonus-piles = 1")
                .unwrap();
        assert_eq!(clean.out_of().to_string(), "0.3");
        let typed =
            "Name\u{a0}= “A”\nCOUNT = \"0.1\"\n[Hand_In]\nmove = 0.20\n[BONUS]\nbonus_piles = 1.0";
        assert_eq!(Rubric::parse(typed).unwrap(), clean);
    }

    #[test]
    fn a_mistake_is_shown_with_its_line() {
        for (second_line, words) in [
            ("cuont = 1", "Did you mean count?"),
            ("[ruels]", "Did you mean rules?"),
            ("style = 1", "The items are: start,"),
            ("hand-in = 4", "Write [hand-in]"),
            ("count = 1,5", "count = 1.5"),
            ("count = -1", "from 0 to 10000"),
            ("count = nan", "from 0 to 10000"),
            ("count = 0.125", "two decimals"),
            ("move = 2", "given twice"),
            ("failed-build = 0", "\"zero\" or \"ask\""),
        ] {
            let problem = Rubric::parse(&format!("Move = 1\n{second_line}"))
                .unwrap_err()
                .to_string();
            assert!(
                problem.starts_with("line 2: ") && problem.contains(words),
                "{problem}"
            );
        }
        assert!(Rubric::parse("").unwrap_err().what.contains("no marks"));
    }
}
