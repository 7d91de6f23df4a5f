//! `testplan run` on other people's programs: the false passes and false fails of other graders.

use predicates::str::contains;

use crate::common::{Folder, json};
use crate::run::{judged, plan_of};

/// A plan whose one case runs `script`.
pub fn scripted(script: &str, case: &str) -> Folder {
    let folder = plan_of(&format!("Run: sh game.sh\n{case}"));
    folder.write("game.sh", script);
    folder
}

#[track_caller]
pub fn assert_judged(script: &str, case: &str, verdict: &str, reason: &str) {
    let found = judged(&scripted(script, case), &[]);
    assert!(
        found.0 == verdict && found.1.contains(reason),
        "{script}\n{found:?}"
    );
}

#[test]
fn the_expected_text_and_then_a_crash_fails() {
    assert_judged(
        "read x; echo You win; echo Exception >&2; exit 1",
        "> a\nYou win",
        "fail",
        "exit code 1",
    );
    assert_judged("echo You win; kill -9 $$", "You win", "fail", "signal 9");
    assert_judged(
        "echo You win; while :; do :; done",
        "Timeout: 0.3\nYou win",
        "fail",
        "timed out",
    );
}

#[test]
fn neither_the_echo_nor_the_prompt_meets_an_expectation() {
    let script = "printf 'Pick 1 to 10: '; read x; echo Done";
    assert_judged(script, "> 7\n7", "fail", "did not print");
    assert_judged(script, "> 7\n10", "fail", "did not print");
}

#[test]
fn an_endless_printer_fails_with_a_report_of_modest_size() {
    let ran = scripted("yes You win", "You win")
        .testplan(&[])
        .code(1)
        .stdout(contains("endless loop"));
    assert!(ran.get_output().stdout.len() < 10_000);
}

#[test]
fn a_conversation_has_a_limit_too() {
    let script = "while read x; do printf '%200000s\\n' $x; done";
    assert_judged(script, &"> a\n".repeat(100), "fail", "more than 2 MB");
}

#[test]
fn odd_output_does_not_fail_a_correct_program() {
    for script in [
        r"printf 'mis\303\250re\r\nYou win\r\n'",
        r"printf 'mis\303\250re\nYou win'",
        r"printf 'mis\303'; sleep 0.05; printf '\250re\nYou win\n'",
        r"printf 'mis\350re\nYou win\n'",
        r"printf 'mis\303\250re\nYou \033[1;32mwin\033[0m\n'",
        r"printf 'mis\303\250re\n' >&2; echo You win",
    ] {
        let folder = scripted(script, "Match: exact\nmisère\nYou win");
        folder.write(
            "snapshots/row.snap",
            "---\nsource: tests/testplan.rs\n---\nmisère\nYou win\n",
        );
        assert_eq!(judged(&folder, &[]).0, "pass", "{script}");
    }
}

#[test]
fn a_row_that_timed_out_beside_others_is_tried_again_alone() {
    // It is slow the first time only, as on a machine that was busy.
    let folder = scripted(
        "[ -e tried ] || { : > tried; sleep 60; }; echo Done",
        "Timeout: 1\nDone",
    );
    folder.write("testplan/second.txt", "> a");
    assert_eq!(judged(&folder, &["--jobs", "2"]).0, "new");
}

#[test]
fn cases_run_side_by_side_and_are_reported_in_order() {
    // Neither can end until the other has started, and a second try fails.
    let folder = Folder::new();
    folder.write(
        "meet.sh",
        "mkdir $1 && until [ -e $2 ]; do :; done && echo Met",
    );
    folder
        .write("testplan/1.txt", "Run: sh meet.sh a b\nMet")
        .write("testplan/2.txt", "Run: sh meet.sh b a\nMet");
    folder
        .testplan(&["--jobs", "2"])
        .stdout(contains("NEW     1\nNEW     2\n"));
}

#[test]
fn a_failure_says_when_the_turns_were_guessed() {
    let folder = scripted("echo Hello", "Goodbye");
    let ran = folder
        .command(&[])
        .env("TESTPLAN_DRIVER", "portable")
        .assert();
    ran.code(1).stdout(contains("has to guess"));
}

