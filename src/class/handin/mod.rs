//! The hand-in rules. `pack` and `grade` both judge by [`check`].

mod details;
mod document;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use super::download::Packing;
use super::name::{self, squash};
use super::pattern;
use crate::archive::{Entry, has_extension, is_archive_name, stem};
use crate::problem::Problem;
use crate::text;
use crate::text::excerpt;
use crate::text::listed;

pub(super) use document::text as plan_text;

pub(crate) const JAVA_FILES: [&str; 3] = ["Assign2.java", "Nim.java", "Pile.java"];
pub(crate) const PLAN_FILES: [&str; 2] = ["Assign2.txt", "Assign2.docx"];

/// How an exported plan names the program that it ran, when that was not the student's own.
pub(crate) const REFERENCE: &str = "testplan's reference game";

/// How many lines with text count as the top of a plan.
const TOP_LINES: usize = 25;
/// The most characters of a header, or of a plan's top, that are searched.
const TOP_LENGTH: usize = 20_000;
/// A title and the three details take this many lines without a single test.
const FEWEST_LINES: usize = 5;
/// The most Java files whose headers are checked.
const MAX_HEADERS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Requirement {
    Zip,
    Files,
    Headers,
    Plan,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Breach {
    pub of: Requirement,
    pub problem: Problem,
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

    /// Completes "The hand-in …".
    pub fn summary(self) -> &'static str {
        match self {
            Self::Zip => "is one zip, named last name, first name, Assign2",
            Self::Files => "holds Assign2.java, Nim.java, Pile.java and the plan, and no more",
            Self::Headers => "gives name, section and lab teacher in each Java file",
            Self::Plan => "has a test plan, with the student's details and their own game's output",
        }
    }
}

/// Every breach of the rules. `student` is the student's name, first name first, or empty.
pub(crate) fn check(packing: &Packing, files: &[Entry], student: &str) -> Vec<Breach> {
    let found = [
        Vec::from_iter(check_zip(packing, student)),
        check_files(files),
        check_headers(files, student),
        check_plan(files, student),
    ];
    let breaches = Requirement::ALL.into_iter().zip(found);
    breaches
        .flat_map(|(of, found)| found.into_iter().map(move |problem| Breach { of, problem }))
        .collect()
}

fn named<'a>(files: &'a [Entry], name: &str) -> Option<&'a Entry> {
    let alike = files
        .iter()
        .filter(|it| it.name().eq_ignore_ascii_case(name));
    alike.min_by_key(|file| (file.name() != name, file.path.len()))
}

/// The three Java files, or all Java files if they are not named as they should be.
pub(super) fn sources(files: &[Entry]) -> Vec<&Entry> {
    let three: Option<_> = JAVA_FILES.iter().map(|name| named(files, name)).collect();
    three.unwrap_or_else(|| files.iter().filter(|file| file.is("java")).collect())
}

/// The test plan, also under a wrong name.
pub(super) fn plan(files: &[Entry]) -> Option<&Entry> {
    let is_plan = |file: &&Entry| {
        let name = squash(stem(file.name()));
        let likely = ["plan", "test", "assign"]
            .iter()
            .any(|it| name.contains(it));
        let is_text = ["txt", "pdf", "doc", "odt", "rtf", "xlsx"]
            .iter()
            .any(|it| file.is(it));
        !file.name().starts_with("~$") && (file.is("docx") || (likely && is_text))
    };
    let proper = PLAN_FILES.iter().find_map(|name| named(files, name));
    proper.or_else(|| {
        files
            .iter()
            .filter(is_plan)
            .min_by_key(|it| it.path.matches('/').count())
    })
}

fn check_zip(packing: &Packing, student: &str) -> Option<Problem> {
    let what = match packing {
        Packing::Unseen => return None,
        Packing::Loose(files) if files.is_empty() => "nothing was handed in".to_owned(),
        Packing::Loose(files) => format!("{} came in place of one zip", listed(files)),
        Packing::Zip(zip) => format!("the name {zip} {}", flaw_in_name(zip, student)?),
    };
    Some(Problem::new(
        what,
        "Hand in one zip, named as in ByronAdaAssign2.zip for Ada Byron. testplan pack makes it.",
    ))
}

fn flaw_in_name(zip: &str, student: &str) -> Option<&'static str> {
    let squashed = squash(stem(zip));
    let owner = squashed.strip_suffix("assign2");
    let Some(owner) = owner.filter(|_| has_extension(zip, "zip")) else {
        return Some("does not end in Assign2.zip");
    };
    let words = name::proper_words(student);
    // A student may go by another first name, or spell a name from another script in Latin letters.
    let comparable = words.len() > 1 && words.concat().is_ascii();
    let is_foreign = comparable && !words.iter().any(|word| owner.contains(word));
    let given = words.concat();
    let is_turned = match words.len() {
        // Canvas runs the names together, with the last name first.
        1 => owner != given && owner.len() == given.len() && given.repeat(2).contains(owner),
        _ => comparable && !student.contains(',') && owner == given && words[0] != words[1],
    };
    if ["", "lastfirst", "lastnamefirstname"].contains(&owner) || is_foreign {
        Some("does not hold the student's name")
    } else {
        is_turned.then_some("has the first name before the last name")
    }
}

