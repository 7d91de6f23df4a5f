//! `testplan run` on our own game: which rows it finds, and their verdicts, messages and exit codes.

use predicates::str::contains;

use crate::common::{Folder, json};

pub const TOO_MANY: &str = "\
Title: A count larger than the pile is refused
Kind: boundary

> b
> 11
Pick a number between 1 and 10
10 10 10
! Computer takes
";

/// A folder whose plan has the one case `row`.
pub fn plan_of(case: &str) -> Folder {
    let folder = Folder::new();
    folder.write("testplan/row.txt", case);
    folder
}

/// The verdict of a plan's one case, and all its reasons as one text.
pub fn judged(folder: &Folder, flags: &[&str]) -> (String, String) {
    let case = &json(&folder.testplan(&[&["run", "--json"], flags].concat()))["cases"][0];
    (
        case["verdict"].as_str().unwrap().to_owned(),
        case["reasons"].to_string(),
    )
}

#[track_caller]
pub fn assert_judged(case: &str, verdict: &str, reason: &str) {
    let found = judged(&plan_of(case), &[]);
    assert!(
        found.0 == verdict && found.1.contains(reason),
        "{case}\n{found:?}"
    );
}

#[test]
fn a_row_is_new_until_it_is_accepted() {
    let folder = plan_of(TOO_MANY);
    let ran = folder.testplan(&[]).code(1);
    ran.stdout(contains("How many do you want to remove? 11"))
        .stdout(contains("To accept it: testplan accept testplan"));
    assert!(!folder.path("snapshots").exists());
    folder.testplan(&["accept"]).success();
    let case = &json(&folder.testplan(&["--json"]).success())["cases"][0];
    assert_eq!(case["name"], "row");
    assert_eq!(case["title"], "A count larger than the pile is refused");
    assert_eq!(case["verdict"], "pass");
    assert!(
        case["transcript"]
            .as_str()
            .unwrap()
            .contains("Select a pile: b\n")
    );
}

#[cfg(unix)]
#[test]
fn a_failure_shows_the_conversation_the_line_and_the_command() {
    plan_of("> b\n> 11\nPick a number between 1 and 9\n").testplan(&[]).code(1).stdout(
        r#"FAIL    row

---- FAIL: row
   | Welcome to the NIM game
   | We play by the misère rules
   | A B C
   | 10 10 10
   | Select a pile: b
   | How many do you want to remove? 11
=> | Pick a number between 1 and 10
   | A B C
   | 10 10 10
   | Select a pile: 
testplan/row.txt:3: the program did not print "Pick a number between 1 and 9" after "11" was typed
  3 | Pick a number between 1 and 9
  help: It printed "Pick a number between 1 and 10". Fix the program, or this line if the program is right.
To repeat it: testplan run testplan/row.txt

0 passed, 1 failed
"#,
    );
}

#[test]
fn text_counts_only_in_its_own_turn_whole_and_in_order() {
    for (case, reason) in [
        ("> b\n> 11\n11", "did not print"),
        ("> b\n> 11\n1 and 1", "did not print"),
        ("> b\n10", "did not print"),
        ("> b\nPick a number\n> 11", "did not print"),
        ("> b\n> 11\n10 10 10\nPick a number", "not after"),
        ("> b\n> 11\nPick\nPick", "not after"),
        ("> a\n> 1\n! Computer  takes", "must not"),
        ("> a\n> 1\n~ ^Computer takes 0", "pattern"),
        ("Match: exact\n10  10 10", "column 4"),
        ("Match: exact\n10 10", "did not print"),
        ("> a\nExit: 0", "move it to the top"),
        ("Match: exact\nNIM game", "the whole line"),
        ("> d\ninvalid pile", "Only capitals"),
        ("> d\n(refused)", "{refused}"),
        ("Input: a", "Leave out this label"),
        ("Select a pile: a", "--from"),
    ] {
        assert_judged(case, "fail", reason);
    }
    assert_judged("Select a pile:\n10\t10  10\n", "fail", "not after");
    assert_judged(
        "10\t10  10\nSelect a pile:\n> a\n> 1\n~ ^Computer takes \\d+ from pile [ABC]$\n! Pick",
        "new",
        "",
    );
    assert_judged("MATCH: Exact\n10 10 10\nSelect a pile:", "new", "");
}

