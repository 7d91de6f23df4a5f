//! A folder's optional plan.toml. Sub-folders inherit none of it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use toml::{Spanned, Value};

use super::case::Run;
use super::defaults::Defaults;
use crate::files;
use crate::problem::{Line, Problem, near_miss};
use crate::referee::Referee;
use crate::text::excerpt::shortened;
use crate::text::typography::straighten_toml;

const KEYS: [&str; 6] = ["run", "rules", "program", "name", "section", "teacher"];

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub run: Option<Run>,
    /// The rules by which every row is refereed.
    pub rules: Option<Named>,
    pub program: Option<Named>,
    pub name: Option<String>,
    pub section: Option<String>,
    pub teacher: Option<String>,
}

/// The name of a program or of rules, and the place where it was written.
#[derive(Clone, Debug)]
pub(crate) struct Named {
    pub spec: String,
    file: PathBuf,
    line: Line,
}

impl Named {
    /// `problem`, as one with this line, unless it has a file of its own.
    pub fn at(&self, problem: Problem) -> Problem {
        match problem.file {
            Some(_) => problem,
            None => problem
                .in_file(&self.file)
                .at_line(self.line.number, &self.line.text),
        }
    }
}

impl Settings {
    /// The settings of `folder`, which are all unset if it has no plan.toml.
    pub fn read(folder: &Path) -> Result<Self, Problem> {
        match &Self::files(folder)[..] {
            [] => Ok(Self::default()),
            [file] => Self::parse(&files::read_text(file)?, file),
            [first, second, ..] => Err(Problem::new(
                format!("this folder's settings are also in {}", first.display()),
                "Keep one of the two files, and name it plan.toml.",
            )
            .in_file(second)),
        }
    }

    /// The referee that judges every game of this folder, if its `rules` ask for one.
    pub fn referee(&self, defaults: &Defaults) -> Result<Option<&'static dyn Referee>, Problem> {
        let Some(rules) = &self.rules else {
            return Ok(None);
        };
        let next = match defaults.referee {
            Some(referee) if referee.name().eq_ignore_ascii_case(&rules.spec) => {
                return Ok(Some(referee));
            }
            Some(referee) => format!(
                "Write rules = \"{}\", or remove the line to go without a referee.",
                referee.name().to_lowercase()
            ),
            None => "This assignment has no referee. Remove the line.".to_owned(),
        };
        let what = format!("the referee knows no rules named \"{}\"", rules.spec);
        Err(rules.at(Problem::new(what, next)))
    }

    /// The files in `folder` that are meant as its plan.toml.
    pub fn files(folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut found: Vec<PathBuf> = entries
            .filter(|entry| Self::is_file_name(&entry.file_name().to_string_lossy()))
            .map(|entry| entry.path())
            .collect();
        found.sort();
        found
    }

    /// Notepad adds `.txt` to a name without showing it.
    pub(super) fn is_file_name(name: &str) -> bool {
        name.eq_ignore_ascii_case("plan.toml") || name.eq_ignore_ascii_case("plan.toml.txt")
    }

    pub fn parse(text: &str, file: &Path) -> Result<Self, Problem> {
        type Table = BTreeMap<String, Spanned<Value>>;
        let text = straighten_toml(text);
        let located =
            |problem: Problem, line: &Line| problem.in_file(file).at_line(line.number, &line.text);
        let table: Table = toml::from_str(&text).map_err(|error| {
            let line = Line::at(&text, error.span().map_or(0, |span| span.start));
            let what = format!("this line cannot be read: {}", error.message().trim());
            let next = match error.message().contains("duplicate") {
                true => "This setting is given twice. Remove one of the two.".to_owned(),
                false => how_to_write(&line.text),
            };
            located(Problem::new(what, next), &line)
        })?;
        let mut settings = Self::default();
        let mut keys_seen = Vec::new();
        for (word, value) in &table {
            let line = Line::at(&text, value.span().start);
            let set = known_key(word).and_then(|key| {
                if keys_seen.contains(&key) {
                    return Err(Problem::new(
                        format!("{key} is given twice"),
                        "Remove one of the two.",
                    ));
                }
                keys_seen.push(key);
                settings.set(key, as_text(value.get_ref(), &line)?, file, &line)
            });
            set.map_err(|problem| located(problem, &line))?;
        }
        Ok(settings)
    }

    fn set(&mut self, key: &str, value: String, file: &Path, line: &Line) -> Result<(), Problem> {
        let named = |spec| Named {
            spec,
            file: file.to_owned(),
            line: line.clone(),
        };
        match key {
            // A blank that is still to be filled in.
            _ if value.is_empty() => {}
            "run" => self.run = Some(Run::parse(&value, file, line.clone())?),
            "rules" => self.rules = Some(named(value)),
            "program" => self.program = Some(named(value)),
            "name" => self.name = Some(value),
            "section" => self.section = Some(value),
            _ => self.teacher = Some(value),
        }
        Ok(())
    }
}

