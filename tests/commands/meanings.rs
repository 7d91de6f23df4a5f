//! Moves and expectations by meaning, and the refereeing of rows.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::Folder;
use crate::run::{assert_judged, judged, plan_of};

fn refereed(case: &str) -> Folder {
    let folder = plan_of(case);
    folder.write("testplan/plan.toml", "rules = 'nim'");
    folder
}

#[test]
fn meanings_hold_only_when_they_are_true() {
    let bonus = "Run: assign2 --bonus\n";
    assert_judged(
        &format!(
            "{bonus}> B\n> {{Pile size+1}}\n{{refused}}\nbetween 1 and {{pile size}}\n! and 10"
        ),
        "new",
        "",
    );
    assert_judged(
        "> {play until a pile is empty}\n> {an empty pile}\nPile {pile} is empty",
        "new",
        "",
    );
    assert_judged("> a\n> 1\n{refused}", "fail", "accepted");
    assert_judged("> a\n> 0\n{accepted}", "fail", "refused");
    assert_judged(
        &format!("{bonus}> {{play to lose}}\n{{player wins}}"),
        "fail",
        "computer wins",
    );
    assert_judged("> a\n{player loses}", "fail", "no winner");
    assert_judged("> {an empty pile}\n> a", "fail", "No pile is empty");
    assert_judged("! Pile {pile} is empty", "fail", "which pile");
    assert_judged("Run: marbles\n> x\n{refused}", "fail", "cannot tell");
}

#[test]
fn braces_that_hold_no_meaning_are_plain_text() {
    assert_judged(
        "> \\{whole pile}\nInvalid pile letter\n! a set {1, 2}\n! \\{refused}",
        "new",
        "",
    );
}

#[test]
fn a_row_that_fails_on_words_alone_says_that_the_rules_were_kept() {
    refereed("> d\nNo such pile")
        .testplan(&[])
        .code(1)
        .stdout(contains("every rule was kept"));
    refereed("> d\nNo such pile\n{accepted}")
        .testplan(&[])
        .code(1)
        .stdout(contains("was kept").not());
}

#[test]
fn the_referee_allows_given_piles_and_a_row_about_bad_flags() {
    assert_eq!(
        judged(&refereed("Run: assign2 --piles=1,2,3\n> a\n> 1"), &[]).0,
        "new"
    );
    assert_eq!(
        judged(&refereed("Run: assign2 --piles 1\nExit: 2"), &[]).0,
        "new"
    );
}

#[test]
fn a_game_that_the_referee_cannot_read_is_no_pass() {
    let (verdict, reasons) = judged(&refereed("Run: marbles\n> x"), &[]);
    assert!(
        verdict == "fail" && reasons.contains("cannot tell"),
        "{reasons}"
    );
}

#[cfg(unix)]
#[test]
fn accept_cannot_bless_a_game_that_breaks_a_rule() {
    let folder = refereed("Run: sh game.sh\n> a\n> 3\nComputer takes 2");
    let board = |piles: &str| format!("printf 'A B C\\n{piles}\\n';");
    let ask = "printf 'Select a pile: '; read x; printf 'How many? '; read x;";
    let game = |named: &str| {
        let (start, moved, answered) = (board("10 10 10"), board("7 10 10"), board("7 8 10"));
        format!("{start} {ask} {moved} echo Computer takes 2 from pile {named}; {answered} {ask}")
    };
    folder.write("game.sh", game("C"));
    folder
        .testplan(&["accept"])
        .code(1)
        .stdout(contains("breaks the rule \"computer\""));
    assert!(!folder.path("snapshots").exists());
    folder.write("game.sh", game("B"));
    folder.testplan(&["accept"]).success();
}

#[cfg(unix)]
#[test]
fn a_name_is_typed_for_a_row_that_does_not_type_one() {
    let game = r"printf 'What is your name? '; read name; echo Hello $name
        while printf 'A B C\n10 10 10\nSelect a pile: '; read x; do echo Invalid pile; done";
    for case in [
        "{fair start}\n> d\n{refused}",
        "> Ada\nHello Ada\n> d\n{refused}",
        "name?\n> Q\nHello Q\n{fair start}",
    ] {
        let folder = refereed(case);
        folder.write("game.sh", game);
        folder.testplan(&["--program", "sh game.sh"]).success();
    }
}

#[test]
fn the_export_writes_meanings_in_english_with_what_was_typed() {
    let folder = plan_of(
        "Run: assign2 --piles 3,17,0\n> b\n> {pile size + 1}\nand {pile size}\n> {whole pile}\n{accepted}",
    );
    folder.testplan(&["export", "--name=A", "--section=1", "--teacher=B"]);
    let text = folder.read("Assign2.txt");
    for part in [
        "18 (one more than",
        "and 17",
        "b, 17 (the whole",
        "accepted: pile B",
        "from 17 to 0",
    ] {
        assert!(text.contains(part), "{part}\n{text}");
    }
    assert!(!text.contains('{'));
}
