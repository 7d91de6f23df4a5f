//! `testplan run` in an assignment, and the lines of a case that came with assignments.
//!
//! The program is a shell script, so that no toolchain is needed.

use predicates::str::contains;

use crate::common::{Folder, json};
use crate::run::judged;
use crate::run_others::{assert_judged, scripted};

const OWN: [&str; 2] = ["--program", "sh own.sh"];

/// A students' kit, which has no model, with the program `script` beside it.
fn kit(settings: &str, script: &str) -> Folder {
    let folder = Folder::new();
    folder
        .write("assignment.toml", format!("language = 'c'\n{settings}"))
        .write("own.sh", script);
    folder
}

#[track_caller]
fn assert_pair(
    settings: &str,
    script: &str,
    (input, answer): (&str, &str),
    verdict: &str,
    reason: &str,
) {
    let folder = kit(settings, script);
    folder
        .write("testplan/a.in", input)
        .write("testplan/a.ans", answer);
    let found = judged(&folder, &OWN);
    assert!(
        found.0 == verdict && found.1.contains(reason),
        "{script}\n{found:?}"
    );
}

#[test]
fn a_pair_sends_its_exact_bytes_and_compares_all_the_output() {
    assert_pair("", "wc -c | tr -d ' '", ("é\r\n1", "5\r\n"), "pass", "");
    assert_pair(
        "",
        "echo 'a  '; echo; echo oops >&2",
        ("", "\u{feff}a"),
        "pass",
        "",
    );
    assert_pair(
        "",
        "echo a; echo b",
        ("", "a\n"),
        "fail",
        "after all that is expected",
    );
    assert_pair("", "echo a", ("", "a\nb\n"), "fail", "output ends before");
    assert_pair("", "echo; echo a", ("", "a\n"), "fail", "in place of");
    assert_pair("", "cat", ("\u{feff}a", "b"), "fail", "byte-order mark");
    assert_pair(
        "",
        "echo a; echo Boom >&2; exit 3",
        ("", "a"),
        "fail",
        "Boom",
    );
    assert_pair("exit = 'any'", "echo a; exit 3", ("", "a"), "pass", "");
    assert_pair(
        "exit = 'any'",
        "echo a; kill -9 $$",
        ("", "a"),
        "fail",
        "signal 9",
    );
}

#[test]
fn a_lenient_pair_goes_word_by_word() {
    let lenient = "match = 'lenient'\ntolerance = 0.01";
    let pair = ("", "Total: 1234.5\nDone\n");
    assert_pair(lenient, "echo 'TOTAL:   $1,234.51 done'", pair, "pass", "");
    assert_pair(lenient, "echo Total: 1234.52 Done", pair, "fail", "1234.52");
    assert_pair(lenient, "echo Total: 1234.5 Not Done", pair, "fail", "Not");
}

#[test]
fn a_case_that_cannot_give_marks_is_an_error() {
    for (files, said) in [
        (&[("a.in", "")][..], "this input has no answer"),
        (&[("a.out", "")], "this answer has no input"),
        (
            &[("a.in", ""), ("a.out", ""), ("a.ans", "")],
            "another answer",
        ),
        (
            &[("a.in", ""), ("a.out", ""), ("A.txt", "x")],
            "the same name",
        ),
        (&[("a.txt", "> 1")], "expects nothing"),
        (&[("a.txt", "Run: sh other.sh\nx")], "{program}"),
        (&[("a.txt", "{dice 7 of 1..6}")], "7 is not in 1..6"),
        (
            &[("a.txt", "{dice 1 of 1..6}\n{dice 2 of 1..6}")],
            "on line 1",
        ),
        (&[("a.txt", "{dice 1 of 6}")], "cannot be read"),
        (
            &[("a.txt", "{file ../model/a.c}")],
            "only at files in the folder",
        ),
        (&[("a.txt", "> {key up}")], "not one key"),
        (&[("a.txt", "! {asks again}")], "a line of its own"),
    ] {
        let folder = kit("", "");
        for (name, text) in files {
            folder.write(&format!("testplan/{name}"), text);
        }
        folder.testplan(&OWN).code(2).stdout(contains(said));
    }
}

#[test]
fn marks_for_no_case_are_refused_before_the_model_runs() {
    let folder = kit("[cases]\nwinn = 3", "");
    folder
        .write("model/a.c", "")
        .write("testplan/win.txt", "You win");
    folder
        .testplan(&[])
        .code(2)
        .stderr(contains("assignment.toml:3: \"winn\" names no case"));
}

#[test]
fn a_kit_asks_for_a_program_and_its_cases_need_no_snapshots() {
    let folder = kit(
        "exit = 'any'",
        "cat \"$1\"; echo used > \"$1\"; read x; exit 4",
    );
    folder.write("files/stock.txt", "5 pens");
    for (name, end) in [("waits", ""), ("hidden/ends", "> q")] {
        folder.write(
            &format!("testplan/{name}.txt"),
            format!("Run: {{program}} stock.txt\n5 pens\n{end}"),
        );
    }
    folder
        .testplan(&[])
        .code(2)
        .stderr(contains("--program src"));
    folder.testplan(&OWN).success().stdout(contains("2 passed"));
    assert_eq!(folder.read("files/stock.txt"), "5 pens");

    folder.write("testplan/plan.toml", "program = 'sh own.sh'");
    let (elsewhere, path) = (Folder::new(), folder.path(""));
    let flags = ["run", "hidden/ends", "--assignment", path.to_str().unwrap()];
    elsewhere
        .testplan(&flags)
        .success()
        .stdout(contains("1 passed"));
}

