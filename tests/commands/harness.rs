//! `cargo test --test testplan`, on plans other than this repository's.

use assert_cmd::Command;
use predicates::str::contains;

use crate::common::{Folder, repository};
use crate::run::TOO_MANY;

/// The test program that cargo builds from tests/testplan.rs.
fn harness() -> String {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "test",
        "--test",
        "testplan",
        "--no-run",
        "--message-format=json",
    ]);
    let built = cargo.current_dir(repository("")).assert().success();
    let messages = serde_json::Deserializer::from_slice(&built.get_output().stdout)
        .into_iter::<serde_json::Value>();
    let test = messages
        .flatten()
        .find(|message| message["target"]["kind"][0] == "test")
        .unwrap();
    test["executable"].as_str().unwrap().to_owned()
}

#[test]
#[ignore = "for CI: it calls cargo"]
fn each_file_is_a_test_that_no_insta_setting_turns_green() {
    let (harness, folder) = (harness(), Folder::new());
    let run = |update: &str| {
        let mut command = Command::new(&harness);
        command
            .current_dir(folder.path(""))
            .env("INSTA_FORCE_PASS", "1")
            .env("INSTA_UPDATE", update)
            .assert()
    };
    folder.write("testplan/plan.toml", "");
    run("no").failure().stderr(contains("no cases"));

    folder.write("testplan/my row.txt", TOO_MANY);
    run("new")
        .failure()
        .stdout(contains("test my row ... FAILED"))
        .stdout(contains("no snapshot yet"));
    assert!(
        folder
            .read("snapshots/my row.snap.new")
            .contains("Select a pile: b")
    );
    run("always").failure();
    let by_insta = folder.read("snapshots/my row.snap");
    run("no").success().stdout(contains("1 passed"));
    std::fs::remove_file(folder.path("snapshots/my row.snap")).unwrap();
    folder.testplan(&["accept"]).success();
    assert_eq!(folder.read("snapshots/my row.snap"), by_insta);

    folder.write("testplan/my row.txt", "> a\nnever printed");
    run("always").failure();
    assert_eq!(folder.read("snapshots/my row.snap"), by_insta);

    folder
        .write("testplan/my row.txt", "Run: assign2 --seed 2")
        .write("testplan/plan.toml", "program = 'assign2'");
    run("no")
        .failure()
        .stderr(contains("every row was skipped"));
}
