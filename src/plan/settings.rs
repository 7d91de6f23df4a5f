//! A folder's optional plan.toml. Sub-folders inherit it only in an assignment.

use std::fs;
use std::path::{Path, PathBuf};

use super::case::Run;
use super::defaults::Defaults;
use crate::files;
use crate::problem::{Line, Problem, near_miss};
use crate::referee::Referee;
use crate::text::excerpt::shortened;
use crate::toml_file::{self, Setting, plain_key};

#[derive(Clone, Copy, PartialEq, Eq)]
enum SettingKey {
    Run,
    Rules,
    Program,
    Name,
    Section,
    Teacher,
}

const KEYS: [(&str, SettingKey); 6] = [
    ("run", SettingKey::Run),
    ("rules", SettingKey::Rules),
    ("program", SettingKey::Program),
    ("name", SettingKey::Name),
    ("section", SettingKey::Section),
    ("teacher", SettingKey::Teacher),
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub run: Option<Run>,
    /// The rules by which every case is refereed.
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
        let mut settings = Self::default();
        let mut keys_seen = Vec::new();
        for setting in toml_file::parse(text, file, how_to_write)? {
            let (name, key) = known_key(&setting.written).map_err(|it| setting.at(it))?;
            if keys_seen.contains(&key) {
                let what = format!("{name} is given twice");
                return Err(setting.at(Problem::new(what, "Remove one of the two.")));
            }
            keys_seen.push(key);
            let set =
                as_text(&setting).and_then(|value| settings.set(key, value, file, &setting.line));
            set.map_err(|problem| setting.at(problem))?;
        }
        Ok(settings)
    }

    fn set(
        &mut self,
        key: SettingKey,
        value: String,
        file: &Path,
        line: &Line,
    ) -> Result<(), Problem> {
        // A blank that is still to be filled in.
        if value.is_empty() {
            return Ok(());
        }
        let named = |spec| Named {
            spec,
            file: file.to_owned(),
            line: line.clone(),
        };
        match key {
            SettingKey::Run => self.run = Some(Run::parse(&value, file, line.clone())?),
            SettingKey::Rules => self.rules = Some(named(value)),
            SettingKey::Program => self.program = Some(named(value)),
            SettingKey::Name => self.name = Some(value),
            SettingKey::Section => self.section = Some(value),
            SettingKey::Teacher => self.teacher = Some(value),
        }
        Ok(())
    }
}

fn known_key(word: &str) -> Result<(&'static str, SettingKey), Problem> {
    let plain = plain_key(word).replace('-', "");
    let plain = if plain == "labteacher" {
        "teacher"
    } else {
        &plain
    };
    let names = KEYS.map(|(name, _)| name);
    KEYS.into_iter()
        .find(|(name, _)| *name == plain)
        .ok_or_else(|| {
            let next = match near_miss(plain, names) {
                Some(name) => format!("Did you mean \"{name}\"?"),
                None => format!(
                    "The settings are: {}. No [heading] goes above them.",
                    names.join(", ")
                ),
            };
            Problem::new(
                format!("\"{}\" is not a setting", shortened(word, 60)),
                next,
            )
        })
}

fn as_text(setting: &Setting) -> Result<String, Problem> {
    let what = match setting.text("") {
        // In "src\new", TOML reads a line break.
        Ok(text)
            if text.trim().contains(char::is_control) || text.starts_with(char::is_control) =>
        {
            "a \\ between double quotes starts a special character"
        }
        Ok(text) => return Ok(text.trim().replace('\u{a0}', " ")),
        Err(_) => "this setting must be text",
    };
    Err(Problem::new(what, how_to_write(&setting.line.text)))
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
        let (key, _) = known_key(key.trim())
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
