//! The driver with programs in other languages, in each way of knowing that they wait.
//!
//! A test whose language is not installed is ignored, except in CI on Linux, where it fails.

#[path = "../common/mod.rs"]
#[expect(dead_code, reason = "the other test programs use the rest")]
mod common;

use std::process::{Command, ExitCode};
use std::{env, fs};

use common::{Folder, json, repository};
use libtest_mimic::{Arguments, Completion, Trial};

const WITH_PROMPTS: &str = "First: 3\nThinking\nSecond: 4\nSum 7\n";

#[derive(Clone, Copy)]
struct Subject {
    name: &'static str,
    needs: &'static [&'static str],
    build: &'static [&'static str],
    run: &'static str,
    /// The values of TESTPLAN_DRIVER under which it must work. The empty one is the default.
    ways: &'static [&'static str],
    transcript: &'static str,
}

const PYTHON: Subject = Subject {
    name: "python",
    needs: &["python3"],
    build: &[],
    run: "python3 plain.py",
    ways: &["", "portable", "pipes"],
    transcript: WITH_PROMPTS,
};

const SUBJECTS: &[Subject] = &[
    PYTHON,
    Subject {
        name: "java_with_a_scanner_for_each_read",
        needs: &["javac", "java"],
        build: &["javac", "Scanners.java"],
        run: "java Scanners",
        ways: &["", "pipes"],
        ..PYTHON
    },
    Subject {
        name: "node",
        needs: &["node"],
        run: "node editor.js",
        ..PYTHON
    },
    Subject {
        name: "no_prompt",
        run: "python3 silent.py",
        ways: &[""],
        transcript: "3\n4\nSum 7\n",
        ..PYTHON
    },
    Subject {
        name: "a_reader_thread",
        run: "python3 threaded.py",
        ways: &[""],
        ..PYTHON
    },
    #[cfg(unix)]
    Subject {
        name: "c_that_never_flushes",
        needs: &["cc"],
        build: &["cc", "-o", "unflushed", "unflushed.c"],
        run: "./unflushed",
        ways: &["", "portable"],
        ..PYTHON
    },
    #[cfg(unix)]
    Subject {
        name: "a_wrapper_script",
        run: "sh wrapper.sh",
        ways: &["", "portable"],
        ..PYTHON
    },
    #[cfg(target_os = "linux")]
    Subject {
        name: "select_and_poll",
        run: "python3 selecting.py",
        ways: &[""],
        ..PYTHON
    },
];

/// Python's installer for Windows has no `python3`.
fn as_named_here(command: &str) -> String {
    command.replace("python3", if cfg!(windows) { "python" } else { "python3" })
}

/// Windows and macOS have stand-ins for some tools that are not installed, so each is started.
fn is_installed(tool: &str) -> bool {
    Command::new(as_named_here(tool))
        .arg("--version")
        .output()
        .is_ok_and(|ran| ran.status.success())
}

fn converse(subject: Subject, way: &str) {
    let folder = Folder::new();
    for entry in fs::read_dir(repository("tests/driver/programs"))
        .unwrap()
        .flatten()
    {
        folder.write(
            entry.file_name().to_str().unwrap(),
            fs::read(entry.path()).unwrap(),
        );
    }
    if let [tool, args @ ..] = subject.build {
        assert!(
            Command::new(tool)
                .args(args)
                .current_dir(folder.path(""))
                .status()
                .unwrap()
                .success()
        );
    }
    folder.write("testplan/sum.txt", "> 3\n> 4\nSum 7");
    let ran = folder
        .command(&["run", "--json", "--program", &as_named_here(subject.run)])
        .env("TESTPLAN_DRIVER", way)
        .assert();
    assert_eq!(
        json(&ran.success())["cases"][0]["transcript"],
        subject.transcript
    );
}

fn main() -> ExitCode {
    let must_run = cfg!(target_os = "linux") && env::var("CI").is_ok_and(|value| value == "true");
    let mut trials = Vec::new();
    for &subject in SUBJECTS {
        for &way in subject.ways {
            let name = format!(
                "{}::{}",
                subject.name,
                if way.is_empty() { "default" } else { way }
            );
            trials.push(Trial::ignorable_test(name, move || {
                match subject.needs.iter().find(|tool| !is_installed(tool)) {
                    Some(tool) if must_run => return Err(format!("needs {tool}").into()),
                    Some(tool) => return Ok(Completion::ignored_with(format!("needs {tool}"))),
                    None => converse(subject, way),
                }
                Ok(Completion::Completed)
            }));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
