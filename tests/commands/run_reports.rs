//! What `testplan run` writes: JUnit, the web page, colour, and output that cannot be delivered.

use std::fs;
use std::process::{Command, Stdio};

use predicates::prelude::*;
use predicates::str::contains;

use crate::run::{TOO_MANY, plan_of};

#[test]
fn junit_has_a_test_for_each_row_and_keeps_text_as_text() {
    let folder = plan_of("Title: <b>&\x07\n> <i>\x01\nnever");
    folder
        .write("testplan/good.txt", TOO_MANY)
        .write("testplan/bad.txt", "Titel: x");
    folder.testplan(&["accept", "good"]).success();
    let ran = folder.testplan(&["--junit", "out/junit.xml"]).code(2);
    ran.stdout(contains("\x07").not())
        .stdout(contains("\x1b").not());
    let xml = folder.read("out/junit.xml");
    assert!(
        xml.contains(r#"tests="3" failures="1" errors="1" skipped="0""#),
        "{xml}"
    );
    assert!(
        xml.contains("&lt;b&gt;&amp;&lt;U+0007&gt;") && xml.contains("Select a pile: &lt;i&gt;"),
        "{xml}"
    );
    assert!(!xml.contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
fn the_web_page_shows_each_row_and_keeps_text_as_text() {
    let folder = plan_of("Title: <script>\n> a\nnever");
    folder.testplan(&["run", "--html", "plan.html"]).code(1);
    let page = folder.read("plan.html");
    assert!(
        page.contains("&lt;script&gt;") && page.contains("did not print"),
        "{page}"
    );
}

#[test]
fn no_color_wins_over_a_colour_terminal() {
    let folder = plan_of(TOO_MANY);
    let forced = || {
        let mut command = folder.command(&[]);
        command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
        command
    };
    forced().assert().stdout(contains("\x1b["));
    forced()
        .env("NO_COLOR", "1")
        .assert()
        .stdout(contains("\x1b").not());
}

#[test]
fn a_closed_pipe_ends_quietly_and_a_full_disk_does_not() {
    let folder = plan_of(TOO_MANY);
    folder.testplan(&["accept"]).success();
    let run = |args: &[&str], stdout: Stdio| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_testplan"));
        command
            .args(args)
            .current_dir(folder.path(""))
            .stdout(stdout)
            .output()
            .unwrap()
    };
    for args in [
        &["run"][..],
        &["--json"],
        &["completions", "bash"],
        &["--help"],
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = run(args, writer.into());
        assert!(ran.status.success() && ran.stderr.is_empty(), "{ran:?}");
    }
    if cfg!(target_os = "linux") {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        assert_eq!(run(&["--json"], full.into()).status.code(), Some(2));
    }
}

#[test]
fn the_web_page_numbers_its_lines_and_says_how_to_accept() {
    let folder = plan_of("> a");
    folder.testplan(&["run", "--html", "plan.html"]).code(1);
    let page = folder.read("plan.html");
    assert!(
        page.contains("data-line=\"2\"") && page.contains("To accept it: <code>"),
        "{page}"
    );
}

#[test]
fn a_run_that_cannot_begin_replaces_the_earlier_reports() {
    let folder = plan_of(TOO_MANY);
    let reports = ["run", "--html", "plan.html", "--junit", "plan.xml"];
    folder.testplan(&reports).code(1);
    folder
        .testplan(&[&reports[..], &["nowhere.txt"]].concat())
        .code(2);
    assert!(folder.read("plan.html").contains("No case was run"));
    let xml = folder.read("plan.xml");
    assert!(
        xml.contains(r#"errors="1""#) && xml.contains("nowhere.txt"),
        "{xml}"
    );
}
