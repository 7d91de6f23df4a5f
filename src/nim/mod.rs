//! How testplan tests and marks one assignment, three-pile misère Nim: its assignment.toml, its
//! starter plan, its referee, the faulty games of `audit`, and the search for a pasted game's seed.
//!
//! Only `cli` and `harness` use this module. The game itself is `games::nim`.

pub(crate) mod audit;
pub(crate) mod pasted;
#[cfg(test)]
mod random_cases;
pub(crate) mod referee;
pub(crate) mod starter;

use std::path::Path;

use crate::assignment::{Assignment, FILE};
pub(crate) use referee::NimReferee;

/// The command of the reference game.
pub(crate) const GAME: &str = "assign2";

const ASSIGNMENT: &str = include_str!("assignment.toml");

/// The assignment of a project that has no assignment.toml.
pub(crate) fn assignment() -> Assignment {
    let parsed = Assignment::parse(ASSIGNMENT, Path::new(FILE), None);
    let mut assignment = parsed.expect("the built-in assignment is valid");
    assignment.defaults.game = Some(GAME.to_owned());
    assignment.defaults.referee = Some(&NimReferee);
    assignment
}

/// The part of the assignment's file that a grader may copy and change.
pub(crate) fn rubric_text() -> &'static str {
    let start = ASSIGNMENT.find("# testplan's default rubric");
    let end = ASSIGNMENT.find("\n[submission]");
    &ASSIGNMENT[start.unwrap_or(0)..end.unwrap_or(ASSIGNMENT.len())]
}
