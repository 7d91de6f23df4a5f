//! Makes a student's zip, if their files keep the hand-in rules.

mod pick;

use std::fs;
use std::path::Path;

use super::handin::{self, Packing};
use super::name::squash;
use crate::archive::{self, Entry, Source, stem};
use crate::assignment::{Assignment, SubmissionRules};
use crate::exported::Exported;
use crate::problem::Problem;
use crate::status::Status;
use crate::text::listed;
use pick::Picked;

/// The student whose work it is.
pub(crate) struct Owner {
    pub first: String,
    pub last: String,
}

pub(crate) struct Packed {
    /// The zip's name.
    pub name: String,
    /// Where each file came from, inside the student's folder.
    pub origins: Vec<String>,
    /// Every reason not to hand this in.
    pub problems: Vec<Problem>,
    /// Why testplan cannot play the program, where that breaks no hand-in rule.
    pub unplayable: Option<Problem>,
    /// What the student should know, though it breaks no rule.
    pub remarks: Vec<String>,
    files: Vec<Entry>,
}

impl Packed {
    pub fn zip(self) -> Result<Vec<u8>, Problem> {
        archive::zip(self.files)
    }
}

/// An `Err` means that the rules cannot be checked, as when there is no compiler.
pub(crate) fn pack(
    assignment: &Assignment,
    folder: &Path,
    owner: Option<&Owner>,
) -> Result<Packed, Problem> {
    let (rules, language) = (&assignment.submission, assignment.language);
    let name = zip_name(assignment, owner)?;
    let source = Source::open(folder)?;
    let picked = Picked::from(rules, &source)?;
    let (files, mut problems) = (picked.for_zip(), picked.doubts);
    let found = picked.files;
    let student = owner.map(|it| format!("{} {}", it.first, it.last));
    let breaches = handin::check(
        rules,
        &Packing::Zip(name.clone()),
        &found,
        &student.unwrap_or_default(),
    );
    problems.extend(breaches.into_iter().map(|breach| breach.problem));

    let mut unplayable = None;
    // With a file missing, the compiler would only say so again, less clearly.
    let required = handin::required_sources(rules);
    let is_whole = required
        .iter()
        .all(|it| handin::named(&found, it).is_some());
    if is_whole && handin::sources(rules, &found).is_empty() {
        let what = format!(
            "there is no {} file of yours in this folder",
            language.name()
        );
        problems.push(
            Problem::new(
                what,
                "Name the folder that holds your program, as in: testplan pack src",
            )
            .in_file(folder),
        );
    } else if is_whole && let Err(refusal) = language.build(&found, &assignment.defaults.recipe) {
        match (refusal.status, language.require_toolchain()) {
            (Status::BuildFailed, _) => problems.push(blame_a_file_left_out(
                refusal.problem,
                rules,
                &source,
                &found,
            )),
            (_, Ok(())) => unplayable = Some(refusal.problem),
            (_, Err(lacking)) if problems.is_empty() => return Err(lacking),
            (_, Err(lacking)) => problems.push(lacking),
        }
    }
    Ok(Packed {
        name,
        origins: found.iter().map(|file| file.path.clone()).collect(),
        problems,
        unplayable,
        remarks: remarks(assignment, folder, &found),
        files,
    })
}

/// Code in a file of its own compiles at home, and is missing from the zip.
fn blame_a_file_left_out(
    mut error: Problem,
    rules: &SubmissionRules,
    folder: &Source,
    found: &[Entry],
) -> Problem {
    let is_left_out =
        |path: &&str| rules.language.is_source(path) && handin::named(found, path).is_none();
    let words: Vec<&str> = error
        .what
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .collect();
    let mut left_out = folder.paths().filter(is_left_out);
    if let Some(path) = left_out.find(|path| rules.nothing_else && words.contains(&stem(path))) {
        let allowed = listed(&handin::required_sources(rules));
        error.next = format!(
            "Only {allowed} can be handed in, so {path} was left out. Move its code there."
        );
    }
    error
}

fn remarks(assignment: &Assignment, folder: &Path, files: &[Entry]) -> Vec<String> {
    let Some(plan) = handin::plan(&assignment.submission, files) else {
        return Vec::new();
    };
    let saved = |file: &Entry| {
        fs::metadata(folder.join(&file.path))
            .and_then(|it| it.modified())
            .ok()
    };
    let newer = files.iter().find(|file| saved(file) > saved(plan));
    let stale = newer.map(|file| {
        format!(
            "{} was changed after the plan was written. Export it again.",
            file.path
        )
    });
    let Some(text) = handin::plan_text(plan) else {
        return Vec::new();
    };
    let root = assignment.folder.as_deref().unwrap_or(folder);
    let out_of_date = Exported::read(&text).out_of_date(root, &assignment.defaults);
    [handin::remark_on_plan(&text), stale, out_of_date]
        .into_iter()
        .flatten()
        .collect()
}

fn zip_name(assignment: &Assignment, owner: Option<&Owner>) -> Result<String, Problem> {
    let mut name = String::new();
    for part in owner.iter().flat_map(|it| [&it.last, &it.first]) {
        if squash(part).is_empty() {
            return Err(Problem::new(
                format!("\"{part}\" is not a name"),
                "Give yours as in: testplan pack --first Ada --last Byron",
            ));
        }
        name += &run_together(part);
    }
    let ending = assignment.submission.zip.clone();
    name += &ending.unwrap_or_else(|| run_together(&assignment.title));
    Ok(format!(
        "{}.zip",
        if name.is_empty() { "Program" } else { &name }
    ))
}

/// `van der Berg` becomes `VanDerBerg`.
fn run_together(name: &str) -> String {
    let capitalised = name.split_whitespace().flat_map(|word| {
        let mut letters = word.chars().filter(|&c| c.is_alphanumeric() || c == '-');
        letters
            .next()
            .into_iter()
            .flat_map(char::to_uppercase)
            .chain(letters)
    });
    capitalised.collect()
}
