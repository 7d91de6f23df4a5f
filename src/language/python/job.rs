//! What an interpreter is sent on its standard input: our modules, and then what it is to do.

use std::path::Path;

use serde::Serialize;
use serde_json::json;

use super::habits::DealsFrom;
use super::interpreter::Interpreter;

macro_rules! modules {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("runtime/", $name, ".py")))),*] };
}

/// Each comes after those that it imports. The last is only for a warm interpreter.
const MODULES: [(&str, &str); 11] = modules![
    "channel",
    "libraries",
    "clock",
    "dice",
    "draws",
    "numpy_draws",
    "keyboard_input",
    "console",
    "syntax",
    "launcher",
    "server"
];

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Job<'a> {
    /// For runtime/syntax.py.
    Check {
        /// Each path with its text.
        sources: Vec<(&'a str, &'a str)>,
        libraries: Vec<&'a str>,
    },
    /// For runtime/launcher.py.
    Run {
        folder: &'a str,
        main: &'a str,
        own_modules: &'a [String],
        arguments: &'a [String],
        has_turns: bool,
        seed: u64,
        places: Vec<f64>,
        max_draws_in_a_turn: usize,
        deals_from: DealsFrom,
        reads_windows_keys: bool,
    },
}

impl Job<'_> {
    pub fn message(&self) -> Vec<u8> {
        message(&json!(self))
    }
}

/// The first message to any interpreter.
pub(super) fn setup(interpreter: &Interpreter, is_warm: bool) -> Vec<u8> {
    let path = interpreter.path.iter().map(|it| Path::to_string_lossy(it));
    let modules = &MODULES[..MODULES.len() - usize::from(!is_warm)];
    message(&json!({ "path": Vec::from_iter(path), "modules": modules }))
}

fn message(value: &serde_json::Value) -> Vec<u8> {
    let text = value.to_string();
    format!("{:010}{text}", text.len()).into_bytes()
}
