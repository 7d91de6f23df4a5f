//! `testplan pack`, as far as it goes without a JDK. tests/java/ has the rest.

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
