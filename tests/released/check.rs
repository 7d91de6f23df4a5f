//! The reports of `check` and `verify`.

use std::fs;

use insta::assert_snapshot;
use serde_json::Value;

use crate::common::{Folder, json, repository};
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

/// The stored Java game in src/, with one piece of Nim.java replaced.
fn changed_java_game(old: &str, new: &str) -> Folder {
    let folder = Folder::new();
    java_game(&folder, "src");
    let source = folder.read("src/Nim.java");
    assert!(source.contains(old));
    folder.write("src/Nim.java", source.replace(old, new));
    folder
}

#[test]
#[ignore = "needs a JDK"]
fn a_java_program_that_takes_zero() {
    let folder = changed_java_game("amount < 1", "amount < 0");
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

fn rule<'a>(report: &'a Value, id: &str) -> &'a Value {
    let rules = report["rules"].as_array().unwrap();
    rules.iter().find(|rule| rule["id"] == id).unwrap()
}

#[test]
fn games_sets_the_fewest_games_to_play() {
    let games = |flags: &[&str]| {
        let check = [&["check", "assign2", "--json"], flags].concat();
        let report = json(&Folder::new().testplan(&check).success());
        report["games"].as_u64().unwrap()
    };
    let needed = games(&["--games", "1"]);
    assert!(needed > 1, "one game cannot reach every rule");
    let more = needed + 10;
    assert!(games(&["--games", &more.to_string()]) >= more);
    let none = ["check", "assign2", "--games", "0"];
    Folder::new().testplan(&none).code(2);
}

#[test]
#[ignore = "needs a JDK"]
fn java_dice_that_are_seeded_from_the_clock_are_random_and_repeatable() {
    let folder = changed_java_game("new Random()", "new Random(System.currentTimeMillis())");
    let check = || json(&folder.testplan(&["check", "src", "--json"]).success());
    let report = check();
    assert_eq!(rule(&report, "random")["verdict"], "pass");
    assert_eq!(report, check());
}

/// All its games within one second have the same dice, which must not be taken for a habit.
#[test]
#[ignore = "needs Python, and waits for the clock"]
fn other_dice_that_are_seeded_from_the_clock_are_random() {
    let game = fs::read_to_string(repository("tests/programs/python/nim.py")).unwrap();
    let seed = "import random, time\nrandom.seed(int(time.time()))\n";
    let folder = Folder::new();
    folder.write("nim.py", format!("{seed}{game}"));
    let python = if cfg!(windows) { "python" } else { "python3" };
    let report = json(&folder.testplan(&["check", &format!("{python} nim.py"), "--json"]));
    assert_eq!(rule(&report, "random")["verdict"], "pass", "{report:#}");
}

/// Pastes the command that proves the broken rule `id` into a shell, and expects the same game.
#[cfg(unix)]
fn assert_replays(folder: &Folder, program: &str, id: &str) {
    let report = json(&folder.testplan(&["check", program, "--json"]).code(1));
    let broken = rule(&report, id);
    let command = broken["replay"].as_str().unwrap();
    let replayed = json(&crate::shown::paste(folder, &format!("{command} --json")).code(1));
    for key in ["verdict", "evidence", "transcript", "line"] {
        assert_eq!(rule(&replayed, id)[key], broken[key], "{key} of {command}");
    }
}

#[test]
#[cfg(unix)]
fn a_printed_replay_command_shows_the_fault_again() {
    assert_replays(&Folder::new(), SHORT_START, "start");
}

#[test]
#[cfg(unix)]
#[ignore = "needs a JDK"]
fn a_printed_replay_command_rolls_the_same_java_dice() {
    let folder = changed_java_game("Congrats: you win", "Sorry: you lose");
    assert_replays(&folder, "src", "ending");
}
