//! `[submission]`: what a student hands in.

use serde::{Deserialize, Serialize};

use crate::language::Language;
use crate::problem::Problem;
use crate::text::listed;
use crate::toml_file::{Setting, plain_key};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SubmissionRules {
    pub language: Language,
    /// The files that must be there. The first is the one that starts the program.
    pub files: Vec<String>,
    /// Whether any other file is a fault.
    pub nothing_else: bool,
    /// One zip is handed in, named last name, first name, and this.
    pub zip: Option<String>,
    /// A test plan is handed in, under this name with .txt or .docx after it.
    pub plan: Option<String>,
    /// What each source file's first comment, and the top of the plan, must give.
    pub header: Vec<Detail>,
    /// Other names for the assignment, by which its gradebook column and its folders are known.
    /// The first is the column's name where the gradebook has none yet.
    pub also_called: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    Name,
    Section,
    Teacher,
}

/// A hand-in rule, which is an item of the rubric.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Requirement {
    Zip,
    Files,
    Headers,
    Plan,
}

impl SubmissionRules {
    /// Asks for nothing but a program.
    pub fn any(language: Language) -> Self {
        Self {
            language,
            files: Vec::new(),
            nothing_else: false,
            zip: None,
            plan: None,
            header: Vec::new(),
            also_called: Vec::new(),
        }
    }

    pub(super) fn set(&mut self, setting: &Setting) -> Result<(), Problem> {
        const KEYS: [&str; 6] = [
            "files",
            "nothing-else",
            "zip",
            "plan",
            "header",
            "also-called",
        ];
        match setting.key.as_str() {
            "files" => self.files = setting.list("guess.py")?,
            "nothing-else" => self.nothing_else = setting.flag()?,
            "zip" => self.zip = Some(stem(setting, &[".zip"])?),
            "plan" => self.plan = Some(stem(setting, &[".txt", ".docx"])?),
            "header" => self.header = details(setting)?,
            "also-called" => self.also_called = setting.list("Lab 3")?,
            _ => return Err(setting.unknown("[submission]", &KEYS)),
        }
        Ok(())
    }

    /// The hand-in rules that this assignment has.
    pub fn requirements(&self) -> impl Iterator<Item = Requirement> {
        Requirement::ALL.into_iter().filter(|it| match it {
            Requirement::Zip => self.zip.is_some(),
            Requirement::Files => !self.files.is_empty(),
            Requirement::Headers => !self.header.is_empty(),
            Requirement::Plan => self.plan.is_some(),
        })
    }

    /// Completes "The hand-in …".
    pub fn summary(&self, requirement: Requirement) -> String {
        match requirement {
            Requirement::Zip => {
                let name = self.zip.as_deref().unwrap_or_default();
                format!("is one zip, named last name, first name, {name}")
            }
            Requirement::Files => {
                let mut files = self.files.clone();
                files.extend(self.plan.iter().map(|_| "the plan".to_owned()));
                let more = if self.nothing_else {
                    ", and no more"
                } else {
                    ""
                };
                format!("holds {}{more}", listed(&files))
            }
            Requirement::Headers => {
                let details: Vec<&str> = self.header.iter().map(|it| it.label()).collect();
                format!(
                    "gives {} in each {} file",
                    listed(&details),
                    self.language.name()
                )
            }
            Requirement::Plan => {
                "has a test plan, with the student's details and their own game's output".to_owned()
            }
        }
    }
}

/// A file's name, without the ending that the instructor may have written after it.
fn stem(setting: &Setting, endings: &[&str]) -> Result<String, Problem> {
    let name = setting.text("Lab3")?.trim();
    let stem = endings
        .iter()
        .find_map(|it| name.strip_suffix(it))
        .unwrap_or(name);
    match stem.is_empty() || stem.contains(|c| "<>:\"/\\|?*".contains(c)) {
        true => Err(setting.must_be("a name that a file can have", "\"Lab3\"")),
        false => Ok(stem.to_owned()),
    }
}

fn details(setting: &Setting) -> Result<Vec<Detail>, Problem> {
    let detail = |word: &String| match plain_key(word).as_str() {
        "name" => Ok(Detail::Name),
        "section" => Ok(Detail::Section),
        "teacher" | "lab-teacher" => Ok(Detail::Teacher),
        _ => Err(setting.must_be("some of these three", r#"["name", "section", "teacher"]"#)),
    };
    setting.list("name")?.iter().map(detail).collect()
}

impl Detail {
    pub fn label(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Section => "section",
            Self::Teacher => "lab teacher",
        }
    }
}

impl Requirement {
    pub const ALL: [Self; 4] = [Self::Zip, Self::Files, Self::Headers, Self::Plan];

    pub fn id(self) -> &'static str {
        match self {
            Self::Zip => "zip",
            Self::Files => "files",
            Self::Headers => "headers",
            Self::Plan => "plan",
        }
    }

    pub(super) fn fault(self) -> &'static str {
        match self {
            Self::Zip => "No zip, or a wrongly named one",
            Self::Files => "Files missing, extra or misnamed",
            Self::Headers => "Header comments incomplete",
            Self::Plan => "Plan missing, unsigned or not from their game",
        }
    }
}