fn check_files(files: &[Entry]) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut wanted = Vec::new();
    for name in JAVA_FILES {
        match named(files, name) {
            None => problems.push(Problem::new(
                format!("{name} is missing"),
                format!("The class {} belongs in a file of that name.", stem(name)),
            )),
            Some(file) => wanted.push((file, name)),
        }
    }
    wanted.extend(plan(files).map(|file| (file, PLAN_FILES[usize::from(file.is("docx"))])));
    for (file, name) in wanted.iter().filter(|(file, name)| file.name() != *name) {
        let what = format!("{} should be named {name}", file.name());
        problems.push(Problem::new(
            what,
            "Save it under that name, with the same capitals.",
        ));
    }
    let zipped = |file: &Entry| file.path.split('/').any(is_archive_name);
    if wanted.iter().any(|(file, _)| zipped(file)) {
        problems.push(Problem::new(
            "the zip holds another zip",
            "Zip the four files themselves, once.",
        ));
    }
    let is_wanted = |file: &&Entry| wanted.iter().any(|(it, _)| it.path == file.path);
    let extra: Vec<&str> = files
        .iter()
        .filter(|it| !is_wanted(it))
        .map(|it| it.path.as_str())
        .collect();
    if !extra.is_empty() {
        problems.push(Problem::new(
            format!("{} should not be there", listed(&extra)),
            "Hand in only Assign2.java, Nim.java, Pile.java and the test plan.",
        ));
    }
    problems
}

fn check_headers(files: &[Entry], student: &str) -> Vec<Problem> {
    let check = |file: &Entry| {
        let header = details::header_comment(&text::decode(&file.bytes));
        let missing = details::missing(excerpt::start(&header, TOP_LENGTH), student);
        let what = match header.trim() {
            _ if missing.is_empty() => return None,
            "" => "it has no header comment".to_owned(),
            _ => format!("its header comment does not give the {}", listed(&missing)),
        };
        let next = format!(
            "At the top of the file, fill in: /* {} */",
            blanks(&missing)
        );
        Some(Problem::new(what, next).in_file(Path::new(&file.path)))
    };
    sources(files)
        .into_iter()
        .take(MAX_HEADERS)
        .filter_map(check)
        .collect()
}

/// "Name: …, Section: …"
fn blanks(details: &[&str]) -> String {
    let blank = |detail: &&str| format!("{}{}: ...", detail[..1].to_uppercase(), &detail[1..]);
    details.iter().map(blank).collect::<Vec<_>>().join(", ")
}

fn check_plan(files: &[Entry], student: &str) -> Vec<Problem> {
    const EXPORT: &str =
        "testplan export --program FOLDER writes it, where FOLDER holds your Java files.";
    let Some(file) = plan(files) else {
        return vec![Problem::new(
            "the test plan, Assign2.txt or Assign2.docx, is missing",
            EXPORT,
        )];
    };
    let problem = |what: &str, next: &str| Problem::new(what, next).in_file(Path::new(&file.path));
    let Some(text) = document::text(file) else {
        return vec![problem(
            "it is neither plain text nor a Word document",
            EXPORT,
        )];
    };
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    let top = lines.take(TOP_LINES).collect::<Vec<_>>().join("\n");
    let top = excerpt::start(&top, TOP_LENGTH);
    let mut problems = Vec::new();
    let missing = details::missing(top, student);
    if !missing.is_empty() {
        problems.push(problem(
            &format!("its top does not give the {}", listed(&missing)),
            &format!("At the top of the plan, fill in: {}", blanks(&missing)),
        ));
    }
    if squash(top).contains(&squash(REFERENCE)) {
        problems.push(problem(
            &format!("its actual output came from {REFERENCE}, not from the student's program"),
            "Run testplan export --program FOLDER, where FOLDER holds your Java files.",
        ));
    }
    problems
}

/// What a person should know about a plan's `text`, though it breaks no rule.
pub(super) fn remark_on_plan(text: &str) -> Option<String> {
    static FAILED: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"Result:.* passed, ([1-9][0-9]*) failed"));
    if text.lines().filter(|line| !line.trim().is_empty()).count() < FEWEST_LINES {
        return Some("The plan seems to hold no tests.".to_owned());
    }
    let failed = FAILED.captures(excerpt::start(text, TOP_LENGTH))?;
    Some(format!(
        "The plan shows {} of its tests as failed.",
        &failed[1]
    ))
}
