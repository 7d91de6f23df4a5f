//! No command loses a person's work: what is not ours, or has been changed, is kept.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::Folder;
use crate::run::{TOO_MANY, plan_of};

fn accepted_plan() -> Folder {
    let folder = plan_of(TOO_MANY);
    folder.write(
        "testplan/plan.toml",
        "name = 'Ada Byron'\nsection = 10\nteacher = 'Charles'",
    );
    folder.testplan(&["accept"]).success();
    folder
}

#[test]
fn a_file_written_or_changed_by_hand_is_kept_and_our_own_is_replaced() {
    for (command, name) in [
        (&["export", "--out"][..], "Assign2.txt"),
        (&["export", "--out"], "Assign2.docx"),
        (&["run", "--html"], "run.html"),
        (&["run", "--junit"], "run.xml"),
        (
            &["check", "assign2", "--replay", "a", "--html"],
            "check.html",
        ),
    ] {
        let folder = accepted_plan();
        let run = || {
            folder
                .testplan(&[command, &[name]].concat())
                .code(predicate::lt(2))
        };
        let copy = |number: u8| fs::read(folder.path(&format!("edited-{number}-{name}"))).ok();
        folder.write(name, "by hand");
        run().stderr(contains(format!("edited-1-{name}")));
        assert_eq!(copy(1).unwrap(), b"by hand");
        folder.write("testplan/row.txt", format!("{TOO_MANY}\n# Changed"));
        run().stderr(contains("edited").not());
        assert_eq!(copy(2), None);
        let added = [fs::read(folder.path(name)).unwrap(), b"more".to_vec()].concat();
        folder.write(name, &added);
        run().stderr(contains(format!("edited-2-{name}")));
        assert_eq!(copy(2).unwrap(), added);
    }
}

#[test]
fn a_report_never_takes_the_place_of_a_case_or_a_source() {
    let folder = accepted_plan();
    folder.write("src/Nim.java", "class Nim {}");
    for command in [
        &["run", "--html"][..],
        &["run", "--junit"],
        &["check", "src", "--html"],
    ] {
        for name in ["testplan/row.txt", "src/Nim.java"] {
            let before = folder.read(name);
            folder
                .testplan(&[command, &[name]].concat())
                .code(2)
                .stderr(contains("not a report"));
            assert_eq!(folder.read(name), before);
        }
    }
}

#[test]
#[ignore = "needs python3"]
fn pack_keeps_a_zip_that_it_did_not_write() {
    let (folder, zip) = (Folder::new(), "ByronAdaLab.zip");
    folder
        .write(
            "assignment.toml",
            "language = 'python'\n[submission]\nfiles = ['a.py']\nzip = 'Lab'",
        )
        .write(zip, "by hand");
    for source in ["print(1)", "print(2)"] {
        folder.write("a.py", source);
        folder
            .testplan(&["pack", "--first", "Ada", "--last", "Byron"])
            .success();
    }
    assert_eq!(folder.read(&format!("edited-1-{zip}")), "by hand");
    assert!(!folder.path(&format!("edited-2-{zip}")).exists());
}

#[test]
fn two_reports_cannot_share_a_file() {
    let ran = accepted_plan().testplan(&["run", "--html", "a.xml", "--junit", "testplan/../a.xml"]);
    ran.code(2).stderr(contains("cannot share"));
}

#[test]
fn accept_removes_and_replaces_only_snapshots_of_ours() {
    let folder = accepted_plan();
    let theirs = "---\nsource: src/lib.rs\nexpression: x\n---\n1\n";
    let ours = folder.read("snapshots/row.snap");
    folder
        .write("snapshots/other_test.snap", theirs)
        .write("snapshots/row.snap", theirs)
        .write("snapshots/row.snap.new", theirs)
        .write("snapshots/notes.snap", "by hand")
        .write("snapshots/gone.snap", format!("{ours}A remark"));
    folder.testplan(&["accept", "--prune"]).success();
    folder.testplan(&["accept", "--prune"]).success().stderr("");
    for name in ["other_test.snap", "edited-1-row.snap", "row.snap.new"] {
        assert_eq!(folder.read(&format!("snapshots/{name}")), theirs);
    }
    assert_eq!(folder.read("snapshots/pruned/notes.snap"), "by hand");
    assert!(
        folder
            .read("snapshots/pruned/gone.snap")
            .ends_with("A remark")
    );
    assert_eq!(folder.read("snapshots/row.snap"), ours);
    assert_eq!(fs::read_dir(folder.path("snapshots")).unwrap().count(), 5);
}

#[cfg(unix)]
#[test]
fn a_snapshot_that_cannot_be_written_affects_only_its_case() {
    let folder = plan_of(TOO_MANY);
    folder
        .write("nul.sh", r"printf 'a\0b'")
        .write("testplan/a.txt", "Run: sh nul.sh");
    folder
        .testplan(&["accept"])
        .code(2)
        .stdout(contains("1 could not be written"))
        .stderr(contains("NUL"));
    assert!(folder.path("snapshots/row.snap").is_file());
}

#[cfg(unix)]
#[test]
fn an_interrupted_accept_leaves_no_draft() {
    use std::process::{Command, Stdio};
    let folder = Folder::new();
    for number in 0..60 {
        folder.write(&format!("testplan/{number}.txt"), "Title: Start");
    }
    let mut accept = Command::new(env!("CARGO_BIN_EXE_testplan"));
    let mut accept = accept
        .arg("accept")
        .current_dir(folder.path(""))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while !folder.path("snapshots").exists() && accept.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    let id = rustix::process::Pid::from_child(&accept);
    if accept.try_wait().unwrap().is_none() {
        rustix::process::kill_process(id, rustix::process::Signal::INT).unwrap();
    }
    accept.wait().unwrap();
    for file in fs::read_dir(folder.path("snapshots")).unwrap() {
        assert_eq!(file.unwrap().path().extension().unwrap(), "snap");
    }
}