#[test]
fn the_way_a_program_ends_is_part_of_the_row() {
    assert_judged(
        "Run: assign2 --piles 1,0,0\n> a\n> 1\n> b",
        "fail",
        "ended before it read",
    );
    assert_judged("> {end of input}", "fail", "exit code 1");
    assert_judged("Exit: 1\n> {end of input}", "new", "");
    assert_judged("Exit: 0\n> a", "fail", "waits for more input");
    assert_judged(
        "Exit: 3\nRun: assign2 --piles 1,0,0\n> a\n> 1",
        "fail",
        "instead of 3",
    );
    assert_judged(
        "Run: assign2 --no-such-flag",
        "fail",
        "refuses this command",
    );
}

#[test]
fn a_case_that_cannot_be_read_names_its_line_and_the_fix() {
    for (case, line, fix) in [
        ("> d\n! ~ Invalid.*", 2, "words that must not appear"),
        ("> d\n! “Invalid pile”", 2, "Remove them"),
        ("Description: a bad letter", 1, "Title:"),
        ("# mine\nTitel: x", 2, "Did you mean \"Title:\"?"),
        ("Kind: bondary", 1, "Did you mean \"boundary\"?"),
        ("Title: a\ntitle: b", 2, "Remove one"),
        ("Timeout: NaN", 1, "number of seconds"),
        ("Timeout: 1e300", 1, "number of seconds"),
        ("Exit: yes", 1, "whole number"),
        ("Run: asign2", 1, "assign2"),
        ("Run: 'open", 1, "closing"),
        ("> a\n~ (", 2, "leave out the ~"),
        ("> a\n!", 2, "Add the text"),
        ("> {end of imput}", 1, "Did you mean {end of input}?"),
        ("> {hole pile}", 1, "Did you mean {whole pile}?"),
        ("> a\n! {refsued}", 2, "Did you mean {refused}?"),
        ("> a\n! {refused}", 2, "{accepted}"),
        (
            "> a\n! between 1 and {pile sise}",
            2,
            "Did you mean {pile size}?",
        ),
        ("> {end of input}\n> a", 2, "Remove this line"),
    ] {
        let ran = plan_of(case).testplan(&[]).code(2);
        ran.stdout(contains(format!("row.txt:{line}: ")))
            .stdout(contains(fix));
    }
    assert_judged("\n# nothing yet\n", "error", "empty");
    assert_judged(&"x".repeat(5 << 20), "error", "larger than 4 MB");
}

#[test]
fn nothing_to_run_is_an_error_also_as_json() {
    let folder = Folder::new();
    folder
        .testplan(&[])
        .code(2)
        .stderr(contains("testplan init"));
    folder.write("testplan/plan.toml", "");
    let value = json(&folder.testplan(&["run", "--json"]).code(2));
    assert!(
        value["error"]["message"]
            .as_str()
            .unwrap()
            .contains("no cases")
    );
    folder.write("testplan/too-many.txt", TOO_MANY);
    folder
        .testplan(&["run", "too-mnay"])
        .code(2)
        .stderr(contains("Did you mean too-many?"));
    folder.testplan(&["rnu"]).code(2);
}

