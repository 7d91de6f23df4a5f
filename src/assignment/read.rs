//! Finds an assignment's folder, and reads its assignment.toml.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::hidden;
use super::structure::{self, StructureItem};
use super::submission::SubmissionRules;
use super::weights::{Weights, how_to_write};
use crate::language::Language;
use crate::plan::{self, Defaults, Exit, Matching, Plan, Sources};
use crate::problem::Problem;
use crate::text::typography::straighten_toml;
use crate::toml_file::{self, Setting, plain_key};
use crate::{archive, files};

/// The names of an assignment's file, of its model answer's folder and of its data files' folder.
pub(crate) const FILE: &str = "assignment.toml";
pub(crate) const MODEL: &str = "model";
pub(crate) const FILES: &str = "files";

const KEYS: [&str; 9] = [
    "title",
    "language",
    "main",
    "flags",
    "match",
    "tolerance",
    "exit",
    "submission",
    "structure",
];

#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    pub title: String,
    /// `None` for one that is built in, which has no cases to mark by.
    pub folder: Option<PathBuf>,
    pub language: Language,
    /// What each case gets, the referee included.
    pub defaults: Defaults,
    pub submission: SubmissionRules,
    pub structure: Vec<StructureItem>,
    pub(super) weights: Weights,
    /// The file as it was written.
    text: String,
}

impl Assignment {
    /// The one in `given`, or else in the current folder or the nearest above it, if there is one.
    pub fn find(given: Option<&Path>) -> Result<Option<Self>, Problem> {
        let Some(given) = given else {
            let here =
                env::current_dir().map_err(|error| Problem::io("open", Path::new("."), &error))?;
            return Self::around(&here);
        };
        let file = match given.is_file() {
            true => Some(given.to_owned()),
            false => file_in(given),
        };
        let file = file.ok_or_else(|| {
            let next =
                "Name the assignment's folder, or start one with: testplan init --model PATH";
            Problem::new(format!("there is no {FILE} in this folder"), next).in_file(given)
        })?;
        Self::read(&file).map(Some)
    }

    /// The one that `path` lies in, if any.
    pub fn around(path: &Path) -> Result<Option<Self>, Problem> {
        let path = std::path::absolute(path).map_err(|error| Problem::io("open", path, &error))?;
        let file = path.ancestors().find_map(file_in);
        file.map(|file| Self::read(&plan::shown(&file))).transpose()
    }

    fn read(file: &Path) -> Result<Self, Problem> {
        let whole = std::path::absolute(file).map_err(|error| Problem::io("open", file, &error))?;
        let folder = whole.parent().unwrap_or(&whole);
        let model = Some(folder.join(MODEL)).filter(|it| it.is_dir());
        let model_files = model.as_deref().map(archive::read).transpose()?;
        let language = model_files.and_then(|files| Language::of(&files));
        let mut assignment = Self::parse(&files::read_text(file)?, file, language)?;
        if assignment.title.is_empty() {
            let real = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
            assignment.title = real
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into();
        }
        let data = Some(folder.join(FILES)).filter(|it| it.is_dir());
        assignment.defaults.sources = Some(Sources {
            folder: folder.to_owned(),
            language: assignment.language,
            model,
            files: data
                .as_deref()
                .map(archive::read_plain)
                .transpose()?
                .unwrap_or_default()
                .into(),
        });
        assignment.folder = Some(folder.to_owned());
        Ok(assignment)
    }

    /// `model` is the language of the model answer, if there is one.
    pub fn parse(text: &str, file: &Path, model: Option<Language>) -> Result<Self, Problem> {
        let settings = toml_file::parse(text, file, how_to_write)?;
        let named = settings.iter().find(|it| it.key == "language");
        let language = named.map(language).transpose()?.or(model).ok_or_else(|| {
            let what = format!("there is no Java, Python, C or C++ file in {MODEL}/");
            let next = "Put the model answer's sources there, or add a line such as: language = \"python\"";
            Problem::new(what, next).in_file(file)
        })?;
        let mut assignment = Self {
            title: String::new(),
            folder: None,
            language,
            defaults: Defaults::default(),
            submission: SubmissionRules::any(language),
            structure: Vec::new(),
            weights: Weights::default(),
            text: text.to_owned(),
        };
        settings.iter().try_for_each(|it| assignment.set(it))?;
        // Only the rubric's headings hold marks here, so that a slip for a key is named as one.
        let is_known =
            |key| KEYS.contains(&key) || Weights::KEYS.contains(&key) || assignment.has_item(key);
        match settings.iter().find(|it| !is_known(it.key.as_str())) {
            Some(slip) => Err(slip.unknown("an assignment", &[&KEYS[..], &Weights::KEYS].concat())),
            None => Ok(assignment),
        }
    }

