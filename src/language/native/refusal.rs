//! Why a C or C++ program cannot be played, and whose fault that is.
//!
//! `BuildFailed` costs marks, so it is only for what would fail on the student's machine too.

use std::path::Path;

use super::compile::{SOURCE_FOLDER, is_link_failure};
use super::pattern::pattern;
use super::project::{Candidate, STANDARD_HEADERS};
use super::source::Source;
use super::toolchain::Run;
use crate::archive::{Entry, file_name};
use crate::language::Language;
use crate::language::choice::is_own;
use crate::problem::{Problem, near_miss};
use crate::status::{Status, Unplayable};
use crate::text::excerpt::shortened;
use crate::transcript::State;

const MAX_ERRORS_SHOWN: usize = 5;

/// One complaint of the compiler or the linker.
struct Complaint<'a> {
    /// The student's file and line, where there is one.
    place: Option<(&'a Source, usize)>,
    message: String,
}

fn build_failed(problem: Problem) -> Unplayable {
    Unplayable {
        status: Status::BuildFailed,
        problem,
    }
}

pub(super) fn no_sources(language: Language, files: &[Entry]) -> Unplayable {
    let mut what = format!("there is no .{} file", language.extensions()[0]);
    let other = (files.iter().filter(|it| is_own(it)))
        .find_map(|it| Some((it, Language::of_file(&it.path)?)));
    if let Some((file, language)) = other {
        what += &format!(", and {} is {} by its name", file.path, language.name());
    }
    let next =
        "Give the folder or zip that holds the source files. A compiled program is not used.";
    Problem::new(what, next).into()
}

pub(super) fn too_large(files: usize, bytes: usize) -> Unplayable {
    let what = format!(
        "there are more than {files} source files, or more than {} MB of them",
        bytes >> 20
    );
    Problem::new(what, "Give the folder of one program only.").into()
}

pub(super) fn unseen_reading(way: &str) -> Problem {
    Problem::new(
        format!("the program reads with `{way}`, so there is no telling when it waits"),
        "Play it by hand, or change it to use scanf, fgets or cin.",
    )
}

pub(super) fn does_not_compile(run: &Run, program: &Candidate) -> Unplayable {
    let complaints = match is_link_failure(&run.said) {
        true => linker_complaints(&run.said, program),
        false => compiler_complaints(&run.said, program),
    };
    let (State::Exited(1), Some(first)) = (run.state, complaints.first()) else {
        return compiler_gave_up(run);
    };
    let mut problem = Problem::new(&first.message, "");
    if let Some((file, number)) = first.place {
        let text = file.line(number).unwrap_or_default();
        problem = problem
            .in_file(Path::new(&file.path))
            .at_line(number, &text);
    }
    if let Some(next) = needs_another_machine(&complaints, program) {
        problem.next = next.to_owned();
        return problem.into();
    }
    problem.next = "Fix this, so that the program compiles.".to_owned();
    if complaints.len() > 1 {
        problem.next += " The next errors may only follow from it:";
    }
    for complaint in complaints.iter().take(MAX_ERRORS_SHOWN).skip(1) {
        let place = complaint
            .place
            .map(|(file, line)| format!("{}:{line}: ", file.path));
        problem.next += &format!("\n    {}{}", place.unwrap_or_default(), complaint.message);
    }
    build_failed(problem)
}

/// The compiler failed, and not over a line of the student's.
fn compiler_gave_up(run: &Run) -> Unplayable {
    let what = match run.state {
        State::TimedOut => "the compiler did not finish in time".to_owned(),
        _ => format!(
            "the compiler failed: {}",
            shortened(tidied(run.said.trim()).as_str(), 600)
        ),
    };
    let next = "Compile the program yourself, and check the assignment's `flags`, if it has any.";
    Problem::new(what, next).into()
}