#[test]
fn rows_are_found_from_a_sub_folder_by_path_or_by_name() {
    let folder = plan_of(TOO_MANY);
    folder
        .write("testplan/more/row10.txt", "> a")
        .write("testplan/more/row2.txt", "> b")
        .write("src/deep/x", "");
    let names = |args: &[&str]| {
        let ran = folder
            .command(args)
            .current_dir(folder.path("src/deep"))
            .assert()
            .success();
        let cases = json(&ran)["cases"].as_array().unwrap().clone();
        cases
            .iter()
            .map(|case| case["name"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    folder
        .command(&["accept"])
        .current_dir(folder.path("testplan/more"))
        .assert()
        .success();
    assert!(folder.path("snapshots/more__row2.snap").is_file());
    assert_eq!(names(&["--json"]), ["row", "more/row2", "more/row10"]);
    assert_eq!(
        names(&["run", "--json", "../../testplan/more"]),
        ["more/row2", "more/row10"]
    );
    assert_eq!(
        names(&["run", "--json", "more/row10", "row.txt", "row"]),
        ["more/row10", "row"]
    );
    assert_eq!(names(&["run", "--json", "../.."]).len(), 3);
}

#[test]
fn a_case_outside_testplan_keeps_its_snapshot_beside_it() {
    let folder = Folder::new();
    folder.write("mine/deep/row.txt", TOO_MANY);
    folder.testplan(&["accept", "mine"]).success();
    assert!(folder.path("mine/deep/snapshots/row.snap").is_file());
    folder.testplan(&["run", "mine/deep/row.txt"]).success();
}

#[test]
fn a_sub_folder_inherits_no_settings() {
    let folder = plan_of("1 2 3");
    folder
        .write("testplan/plan.toml.txt", "run = 'assign2 --piles 1,2,3'")
        .write("testplan/sub/row.txt", "10 10 10");
    folder
        .testplan(&["accept"])
        .success()
        .stdout(contains("2 snapshots written"));
}

#[test]
fn cases_as_people_save_them_give_the_clean_result() {
    let clean = "Title: It's \"misère\"\nRun: assign2 --seed 7\nmisère rules\n> b\n> -1\nPick a number between 1 and 10\n! Computer\n";
    let word = "Title: It’s “misère”\nRun: assign2 –seed\u{a0}7\nmise\u{300}re rules\n>b\n>\u{a0}–1 \nPick a number\u{a0}between 1 and 10\n!Computer";
    let crlf = clean.replace('\n', "\r\n");
    let utf16: Vec<u8> = format!("\u{feff}{crlf}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let saved = [
        ("clean.txt", clean.as_bytes().to_vec()),
        ("BOM.TXT", format!("\u{feff}{crlf}").into_bytes()),
        ("unicode.txt.txt", utf16),
        (
            "ansi é.txt",
            encoding_rs::WINDOWS_1252
                .encode(&word.replace("e\u{300}", "è"))
                .0
                .into_owned(),
        ),
        ("from Word.txt", word.as_bytes().to_vec()),
    ];
    let folder = Folder::new();
    for (name, bytes) in &saved {
        folder.write(&format!("testplan/{name}"), bytes);
    }
    folder
        .write("testplan/._clean.txt", [0, 5, 22])
        .write("testplan/~$clean.docx", "lock");
    folder.testplan(&["accept"]).success();
    let value = json(&folder.testplan(&["--json"]).success());
    let cases = value["cases"].as_array().unwrap();
    let names: Vec<_> = cases
        .iter()
        .map(|case| case["name"].as_str().unwrap())
        .collect();
    assert_eq!(names, ["ansi é", "BOM", "clean", "from Word", "unicode"]);
    for case in cases {
        assert_eq!(case["title"], "It's \"misère\"");
        assert_eq!(case["command"], cases[2]["command"]);
        assert_eq!(case["transcript"], cases[2]["transcript"]);
    }
}

#[test]
fn nothing_that_looks_like_a_case_is_skipped_in_silence() {
    for (name, content) in [
        ("row.docx", "PK\x03\x04"),
        ("row.RTF", "{\\rtf1"),
        ("row.txt", "{\\rtf1 > a}"),
    ] {
        let folder = Folder::new();
        folder
            .write("testplan/good.txt", TOO_MANY)
            .write(&format!("testplan/{name}"), content);
        folder
            .testplan(&[])
            .code(2)
            .stdout(contains(name))
            .stdout(contains("Save As"));
    }
    let folder = plan_of(TOO_MANY);
    folder.write("testplan/second", TOO_MANY);
    folder
        .testplan(&[])
        .stderr(contains("second reads like a case"));
}

#[test]
fn a_case_past_a_limit_is_refused() {
    for (case, limit) in [
        (">\n".repeat(20_001), "20000 lines"),
        ("a".repeat(100_001), "100000 characters"),
        ("~ a\n".repeat(101), "100 patterns"),
        ("#".repeat(5 << 20), "4 MB"),
    ] {
        assert_judged(&case, "error", limit);
    }
}
