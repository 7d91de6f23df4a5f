//! `testplan init`, and the plan that it writes.
//!
//! A student edits testplan/, so only the ignored tests, which CI runs, look at that folder.

use std::path::Path;
use std::{env, fs};

use assert_cmd::Command;
use predicates::str::contains;
use serde_json::Value;

use crate::common::{Folder, json, repository};

pub fn starter() -> Folder {
    let folder = Folder::new();
    folder.testplan(&["init"]).success();
    folder
}

/// Fails unless the committed `file` holds `bytes`. With RENEW set, it makes that so.
pub fn assert_current(file: &Path, bytes: &[u8]) {
    if env::var_os("RENEW").is_some() {
        fs::write(file, bytes).unwrap();
    }
    assert!(
        fs::read(file).unwrap() == bytes,
        "{} is out of date: run this test with RENEW=1",
        file.display()
    );
}

#[test]
fn the_starter_plan_passes_and_holds_both_samples_verbatim() {
    let folder = starter();
    let value = json(&folder.testplan(&["--json"]).success().stderr(""));
    assert!(value["summary"]["pass"].as_u64().unwrap() >= 25);
    for (case, sample) in [
        ("40-sample-1", "sample-1.txt"),
        ("41-sample-2", "sample-2.txt"),
    ] {
        let sample = fs::read_to_string(repository("tests/samples").join(sample)).unwrap();
        let snapshot = folder.read(&format!("snapshots/{case}.snap"));
        assert_eq!(snapshot.split_once("\n---\n").unwrap().1, sample);
    }
}

#[test]
fn init_overwrites_nothing_and_brings_no_snapshot_for_your_own_case() {
    let folder = Folder::new();
    folder
        .write("mine/testplan/40-sample-1.txt", "> a")
        .write("mine/testplan/plan.toml.txt", "name = 'Ada'");
    folder
        .testplan(&["init", "mine"])
        .success()
        .stdout(contains("Kept 2 files"));
    assert_eq!(folder.read("mine/testplan/40-sample-1.txt"), "> a");
    assert!(!folder.path("mine/snapshots/40-sample-1.snap").exists());
    assert!(!folder.path("mine/testplan/plan.toml").exists());
    assert!(folder.path("mine/snapshots/41-sample-2.snap").is_file());
    folder
        .testplan(&["init", "mine"])
        .success()
        .stdout(contains("Wrote 0 files"));
}

#[test]
fn each_starter_case_is_one_conversation_by_all_three_ways() {
    assert_one_conversation(&starter().path(""));
}

#[test]
#[ignore = "for CI: it is about the cases that this repository ships"]
fn each_shipped_case_is_one_conversation_by_all_three_ways() {
    assert_one_conversation(&repository(""));
}

/// Through the driver, through the portable way, and through plain piped input.
fn assert_one_conversation(root: &Path) {
    let testplan = || Command::new(env!("CARGO_BIN_EXE_testplan"));
    let usual = json(
        &testplan()
            .arg("--json")
            .current_dir(root)
            .env_remove("TESTPLAN_DRIVER")
            .assert()
            .success(),
    );
    let portable = json(
        &testplan()
            .arg("--json")
            .current_dir(root)
            .env("TESTPLAN_DRIVER", "portable")
            .assert()
            .success(),
    );
    assert_eq!(usual, portable);
    let texts = |list: &Value| -> Vec<String> { serde_json::from_value(list.clone()).unwrap() };
    for case in usual["cases"].as_array().unwrap() {
        let words = texts(&case["command"]);
        let mut game =
            Command::new(Path::new(env!("CARGO_BIN_EXE_testplan")).with_file_name(&words[0]));
        game.args(&words[1..]).current_dir(root);
        if !words.iter().any(|word| word == "--seed") {
            game.args(["--seed", "1"]);
        }
        let typed: String = texts(&case["typed"])
            .iter()
            .map(|line| format!("{line}\n"))
            .collect();
        let piped = game.write_stdin(typed).output().unwrap();
        let printed = String::from_utf8([&piped.stdout[..], &piped.stderr].concat()).unwrap();
        let transcript = case["transcript"].as_str().unwrap();
        // A pipe always ends, and a case that stops at a question never sees the answer to that.
        let stops_at_a_question = transcript.ends_with(" \n");
        assert!(
            printed == transcript || stops_at_a_question && printed.starts_with(transcript),
            "{}:\n{transcript}\n{piped:?}",
            case["name"]
        );
    }
}

#[test]
#[ignore = "for CI: it is about the cases that this repository ships. RENEW=1 copies them"]
fn the_starter_is_a_copy_of_the_shipped_cases() {
    let entries = fs::read_dir(repository("testplan")).unwrap();
    let mut names: Vec<String> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    let cases = names.iter().filter_map(|name| name.strip_suffix(".txt"));
    let paths = cases.flat_map(|case| {
        [
            format!("testplan/{case}.txt"),
            format!("snapshots/{case}.snap"),
        ]
    });
    let mut bundle = String::new();
    for path in ["testplan/plan.toml".to_owned()].into_iter().chain(paths) {
        let text = fs::read_to_string(repository(&path)).unwrap();
        assert!(
            !text.contains("==> "),
            "{path} holds the mark that starts a file"
        );
        bundle += &format!("==> {path}\n{text}");
    }
    assert_current(&repository("src/nim/starter.txt"), bundle.as_bytes());
}

#[test]
fn a_model_brings_what_it_needs_and_replaces_nothing() {
    let folder = Folder::new();
    folder
        .write("lab.py", "import shop\nopen('log.txt', 'w')")
        .write("shop.py", "open('stock.csv')");
    folder
        .write("other.py", "")
        .write("stock.csv", "pens,5")
        .write("log.txt", "old");
    folder
        .testplan(&["init", "--model", "lab.py", "Lab \u{2019}1"])
        .success();
    let has = |file: &str| folder.path(&format!("Lab \u{2019}1/{file}")).exists();
    assert!(
        has("model/lab.py") && has("model/shop.py") && has("files/stock.csv") && has("testplan")
    );
    assert!(!has("model/other.py") && !has("files/log.txt"));
    folder
        .testplan(&["run", "--assignment", "Lab \u{2019}1"])
        .code(2)
        .stderr(predicates::str::contains("testplan new"));

    folder.write("lab.py", "print(2)");
    folder
        .testplan(&["init", "--model", "lab.py", "Lab \u{2019}1"])
        .code(2);
    assert!(
        folder
            .read("Lab \u{2019}1/model/lab.py")
            .starts_with("import shop")
    );
    folder
        .testplan(&["init", "--model", "stock.csv", "b"])
        .code(2);
}