fn compiler_complaints<'a>(said: &str, program: &Candidate<'a>) -> Vec<Complaint<'a>> {
    let places = pattern!(&format!(
        r"^(?:In file included from |\s+from )?{SOURCE_FOLDER}(.+?):(\d+)[:,]"
    ));
    let errors = pattern!(r"^.+?:\d+:(?:\d+:)? (?:fatal error|[eE]rror): (.*)");
    // An error inside a system's header is shown at the student's line that was last named.
    let mut place = None;
    let mut complaints = Vec::new();
    for line in said.lines() {
        if let Some(found) = places.captures(line) {
            // The path of an included file is as it was reached, such as src/../lib/board.h.
            let path = found[1].rsplit("../").next().unwrap_or_default();
            let file = program.read.iter().find(|it| it.path == path);
            place = file.copied().zip(found[2].parse().ok()).or(place);
        }
        if let Some(found) = errors.captures(line) {
            let message = tidied(&found[1]);
            complaints.push(Complaint { place, message });
        }
    }
    // One slip in the use of a template gives the same error many times.
    complaints.dedup_by(|a, b| a.message == b.message);
    complaints
}

/// The linker knows no lines, so each name is shown where it is first used.
fn linker_complaints<'a>(said: &str, program: &Candidate<'a>) -> Vec<Complaint<'a>> {
    let names = pattern!(
        r#"(undefined reference to|multiple definition of|undefined symbol:|duplicate symbol:?) [`']?([^'\n]+)|(?m)^ +"_?(.+)", referenced from"#
    );
    let mut complaints: Vec<Complaint> = Vec::new();
    for found in names.captures_iter(said) {
        let name = found.get(2).or(found.get(3)).map_or("", |it| it.as_str());
        let message = match (name, found.get(1)) {
            ("main" | "WinMain" | "WinMain@16", _) if program.main.main().is_none() => {
                "no file has a main function".to_owned()
            }
            (_, Some(kind)) => format!("{} `{name}`", kind.as_str()),
            (_, None) => format!("undefined reference to `{name}`"),
        };
        let word = name
            .split(['(', '[', '<'])
            .next()
            .and_then(|it| it.rsplit([':', ' ']).next());
        let place = program.read.iter().find_map(|&file| {
            let has_it = |line: &str| {
                line.split(|it: char| !it.is_alphanumeric() && it != '_')
                    .any(|it| Some(it) == word)
            };
            Some((file, file.code.lines().position(has_it)? + 1))
        });
        if complaints.iter().all(|it| it.message != message) {
            complaints.push(Complaint { place, message });
        }
    }
    complaints
}

/// What to do, if the program may well compile where it was written.
fn needs_another_machine(complaints: &[Complaint], program: &Candidate) -> Option<&'static str> {
    let includes = || program.read.iter().flat_map(|it| it.includes());
    let is_library = |name: &str| {
        let is_slip = near_miss(name, STANDARD_HEADERS).is_some()
            || STANDARD_HEADERS.contains(&&*format!("{name}.h"));
        let is_path = name.starts_with(['/', '.']);
        let is_visual_studios = ["pch.h", "stdafx.h"].contains(&file_name(name));
        is_visual_studios
            || !is_slip && !is_path && includes().any(|it| it.name == name && !it.is_quoted)
    };
    let missing = pattern!(r"^(?:(.+): No such file or directory|'(.+)' file not found)");
    let lacks_library = complaints
        .iter()
        .filter_map(|it| missing.captures(&it.message))
        .any(|found| {
            found
                .get(1)
                .or(found.get(2))
                .is_some_and(|name| is_library(name.as_str()))
        });
    let windows_only = pattern!(
        r"[`'](\w+_s|_?(itoa|strrev|strupr|strlwr|stricmp|strcmpi|strnicmp|flushall|getch|getche|kbhit)|__int64|Sleep)[`']"
    );
    // Every name in windows.h has a capital.
    let capital = pattern!(
        r"(to|type name|identifier) [`'][A-Z]\w+[`']|^'[A-Z]\w+' (undeclared|was not declared|does not name)"
    );
    let uses_windows =
        !cfg!(windows) && includes().any(|it| it.name.eq_ignore_ascii_case("windows.h"));
    let message = &complaints.first()?.message;
    if lacks_library {
        Some("This machine lacks that header. Install its library, or compile the program by hand.")
    } else if windows_only.is_match(message) || uses_windows && capital.is_match(message) {
        Some(
            "Only a compiler on Windows has this. Use standard C or C++, or compile it there by hand.",
        )
    } else {
        None
    }
}

/// Without our folders, and without the names of temporary files, which differ from run to run.
fn tidied(said: &str) -> String {
    let said = said.replace(SOURCE_FOLDER, "");
    let said = pattern!(r"\S*\bcc\w{6}\.[os]\b").replace_all(&said, "the program");
    shortened(&said, 1000).into_owned()
}
