//! `testplan new`.

use std::fs;

use predicates::str::contains;

use crate::common::{Folder, repository};

fn sample(number: u8) -> String {
    fs::read_to_string(repository(&format!("tests/samples/sample-{number}.txt"))).unwrap()
}

fn from(pasted: &str) -> (Folder, assert_cmd::assert::Assert) {
    let folder = Folder::new();
    folder
        .write("pasted.txt", pasted)
        .write("testplan/plan.toml", "rules = 'nim'");
    let ran = folder.testplan(&["new", "row", "--from", "pasted.txt"]);
    (folder, ran)
}

#[test]
fn a_played_game_becomes_a_passing_row_with_a_seed_only_if_it_needs_one() {
    let folder = Folder::new();
    folder
        .command(&["new", "bad-letter", "--kind", "invalid"])
        .write_stdin("x\r\n")
        .assert()
        .success();
    assert_eq!(
        folder.read("testplan/bad-letter.txt"),
        "Title: bad letter\nKind: invalid\n\n> x\nInvalid pile letter, select a, b or c\nA B C\n10 10 10\n",
    );
    folder
        .command(&["new", "testplan/move.txt"])
        .write_stdin("a\n3\n")
        .assert()
        .success();
    assert!(
        folder
            .read("testplan/move.txt")
            .contains("Run: assign2 --seed 1\n")
    );
    folder
        .command(&["new", "odd"])
        .write_stdin("\n a \n{x}\n\\\n–\n")
        .assert()
        .success();
    folder
        .command(&["new", "short", "--run", "assign2 --piles 1,0,0"])
        .write_stdin("a\n1\n")
        .assert()
        .success();
    assert!(
        folder
            .read("testplan/short.txt")
            .contains("Run: assign2 --piles 1,0,0\nExit: 0\n")
    );
    folder.testplan(&[]).success().stdout(contains("4 passed"));
}

#[test]
fn no_case_is_overwritten_or_written_outside_the_plan() {
    let folder = Folder::new();
    folder.write("testplan/Row.TXT", "> a");
    for name in ["row", "../row", "/row", "a:b", ""] {
        folder
            .command(&["new", name])
            .write_stdin("x\n")
            .assert()
            .code(2);
    }
    folder
        .command(&["new", "silent"])
        .write_stdin("")
        .assert()
        .code(2);
    assert_eq!(fs::read_dir(folder.path("testplan")).unwrap().count(), 1);
}

#[test]
fn each_sample_gets_a_seed_that_reproduces_it() {
    for number in [1, 2] {
        let (folder, ran) = from(&sample(number));
        ran.success();
        assert!(folder.read("snapshots/row.snap").ends_with(&sample(number)));
        folder.testplan(&[]).success();
    }
}

#[test]
fn spacing_and_what_surrounds_the_game_do_not_matter() {
    let game = sample(1)
        .replace("A B C", "\nA\tB\tC")
        .replace('è', "?")
        .replace(": ", ":\u{a0}")
        .replace('\n', "\r\n");
    let (folder, ran) = from(&format!("C:\\> java Assign2\r\n{game}BUILD SUCCESSFUL"));
    ran.success();
    assert!(folder.read("snapshots/row.snap").ends_with(&sample(1)));
}

#[test]
fn a_pasted_game_with_no_computer_move_pins_no_seed() {
    let (folder, ran) =
        from("A B C\n10 10 10\nSelect a pile: h\nInvalid pile letter, select a, b or c\n");
    ran.success();
    assert!(!folder.read("testplan/row.txt").contains("Run:"));
}

#[test]
fn the_line_that_no_seed_explains_is_named() {
    for (old, new, line) in [
        ("takes 5 from pile B", "takes 6 from pile B", 25),
        ("Congrats: you win", "Sorry: you lose", 33),
    ] {
        let (folder, ran) = from(&sample(1).replace(old, new));
        ran.code(2)
            .stderr(contains(format!("pasted.txt:{line}: no seed explains")));
        assert!(!folder.path("testplan/row.txt").exists());
    }
    from("Dear teacher,\n")
        .1
        .code(2)
        .stderr(contains("no typed input"));
}

#[test]
fn a_row_on_ones_own_game_expects_meanings_and_not_its_dice() {
    let folder = Folder::new();
    folder.write("testplan/plan.toml", "rules = 'nim'\nprogram = 'assign2'");
    let mut new = folder.command(&["new", "row"]);
    new.write_stdin("d\na\n3\n").assert().success();
    assert_eq!(
        folder.read("testplan/row.txt"),
        "Title: row\n\n> d\n{refused}\n> a\n{accepted}\n> 3\n{accepted}\n{computer moves}\n"
    );
}

#[test]
fn after_the_computers_move_a_recorded_case_holds_for_any_dice() {
    let folder = Folder::new();
    folder.write("testplan/plan.toml", "rules = 'nim'\nprogram = 'assign2'");
    for (name, typed) in [
        ("mistakes", "a\n10\na\nx\nb\n99\nb\n0\nb\n1\n"),
        ("whole-game", &"a\n1\nb\n1\nc\n1\n".repeat(12)),
    ] {
        folder
            .command(&["new", name])
            .write_stdin(typed)
            .assert()
            .success();
    }
    let mistakes = folder.read("testplan/mistakes.txt");
    assert!(
        mistakes.contains(
            "> {an empty pile}\n{refused}\n> x\n{refused}\n> {a pile}\n> {pile size + 1}\n"
        ),
        "{mistakes}"
    );
    assert!(
        folder
            .read("testplan/whole-game.txt")
            .contains("> {play to ")
    );
    for seed in 2..8 {
        let program = format!("assign2 --seed {seed}");
        folder
            .testplan(&["run", "mistakes", "--program", &program])
            .success();
    }
}

#[cfg(unix)]
#[test]
fn a_crash_does_not_become_a_passing_row() {
    let folder = Folder::new();
    let mut new = folder.command(&["new", "row", "--run", "sh -c 'echo A?; read a; exit 1'"]);
    new.write_stdin("a\n")
        .assert()
        .code(1)
        .stdout(contains("stopped with exit code 1"));
    folder.testplan(&[]).code(1);
}