#[test]
fn no_shell_reads_the_command_and_it_starts_beside_testplan() {
    let folder = plan_of("Run: echo '$HOME  x' ; *\nMatch: exact\n$HOME  x ; *");
    folder
        .write("testplan/sub/where.txt", "Run: cat marker\nfound")
        .write("marker", "found");
    folder
        .command(&["accept"])
        .current_dir(folder.path("testplan/sub"))
        .assert()
        .success();
}

#[test]
fn your_own_program_uses_no_snapshots_and_skips_pinned_rows() {
    let folder = plan_of("> Ada\nHello Ada");
    folder
        .write("game.sh", "read name; echo Hello $name")
        .write("snapshots/row.snap", "damaged");
    folder
        .write("testplan/seeded.txt", "Run: assign2 --seed 7\n> a")
        .write("testplan/silent.txt", "> Ada");
    folder
        .write("testplan/sub/plan.toml", "run = 'marbles'")
        .write("testplan/sub/row.txt", "> h\nname");
    let value = json(
        &folder
            .testplan(&["--json", "--program", "sh game.sh"])
            .success(),
    );
    let verdicts: Vec<_> = value["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| &case["verdict"])
        .collect();
    assert_eq!(verdicts, ["pass", "skipped", "skipped", "skipped"]);
    assert_eq!(folder.read("snapshots/row.snap"), "damaged");

    folder
        .testplan(&["run", "seeded", "--program", "sh game.sh"])
        .code(1)
        .stdout(contains("nothing was tested"));
    folder
        .testplan(&["--program", "no-such-program"])
        .code(2)
        .stderr(contains("no-such-program"));
    folder
        .testplan(&["--program", "echo Bye"])
        .code(1)
        .stdout(contains("row.txt --program \"echo Bye\""));
    folder.write("testplan/plan.toml", "program = 'sh game.sh'");
    folder
        .command(&["run", "row"])
        .current_dir(folder.path("snapshots"))
        .assert()
        .success();
}

#[test]
fn a_program_that_is_not_there_names_its_line_and_never_suggests_our_game_for_a_class() {
    let folder = Folder::new();
    folder
        .write("src/Nim.java", "")
        .write("testplan/a.txt", "> a")
        .write("testplan/plan.toml", "\nprogram = 'scr'");
    folder
        .testplan(&[])
        .code(2)
        .stderr(contains("plan.toml:2: "))
        .stderr(contains("Did you mean `src`?"));
    // As on Windows, where Assign2 and assign2 are one name.
    let ours = std::path::Path::new(env!("CARGO_BIN_EXE_assign2"));
    let bin = folder.path("bin");
    std::fs::create_dir(&bin).unwrap();
    std::fs::copy(
        ours,
        bin.join(format!("Assign2{}", std::env::consts::EXE_SUFFIX)),
    )
    .unwrap();
    let mut check = folder.command(&["check", "Assign2"]);
    check
        .env("PATH", bin)
        .assert()
        .code(2)
        .stderr(contains("name the folder"));
    folder
        .testplan(&["check", "assign2", "--replay=d"])
        .stdout(contains("testplan's own game"));
}

#[test]
fn a_sub_folder_that_misses_the_students_program_is_named() {
    let folder = Folder::new();
    folder
        .write(
            "testplan/plan.toml",
            "program = 'assign2'\nname = 'A'\nsection = '1'\nteacher = 'B'",
        )
        .write("testplan/a.txt", "> d\nInvalid")
        .write("testplan/mine/b.txt", "> d\nInvalid");
    folder
        .testplan(&["run", "testplan/mine"])
        .stderr(contains("mine ran on testplan's reference game"));
    folder
        .testplan(&["export"])
        .success()
        .stderr(contains("b.txt, are not in the export"));
}

#[test]
fn our_games_own_file_is_the_reference_game_too() {
    let folder = Folder::new();
    folder.write("testplan/a.txt", "> d\nInvalid");
    let details = [
        "export",
        "--name=A",
        "--section=1",
        "--teacher=B",
        "--program",
    ];
    let mut export = folder.command(&details);
    export.arg(env!("CARGO_BIN_EXE_assign2")).assert().success();
    assert!(
        folder
            .read("Assign2.txt")
            .contains("testplan's reference game")
    );
}