    fn has_item(&self, id: &str) -> bool {
        self.structure.iter().any(|it| it.item.id == id)
            || self.submission.requirements().any(|it| it.id() == id)
    }

    fn set(&mut self, setting: &Setting) -> Result<(), Problem> {
        let here = |problem| setting.at(problem);
        match setting.key.as_str() {
            "title" => self.title = setting.text("Guess the number")?.trim().to_owned(),
            "language" => {}
            "main" => self.defaults.recipe.main = Some(setting.text("guess.py")?.trim().to_owned()),
            "flags" => self.defaults.recipe.flags = setting.list("-std=c99")?,
            "match" => {
                self.defaults.matching = Matching::parse(setting.text("lenient")?).map_err(here)?
            }
            "exit" => self.defaults.exit = Some(Exit::parse(setting.text("any")?).map_err(here)?),
            "tolerance" => {
                let wrong = || setting.must_be("a number, and not a negative one", "0.01");
                self.defaults.tolerance =
                    setting.number().filter(|&it| it >= 0.0).ok_or_else(wrong)?;
            }
            "submission" => setting
                .table()?
                .iter()
                .try_for_each(|it| self.submission.set(it))?,
            "structure" if self.language == Language::Java => {
                self.structure = structure::read(setting)?
            }
            "structure" => {
                let next = "Remove them, or let a person judge the structure, under [person].";
                return Err(here(Problem::new(
                    "structure rules are for Java only",
                    next,
                )));
            }
            _ => self.weights.set(setting)?,
        }
        Ok(())
    }

    /// The settings without their comments, for a copy that has neither the model nor this folder's name.
    pub fn settings_table(&self) -> toml::Table {
        let mut table: toml::Table = straighten_toml(&self.text).parse().unwrap_or_default();
        table.retain(|key, _| !["title", "language"].contains(&plain_key(key).as_str()));
        table.insert("title".to_owned(), self.title.as_str().into());
        table.insert(
            "language".to_owned(),
            self.language.name().to_lowercase().into(),
        );
        table
    }

    /// Refuses a folder of results or a kit that would become part of the assignment.
    pub fn refuse_as_output(&self, out: &Path) -> Result<(), Problem> {
        let real = |path: &Path| {
            let path = std::path::absolute(path).ok()?;
            path.ancestors()
                .find_map(|it| Some(it.canonicalize().ok()?.join(path.strip_prefix(it).ok()?)))
        };
        let (Some(folder), Some(real_out)) = (self.folder.as_deref().and_then(real), real(out))
        else {
            return Ok(());
        };
        if real_out == folder
            || [MODEL, FILES, plan::CASES]
                .iter()
                .any(|it| real_out.starts_with(folder.join(it)))
        {
            let next = "Give a new folder, beside assignment.toml or elsewhere.";
            return Err(Problem::new("this folder is part of the assignment", next).in_file(out));
        }
        Ok(())
    }

    /// All the cases that a class is marked by.
    pub fn plan(&self) -> Result<Plan, Problem> {
        match self.folder.as_ref().map(|it| it.join(plan::CASES)) {
            Some(cases) if cases.is_dir() => hidden::find_plan(&cases, &self.defaults),
            Some(cases) => Err(Problem::new(
                "the assignment has no cases",
                "Make one from the handout with: testplan new NAME --from FILE",
            )
            .in_file(&plan::shown(&cases))),
            None => Ok(Plan::default()),
        }
    }
}

/// Notepad adds `.txt` to a name without showing it.
fn file_in(folder: &Path) -> Option<PathBuf> {
    let entries = fs::read_dir(folder).ok()?.flatten();
    let is_it = |name: String| name.strip_suffix(".txt").unwrap_or(&name) == FILE;
    let found = entries.filter(|it| is_it(it.file_name().to_string_lossy().to_lowercase()));
    found.map(|it| it.path()).min()
}

fn language(setting: &Setting) -> Result<Language, Problem> {
    let name = setting.text("python")?.trim();
    let is_it = |it: &Language| {
        it.name().eq_ignore_ascii_case(name) || it.extensions()[0].eq_ignore_ascii_case(name)
    };
    let wrong = || setting.must_be("java, python, c or c++", "\"python\"");
    Language::ALL.into_iter().find(is_it).ok_or_else(wrong)
}
