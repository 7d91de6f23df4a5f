//! `testplan pack`, but for what needs a JDK, which is in tests/java/.

use std::fs::{self, File};

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::Folder;

const PACK: [&str; 5] = ["pack", "--first", "Ada", "--last", "Byron"];
const DETAILS: &str = "// Name: Ada Byron, Section: 010, Lab teacher: Charles Babbage\n";

#[test]
fn every_problem_is_listed_at_once_and_no_zip_is_written() {
    let folder = Folder::new();
    folder
        .write("src/assign2.java", DETAILS)
        .write("src/Nim.java", "// Name: Ada Byron\nclass Nim {}")
        .write(
            "Assign2.txt",
            "Name: Ada Byron\nLab teacher: Charles Babbage",
        )
        .write("Assign2.docx", "another plan");
    folder.testplan(&PACK).code(1).stdout(
        contains("only one of Assign2.docx and Assign2.txt")
            .and(contains("Pile.java is missing"))
            .and(contains("assign2.java should be named Assign2.java"))
            .and(contains(
                "src/Nim.java: its header comment does not give the section and lab teacher",
            ))
            .and(contains("5 problems to fix")),
    );
    assert!(!folder.path("ByronAdaAssign2.zip").exists());
}

#[test]
fn a_plan_exported_from_the_reference_game_is_refused_as_text_and_as_docx() {
    for plan in ["Assign2.txt", "Assign2.docx"] {
        let folder = Folder::new();
        let settings = "name = 'Ada Byron'\nsection = '010'\nteacher = 'Charles Babbage'";
        folder
            .write("testplan/plan.toml", settings)
            .write("testplan/a.txt", "> z\nInvalid");
        folder.testplan(&["accept"]).success();
        folder.testplan(&["export", "--out", plan]).success();
        let refusal = contains(format!(
            "{plan}: its actual output came from testplan's reference game"
        ));
        folder
            .testplan(&["pack"])
            .code(1)
            .stdout(refusal.and(contains("its top").not()));
    }
}

#[test]
fn a_name_is_needed_and_cannot_lead_out_of_the_folder() {
    let folder = Folder::new();
    folder
        .testplan(&["pack"])
        .code(2)
        .stderr(contains("--first Ada --last Byron"));
    let dots = ["pack", "--first", "../", "--last", "Byron"];
    folder
        .testplan(&dots)
        .code(2)
        .stderr(contains("is not a name"));
}

#[test]
fn without_a_jdk_no_zip_is_written() {
    let folder = Folder::new();
    for name in ["Assign2.java", "Nim.java", "Pile.java", "Assign2.txt"] {
        folder.write(name, DETAILS);
    }
    let mut command = folder.command(&PACK);
    command
        .env("PATH", "")
        .env_remove("JAVA_HOME")
        .assert()
        .code(2)
        .stderr(contains("JDK"));
    assert!(!folder.path("ByronAdaAssign2.zip").exists());
}

#[test]
fn a_plan_in_an_old_word_file_is_not_called_missing() {
    let folder = Folder::new();
    folder.write("Assign2.doc", b"\xd0\xcf\x11\xe0");
    let cause = contains("Assign2.doc: it is an old Word document").and(contains("Save As"));
    folder
        .testplan(&PACK)
        .code(1)
        .stdout(cause.and(contains("test plan, Assign2.txt").not()));
}

#[test]
#[ignore = "needs python3"]
fn any_assignment_is_packed_with_its_modules_and_data_and_none_of_the_instructors_files() {
    let folder = Folder::new();
    folder
        .write("assignment.toml", "title = 'word game'")
        .write("model/words.py", "print('hello')")
        .write("files/given.txt", "");
    folder
        .testplan(&["pack"])
        .code(1)
        .stdout(contains("no Python file of yours"));
    folder
        .write("mine/game.py", "import parts.dice\nopen('list.txt')")
        .write("mine/parts/dice.py", "")
        .write("mine/list.txt", "")
        .write("mine/diary.txt", "");
    folder.testplan(&["pack"]).success();
    let zip = zip::ZipArchive::new(File::open(folder.path("WordGame.zip")).unwrap()).unwrap();
    let names: Vec<_> = zip.file_names().map(Result::unwrap).collect();
    assert_eq!(names, ["game.py", "parts/dice.py", "list.txt"]);

    folder.write("mine/game.py", "import parts.dice\nprint(");
    folder.testplan(&PACK).code(1).stdout(contains("game.py:2"));
    assert!(!folder.path("ByronAdaWordGame.zip").exists());
}

#[test]
#[ignore = "needs python3"]
fn a_case_that_was_deleted_after_the_export_is_pointed_out() {
    let folder = Folder::new();
    folder
        .write(
            "assignment.toml",
            "language = 'python'\n[submission]\nplan = 'Plan'",
        )
        .write("hello.py", "print('hello')")
        .write(
            "testplan/plan.toml",
            "name = 'A B'\nsection = '1'\nteacher = 'C D'",
        )
        .write("testplan/a.txt", "hello")
        .write("testplan/b.txt", "hello");
    folder
        .testplan(&["export", "--program", "hello.py"])
        .success();
    folder
        .testplan(&PACK)
        .success()
        .stderr(contains("out of date").not());
    fs::remove_file(folder.path("testplan/b.txt")).unwrap();
    folder
        .testplan(&PACK)
        .success()
        .stderr(contains("out of date: a case was removed"));
}
