//! Why a Python program cannot be run, and whose fault that is.
//!
//! `BuildFailed` costs marks, so it is only for what a newer Python would refuse too.

use std::path::Path;

use super::interpreter::Version;
use super::source::{Import, Source, pattern};
use crate::archive::Entry;
use crate::problem::Problem;
use crate::status::{Status, Unplayable};

const WINDOW_LIBRARIES: [&str; 7] = [
    "tkinter",
    "customtkinter",
    "turtle",
    "pygame",
    "PyQt5",
    "PyQt6",
    "easygui",
];

pub(super) fn no_sources(files: &[Entry]) -> Unplayable {
    let next = match files.iter().any(|it| it.is("ipynb")) {
        true => "A notebook cannot be run. Export it as a Python script.",
        false => "Give the folder or zip that holds the program's files.",
    };
    Problem::new("there is no .py file", next).into()
}

pub(super) fn too_large(files: usize, bytes: usize) -> Unplayable {
    let megabytes = bytes >> 20;
    let what =
        format!("there are more than {files} .py files, or more than {megabytes} MB of them");
    Problem::new(what, "Give the folder of one program only.").into()
}

/// An editor often adds such an import by itself, so it counts only if a window is opened too.
pub(super) fn opens_windows(source: &Source) -> Option<Unplayable> {
    let is_for_windows = |it: &&Import| WINDOW_LIBRARIES.contains(&&*it.module);
    let import = source.imports.iter().find(is_for_windows)?;
    let opening = pattern!(
        r"(?-u)\b(?:C?Tk|Turtle|Screen|QApplication|mainloop|set_mode|forward|\w+box)\(|\b(?:turtle|simpledialog|messagebox)\.\w+\("
    );
    let what = format!(
        "the program opens a window ({}), and only a console can be tested",
        import.module
    );
    let next = "Try it by hand, or change it to use input() and print().";
    (opening.is_match(&source.code))
        .then(|| at(source, import.line, Problem::new(what, next)).into())
}

/// Reads the `answer` of runtime/syntax.py.
pub(super) fn from_answer(
    answer: &str,
    sources: &[&Source],
    libraries: &[(&Source, &Import)],
    version: Version,
) -> Result<(), Unplayable> {
    let refusal = match Vec::from_iter(answer.trim_end().splitn(4, '\n'))[..] {
        ["fine"] => return Ok(()),
        ["syntax", path, line, message] => (sources.iter().find(|it| it.path == path))
            .map(|source| bad_syntax(source, line.parse().unwrap_or(0), message, version)),
        ["missing", module] => (libraries.iter().find(|(_, it)| it.module == module))
            .map(|(source, import)| not_installed(source, import, version)),
        _ => None,
    };
    Err(refusal.unwrap_or_else(|| {
        let last = answer.lines().last().unwrap_or("it printed nothing");
        let what = format!("Python {version} could not check the program: {last}");
        Problem::new(what, "Check that Python runs when you start it yourself.").into()
    }))
}

fn not_installed(source: &Source, import: &Import, version: Version) -> Unplayable {
    let module = &import.module;
    let what =
        format!("there is no {module}.py, and Python {version} here has no module `{module}`");
    let next = "If it is a library, install it with pip. Otherwise check the spelling, and that \
                every file was handed in.";
    at(source, import.line, Problem::new(what, next)).into()
}

fn bad_syntax(source: &Source, line: usize, message: &str, version: Version) -> Unplayable {
    let mut problem = at(source, line, Problem::new(message, ""));
    let needed = version_needed(source.line(line), message);
    if let Some(needed) = needed.filter(|&it| it > version) {
        problem.next = format!(
            "This looks like Python that is too new for {version}. Put Python {needed} or later \
             first on PATH."
        );
        return problem.into();
    }
    problem.next = format!("Fix this, so that the program starts (this is Python {version}).");
    Unplayable {
        status: Status::BuildFailed,
        problem,
    }
}

/// The first version that may take a line which this one refused.
fn version_needed(line: &str, message: &str) -> Option<Version> {
    // The string's own quote again inside its braces, or a backslash there.
    let nested = pattern!(
        r#"[fF]"[^"]*\{[^}"]*"[^"]*"[^{}]*\}[^"]*["{]|[fF]'[^']*\{[^}']*'[^']*'[^{}]*\}[^']*['{]"#
    );
    let generic = pattern!(r"^ *(?:type [A-Za-z_]+(?:\[.*\])? *=|(?:def|class) [A-Za-z_]+\[)");
    if nested.is_match(line) || generic.is_match(line) || message.contains("include a backslash") {
        Some(Version(3, 12))
    } else if pattern!(r"^[ \t]*except [A-Z][A-Za-z]+(?:, *[A-Z][A-Za-z]+)+ *:").is_match(line) {
        Some(Version(3, 14))
    } else {
        let matching = pattern!(r"^[ \t]*match[ (].*: *(?:#.*)?$");
        matching.is_match(line).then_some(Version(3, 10))
    }
}

fn at(source: &Source, line: usize, problem: Problem) -> Problem {
    let problem = problem.in_file(Path::new(&source.path));
    match line {
        0 => problem,
        _ => problem.at_line(line, source.line(line)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn newer_python_is_not_the_students_fault_and_a_slip_is() {
        let status = |line: &str, minor| {
            let source = Source::read(&Entry::new("a.py", line));
            bad_syntax(&source, 1, "SyntaxError", Version(3, minor)).status
        };
        for (line, since) in [
            ("match choice:", 10),
            (r#"print(f"Hi {who["name"]}!")"#, 12),
            ("print(f'{', '.join(names)}')", 12),
            ("except ValueError, TypeError:", 14),
        ] {
            assert_eq!(status(line, since - 1), Status::NotChecked, "{line}");
            assert_eq!(status(line, since), Status::BuildFailed, "{line}");
        }
        for slip in [
            r#"print(f"Hi {name", "x")"#,
            "print 'a'",
            "except ValueError, e:",
        ] {
            assert_eq!(status(slip, 8), Status::BuildFailed, "{slip}");
        }
    }
}
