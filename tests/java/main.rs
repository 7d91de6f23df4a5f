//! The tests that need a JDK. Without one they are ignored, except in CI, where they fail.
//!
//! To add some, write a module with `pub fn tests() -> Vec<Test>` and list it in `main`. Each start
//! of `testplan` warms up a compiler, so let one start answer many questions, or mark the test `slow`.

#[path = "../classes/mod.rs"]
pub mod classes;
#[path = "../common/mod.rs"]
mod common;
#[path = "../programs/mod.rs"]
mod programs;

mod building;
mod containment;
mod grade;
mod launcher;
mod marbles;
mod plan;
mod verdicts;

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Trial};

pub struct Test {
    name: String,
    slow: bool,
    run: Box<dyn FnOnce() + Send>,
}

impl Test {
    /// `run` fails by panicking.
    pub fn new(name: impl Into<String>, run: impl FnOnce() + Send + 'static) -> Self {
        Self {
            name: name.into(),
            slow: false,
            run: Box::new(run),
        }
    }

    /// Runs only under `--ignored` or `--include-ignored`.
    pub fn slow(self) -> Self {
        Self { slow: true, ..self }
    }
}

/// A tool of the JDK that `testplan` will choose.
pub fn jdk_tool(name: &str) -> Option<PathBuf> {
    let in_home = env::var_os("JAVA_HOME")
        .and_then(|home| which::which(Path::new(&home).join("bin").join(name)).ok());
    in_home.or_else(|| which::which(name).ok())
}

/// macOS has a `javac` even without a JDK, so it is asked for its version.
fn has_jdk() -> bool {
    let version =
        jdk_tool("javac").and_then(|javac| Command::new(javac).arg("--version").output().ok());
    version.is_some_and(|version| version.status.success())
}

fn main() -> ExitCode {
    let modules = [
        ("grade", grade::tests()),
        ("building", building::tests()),
        ("containment", containment::tests()),
        ("launcher", launcher::tests()),
        ("marbles", marbles::tests()),
        ("plan", plan::tests()),
        ("verdicts", verdicts::tests()),
    ];
    let has_jdk = has_jdk();
    let in_ci = env::var("CI").is_ok_and(|value| !matches!(value.as_str(), "" | "0" | "false"));
    const NO_JDK: &str = "needs a JDK, 11 or later, on PATH or in JAVA_HOME";
    let mut trials = Vec::new();
    for (module, tests) in modules {
        for Test { name, slow, run } in tests {
            let name = format!("{module}::{name}");
            let trial = if has_jdk {
                Trial::test(name, move || {
                    run();
                    Ok(())
                })
            } else if in_ci {
                Trial::test(name, || Err(NO_JDK.into()))
            } else {
                Trial::ignorable_test(name, || Ok(libtest_mimic::Completion::ignored_with(NO_JDK)))
            };
            trials.push(trial.with_ignored_flag(slow));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
