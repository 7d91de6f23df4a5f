//! The values that `--json` prints. Their keys are a contract.

use serde_json::{Value, json};

use crate::problem::Problem;

pub(crate) fn problem(problem: &Problem) -> Value {
    json!({
        "message": problem.what,
        "help": problem.next,
        "file": problem.file.as_ref().map(|file| file.to_string_lossy()),
        "line": problem.line.as_ref().map(|line| line.number),
    })
}
