//! A class download: who is in it, and where each one's attempts are.
//!
//! Opening one reads little but names. A student's files are read when their turn comes.

pub(super) mod label;
mod layout;
mod results;
mod single;
mod student;
mod submission;
#[cfg(test)]
mod tests;
mod work;

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use super::handin;
use crate::archive::{Entry, Source, stem};
use crate::assignment::SubmissionRules;
use crate::language::Language;
use crate::problem::Problem;
use label::Label;
use layout::{Layout, Shape};
use work::{Found, is_hand_in, is_work};

pub(crate) use handin::Packing;
pub(crate) use label::Platform;
pub(crate) use results::STORE_FOLDER;
pub(crate) use student::Student;
pub(crate) use submission::Submission;

pub(crate) struct Download {
    source: Source<'static>,
    rules: SubmissionRules,
    /// In order of name.
    pub students: Vec<Student>,
    /// Files and folders at the top of the download that belong to no student.
    pub strays: Vec<String>,
}

impl Download {
    pub fn open(path: &Path, rules: &SubmissionRules) -> Result<Self, Problem> {
        let full = path
            .canonicalize()
            .map_err(|error| Problem::io("read", path, &error))?;
        let name = full.file_name().unwrap_or_default().to_string_lossy();
        let download = |source, labelled, strays| Self {
            source,
            rules: rules.clone(),
            students: student::gather(labelled),
            strays,
        };
        let lone_file = || {
            let label = Label::parse(&name).unwrap_or_else(|| Label::plain(stem(&name), &name));
            download(Source::file(path), vec![(label, Some(0))], Vec::new())
        };
        let is_file = !path.is_dir();
        if is_file && Language::of_file(&name).is_some() {
            return Ok(lone_file());
        }
        let is_hand_in = is_file && is_hand_in(rules, &name);
        let source = match Source::open(path) {
            Err(_) if is_hand_in => return Ok(lone_file()),
            opened => opened?,
        };
        let files = source.paths().enumerate().map(|(at, it)| (it, Some(at)));
        let hollow = source.hollow_paths().map(|path| (path, None));
        let mut found: Vec<Found> = files.chain(hollow).collect();
        let results = results::leave_out(rules, &mut found);
        let Layout { labelled, strays } = match layout::shape(rules, &source, found.clone()) {
            Shape::One(_) if is_file => return Ok(lone_file()),
            Shape::One(owner) => {
                let label = |file| {
                    Label::parse(&format!("{name}/{file}"))
                        .unwrap_or_else(|| Label::plain(owner.as_deref().unwrap_or(&name), file))
                };
                let labelled = found.iter().map(|&(file, at)| (label(file), at)).collect();
                return Ok(download(source, labelled, Vec::new()));
            }
            Shape::Class(layout) => layout,
        };
        let labels = || labelled.iter().map(|(label, _)| label);
        let is_named = labels().any(|label| label.platform != Platform::Plain);
        let workers = labels().filter(|label| is_work(rules, &label.file));
        let workers = workers.map(|label| &label.id).collect::<HashSet<_>>().len();
        if is_hand_in && !is_named && workers < 2 {
            Ok(lone_file())
        } else if is_named || workers > 0 {
            Ok(download(source, labelled, [strays, results].concat()))
        } else {
            Err(no_submissions(rules.language, &source).in_file(path))
        }
    }

    /// The student's latest attempt.
    pub fn load(&self, student: &Student) -> Result<Submission, Problem> {
        let attempts = &student.attempts;
        if attempts.len() > 1 && attempts.iter().any(|attempt| attempt.time.is_none()) {
            return Err(Problem::new(
                "there are several attempts, and the dates in their names cannot be read",
                "Unpack the download, delete all but the latest attempt, and grade that folder.",
            ));
        }
        Submission::load(
            &self.rules,
            &self.source,
            student.latest(),
            student.platform,
        )
    }

    /// The sources and the plan that an earlier attempt had and that `latest` lacks.
    pub fn lacking(&self, student: &Student, latest: &[Entry]) -> Vec<String> {
        let rules = &self.rules;
        let has = |name: &str| latest.iter().any(|it| it.name().eq_ignore_ascii_case(name));
        let lacks_plan = handin::plan(rules, latest).is_none();
        let mut lacking = BTreeSet::new();
        for attempt in student.attempts.iter().rev().skip(1) {
            let Ok(earlier) = Submission::load(rules, &self.source, attempt, student.platform)
            else {
                continue;
            };
            let sources = handin::sources(rules, &earlier.files).into_iter();
            let plan = handin::plan(rules, &earlier.files).filter(|_| lacks_plan);
            let names = sources.chain(plan).map(|file| file.name().to_owned());
            lacking.extend(names.filter(|name| !has(name)));
        }
        lacking.into_iter().collect()
    }
}

fn no_submissions(wanted: Language, source: &Source) -> Problem {
    let what = format!(
        "it holds no submissions: no {} file and no zip",
        wanted.name()
    );
    let mut languages = source.paths().filter_map(Language::of_file);
    match languages.find(|&it| it != wanted) {
        Some(other) => Problem::new(
            format!("{what}. Its programs are in {}", other.name()),
            "If this is another assignment, name its folder with --assignment. To make one from \
             a model answer: testplan init --model PATH",
        ),
        None => Problem::new(
            what,
            "Give the download from Brightspace, Canvas or Moodle, or a folder with a zip, a \
             folder or a file for each student.",
        ),
    }
}
