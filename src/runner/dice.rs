//! What a case's dictated dice mean for its verdict.

use std::ops::RangeInclusive;

use super::english;
use super::outcome::{Finding, Playthrough};
use crate::dictation::{Dictated, Draw, Draws, MAX_DRAWS_IN_A_TURN};
use crate::plan::{Case, DiceLine};
use crate::problem::Problem;
use crate::transcript::Transcript;

/// The ranges whose dice are counted from the other end.
pub(super) type Reversed<'a> = &'a [RangeInclusive<i64>];

/// A dice line that the program reached.
pub(super) struct InForce<'a> {
    pub line: &'a DiceLine,
    /// How many inputs had been typed when its turn began.
    pub turn: usize,
}

pub(super) fn as_played(line: &DiceLine, reversed: Reversed) -> Dictated {
    let mut dice = line.dictated.clone();
    if reversed.contains(&dice.range) {
        let ends = dice.range.start() + dice.range.end();
        dice.values
            .iter_mut()
            .for_each(|value| *value = ends - *value);
    }
    dice
}

/// Makes the case unknown if its dice were not set. If it failed, says what they were.
/// `failed_turn` is how many inputs had been typed at the first failure.
pub(super) fn judge(
    case: &Case,
    reached: &[InForce],
    draws: &Draws,
    failed_turn: usize,
    played: &mut Playthrough,
) {
    let Some(first) = case.dice_lines().next() else {
        return;
    };
    let has_failed = !played.findings.is_empty();
    if let Some(doubt) = doubt(draws, has_failed) {
        played.findings.insert(0, doubt.at(case, &first.line));
        played.is_unknown = true;
        played.mismatches.clear();
    } else if has_failed {
        let until_then = reached
            .iter()
            .enumerate()
            .filter(|(_, it)| it.turn <= failed_turn);
        let remarks = until_then.map(|(index, dice)| {
            let end = reached.get(index + 1).map_or(usize::MAX, |next| next.turn);
            let is_its = |draw: &&Draw| (dice.turn..end).contains(&draw.turn);
            let draws = Vec::from_iter(draws.set.iter().filter(is_its));
            let (is_suspect, remark) = remark(&dice.line.dictated, &draws, &played.transcript);
            (is_suspect, Finding::from(case.at(&dice.line.line, remark)))
        });
        // The first line that shows a fault, or else the one in force.
        let chosen = remarks.reduce(|first, later| if first.0 { first } else { later });
        played.findings.extend(chosen.map(|(_, finding)| finding));
    }
}

/// Why nothing shows whether the case passes, if that is so.
fn doubt(draws: &Draws, has_failed: bool) -> Option<Finding> {
    match &draws.unsettable {
        Some(source) if has_failed || draws.set.is_empty() => Some(Finding::new(
            format!(
                "the program takes its random numbers from {source}, which testplan cannot set"
            ),
            "Use the language's usual random numbers. Until then, a person has to try this case by hand.",
            "",
        )),
        _ if draws.were_let_go => Some(Finding::new(
            format!(
                "the program drew more than {MAX_DRAWS_IN_A_TURN} times in one turn, so testplan let the dice go"
            ),
            "It may draw until it gets a new value, and the last dictated one repeats.",
            "Dictate more values, or try this case by hand.",
        )),
        _ if draws.set.is_empty() => Some(Finding::new(
            "testplan saw no random draw that it could set, so it cannot tell whether this case passes",
            "Check that the program draws a random number, and not before this line's turn.",
            "Dice can be set only in a program that is given as its sources.",
        )),
        _ => None,
    }
}

/// What was dictated and what the program asked for, and whether that looks like the fault.
fn remark(dice: &Dictated, draws: &[&Draw], transcript: &Transcript) -> (bool, Problem) {
    let (low, high) = (*dice.range.start(), *dice.range.end());
    let drew = format!("the case drew {dice}");
    let count =
        |range: &RangeInclusive<i64>| i128::from(*range.end()) - i128::from(*range.start()) + 1;
    let mut asked = draws.iter().filter_map(|draw| draw.asked.as_ref());
    let shown = |range: &RangeInclusive<i64>| format!("{} to {}", range.start(), range.end());
    if let Some(wrong) = asked.clone().find(|it| count(it) != count(&dice.range)) {
        let what = format!("{drew}, but the program asked for {}", shown(wrong));
        let next = format!(
            "Check its range. That is {} numbers, and {low} to {high} is {}.",
            count(wrong),
            count(&dice.range)
        );
        return (true, Problem::new(what, next));
    }
    let mut what = match asked.next() {
        _ if draws.is_empty() => format!("{drew}, but no draw was seen there"),
        Some(range) => format!("{drew}, and the program asked for {}", shown(range)),
        None => drew,
    };
    if let Some(later) = draws.iter().find(|draw| draw.turn > draws[0].turn) {
        let input = transcript.turns.get(later.turn - 1).map(|turn| &turn.input);
        what += &format!(". It drew again {}", english::after(input));
    }
    let next = format!(
        "Check that it draws from {low} to {high}, both included, and what it does with the number."
    );
    (false, Problem::new(what, next))
}
