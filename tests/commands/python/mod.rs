//! Python programs, built from their sources. These need python3.

mod building;
mod dice;
mod running;

use serde_json::Value;

use crate::common::{Folder, json};

/// The values of TESTPLAN_DRIVER: this system's own way, and a fresh interpreter as on Windows.
const WAYS: [&str; 2] = ["", "pipes"];

/// An assignment whose model is one file.
fn assignment(program: &str) -> Folder {
    let folder = Folder::new();
    folder.write("assignment.toml", "");
    folder.write("model/game.py", program);
    folder
}

/// The cases of `run --json`.
fn cases(folder: &Folder, way: &str) -> Vec<Value> {
    let mut run = folder.command(&["run", "--json"]);
    let report = json(&run.env("TESTPLAN_DRIVER", way).assert());
    let cases = report["cases"].as_array();
    cases.unwrap_or_else(|| panic!("{report}")).clone()
}

fn assert_all_pass(folder: &Folder) {
    for way in WAYS {
        for case in cases(folder, way) {
            assert_eq!(case["verdict"], "pass", "{way:?}: {case:#}");
        }
    }
}

/// One program that holds all the `parts`. Its argument is the number of the one to run.
fn one_of<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let branch = |(number, part): (usize, &str)| {
        let body = part.replace('\n', "\n    ");
        format!("if sys.argv[1] == '{number}':\n    {body}\n")
    };
    let branches = parts.into_iter().enumerate().map(branch);
    format!("import os, sys\n{}", String::from_iter(branches))
}

/// An assignment with a case for each part of a program: the code, and the case's lines.
fn assignment_of(parts: &[(&str, &str)]) -> Folder {
    let folder = assignment(&one_of(parts.iter().map(|part| part.0)));
    for (number, (code, case)) in parts.iter().enumerate() {
        let title = code.replace('\n', " / ");
        let text = format!("Title: {title}\nRun: {{program}} {number}\n{case}");
        folder.write(&format!("testplan/{number:02}.txt"), text);
    }
    folder
}
