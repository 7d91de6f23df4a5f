//! The reports of `check` and `verify`.

use insta::assert_snapshot;

use crate::common::Folder;
use crate::shown::{page, testplan, testplan_with_jdk};
use crate::stored::{java_game, stored_text};

/// The reference game, made to break the `start` rule.
const SHORT_START: &str = "assign2 --piles 9,10,10";

#[test]
fn a_correct_program() {
    assert_snapshot!(testplan(&Folder::new(), &["check", "assign2"]));
}

#[test]
fn a_broken_rule_in_every_format() {
    let folder = Folder::new();
    let check = |flags: &[&str]| testplan(&folder, &[&["check", SHORT_START], flags].concat());
    assert_snapshot!("broken_terminal", check(&["--html", "check.html"]));
    assert_snapshot!("broken_html", page(&folder, &folder.read("check.html")));
    assert_snapshot!("broken_json", check(&["--json"]));
}

#[test]
fn a_replayed_game() {
    let replay = ["check", "assign2", "--seed", "7", "--replay=d,a,11,a,5"];
    assert_snapshot!(testplan(&Folder::new(), &replay));
}

#[test]
fn java_without_a_jdk() {
    let folder = Folder::new();
    java_game(&folder, "src");
    let check = ["check", "src", "--json", "--html", "check.html"];
    assert_snapshot!("no_jdk_json", testplan(&folder, &check));
    assert_snapshot!("no_jdk_html", page(&folder, &folder.read("check.html")));
}

#[test]
#[ignore = "needs a JDK"]
fn a_java_program_that_takes_zero() {
    let folder = Folder::new();
    java_game(&folder, "src");
    let faulty = folder
        .read("src/Nim.java")
        .replace("amount < 1", "amount < 0");
    folder.write("src/Nim.java", faulty);
    assert_snapshot!(testplan_with_jdk(&folder, &["check", "src"]));
}

#[test]
fn verify() {
    let (folder, game) = (Folder::new(), stored_text("pasted-game.txt"));
    let wrong_winner = game.replace("Congrats: you win", "Sorry: you lose");
    folder
        .write("correct.txt", game)
        .write("wrong-winner.txt", wrong_winner)
        .write("no-game.txt", "Dear teacher,\n");
    for name in ["correct", "wrong-winner", "no-game"] {
        let report = testplan(&folder, &["verify", &format!("{name}.txt")]);
        assert_snapshot!(format!("verify_{name}"), report);
    }
    let json = testplan(&folder, &["verify", "wrong-winner.txt", "--json"]);
    assert_snapshot!("verify_json", json);
}