fn known_key(word: &str) -> Result<&'static str, Problem> {
    let plain = word.to_lowercase().replace(['-', '_', ' '], "");
    let plain = if plain == "labteacher" {
        "teacher"
    } else {
        &plain
    };
    KEYS.into_iter().find(|key| *key == plain).ok_or_else(|| {
        let next = match near_miss(plain, KEYS) {
            Some(key) => format!("Did you mean \"{key}\"?"),
            None => format!(
                "The settings are: {}. No [heading] goes above them.",
                KEYS.join(", ")
            ),
        };
        Problem::new(
            format!("\"{}\" is not a setting", shortened(word, 60)),
            next,
        )
    })
}

fn as_text(value: &Value, line: &Line) -> Result<String, Problem> {
    match value {
        // In "src\new", TOML reads a line break.
        Value::String(text)
            if text.trim().contains(char::is_control) || text.starts_with(char::is_control) =>
        {
            Err(Problem::new(
                "a \\ between double quotes starts a special character",
                how_to_write(&line.text),
            ))
        }
        Value::String(text) => Ok(text.trim().replace('\u{a0}', " ")),
        Value::Integer(number) => Ok(number.to_string()),
        _ => Err(Problem::new(
            "this setting must be text",
            how_to_write(&line.text),
        )),
    }
}

/// Shows `line` as TOML wants it, where it can be told what was meant.
fn how_to_write(line: &str) -> String {
    let meant = line.split_once(['=', ':']).and_then(|(key, value)| {
        let value = value.trim().trim_matches(['"', '\'']);
        let quote = if value.contains(['\\', '"']) {
            '\''
        } else {
            '"'
        };
        let key = known_key(key.trim())
            .ok()
            .filter(|_| !value.starts_with('['))?;
        Some(format!("{key} = {quote}{value}{quote}"))
    });
    match meant {
        Some(meant) if meant != line.trim() => format!("Write it as: {meant}"),
        _ => "Give each setting once, on a line such as: name = \"Ada Byron\"".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Settings, Problem> {
        Settings::parse(text, Path::new("plan.toml"))
    }

    #[test]
    fn settings_are_read_as_people_write_them() {
        let settings =
            parse("Name = “Ada Byron”\nSECTION\u{a0}= 10\nlab_teacher = 'C. B.'\nprogram = ''")
                .unwrap();
        assert_eq!(settings.name.unwrap(), "Ada Byron");
        assert_eq!(settings.section.unwrap(), "10");
        assert_eq!(settings.teacher.unwrap(), "C. B.");
        assert!(settings.program.is_none());
        assert_eq!(
            parse("name = \"Ada O’Hara\"").unwrap().name.unwrap(),
            "Ada O’Hara"
        );
    }

    #[test]
    fn a_repeated_setting_is_named_as_such() {
        let problem = parse("name = ''\nname = 'Ada'").unwrap_err();
        assert!(problem.next.contains("twice"), "{problem}");
    }

    #[test]
    fn a_slip_gets_its_line_and_the_fix() {
        for (line, fix) in [
            ("section = 010", "section = \"010\""),
            ("name = Ada Byron", "name = \"Ada Byron\""),
            ("Lab teacher: C. B.", "teacher = \"C. B.\""),
            (r#"program = "C:\Users\ada""#, r"program = 'C:\Users\ada'"),
            (r#"program = "src\new""#, r"program = 'src\new'"),
            ("rule = \"chess\"", "\"rules\""),
            ("[student]", "No [heading]"),
        ] {
            let problem = parse(&format!("# mine\n{line}\n")).unwrap_err();
            assert!(problem.next.contains(fix), "{problem}");
            assert_eq!(problem.line.unwrap().number, 2);
        }
    }
}
