//! `testplan accept`, and the snapshots that it writes.

use predicates::str::contains;

use crate::common::Folder;
use crate::run::{TOO_MANY, judged, plan_of};

fn accepted() -> Folder {
    let folder = plan_of(TOO_MANY);
    folder
        .testplan(&["accept"])
        .success()
        .stdout(contains("1 snapshot written"));
    folder
}

#[test]
fn insta_reads_what_accept_writes() {
    let folder = accepted();
    let snapshot = insta::Snapshot::from_file(&folder.path("snapshots/row.snap")).unwrap();
    let text = snapshot.as_text().unwrap().to_string();
    assert!(
        text.starts_with("Welcome to the NIM game\n") && text.ends_with("\nSelect a pile:"),
        "{text}"
    );
}

#[test]
fn a_changed_conversation_fails_at_its_first_line_until_it_is_accepted() {
    let folder = accepted();
    let right = folder.read("snapshots/row.snap");
    folder
        .write(
            "snapshots/row.snap",
            right.replacen("A B C", "A\u{a0}B C", 1),
        )
        .write("snapshots/row.snap.new", "stale");
    let ran = folder
        .command(&[])
        .env("INSTA_FORCE_PASS", "1")
        .env("INSTA_UPDATE", "always")
        .assert();
    ran.code(1)
        .stdout(contains("at line 3"))
        .stdout(contains("=> | A B C"))
        .stdout(contains("a no-break space"));
    folder
        .testplan(&["accept"])
        .success()
        .stdout(contains(" - | A\u{a0}B C\n + | A B C\n"));
    assert_eq!(folder.read("snapshots/row.snap"), right);
    assert!(!folder.path("snapshots/row.snap.new").exists());
}

#[test]
fn a_snapshot_that_notepad_saved_still_matches_and_a_cut_one_does_not() {
    let folder = accepted();
    let right = folder.read("snapshots/row.snap");
    for (text, verdict) in [
        (format!("\u{feff}{}", right.replace('\n', "\r\n")), "pass"),
        (right.replace("Select a pile:\n", ""), "fail"),
        ("---\nsource: x\n---\n".to_owned(), "fail"),
        (String::new(), "error"),
    ] {
        folder.write("snapshots/row.snap", &text);
        assert_eq!(judged(&folder, &[]).0, verdict, "{text}");
    }
}

#[test]
fn a_row_that_fails_is_refused_and_the_others_are_not() {
    let folder = accepted();
    let before = folder.read("snapshots/row.snap");
    folder
        .write("testplan/row.txt", "> a\nnever printed")
        .write("testplan/good.txt", "> a");
    folder
        .testplan(&["accept"])
        .code(1)
        .stdout(contains("1 refused"));
    assert_eq!(folder.read("snapshots/row.snap"), before);
    assert!(folder.path("snapshots/good.snap").is_file());
}

#[test]
fn an_orphan_is_reported_and_only_prune_removes_it() {
    let folder = accepted();
    folder
        .write("snapshots/gone.snap", "x")
        .write("testplan/other.txt", "> a");
    folder
        .testplan(&["accept"])
        .success()
        .stderr(contains("1 orphan snapshot"));
    folder
        .testplan(&[])
        .success()
        .stderr(contains("accept --prune"));
    folder
        .testplan(&["accept", "--prune", "other"])
        .success()
        .stdout(contains("gone.snap"));
    assert!(!folder.path("snapshots/gone.snap").exists());
    assert!(folder.path("snapshots/row.snap").is_file());
}

#[test]
fn two_cases_cannot_share_a_snapshot() {
    for (one, other) in [("a/b.txt", "a__b.txt"), ("row.txt", "Row.txt.txt")] {
        let folder = Folder::new();
        folder
            .write(&format!("testplan/{one}"), "> a")
            .write(&format!("testplan/{other}"), "> b");
        folder
            .testplan(&["accept", one])
            .code(2)
            .stdout(contains("would share the snapshot"));
        assert!(!folder.path("snapshots").exists());
    }
}

/// With a file size limit, a write either fails or has the process killed in the middle of it.
#[cfg(unix)]
#[test]
fn a_write_that_fails_or_is_interrupted_leaves_the_old_file_whole() {
    let folder = accepted();
    folder.write("Assign2.txt", "the old plan");
    let before = folder.read("snapshots/row.snap");
    let limited = |signal: &str, command: &str| {
        let script = format!("{signal} ulimit -c 0; ulimit -f 1; exec \"$0\" {command}");
        let mut shell = assert_cmd::Command::new("sh");
        shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_testplan")])
            .current_dir(folder.path(""))
            .assert()
    };
    folder.write("testplan/row.txt", "> x\n".repeat(30));
    for command in ["accept", "export --name A --section 1 --teacher B"] {
        limited("trap '' XFSZ;", command)
            .code(2)
            .stderr(contains("cannot write"));
        limited("", command).interrupted();
    }
    assert_eq!(folder.read("snapshots/row.snap"), before);
    assert_eq!(folder.read("Assign2.txt"), "the old plan");
    folder.testplan(&["accept"]).success().stderr("");
    assert!(folder.path("snapshots/row.snap").metadata().unwrap().len() > 1024);
}