#[test]
fn exit_can_be_any_or_an_error() {
    assert_judged("exit 3", "Exit: any", "new", "");
    assert_judged("read x", "Exit: any", "fail", "should end");
    assert_judged("kill -9 $$", "Exit: any", "fail", "signal 9");
    assert_judged("exit 3", "Exit: error", "new", "");
    assert_judged("exit 0", "Exit: error", "fail", "reported no error");
    assert_judged("kill -9 $$", "Exit: error", "fail", "signal 9");
}

#[test]
fn asking_again_is_the_same_question() {
    let asks = |then: &str| format!("printf 'Height: '; read x; {then}; read x");
    let case = "> 0\n{asks again}";
    assert_judged(&asks("echo Too low; printf 'Height: '"), case, "new", "");
    assert_judged(&asks("printf 'Width: '"), case, "fail", "Width");
    assert_judged(&asks(":"), case, "fail", "in silence");
    assert_judged(&asks("printf 'Height: '; exit"), case, "fail", "ended");
}

#[test]
fn nothing_else_allows_blank_lines_and_the_next_prompt() {
    let prints = |text: &str| format!("printf 'Point: '; read x; printf '{text}'; read x");
    let case = "> 1\n{nothing else}\ninside\n~ \\d+ cm";
    assert_judged(&prints("\\nIt is inside\\n2 cm\\nPoint: "), case, "new", "");
    assert_judged(&prints("inside\\n2 cm\\nAnother?\\n"), case, "new", "");
    assert_judged(
        &prints("inside\\n2 cm\\non it\\nPoint: "),
        case,
        "fail",
        "on it",
    );
    assert_judged(&prints("inside\\n2 cm\\non it\\n"), case, "fail", "on it");
    assert_judged(
        "echo a; echo b; printf b",
        "Match: exact\na\nb\n{nothing else}",
        "fail",
        "more than",
    );
}

#[test]
fn a_file_counts_only_as_this_run_left_it() {
    let case = "Saved\n{file out/a.txt}\nTotal 5\n! Saved";
    let saves = |how: &str| format!("mkdir -p out; echo Saved; {how}");
    assert_judged(&saves("echo Total 5 > out/a.txt"), case, "new", "");
    assert_judged(&saves("echo Total 6 > out/a.txt"), case, "fail", "Total 6");
    assert_judged(&saves("echo Total 5"), case, "fail", "there is no file");
    assert_judged(&saves("mkfifo out/a.txt"), case, "fail", "not a plain file");

    let elsewhere = Folder::new();
    let answer = elsewhere.write("answer", "Total 5").path("answer");
    assert_judged(
        &saves(&format!("ln -s '{}' out/a.txt", answer.display())),
        case,
        "fail",
        "not a plain file",
    );
    let stale = scripted(&saves(":"), case);
    assert!(
        judged(stale.write("out/a.txt", "Total 5"), &[])
            .1
            .contains("earlier run")
    );
}

#[test]
fn old_lines_stay_expected_text() {
    assert_judged(
        "echo 'Points: 0'; echo '{dice 3}'",
        "Points: 0\n{dice 3}",
        "new",
        "",
    );
    assert_judged(
        "echo Hello",
        "Points: 3\nHello",
        "fail",
        "[cases] in assignment.toml",
    );
}

#[test]
fn dice_that_were_not_set_never_pass() {
    let folder = scripted("echo You win", "{dice 42 of 1..100}\nYou win");
    let report = json(&folder.testplan(&["--json"]).code(1));
    assert_eq!(report["cases"][0]["verdict"], "unknown");
    assert_eq!(report["summary"]["unknown"], 1);
}

#[test]
fn a_hang_is_one_error() {
    let folder = scripted("while :; do :; done", "Timeout: 0.2\na\nb\n> c\nd");
    let report = json(&folder.testplan(&["--json"]));
    assert_eq!(report["cases"][0]["reasons"].as_array().unwrap().len(), 1);
}

#[test]
fn a_sub_folder_that_misses_its_plans_command_says_so() {
    let folder = Folder::new();
    folder
        .write("testplan/plan.toml", "run = 'sh own.sh'")
        .write("own.sh", "echo Hi");
    folder
        .write("testplan/a.txt", "Hi")
        .write("testplan/more/b.txt", "Hi");
    for flags in [&[][..], &OWN] {
        folder
            .testplan(flags)
            .code(2)
            .stdout(contains("does not hold in sub-folders"));
    }
}

#[test]
fn a_run_line_that_starts_the_named_program_is_not_skipped() {
    let folder = scripted("echo Hi", "Hi");
    folder.write("other.sh", "echo Hi");
    assert_eq!(judged(&folder, &["--program", "sh game.sh"]).0, "pass");
    assert_eq!(judged(&folder, &["--program", "sh other.sh"]).0, "skipped");
}

#[test]
fn a_sample_becomes_a_case_with_its_arguments() {
    let folder = kit(
        "",
        "echo Shift: $1; printf 'Text: '; read x; echo \"> $x$x\"",
    );
    folder.write(
        "sample.txt",
        "$ ./double 13\r\nShift: 13\r\nText: ab\r\n> abab\r\n$\r\n",
    );
    folder
        .testplan(&[&["new", "hidden/a", "--from", "sample.txt"][..], &OWN].concat())
        .success();
    assert_eq!(
        folder.read("testplan/hidden/a.txt"),
        "Title: a\nRun: {program} 13\nExit: 0\n\n\\Shift: 13\n> ab\n\\> abab\n"
    );
}
