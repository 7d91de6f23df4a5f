//! Picks the four files of a hand-in out of a student's folder, and zips them if they keep the rules.

use std::fs;
use std::path::Path;

use super::download::Packing;
use super::handin::{self, JAVA_FILES, PLAN_FILES};
use super::name::squash;
use crate::archive::{self, Budget, Entry, Source, file_name, has_extension, stem};
use crate::language::java;
use crate::problem::Problem;
use crate::status::Status;
use crate::text::listed;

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

/// An `Err` means that the rules cannot be checked, as when there is no JDK.
pub(crate) fn pack(folder: &Path, first: &str, last: &str) -> Result<Packed, Problem> {
    let name = format!(
        "{}{}Assign2.zip",
        for_file_name(last)?,
        for_file_name(first)?
    );
    // Only the four files are read, so whatever else the folder holds does not matter.
    let source = Source::open(folder)?;
    let budget = &mut Budget::default();
    let mut problems = Vec::new();
    let mut found = Vec::new();
    let wanted = JAVA_FILES
        .iter()
        .map(std::slice::from_ref)
        .chain([&PLAN_FILES[..]]);
    for names in wanted {
        let is_wanted = |path: &str| {
            names
                .iter()
                .any(|it| it.eq_ignore_ascii_case(file_name(path)))
        };
        let mut copies: Vec<_> = source
            .paths()
            .enumerate()
            .filter(|it| is_wanted(it.1))
            .collect();
        // A copy further down is taken for a backup.
        let depth = |path: &str| path.matches('/').count();
        let top = copies.iter().map(|it| depth(it.1)).min();
        copies.retain(|it| Some(depth(it.1)) == top);
        let copies = copies.iter().map(|it| source.load(it.0, budget));
        let copies = copies.collect::<Result<Vec<_>, _>>()?;
        if copies.iter().any(|copy| copy.bytes != copies[0].bytes) {
            let paths: Vec<&str> = copies.iter().map(|it| it.path.as_str()).collect();
            problems.push(Problem::new(
                format!("only one of {} can be handed in", listed(&paths)),
                "Move the one that you do not want out of this folder.",
            ));
        }
        found.extend(copies.into_iter().next());
    }
    let origins = found.iter().map(|file| file.path.clone()).collect();
    let breaches = handin::check(
        &Packing::Zip(name.clone()),
        &found,
        &format!("{first} {last}"),
    );
    problems.extend(breaches.into_iter().map(|breach| breach.problem));

    let mut unplayable = None;
    // With a file missing, the compiler would only say so again, less clearly.
    if found.iter().filter(|file| file.is("java")).count() == JAVA_FILES.len() {
        match java::build(&found, &Default::default()) {
            Ok(_) => {}
            Err(refusal) if refusal.status == Status::BuildFailed => {
                problems.push(blame_a_fourth_class(refusal.problem, &source))
            }
            Err(refusal) => match java::require_jdk() {
                Ok(()) => unplayable = Some(refusal.problem),
                Err(no_jdk) if problems.is_empty() => return Err(no_jdk),
                Err(no_jdk) => problems.push(no_jdk),
            },
        }
    }
    let files = found
        .iter()
        .map(|it| Entry::new(it.name(), &it.bytes[..]))
        .collect();
    Ok(Packed {
        name,
        origins,
        problems,
        unplayable,
        remarks: remarks(folder, &found),
        files,
    })
}

/// A class in a file of its own compiles at home, and is missing from the zip.
fn blame_a_fourth_class(mut error: Problem, folder: &Source) -> Problem {
    let mut others = folder
        .paths()
        .filter(|path| has_extension(path, "java") && !JAVA_FILES.contains(&file_name(path)));
    let words: Vec<&str> = error.what.split(|c: char| !c.is_alphanumeric()).collect();
    if let Some(path) = others.find(|path| words.contains(&stem(path))) {
        error.next = format!(
            "Only the three Java files can be handed in, so {path} was left out. Move its code into one \
             of them."
        );
    }
    error
}

fn remarks(folder: &Path, files: &[Entry]) -> Vec<String> {
    let Some(plan) = handin::plan(files) else {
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
    let remark = handin::plan_text(plan).and_then(|text| handin::remark_on_plan(&text));
    remark.into_iter().chain(stale).collect()
}

/// `van der Berg` becomes `VanDerBerg`.
fn for_file_name(name: &str) -> Result<String, Problem> {
    if squash(name).is_empty() {
        return Err(Problem::new(
            format!("\"{name}\" is not a name"),
            "Give yours as in: testplan pack --first Ada --last Byron",
        ));
    }
    let capitalised = name.split_whitespace().flat_map(|word| {
        let mut letters = word.chars().filter(|&c| c.is_alphanumeric() || c == '-');
        letters
            .next()
            .into_iter()
            .flat_map(char::to_uppercase)
            .chain(letters)
    });
    Ok(capitalised.collect())
}
