//! Why a Java program cannot be played, and whose fault that is.
//!
//! `BuildFailed` costs marks, so it is only for what would fail on any JDK.

use std::cmp::Reverse;
use std::path::Path;

use super::compiler::CompileError;
use super::jdk;
use super::sources::Source;
use super::too_new::{NEWEST, jdk_needed};
use crate::problem::Problem;
use crate::status::{Status, Unplayable};

const MAX_ERRORS_SHOWN: usize = 5;

fn not_checked(problem: Problem) -> Unplayable {
    problem.into()
}

fn build_failed(problem: Problem) -> Unplayable {
    Unplayable {
        status: Status::BuildFailed,
        problem,
    }
}

pub(super) fn no_sources() -> Unplayable {
    let next =
        "Give the folder or zip that holds the source files. Compiled .class files are not used.";
    not_checked(Problem::new("there is no .java file", next))
}

pub(super) fn too_large(files: usize, bytes: usize) -> Unplayable {
    let what = format!(
        "there are more than {files} .java files, or more than {} MB of them",
        bytes >> 20
    );
    not_checked(Problem::new(what, "Give the folder of one program only."))
}

pub(super) fn class_too_large(name: &str) -> Unplayable {
    not_checked(Problem::new(
        format!("the class {name} is too large to be seeded"),
        "Play it by hand.",
    ))
}

pub(super) fn no_main() -> Unplayable {
    let next = "Add `public static void main(String[] args)` to the class that starts the program.";
    build_failed(Problem::new("no class has a main method", next))
}

pub(super) fn main_needs_25(source: &Source, version: u32) -> Unplayable {
    let what = format!("JDK {version} cannot start a main method of this form");
    let next = "Write it as `public static void main(String[] args)`. As it is, it needs JDK 25.";
    not_checked(Problem::new(what, next).in_file(Path::new(&source.path)))
}

pub(super) fn main_without_object(source: &Source) -> Unplayable {
    let what = "main is not static, and its class has no non-private constructor without arguments";
    let next = "Write it as `public static void main(String[] args)`.";
    build_failed(Problem::new(what, next).in_file(Path::new(&source.path)))
}

pub(super) fn uses_windows(class: &str) -> Unplayable {
    let what =
        format!("the program opens windows or dialogs ({class}), and only a console can be tested");
    not_checked(Problem::new(
        what,
        "Play it by hand, or change it to use System.in and System.out.",
    ))
}

pub(super) fn raw_input(way: &str) -> Unplayable {
    not_checked(Problem::new(
        format!("the program reads {way}, so there is no telling when it waits"),
        "Play it by hand, or change it to read System.in.",
    ))
}

/// How to come by JDK `needed`, for someone who has JDK `version`.
fn use_newer(needed: u32, version: u32) -> String {
    match jdk::newer_than(version).filter(|it| it.version >= needed) {
        Some(newer) => format!(
            "Set JAVA_HOME to {}, which is JDK {}.",
            newer.home.display(),
            newer.version
        ),
        None => format!("Install JDK {needed} or later, and set JAVA_HOME to it."),
    }
}

/// What javac said of some files.
pub(super) struct FailedBuild<'a> {
    pub errors: &'a [CompileError],
    pub files: &'a [&'a Source],
    pub version: u32,
    /// Whether the assignment's flags name the version of Java, which makes newer Java a fault.
    pub is_version_prescribed: bool,
    /// The path of a .jar file that came with them.
    pub library: Option<&'a str>,
}

