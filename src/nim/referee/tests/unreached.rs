//! A rule that a fault keeps out of reach never passes, and a fault claims only what was seen.

use super::{Fault, Style, check, ruling, with};
use crate::nim::referee::rule::Rule;
use crate::referee::Verdict;

#[test]
fn no_rule_about_moves_passes_if_the_player_never_moves() {
    for seed in 0..4 {
        let checked = check(Style::drawn(seed, Some(Fault::NeverAsksCount)), seed);
        let mut passed = with(&checked, Verdict::Pass);
        passed.retain(|&rule| rule.is_required());
        assert_eq!(passed, [Rule::Start]);
    }
}

#[test]
fn a_game_for_two_people_has_no_computer_and_is_not_played_on() {
    for seed in 0..4 {
        let style = Style {
            opening: &[("Your name? ", ""), ("Your name? ", "")],
            random_piles: false,
            ..Style::drawn(seed, Some(Fault::NoComputer))
        };
        let checked = check(style, seed);
        assert_eq!(with(&checked, Verdict::Fail), [Rule::Computer]);
        assert_eq!(with(&checked, Verdict::Pass), [Rule::Start, Rule::Move]);
        assert_eq!(checked.games, 1);
        let computer = ruling(&checked, Rule::Computer);
        assert!(computer.evidence.contains("no computer player"));
        let turns = &computer.proof.as_ref().unwrap().transcript.turns;
        assert_ne!(
            turns[0].input, turns[1].input,
            "each has a name of their own"
        );
    }
}

#[test]
fn two_refused_counts_are_not_called_a_trap() {
    let style = Style {
        asks_pile_after_bad_count: false,
        ..Style::drawn(0, Some(Fault::TakesFromEmpty))
    };
    let checked = check(style, 0);
    let empty = ruling(&checked, Rule::Empty);
    assert_eq!(empty.verdict, Verdict::Fail);
    assert!(
        empty
            .evidence
            .ends_with("a count, and again after 1 and after 0."),
        "{}",
        empty.evidence
    );
}
