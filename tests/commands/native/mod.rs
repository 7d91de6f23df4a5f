//! C and C++ programs, from their sources. These tests need `cc` and `c++`, so they are ignored.

mod building;
mod console;
#[cfg(target_os = "linux")]
mod containment;
mod dice;

use assert_cmd::Command;

use crate::common::{Folder, json};

/// A folder with an assignment of these cases, whose model is the file `name`.
fn assignment(name: &str, source: &str, cases: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("assignment.toml", "");
    folder.write(&format!("model/{name}"), source);
    for (name, text) in cases {
        folder.write(&format!("testplan/{name}"), text);
    }
    folder
}

/// Runs the plan, and requires that it has `count` cases and that all pass. Gives the notes.
#[track_caller]
fn all_pass(mut run: Command, count: usize) -> String {
    let ran = run.assert().success();
    let ran = ran.stdout(predicates::str::contains(format!(
        "{count} passed, 0 failed"
    )));
    String::from_utf8_lossy(&ran.get_output().stderr).into()
}

/// One field of each case's result, in the order of their names.
fn each(folder: &Folder, program: &str, field: &str) -> Vec<String> {
    let report = json(&folder.testplan(&["run", "--json", "--program", program]));
    let cases = report["cases"].as_array().unwrap().iter();
    let text = |value: &serde_json::Value| value.as_str().map_or(value.to_string(), String::from);
    cases.map(|case| text(&case[field])).collect()
}
