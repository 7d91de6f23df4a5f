//! Seeded property tests of the whole referee.

mod bonus;
mod costs;
mod fault;
mod java_programs;
mod openings;
mod pasted;
mod student;
mod style;
mod unreached;

use std::ops::Range;

use super::check::check_with;
use super::rule::Rule;
use crate::referee::{Checked, Options, Ruling, Verdict};
use fault::{FAULTS, Fault};
use style::Style;

fn check(style: Style, seed: u64) -> Checked {
    check_with(
        &|seed, limits| style.start(seed, limits),
        true,
        &Options {
            seed,
            ..Options::default()
        },
    )
}

fn with(checked: &Checked, verdict: Verdict) -> Vec<Rule> {
    let rulings = Rule::ALL.into_iter().zip(&checked.rulings);
    let found = rulings.filter(|(rule, it)| it.verdict == verdict && *rule != Rule::Wording);
    found.map(|(rule, _)| rule).collect()
}

fn ruling(checked: &Checked, rule: Rule) -> &Ruling {
    &checked.rulings[rule as usize]
}

fn explain(style: Style, seed: u64, checked: &Checked) -> String {
    let odd = checked.rulings.iter().filter(|ruling| {
        ruling.rule.id != "wording" && matches!(ruling.verdict, Verdict::Fail | Verdict::Unknown)
    });
    let odd = odd.map(|ruling| {
        let game = ruling
            .proof
            .as_ref()
            .map_or(String::new(), |proof| proof.transcript.text());
        format!(
            "{:?} {:?}: {}\n{game}",
            ruling.rule.id, ruling.verdict, ruling.evidence
        )
    });
    format!("seed {seed}: {style:?}\n{}", odd.collect::<String>())
}

fn assert_none(misjudged: Vec<String>) {
    assert!(
        misjudged.is_empty(),
        "{} misjudged:\n{}",
        misjudged.len(),
        misjudged.join("\n")
    );
}

fn assert_correct_programs_pass(seeds: Range<u64>) {
    let misjudged = seeds.filter_map(|seed| {
        let style = Style::drawn(seed, None);
        let checked = check(style, seed);
        let unearned = [
            (Rule::BonusPiles, style.random_piles),
            (Rule::BonusStrategy, style.strategy),
        ];
        let unearned: Vec<Rule> = unearned
            .into_iter()
            .filter(|(_, is_earned)| !is_earned)
            .map(|(rule, _)| rule)
            .collect();
        let is_right = with(&checked, Verdict::NotAttempted) == unearned
            && with(&checked, Verdict::Pass).len() + unearned.len() == 11;
        let is_thorough = checked.games >= 20 && checked.computer_moves >= 70;
        (!is_right || !is_thorough).then(|| explain(style, seed, &checked))
    });
    assert_none(misjudged.collect());
}

fn assert_one_fault_costs_one_rule(rounds: Range<u64>) {
    assert_each_costs_one_rule(
        rounds.flat_map(|round| (round * 100..).zip(FAULTS.iter().copied())),
    );
}

fn assert_each_costs_one_rule(programs: impl IntoIterator<Item = (u64, (Fault, Rule))>) {
    let misjudged = programs.into_iter().filter_map(|(seed, (fault, rule))| {
        let style = Style::drawn(seed, Some(fault));
        let checked = check(style, seed);
        // These keep an ending, or what follows it, out of reach, or spoil the strategy.
        let may_be_unknown = |unknown: &Rule| match fault {
            Fault::PlaysOn => *unknown == Rule::Exits,
            Fault::TakesOneMoreFromB if *unknown == Rule::Computer => true,
            Fault::TwiceWhenLost
            | Fault::ZeroWhenLost
            | Fault::TakesOneMoreFromB
            | Fault::SizeOfAForC => matches!(unknown, Rule::Ending | Rule::BonusStrategy),
            _ => false,
        };
        let mut failed = with(&checked, Verdict::Fail);
        failed.retain(|&failed| failed == rule || failed.is_required());
        // Before it takes from the wrong pile, it may refuse a count that only the right one allows.
        let is_other_sign = fault == Fault::KeepsFirstPile && failed == [Rule::Count];
        let is_right = (failed == [rule] || is_other_sign)
            && with(&checked, Verdict::Unknown).iter().all(may_be_unknown);
        (!is_right).then(|| explain(style, seed, &checked))
    });
    assert_none(misjudged.collect());
}

#[test]
fn a_correct_program_passes_whatever_its_words() {
    assert_correct_programs_pass(0..10);
}

#[test]
fn a_letter_before_the_word_pile_is_read() {
    for (seed, announcement) in [
        (1, "Computer removes {k} from {P} pile\n"),
        (2, "HAL takes {k} sticks off the {p} heap\n"),
    ] {
        let style = Style {
            announcement,
            ..Style::drawn(seed, None)
        };
        let checked = check(style, seed);
        assert!(checked.passed(), "{}", explain(style, seed, &checked));
    }
}

#[test]
fn a_fault_of_one_letter_case_is_named_as_such() {
    for (fault, words) in [
        (Fault::SmallLettersAreC, "small letters are the trouble"),
        (Fault::CapitalsRefused, "capitals are the trouble"),
    ] {
        let checked = check(Style::drawn(3, Some(fault)), 3);
        let evidence = &ruling(&checked, Rule::Letters).evidence;
        assert!(evidence.contains(words), "{evidence}");
    }
}

#[test]
fn an_illegal_move_does_not_cost_the_strategy_too() {
    let checked = check(Style::drawn(1, Some(Fault::TwiceAtTwoSingles)), 1);
    assert_eq!(with(&checked, Verdict::Fail), [Rule::Computer]);
    assert_eq!(ruling(&checked, Rule::BonusStrategy).verdict, Verdict::Pass);
}

#[test]
fn one_fault_costs_one_rule_in_rare_games_too() {
    assert_each_costs_one_rule([
        // "If you take the last object you lose! HAL takes 7".
        (239, (Fault::ComputerStartsUnseen, Rule::Computer)),
        // The computer happens to make the move that the program ignored.
        (538, (Fault::CapitalsTakeNothing, Rule::Letters)),
        (838, (Fault::CapitalsTakeNothing, Rule::Letters)),
        // The probes need all their games.
        (1923, (Fault::LoopsAfterVerdict, Rule::Exits)),
        // Both moves stand on one line.
        (3240, (Fault::TwiceAtTwoSingles, Rule::Computer)),
    ]);
}

#[test]
fn one_fault_costs_one_rule() {
    assert_one_fault_costs_one_rule(0..1);
}

#[test]
#[ignore = "a longer run"]
fn a_thousand_programs_are_judged_rightly() {
    assert_correct_programs_pass(0..1000);
}

#[test]
#[ignore = "a longer run"]
fn a_thousand_faults_cost_one_rule_each() {
    assert_one_fault_costs_one_rule(0..50);
}
