//! `assign2`: the samples, the flags and the two opponents.

use std::collections::HashSet;

use nim_testplan::games::Dice;
use nim_testplan::games::nim::{Computer, Letter, Move, Nim};
use predicates::prelude::*;
use predicates::str::{contains, diff, ends_with, is_empty};

use crate::game;

pub const SAMPLE_1: &str = include_str!("../samples/sample-1.txt");
const SAMPLE_2: &str = include_str!("../samples/sample-2.txt");

/// What the player typed in a sample, an answer a line.
pub fn answers(sample: &str) -> String {
    let answer = |line: &str| {
        let typed = line.strip_prefix("Select a pile: ");
        let typed = typed.or(line.strip_prefix("How many do you want to remove? "))?;
        Some(format!("{typed}\n"))
    };
    sample.lines().filter_map(answer).collect()
}

#[test]
fn real_seeds_reproduce_both_samples() {
    for (line, sample) in [
        ("assign2 --seed 282", SAMPLE_1),
        ("assign2 --bonus --seed 1146", SAMPLE_2),
    ] {
        let run = game(line, answers(sample)).assert();
        run.success().stdout(diff(sample)).stderr(is_empty());
    }
}

#[test]
fn only_one_letter_from_a_to_c_is_a_pile() {
    let wrong = ["", " ", "d", "ab", "a 5", "1", "à", "a."];
    game("assign2 --seed 1", wrong.join("\n") + "\n")
        .assert()
        .stdout(
            contains("Invalid pile letter, select a, b or c\nA B C\n10 10 10\n").count(wrong.len()),
        );
}

#[test]
fn a_count_that_is_no_number_gets_the_range_message() {
    let wrong = [
        "",
        "five",
        "1.0",
        "1 2",
        "4294967297",
        "99999999999999999999999",
    ];
    let input: String = wrong.map(|count| format!("b\n{count}\n")).concat();
    game("assign2 --seed 1 --piles 3,7,0", input)
        .assert()
        .stdout(contains("Pick a number between 1 and 7\nA B C\n3 7 0\n").count(wrong.len()));
}

#[test]
fn spaces_around_an_answer_are_dropped() {
    game("assign2 --seed 1 --piles 0,2,0", " A \n\tb\n 2 \n")
        .assert()
        .success()
        .stdout(contains("\nPile A is empty").and(ends_with("\nSorry: you lose\n")));
}

#[test]
fn the_opponent_can_be_chosen_alone() {
    let reply = "Computer takes 899 from pile B";
    for (flags, perfect) in [
        ("--computer perfect", true),
        ("--bonus", true),
        ("--bonus --computer random", false),
    ] {
        let line = format!("assign2 --seed 1 --piles 1,900,0 {flags}");
        let text = crate::printed(&mut game(&line, "a\n1\n"));
        assert!(text.contains("Computer takes"), "{text}");
        assert_eq!(text.contains(reply), perfect, "{text}");
    }
}

#[test]
fn bad_flags_exit_2_and_say_why() {
    for (flags, why) in [
        ("--piles 1,2", "three sizes"),
        ("--piles 0,0,0", "at least one pile"),
        ("--piles -1,2,3", "'-1' is not a whole number"),
        ("--computer clever", "random, perfect"),
        ("--seed -1", "--seed"),
        ("--seed 18446744073709551616", "too large"),
        ("--script no-such-file.txt", "no-such-file.txt: cannot read"),
    ] {
        let run = game(&format!("assign2 {flags}"), "").assert();
        run.code(2).stdout(is_empty()).stderr(contains(why));
    }
}

#[test]
fn the_perfect_player_agrees_with_brute_force_up_to_20_20_20() {
    let positions = (0..21 * 21 * 21).map(|n| [n / 441, n / 21 % 21, n % 21]);
    // Whether the player to move can force a win. At 0 0 0 the other one took the last object.
    let mut wins = [[[true; 21]; 21]; 21];
    for [a, b, c] in positions.skip(1) {
        wins[a][b][c] = (0..a).any(|left| !wins[left][b][c])
            || (0..b).any(|left| !wins[a][left][c])
            || (0..c).any(|left| !wins[a][b][left]);

        let mut nim = Nim::new([a, b, c].map(|size| size as u32));
        let turn = Computer::Perfect.choose(&nim, &mut Dice::new(0)).unwrap();
        assert!(nim.make(turn), "{turn:?} at {a} {b} {c}");
        let [x, y, z] = nim.sizes().map(|size| size as usize);
        assert_eq!(!wins[x][y][z], wins[a][b][c], "{turn:?} at {a} {b} {c}");
    }
}

#[test]
fn the_random_player_makes_every_legal_move_and_no_other() {
    let (nim, mut dice) = (Nim::new([2, 0, 3]), Dice::new(1));
    let made: HashSet<String> = (0..200)
        .filter_map(|_| Computer::Random.choose(&nim, &mut dice))
        .map(|Move { pile, count }| format!("{pile}{count}"))
        .collect();
    assert_eq!(
        made,
        ["A1", "A2", "C1", "C2", "C3"].map(String::from).into()
    );
}

#[test]
fn an_illegal_move_changes_nothing() {
    let mut nim = Nim::new([2, 0, 3]);
    for (pile, count) in [(Letter::A, 0), (Letter::A, 3), (Letter::B, 1)] {
        assert!(!nim.make(Move { pile, count }));
    }
    assert_eq!(nim.sizes(), [2, 0, 3]);
}
