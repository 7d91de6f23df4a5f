//! `testplan audit`.

use predicates::str::contains;

use crate::common::{Folder, json};
use crate::init::starter;
use crate::run::{TOO_MANY, plan_of};

/// The ids of the faults that were caught, and how many there are in all.
fn caught(folder: &Folder) -> (Vec<String>, usize) {
    let value = json(&folder.testplan(&["audit", "--json"]));
    let faults = value["faults"].as_array().unwrap();
    let caught = faults.iter().filter(|fault| fault["caught"] == true);
    (
        caught
            .map(|fault| fault["id"].as_str().unwrap().to_owned())
            .collect(),
        faults.len(),
    )
}

#[test]
fn the_starter_plan_catches_every_fault() {
    let (caught, all) = caught(&starter());
    assert!(all >= 15);
    assert_eq!(caught.len(), all, "{caught:?}");
}

#[test]
fn a_students_own_cases_are_told_from_the_starters() {
    let folder = starter();
    folder.write("testplan/50-mine.txt", TOO_MANY);
    folder.testplan(&["audit"]).success().stdout(contains(
        "Caught by your own 1 case: 2 faults\n  short-start, takes-one-too-many\n\
         Caught only by the starter plan's cases: 27 faults\n  capital-refused,",
    ));
}

#[test]
fn one_case_catches_few_and_each_miss_has_a_hint() {
    let folder = plan_of(TOO_MANY);
    assert_eq!(caught(&folder).0, ["short-start", "takes-one-too-many"]);
    let ran = folder.testplan(&["audit"]).code(1);
    ran.stdout(contains(
        "missed takes-zero: the game accepts a count of 0.\n  hint: Choose a pile, type 0",
    ));
}

#[test]
fn neither_snapshots_nor_the_referee_catch_anything() {
    let folder = plan_of("> a\n> 0");
    folder.write("testplan/plan.toml", "rules = 'nim'");
    folder.testplan(&["accept"]).success();
    assert!(caught(&folder).0.is_empty());
    folder
        .testplan(&["audit"])
        .code(1)
        .stdout(contains("runs into this fault"));
}

#[test]
fn a_row_that_fails_on_every_game_catches_nothing() {
    let folder = plan_of("> a\nnever printed");
    assert!(caught(&folder).0.is_empty());
    folder
        .testplan(&["audit"])
        .code(1)
        .stdout(contains("fails on our correct game too"));
}

#[test]
fn a_plan_for_another_program_cannot_be_audited() {
    let value = json(
        &plan_of("Run: marbles")
            .testplan(&["audit", "--json"])
            .code(2),
    );
    assert_eq!(value["faults"], serde_json::json!([]));
}
