//! Reads the traceback with which a program ended: where it failed, and whose fault that is.

use std::path::Path;

use super::source::pattern;
use crate::archive::Entry;
use crate::problem::Problem;

#[derive(Debug)]
pub(super) enum Crash {
    /// It names the error and its line, but not its message, which may hold what was typed.
    TheProgramsOwn(Problem),
    /// The program met a limit of ours, and might run well on the student's machine.
    OurLimit(Problem),
}

/// `printed` ends with the traceback, if there was one.
pub(super) fn read(printed: &str, sources: &[Entry]) -> Option<Crash> {
    let (_, trace) = printed.rsplit_once("Traceback (most recent call last):\n")?;
    let frame = pattern!(r#"(?m)^  File "(.+)", line ([0-9]+)"#);
    let in_own_file = frame.captures_iter(trace).filter_map(|frame| {
        let path = frame[1].replace('\\', "/");
        let source = sources.iter().find(|it| it.path == path)?;
        Some((source, frame[2].parse::<usize>().ok()?))
    });
    let (source, line) = in_own_file.last()?;
    let text = String::from_utf8_lossy(&source.bytes);
    let text = text.lines().nth(line.checked_sub(1)?)?;
    let at = |what: String, next: &str| {
        let problem = Problem::new(what, next).in_file(Path::new(&source.path));
        problem.at_line(line, text)
    };
    let error = pattern!(r"(?m-u)^([\w.]{1,60})(?::|$)").captures(trace)?;
    let is_refusal = trace.contains("PermissionError: [Errno 1]");
    let starts_or_connects = pattern!(r#"(?:subprocess|popen_fork|socket)\.py""#);
    Some(match &error[1] {
        _ if is_refusal && starts_or_connects.is_match(trace) => Crash::OurLimit(at(
            "the program starts another program or uses the network, which testplan refuses".into(),
            "A person has to try it by hand.",
        )),
        "ModuleNotFoundError" => Crash::OurLimit(at(
            "the program imports a module that is not here".into(),
            "If it is a library, install it with pip. Otherwise check that every file was handed in.",
        )),
        error => Crash::TheProgramsOwn(at(format!("this line raised {error}"), advice(error))),
    })
}

fn advice(error: &str) -> &'static str {
    match error {
        "EOFError" => "It reads more input than there is. Check how often it calls input().",
        "NameError" | "UnboundLocalError" => {
            "Check the spelling of each name there, and that it gets a value first."
        }
        "RecursionError" => "A function keeps calling itself. Check the test that should stop it.",
        "FileNotFoundError" => "Open the file by its name alone, with no folder of your machine.",
        _ => "Run the program with the same input, and read the last line that Python prints.",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn crash(rest: &str) -> Option<Crash> {
        let start = "Age? Traceback (most recent call last):\n  File \"a.py\", line 1, in f\n    \
                     f()\n  File \"a.py\", line 2, in g\n";
        read(&format!("{start}{rest}"), &[Entry::new("a.py", "f()\ng()")])
    }

    #[test]
    fn the_students_last_line_is_named_and_the_input_is_not() {
        let found = crash("  File \"/lib/x.py\", line 9, in h\nValueError: bad 'secret'\n");
        let Some(Crash::TheProgramsOwn(problem)) = found else {
            panic!("{found:?}");
        };
        let start = "a.py:2: this line raised ValueError\n  2 | g()";
        assert!(problem.to_string().starts_with(start), "{problem}");
    }

    #[test]
    fn a_refused_process_is_not_the_students_fault() {
        let found = crash("  File \"/lib/subprocess.py\", line 9\nPermissionError: [Errno 1] No\n");
        assert!(matches!(found, Some(Crash::OurLimit(_))), "{found:?}");
    }
}
