//! The reports of `run`, `accept`, `init` and `audit`.

use insta::assert_snapshot;

use crate::common::Folder;
use crate::shown::{file, page, testplan};

const PASSING: &str = "\
Title: A count larger than the pile is refused
Kind: boundary

> {a pile}
> {pile size + 1}
{refused}
between 1 and {pile size}
";

/// A plan with a case that passes, one that is new, and one for each common way to fail.
pub fn mixed_plan() -> Folder {
    let folder = Folder::new();
    folder
        .write("testplan/plan.toml", "rules = \"nim\"\n")
        .write("testplan/1-pass.txt", PASSING)
        .write("testplan/2-changed.txt", "> d\n");
    folder.testplan(&["accept"]).success();
    folder
        .write("testplan/2-changed.txt", "> e\n")
        .write(
            "testplan/3-missing.txt",
            "Title: Text with <marks> & \"quotes\"\nKind: invalid\n\n> d\nNo such pile\n",
        )
        .write("testplan/4-forbidden.txt", "> d\n! Invalid\n")
        .write("testplan/5-meaning.txt", "> a\n> 1\n{refused}\n")
        .write(
            "testplan/6-new.txt",
            "Kind: normal\nRun: assign2 --piles 1,0,0\n\n> a\n> 1\n~ you (win|lose)\n",
        );
    folder
}

/// [`mixed_plan`], with a case that cannot be read and a snapshot that has no case.
fn broken_plan() -> Folder {
    let folder = mixed_plan();
    folder
        .write("testplan/7-error.txt", "> a\n{refsued}\n")
        .write("snapshots/gone.snap", folder.read("snapshots/1-pass.snap"));
    folder
}

/// Pins one run of the plan in each format, as `NAME_terminal` and so on.
fn pin_every_format(name: &str, folder: &Folder, run: &[&str]) {
    let with = |flags: &[&str]| testplan(folder, &[run, flags].concat());
    let terminal = with(&["--junit", "run.xml", "--html", "run.html"]);
    assert_snapshot!(format!("{name}_terminal"), terminal);
    assert_snapshot!(format!("{name}_json"), with(&["--json"]));
    assert_snapshot!(format!("{name}_junit"), file(folder, "run.xml"));
    let html = page(folder, &folder.read("run.html"));
    assert_snapshot!(format!("{name}_html"), html);
}

#[test]
fn passing() {
    let run = ["run", "testplan/1-pass.txt"];
    assert_snapshot!(testplan(&mixed_plan(), &run));
}

#[test]
fn failing() {
    assert_snapshot!(testplan(&mixed_plan(), &["run", "3-missing"]));
}

#[test]
fn each_verdict_in_every_format() {
    pin_every_format("mixed", &broken_plan(), &["run"]);
}

#[test]
fn a_skipped_case_in_every_format() {
    let folder = Folder::new();
    folder
        .write("testplan/any-game.txt", PASSING)
        .write("testplan/expects-nothing.txt", "> a\n")
        .write("testplan/seeded.txt", "Run: assign2 --seed 7\n\nWelcome\n");
    pin_every_format("skipped", &folder, &["run", "--program", "assign2"]);
}

#[test]
#[cfg(unix)]
fn the_printed_commands_repeat_and_accept_a_case() {
    use crate::shown::paste;

    let folder = Folder::new();
    folder.write("testplan/Ada's $1 case.txt", "> d\n");
    folder.testplan(&["accept"]).success();
    folder.write("testplan/Ada's $1 case.txt", "> e\n");
    let report = testplan(&folder, &["run"]);
    let after = |label| report.lines().find_map(|line| line.strip_prefix(label));
    let repeat = after("To repeat it: ").unwrap();
    paste(&folder, repeat).code(1);
    paste(&folder, after("To accept it: ").unwrap()).success();
    paste(&folder, repeat).success();
}

#[test]
fn no_plan() {
    assert_snapshot!(testplan(&Folder::new(), &["run", "--json"]));
}

#[test]
fn accept() {
    let folder = mixed_plan();
    assert_snapshot!(testplan(&folder, &["accept"]));
    assert_snapshot!("accepted_file", file(&folder, "snapshots/6-new.snap"));
}

#[test]
fn init() {
    let folder = Folder::new();
    let twice = testplan(&folder, &["init"]) + &testplan(&folder, &["init"]);
    assert_snapshot!(twice);
    assert_snapshot!("init_plan_toml", file(&folder, "testplan/plan.toml"));
}

#[test]
fn audit() {
    let folder = Folder::new();
    folder
        .write("testplan/too-large.txt", PASSING)
        .write("testplan/wrong.txt", "> d\nNo such pile\n")
        .write("testplan/other.txt", "Run: marbles\n");
    assert_snapshot!("audit_terminal", testplan(&folder, &["audit"]));
    assert_snapshot!("audit_json", testplan(&folder, &["audit", "--json"]));
}