impl FailedBuild<'_> {
    pub fn refusal(&self) -> Unplayable {
        let ours = || self.missing_library().or_else(|| self.too_new());
        match (self.stray_member(), self.errors.first()) {
            (Some(problem), _) => build_failed(problem),
            (None, Some(first)) => {
                ours().map_or_else(|| build_failed(self.as_javac_says(first)), not_checked)
            }
            (None, None) => not_checked(Problem::new(
                "javac failed and did not say why",
                "Compile the program yourself.",
            )),
        }
    }

    /// From JDK 21 on, javac takes such a file for a compact one, and blames the files that use it.
    /// A syntax error further up, such as a missing brace, tells more.
    fn stray_member(&self) -> Option<Problem> {
        let stray = |file: &&Source| {
            let shows_the_cause = |line, error: &CompileError| {
                error.path == file.path
                    && error.line < Some(line)
                    && error.code.contains("expected")
            };
            let line = file.outline.stray_member;
            let line =
                line.filter(|&line| !self.errors.iter().any(|it| shows_the_cause(line, it)))?;
            let problem = Problem::new(
                "this line stands outside any class",
                "Move it into its class, or look above it for a } too many or a { too few.",
            );
            Some(
                problem
                    .in_file(Path::new(&file.path))
                    .at_line(line, file.line(line)),
            )
        };
        self.files.iter().find_map(stray)
    }

    /// The student's own machine may have a package that is no part of the JDK.
    fn missing_library(&self) -> Option<Problem> {
        let mut missing = (self.errors.iter()).filter(|it| it.code == "compiler.err.doesnt.exist");
        if let Some(error) = missing
            .clone()
            .find(|it| it.message.contains("package javafx"))
        {
            return Some(self.at(
                error,
                "This JDK has no JavaFX. If the program does not need this import, remove it. If \
                 it opens windows, play it by hand."
                    .to_owned(),
            ));
        }
        let is_import =
            |error: &&CompileError| self.line_of(error).trim_start().starts_with("import");
        let (error, library) = missing.find(is_import).zip(self.library)?;
        let next = format!(
            "It may be in {library}, but libraries are not used. Play the program by hand."
        );
        Some(self.at(error, next))
    }

    fn too_new(&self) -> Option<Problem> {
        let version = self.version;
        let needs = |error: &CompileError| {
            let is_compact = self.file_of(error).is_some_and(|it| it.outline.is_compact);
            let for_the_file = (is_compact && version < 25).then_some(25);
            for_the_file.or_else(|| jdk_needed(error, self.line_of(error), version))
        };
        let errors = self.errors.iter().filter(|_| !self.is_version_prescribed);
        let (needed, error) =
            (errors.filter_map(|it| Some((needs(it)?, it)))).min_by_key(|it| Reverse(it.0))?;
        let next = match needed > version {
            true => format!(
                "This looks like Java that is too new for JDK {version}: it needs JDK {needed}. {}",
                use_newer(needed, version)
            ),
            false => format!(
                "JDK {version} does not take this yet. Try a later one, or play it by hand."
            ),
        };
        Some(self.at(error, next))
    }

    fn as_javac_says(&self, first: &CompileError) -> Problem {
        let version = self.version;
        let doubt = match version < NEWEST && !self.is_version_prescribed {
            true => "; a newer one may take it as it is",
            false => "",
        };
        let mut next =
            format!("Fix this, so that the program compiles (this is javac {version}{doubt}).");
        if self.errors.len() > 1 {
            next += &format!(" It found {} errors in all, among them:", self.errors.len());
        }
        for error in self.errors.iter().take(MAX_ERRORS_SHOWN).skip(1) {
            let message = error.message.lines().next().unwrap_or_default();
            next += &format!(
                "\n    {}:{}: {message}",
                error.path,
                error.line.unwrap_or(1)
            );
        }
        self.at(first, next)
    }

    fn at(&self, error: &CompileError, next: String) -> Problem {
        let problem = Problem::new(error.message.clone(), next);
        let Some(file) = self.file_of(error) else {
            return problem;
        };
        let problem = problem.in_file(Path::new(&file.path));
        match error.line {
            Some(line) => problem.at_line(line, file.line(line)),
            None => problem,
        }
    }

    fn file_of(&self, error: &CompileError) -> Option<&Source> {
        self.files.iter().copied().find(|it| it.path == error.path)
    }

    fn line_of(&self, error: &CompileError) -> &str {
        let place = self.file_of(error).zip(error.line);
        place.map_or("", |(file, line)| file.line(line))
    }
}
