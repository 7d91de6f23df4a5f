//! Reads a TOML file as people type it, into settings that each know their line.
//!
//! serde would lose the lines of keys that a user invents, such as a rubric's items, and would
//! refuse `Hand_In` for `hand-in`.

use std::path::{Path, PathBuf};

use toml::de::{DeTable, DeValue};

use crate::problem::{Line, Problem, near_miss};
use crate::text::excerpt;
use crate::text::typography::straighten_toml;

/// One `key = value`, or a `[heading]` with all that stands under it.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    /// In small letters, with a hyphen between its words.
    pub key: String,
    /// The key as it was written.
    pub written: String,
    value: Value,
    file: PathBuf,
    pub line: Line,
}

#[derive(Clone, Debug)]
enum Value {
    /// Text, or a number or a date as it was written.
    Text(String),
    Flag(bool),
    List(Vec<Value>),
    Table(Vec<Setting>),
}

/// The settings of `text`, in the order in which they stand. `how_to_write` gives the advice for
/// a line that is not TOML.
pub(crate) fn parse(
    text: &str,
    file: &Path,
    how_to_write: impl Fn(&str) -> String,
) -> Result<Vec<Setting>, Problem> {
    let text = straighten_toml(text);
    let table = DeTable::parse(&text).map_err(|error| {
        let line = Line::at(&text, error.span().map_or(0, |span| span.start));
        let next = match error.message().contains("duplicate") {
            true => "This setting is given twice. Remove one of the two.".to_owned(),
            false => how_to_write(&line.text),
        };
        let what = format!("this line cannot be read: {}", error.message().trim());
        Problem::new(what, next)
            .in_file(file)
            .at_line(line.number, &line.text)
    })?;
    Ok(settings(table.get_ref(), &text, file))
}

fn settings(table: &DeTable, text: &str, file: &Path) -> Vec<Setting> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    let settings = entries.into_iter().map(|(key, found)| Setting {
        key: plain_key(key.get_ref()),
        written: key.get_ref().to_string(),
        value: value(found.get_ref(), text, file),
        file: file.to_owned(),
        line: Line::at(text, key.span().start),
    });
    settings.collect()
}

fn value(found: &DeValue, text: &str, file: &Path) -> Value {
    match found {
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Integer(number) => Value::Text(number.to_string()),
        DeValue::Float(number) => Value::Text(number.to_string()),
        DeValue::Datetime(time) => Value::Text(time.to_string()),
        DeValue::Boolean(flag) => Value::Flag(*flag),
        DeValue::Array(list) => Value::List(
            list.iter()
                .map(|it| value(it.get_ref(), text, file))
                .collect(),
        ),
        DeValue::Table(table) => Value::Table(settings(table, text, file)),
    }
}

/// `Hand_In` becomes `hand-in`.
pub(crate) fn plain_key(written: &str) -> String {
    // No key is this long, and the search for a near one takes time for each letter.
    let small = excerpt::start(written, 60).to_lowercase();
    let words = small.split(|c: char| !c.is_alphanumeric());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join("-")
}

impl Setting {
    /// `problem`, as one with this line.
    pub fn at(&self, problem: Problem) -> Problem {
        problem
            .in_file(&self.file)
            .at_line(self.line.number, &self.line.text)
    }

    /// The value is not of the `kind` that `example` shows.
    pub fn must_be(&self, kind: &str, example: &str) -> Problem {
        let key = &self.key;
        self.at(Problem::new(
            format!("{key} must be {kind}"),
            format!("Write it as in: {key} = {example}"),
        ))
    }

    /// `whole`, such as "a rubric", has no such key.
    pub fn unknown(&self, whole: &str, known: &[&str]) -> Problem {
        let next = match near_miss(&self.key, known.iter().copied()) {
            Some(near) => format!("Did you mean {near}?"),
            None => format!("It can have: {}.", known.join(", ")),
        };
        self.at(Problem::new(
            format!("{whole} has nothing called \"{}\"", self.key),
            next,
        ))
    }

    pub fn text(&self, example: &str) -> Result<&str, Problem> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.must_be("text", &format!("\"{example}\""))),
        }
    }

    /// `None` if the value is no number. Quotes around one do no harm.
    pub fn number(&self) -> Option<f64> {
        let number: f64 = self.text("").ok()?.trim().parse().ok()?;
        number.is_finite().then_some(number)
    }

    pub fn whole_number(&self) -> Result<usize, Problem> {
        let number = self.text("").ok().and_then(|text| text.trim().parse().ok());
        number.ok_or_else(|| self.must_be("a whole number", "3"))
    }

    pub fn flag(&self) -> Result<bool, Problem> {
        match self.value {
            Value::Flag(flag) => Ok(flag),
            _ => Err(self.must_be("true or false", "true")),
        }
    }

    /// A list of texts. One text alone is a list too.
    pub fn list(&self, example: &str) -> Result<Vec<String>, Problem> {
        let text = |value: &Value| match value {
            Value::Text(text) => Ok(text.clone()),
            _ => Err(self.must_be("a list of texts", &format!("[\"{example}\"]"))),
        };
        self.values().iter().map(text).collect()
    }

    /// What stands under a `[heading]`.
    pub fn table(&self) -> Result<&[Self], Problem> {
        match &self.value {
            Value::Table(settings) => Ok(settings),
            _ => Err(self.not_a_heading()),
        }
    }

    /// What stands under each `[[heading]]` of this name.
    pub fn tables(&self) -> Result<Vec<&[Self]>, Problem> {
        let tables = self.values().iter().map(|value| match value {
            Value::Table(settings) => Ok(&settings[..]),
            _ => Err(self.not_a_heading()),
        });
        tables.collect()
    }

    fn values(&self) -> &[Value] {
        match &self.value {
            Value::List(values) => values,
            one => std::slice::from_ref(one),
        }
    }

    fn not_a_heading(&self) -> Problem {
        let key = &self.key;
        let next = format!("Write [{key}] on a line of its own, and its items below it.");
        self.at(Problem::new(
            format!("{key} is a heading, not an item"),
            next,
        ))
    }
}
