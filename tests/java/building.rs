//! Finding and compiling a program, and saying whose fault it is when that fails.

use std::process::Command;

use predicates::str::contains;

use crate::common::Folder;
use crate::{Test, jdk_tool, programs};

pub fn tests() -> Vec<Test> {
    vec![
        Test::new(
            "without_a_jdk_it_says_how_to_get_one",
            without_a_jdk_it_says_how_to_get_one,
        ),
        Test::new(
            "old_classes_do_not_hide_a_compile_error",
            old_classes_do_not_hide_a_compile_error,
        )
        .slow(),
        Test::new(
            "a_test_main_does_not_stand_in_for_the_game",
            a_test_main_does_not_stand_in_for_the_game,
        )
        .slow(),
        Test::new("nim_starts_from_assign2", nim_starts_from_assign2).slow(),
        Test::new("an_unseeded_program_is_named", an_unseeded_program_is_named).slow(),
        Test::new(
            "a_main_of_jdk_25_runs_or_asks_for_it",
            a_main_of_jdk_25_runs_or_asks_for_it,
        )
        .slow(),
    ]
}

const RUN: &[&str] = &["run", "--program", "game"];

fn with_program(name: &str) -> Folder {
    let folder = Folder::new();
    programs::all()[name].write_to(&folder.path("game"));
    folder.write("testplan/start.txt", "Welcome");
    folder
}

fn without_a_jdk_it_says_how_to_get_one() {
    let folder = with_program("sample");
    let mut command = folder.command(RUN);
    let ran = command
        .env("PATH", folder.path("game"))
        .env_remove("JAVA_HOME")
        .assert();
    ran.code(2)
        .stderr(contains("no JDK was found"))
        .stderr(contains("Install a JDK"));
}

fn old_classes_do_not_hide_a_compile_error() {
    let folder = with_program("sample");
    let mut javac = Command::new(jdk_tool("javac").unwrap());
    javac.current_dir(folder.path("game")).args([
        "-encoding",
        "UTF-8",
        "Assign2.java",
        "Nim.java",
        "Pile.java",
    ]);
    assert!(javac.status().unwrap().success());
    programs::all()["missing-semicolon"].write_to(&folder.path("game"));
    folder
        .testplan(RUN)
        .failure()
        .stderr(contains("Pile.java:18: ';' expected"));
}

fn a_test_main_does_not_stand_in_for_the_game() {
    let folder = with_program("eclipse");
    let nim = "game/Assignment2/src/cst8107/game/Nim.java";
    folder.write(nim, folder.read(nim).replace("think();", "thunk();"));
    folder
        .testplan(RUN)
        .failure()
        .stderr(contains("cannot find symbol"))
        .stderr(contains("thunk"));
}

fn nim_starts_from_assign2() {
    let folder = Folder::new();
    for (class, body) in [
        ("Assign2", "System.out.print(7)"),
        ("Main", "System.in.read()"),
    ] {
        let main = format!("public static void main(String[] a) throws Exception {{ {body}; }}");
        folder.write(
            &format!("game/{class}.java"),
            format!("class {class} {{ {main} }}"),
        );
    }
    folder.write("testplan/start.txt", "7");
    folder.testplan(RUN).success();
}

fn an_unseeded_program_is_named() {
    let folder = with_program("sample");
    folder.write(
        "game/Nim.java",
        folder
            .read("game/Nim.java")
            .replace("Random", "SplittableRandom"),
    );
    folder.testplan(RUN).success().stderr(contains(
        "new SplittableRandom(), which a seed does not fix",
    ));
}

fn a_main_of_jdk_25_runs_or_asks_for_it() {
    let folder = Folder::new();
    folder.write(
        "game/Nim.java",
        r#"void main() { IO.println("got " + IO.readln("pile? ")); }"#,
    );
    folder.write("testplan/a.txt", "pile?\n> a\ngot a");
    folder.write("testplan/b.txt", "pile?\n> b\ngot b");
    let ran = folder.testplan(RUN);
    if !ran.get_output().status.success() {
        ran.code(2).stderr(contains("it needs JDK 25"));
    }
}
