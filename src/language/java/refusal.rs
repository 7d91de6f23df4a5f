//! Why a Java program cannot be played, and whose fault that is.
//!
//! `BuildFailed` costs marks, so it is only for what would fail on any JDK.

use std::path::Path;

use regex::Regex;

use super::compiler::CompileError;
use super::sources::Source;
use crate::problem::Problem;
use crate::status::{Status, Unplayable};

const MOST_ERRORS_SHOWN: usize = 5;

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
    let next = "Add `public static void main(String[] args)` to the class that starts the game.";
    build_failed(Problem::new("no class has a main method", next))
}

pub(super) fn main_needs_25(source: &Source, version: u32) -> Unplayable {
    let what = format!("JDK {version} cannot start a main method of this form");
    let next = "Write it as `public static void main(String[] args)`, or use JDK 25 or later.";
    not_checked(Problem::new(what, next).in_file(Path::new(&source.path)))
}

pub(super) fn uses_windows(class: &str) -> Unplayable {
    let what =
        format!("the program opens windows or dialogs ({class}), and only a console can be tested");
    not_checked(Problem::new(
        what,
        "Play it by hand, or change it to use System.in and System.out.",
    ))
}

pub(super) fn raw_input() -> Unplayable {
    let what = "the program reads FileDescriptor.in, so there is no telling when it waits";
    not_checked(Problem::new(
        what,
        "Play it by hand, or change it to read System.in.",
    ))
}

pub(super) fn does_not_compile(
    errors: &[CompileError],
    files: &[&Source],
    version: u32,
) -> Unplayable {
    if errors
        .iter()
        .any(|error| error.message.contains("package javafx"))
    {
        return uses_windows("JavaFX");
    }
    let file_of = |error: &CompileError| files.iter().find(|file| file.path == error.path);
    let line_of = |error: &CompileError| {
        file_of(error)?
            .text
            .lines()
            .nth(error.line?.checked_sub(1)?)
    };
    let too_new = errors.iter().find(|error| {
        is_too_new(error, line_of(error).unwrap_or_default(), version)
            || version < 25 && file_of(error).is_some_and(|file| file.main_outside_class)
    });
    let Some(first) = too_new.or(errors.first()) else {
        return not_checked(Problem::new(
            "javac failed and did not say why",
            "Compile the program yourself.",
        ));
    };
    let mut problem = Problem::new(first.message.clone(), "");
    if let Some(file) = file_of(first) {
        problem = problem.in_file(Path::new(&file.path));
    }
    if let Some((number, text)) = first.line.zip(line_of(first)) {
        problem = problem.at_line(number, text);
    }
    if too_new.is_some() {
        problem.next = format!(
            "This looks like Java that is too new for JDK {version}. Set JAVA_HOME to JDK \
             25 or later."
        );
        return not_checked(problem);
    }
    problem.next = format!("Fix this, so that the program compiles (this is javac {version}).");
    if errors.len() > 1 {
        problem.next += &format!(" It found {} errors in all, among them:", errors.len());
    }
    for error in errors.iter().take(MOST_ERRORS_SHOWN).skip(1) {
        let (line, message) = (
            error.line.unwrap_or(1),
            error.message.lines().next().unwrap_or_default(),
        );
        problem.next += &format!("\n    {}:{line}: {message}", error.path);
    }
    build_failed(problem)
}

/// Whether a later JDK may well accept what this one refuses on `line`.
fn is_too_new(error: &CompileError, line: &str, version: u32) -> bool {
    // A JDK, and what it brought that beginners use: as javac's message shows it, then as the line does.
    const NEWS: [(u32, &str, &str); 3] = [
        (
            17,
            r"for nextInt\(int,int\)|method (toList|formatted)\(|java\.util\.random",
            r#"\bcase\b.*->|"""|\brecord \w+\(|instanceof \w+ \w"#,
        ),
        (
            21,
            r"(?s)method ((get|add|remove)(First|Last)|reversed|clamp)\(.*java\.",
            r"\bcase [A-Z]\w* \w+ (->|when)",
        ),
        (25, r"(variable|class) IO\b", r"^import module "),
    ];
    let finds = |pattern, text| Regex::new(pattern).is_ok_and(|pattern| pattern.is_match(text));
    error.code.contains("preview")
        || error.code.contains("feature.not.supported")
        || NEWS.iter().any(|&(since, said, written)| {
            version < since && (finds(said, &error.message) || finds(written, line))
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn newer_java_costs_no_marks_on_an_older_jdk() {
        let location = "\n  location: variable piles of type java.util.List<Pile>";
        let get_first = format!("cannot find symbol\n  symbol:   method getFirst(){location}");
        for (since, message, line) in [
            (17, "no suitable method found for nextInt(int,int)", ""),
            (17, ": expected", "case 'a' -> size = 1;"),
            (21, &get_first, ""),
            (25, "cannot find symbol\n  symbol:   variable IO\n", ""),
        ] {
            let status = |version| {
                let error = CompileError {
                    path: "Nim.java".into(),
                    line: Some(1),
                    code: String::new(),
                    message: message.into(),
                };
                does_not_compile(&[error], &[&Source::new("Nim.java", line.into())], version).status
            };
            assert_eq!(status(since - 1), Status::NotChecked, "{message}");
            assert_eq!(status(since), Status::BuildFailed, "{message}");
        }
    }
}
