//! The starter plan on students' Java programs.

use predicates::str::contains;

use crate::common::{Folder, json, repository};
use crate::{Test, programs};

pub fn tests() -> Vec<Test> {
    let mut tests = vec![Test::new(
        "a_students_own_output_is_exported",
        a_students_own_output_is_exported,
    )];
    for (name, program) in programs::all() {
        if program.from.starts_with("java/") && program.fails.is_none() && program.status.is_none()
        {
            let name = format!("the_starter_plan_passes_on_{name}");
            tests.push(Test::new(name, move || the_starter_plan_passes_on(&program)).slow());
        }
    }
    tests.push(
        Test::new(
            "old_classes_do_not_hide_a_failed_build",
            old_classes_do_not_hide_a_failed_build,
        )
        .slow(),
    );
    tests
}

fn starter() -> Folder {
    let folder = Folder::new();
    folder.testplan(&["init"]).success();
    folder
}

fn a_students_own_output_is_exported() {
    let folder = starter();
    folder.write("testplan/50-mine.txt", "> c\n> 100\n{refused}");
    let mut export = folder.command(&[
        "export",
        "--name=Ada",
        "--section=010",
        "--teacher=Charles",
        "--program",
    ]);
    export
        .arg(repository("tests/programs/java/tabs"))
        .assert()
        .success();
    let text = folder.read("Assign2.txt");
    assert!(
        text.contains("Program tested: the Java program in")
            && text.contains("The computer removed"),
        "{text}"
    );
    assert!(text.lines().count() <= 450, "{text}");
}

fn the_starter_plan_passes_on(program: &programs::Program) {
    let folder = starter();
    program.write_to(&folder.path("src"));
    let report = json(&folder.testplan(&["run", "--program", "src", "--json"]));
    assert!(report["summary"]["pass"].as_u64().unwrap() >= 15);
    // The program keeps every required rule, so only a faulty bonus may cost a case.
    let has_faulty_bonus =
        (program.expect.iter()).any(|(rule, it)| rule.starts_with("bonus") && it == "fail");
    for case in report["cases"].as_array().unwrap() {
        let may_fail = has_faulty_bonus && case["title"].as_str().unwrap().starts_with("Bonus");
        assert!(
            matches!(case["verdict"].as_str().unwrap(), "pass" | "skipped") || may_fail,
            "{case}"
        );
    }
}

fn old_classes_do_not_hide_a_failed_build() {
    let folder = Folder::new();
    let source =
        "class Main { public static void main(String[] a) { System.out.println(\"Hello\"); } }";
    folder
        .write("src/Main.java", source)
        .write("testplan/row.txt", "Hello");
    assert_cmd::Command::new(crate::jdk_tool("javac").unwrap())
        .arg(folder.path("src/Main.java"))
        .assert()
        .success();
    folder.testplan(&["--program", "src"]).success();
    folder.write("src/Main.java", source.replace(';', ""));
    folder
        .testplan(&["--program", "src"])
        .code(2)
        .stderr(contains("Main.java"));
}
