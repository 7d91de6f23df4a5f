//! What all the games share: input, scripts, seeds and exit codes.

use std::process::Stdio;
use std::{fs, io};

use predicates::prelude::*;
use predicates::str::{contains, diff, ends_with, is_empty, is_match};

use crate::assign2::{SAMPLE_1, answers};
use crate::{command, game, printed};

const GAMES: [&str; 3] = ["assign2", "marbles", "board-gcf"];

/// `text` in each way that Notepad and PowerShell save it.
fn as_saved(text: &str) -> [Vec<u8>; 5] {
    let windows = text.trim_end().replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    [
        windows.clone().into(),
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.into(),
    ]
}

#[test]
fn files_saved_by_notepad_work_as_a_script_and_as_input() {
    let folder = tempfile::tempdir().unwrap();
    for bytes in as_saved(&answers(SAMPLE_1)) {
        fs::write(folder.path().join("moves.txt"), &bytes).unwrap();
        for mut run in [
            game("assign2 --seed 282 --script moves.txt", ""),
            game("assign2 --seed 282", bytes),
        ] {
            run.current_dir(&folder)
                .assert()
                .success()
                .stdout(diff(SAMPLE_1));
        }
    }
}

#[test]
fn standard_input_goes_on_where_the_script_ends() {
    let folder = tempfile::tempdir().unwrap();
    let answers = answers(SAMPLE_1);
    let (first, rest) = answers.split_at("a\n5\nC\n".len());
    fs::write(folder.path().join("moves.txt"), first).unwrap();
    let mut run = game("assign2 --seed 282 --script moves.txt", rest);
    run.current_dir(&folder)
        .assert()
        .success()
        .stdout(diff(SAMPLE_1));
}

#[test]
fn the_end_of_input_exits_1_with_one_line() {
    for name in GAMES {
        for line in [name.to_owned(), format!("{name} --seed 1")] {
            let one_line = is_match("^The input ended [^\n]*\n$").unwrap();
            game(&line, "")
                .assert()
                .code(1)
                .stdout(ends_with(" \n"))
                .stderr(one_line);
        }
    }
}

#[test]
fn a_fresh_seed_replays_the_game() {
    let input = "a\n1\nb\n1\nc\n1\n".repeat(60);
    let seeds = [(); 2].map(|()| {
        let first = game("assign2 --bonus", &*input).output().unwrap();
        let hint = String::from_utf8(first.stderr).unwrap();
        let flag = hint
            .trim()
            .strip_prefix("To replay this game, add ")
            .unwrap();
        let again = game(&format!("assign2 --bonus {flag}"), &*input).assert();
        again.success().stdout(first.stdout).stderr(is_empty());
        flag.to_owned()
    });
    assert_ne!(seeds[0], seeds[1]);
}

#[test]
fn a_closed_output_pipe_ends_the_game_quietly() {
    for name in GAMES {
        for (flag, code) in [("--seed=1", 1), ("--help", 0)] {
            let (reader, writer) = io::pipe().unwrap();
            drop(reader);
            let mut run = command(&format!("{name} {flag}"));
            let end = run.stdin(Stdio::null()).stdout(writer).output().unwrap();
            assert_eq!(end.status.code(), Some(code), "{name} {flag}");
            // Another test's child may hold the pipe for a moment, and then the input ends first.
            let said = String::from_utf8_lossy(&end.stderr);
            assert!(
                said.is_empty() || said.starts_with("The input ended"),
                "{said}"
            );
        }
    }
}

#[test]
fn a_closed_error_pipe_is_no_panic() {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    let end = command("assign2")
        .stdin(Stdio::null())
        .stderr(writer)
        .output();
    assert_eq!(end.unwrap().status.code(), Some(1));
}

#[test]
fn odd_bytes_and_huge_lines_are_just_wrong_answers() {
    let huge = format!("a{}x\n", " ".repeat(3 << 20));
    let input = [
        b"\xff\xfe\n\xe8\na\0\n\x1b[2Ja\n",
        huge.as_bytes(),
        b"a\n1\n",
    ]
    .concat();
    game("assign2 --seed 1 --piles 1,0,0", input)
        .assert()
        .success()
        .stdout(contains("Invalid pile letter").count(5))
        .stdout(contains(": è\n").and(contains("\x1b").not()));
}

#[test]
fn a_driven_game_has_no_echo_and_no_replay_hint() {
    let mut run = game("assign2 --piles 1,0,0", "a\n1\n");
    run.env("TESTPLAN_DRIVEN", "1")
        .assert()
        .stdout(ends_with(
            "Select a pile: How many do you want to remove? Sorry: you lose\n",
        ))
        .stderr(is_empty());
}

#[test]
fn a_game_announces_each_read_when_asked_to() {
    let mut run = game("assign2 --piles 1,0,0", "a\n1\n");
    let text = printed(run.env("TESTPLAN_DRIVEN", "announce"));
    let turns: Vec<&str> = text.split("\x1b_waiting\x1b\\").collect();
    assert!(turns[0].ends_with("Select a pile: "));
    assert_eq!(
        turns[1..],
        ["How many do you want to remove? ", "Sorry: you lose\n"]
    );
}

#[test]
fn the_help_has_an_example() {
    for name in GAMES {
        let help = game(&format!("{name} --help"), "").assert();
        help.success()
            .stdout(contains(format!("Examples:\n  {name}")));
    }
}
