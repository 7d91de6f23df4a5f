//! The verdicts of dice cases, on variants of one small Python game.

use crate::common::{Folder, json};

const GAME: &str = "\
import os, random
secret = DRAW
while (guess := int(input('Guess: '))) != secret:
    AGAIN
    print('Low' if guess < secret else 'High')
print('Win')
";

/// The verdicts of the cases `bottom`, `keeps` and `top`, and all their reasons.
fn judged(draw: &str, again: &str) -> (String, String) {
    let folder = Folder::new();
    folder
        .write("assignment.toml", "")
        .write(
            "model/guess.py",
            GAME.replace("DRAW", draw).replace("AGAIN", again),
        )
        .write(
            "testplan/bottom.txt",
            "{dice 1 of 1..100}\n> 2\nHigh\n> 1\nWin",
        )
        .write(
            "testplan/keeps.txt",
            "{dice 42 of 1..100}\n> 50\n{dice 7 of 1..100}\nHigh\n> 42\nWin",
        )
        .write(
            "testplan/top.txt",
            "{dice 100 of 1..100}\n> 99\nLow\n> 100\nWin",
        );
    let report = json(&folder.testplan(&["--json"]));
    let cases = report["cases"].as_array().unwrap();
    let verdicts = Vec::from_iter(cases.iter().map(|it| it["verdict"].as_str().unwrap()));
    (verdicts.join(" "), report.to_string())
}

#[test]
#[ignore = "needs python3"]
fn each_way_to_go_wrong_gets_its_verdict_and_its_reason() {
    const RIGHT: &str = "random.randint(1, 100)";
    const UNKNOWN: &str = "unknown unknown unknown";
    for (draw, again, verdicts, reason) in [
        (RIGHT, "pass", "pass pass pass", ""),
        ("100 - random.randrange(100)", "pass", "pass pass pass", ""),
        (
            "100 - random.randrange(99)",
            "pass",
            "fail fail fail",
            "asked for 0 to 98",
        ),
        (
            "random.randint(1, 99)",
            "pass",
            "pass pass fail",
            "drew 100 of 1..100, but the program asked for 1 to 99",
        ),
        (
            RIGHT,
            "secret = random.randint(1, 100)",
            "pass fail pass",
            "the case drew 7 of 1..100",
        ),
        ("42", "pass", UNKNOWN, "saw no random draw"),
        ("os.urandom(1)[0] % 100 + 1", "pass", UNKNOWN, "os.urandom"),
        (
            RIGHT,
            "while random.randint(1, 100) in (7, secret): pass",
            UNKNOWN,
            "let the dice go",
        ),
    ] {
        let found = judged(draw, again);
        assert!(
            found.0 == verdicts && found.1.contains(reason),
            "{draw}, {again}: {found:?}"
        );
    }
}

#[test]
#[ignore = "needs python3"]
fn a_recorded_case_takes_dice_or_gets_a_note() {
    let folder = Folder::new();
    let game = GAME
        .replace("DRAW", "random.randint(1, 100)")
        .replace("AGAIN", "pass");
    folder
        .write("assignment.toml", "")
        .write("model/guess.py", game)
        .write("s.txt", "Guess: 99\nLow\nGuess: 100\nWin");
    let ran = folder.testplan(&["new", "top", "--from", "s.txt", "--dice", "100 of 1..100"]);
    ran.success().stderr("");
    assert!(
        folder
            .read("testplan/top.txt")
            .contains("\n{dice 100 of 1..100}\n> 99\nLow\n")
    );
    let ran = folder
        .command(&["new", "any"])
        .write_stdin("50\n25\n75\n")
        .assert();
    ran.stderr(predicates::str::contains("depends on random numbers"));
}
