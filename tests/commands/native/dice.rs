//! Dictated dice, and draws that follow the seed.

use super::{all_pass, assignment, each};
use crate::common::Folder;

const RIGHT: &[&str] = &[
    "modulo",
    "scaled",
    "float",
    "rounded",
    "divided",
    "list",
    "whole",
    "device",
    "real",
    "engine",
    "small",
    "large",
    "shuffle",
    "sample",
    #[cfg(unix)]
    "random",
    #[cfg(unix)]
    "drand48",
];
const WRONG: [&str; 7] = [
    "1-99",
    "1-101",
    "0-99",
    "2-100",
    "0-100",
    "scaled-1-99",
    "fixed",
];

/// A case for each way, of these lines.
fn drawing(ways: &[&str], lines: &str) -> Folder {
    let folder = assignment("draws.cpp", include_str!("programs/draws.cpp"), &[]);
    for (number, way) in ways.iter().enumerate() {
        let case = format!("Run: {{program}} {way}\n{lines}");
        folder.write(&format!("testplan/{number:02}-{way}.txt"), case);
    }
    folder
}

#[test]
#[ignore = "needs c++"]
fn every_way_of_drawing_gives_every_value_and_no_wrong_range_does() {
    let turn = |low| {
        format!(
            "{{dice {low} {0} of 1..100}}\ndrew {low}, then {0}.\n> again\n",
            101 - low
        )
    };
    let mut lines: String = (1..=50).map(turn).collect();
    lines += "drew 51, then 51.";
    let verdicts = each(
        &drawing(&[RIGHT, &WRONG].concat(), &lines),
        "model",
        "verdict",
    );
    assert_eq!(verdicts[..RIGHT.len()], vec!["pass"; RIGHT.len()]);
    assert_eq!(
        verdicts[RIGHT.len()..WRONG.len() + RIGHT.len() - 1],
        ["fail"; 6]
    );
    assert_ne!(verdicts.last().unwrap(), "pass");
}

#[test]
#[ignore = "needs c++"]
fn without_dice_a_run_repeats_and_is_still_random() {
    let folder = drawing(RIGHT, "drew\n> again\ndrew\n> again\ndrew");
    let first = each(&folder, "model", "transcript");
    assert_eq!(first, each(&folder, "model", "transcript"));
    for transcript in first {
        let lines = Vec::from_iter(transcript.lines().step_by(2));
        assert!(lines[0] != lines[1] || lines[1] != lines[2], "{transcript}");
    }
}

#[test]
#[ignore = "needs cc"]
fn what_cannot_be_dictated_is_said() {
    let program = |body: &str| {
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint main() {{ int a, b; {body} }}"
        )
    };
    let plain = program("printf(\"got %d\", rand() % 6 + 1);");
    let folder = assignment("a.c", &plain, &[("die.txt", "{dice 4 of 1..6}\ngot 4")]);
    assert!(all_pass(folder.command(&["run"]), 1).contains("never calls srand"));

    let until_free = "srand(time(0)); a = rand() % 6; do b = rand() % 6; while (a == b); printf(\"got %d\", b + 1);";
    let system = "printf(\"got %d\", getc(fopen(\"/dev/urandom\", \"r\")) % 6 + 1);";
    for (body, reason) in [(until_free, "1000"), (system, "/dev/urandom")] {
        folder.write("other/a.c", program(body));
        assert_eq!(each(&folder, "other", "verdict"), ["unknown"]);
        let reasons = &each(&folder, "other", "reasons")[0];
        assert!(reasons.contains(reason), "{reasons}");
    }

    folder.write("testplan/die.txt", "got");
    folder.write(
        "other/a.c",
        program("srand(time(NULL)); printf(\"got %d\", rand());"),
    );
    let first = each(&folder, "other", "transcript");
    std::thread::sleep(std::time::Duration::from_secs(1));
    assert_eq!(first, each(&folder, "other", "transcript"));
}
