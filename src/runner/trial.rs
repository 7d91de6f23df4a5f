//! Runs a case on a given program, with no snapshot: all that marking needs.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::dice::{self, Reversed};
use super::left_files::UsedFolder;
use super::outcome::{CaseVerdict, Outcome, Playthrough};
use super::pair;
use super::play::{Conditions, play_under};
use crate::driver::Limits;
use crate::language::Launch;
use crate::plan::{Case, CaseFile};
use crate::problem::Problem;
use crate::program::Program;
use crate::transcript::State;

/// The seed of a case that gives none.
pub(crate) const DEFAULT_SEED: u64 = 1;

/// Runs one case on a student's program. `time` is the limit for an answer, unless the case has its own.
pub(crate) fn run_on(
    case_file: &CaseFile,
    case: &Case,
    program: &Program,
    time: Duration,
) -> Outcome {
    Outcome::of(
        case_file,
        case,
        play_on(case_file, case, program, time, &[]),
    )
}

pub(super) fn play_on(
    case_file: &CaseFile,
    case: &Case,
    program: &Program,
    time: Duration,
    reversed: Reversed,
) -> Result<Playthrough, Problem> {
    let defaults = &case_file.folder.defaults;
    let mut limits = Limits {
        time: case.timeout.unwrap_or(time),
        ..Limits::default()
    };
    let judged_files = case.judged_files();
    let dice = case
        .dice
        .as_ref()
        .map(|line| dice::as_played(line, reversed));
    let launch = Launch {
        seed: DEFAULT_SEED,
        arguments: case.arguments(),
        files: defaults.files(),
        judged_files: &judged_files,
        dice: dice.as_ref(),
        whole_input: case.pair.as_ref().map(|pair| &pair.input[..]),
    };
    if let Some(pair) = &case.pair {
        // Blanks at the ends of lines are free, so a right answer can be longer than the file.
        limits.output += 2 * pair.answer.len();
        return Ok(pair::judge(
            case,
            pair,
            program.launch(&launch, limits)?,
            limits,
        ));
    }
    let conditions = Conditions {
        limits,
        referee: defaults.referee,
        reversed,
        folder: UsedFolder::before(program.shared_folder(launch.files), &judged_files),
    };
    play_under(conditions, case, program.launch(&launch, limits)?)
}

/// Passes the dice cases of a program that counts its draws from the other end, as
/// `100 - nextInt(91)` does. That shows only in that it passes every one of them with a range reversed.
///
/// `outcomes` are those of `cases` on `program`, in the same order. All its dice cases must be among
/// them, and any others are left alone. Nothing is run unless a dice case has failed.
pub(crate) fn allow_reversed_dice(
    cases: &[(&CaseFile, &Case)],
    outcomes: &mut [Outcome],
    program: &Program,
    time: Duration,
) {
    let mut with_dice = Vec::from_iter((0..cases.len()).filter(|&at| cases[at].1.has_dice()));
    let has_failed = |at: &usize| outcomes[*at].verdict == CaseVerdict::Fail;
    // Failures go first, so a program that is simply wrong costs one more run for each try.
    with_dice.sort_by_key(|at| !has_failed(at));
    let failed = Vec::from_iter(with_dice.iter().copied().filter(has_failed));
    let hangs = |at: &usize| outcomes[*at].transcript.state == State::TimedOut;
    if failed.is_empty() || with_dice.iter().any(hangs) {
        return;
    }
    let ranges_of = |at: usize| cases[at].1.dice_lines().map(|it| it.dictated.range.clone());
    let mut ranges = Vec::from_iter(with_dice.iter().flat_map(|&at| ranges_of(at)));
    ranges.sort_by_key(|range| (*range.start(), *range.end()));
    ranges.dedup();
    for reversed in choices(&ranges) {
        let is_changed = |at: &usize| ranges_of(*at).any(|range| reversed.contains(&range));
        if !failed.iter().all(is_changed) {
            continue;
        }
        let again = with_dice.iter().copied().filter(is_changed).map(|at| {
            let (case_file, case) = cases[at];
            let outcome = Outcome::of(
                case_file,
                case,
                play_on(case_file, case, program, time, &reversed),
            );
            (outcome.verdict == CaseVerdict::Pass).then_some((at, outcome))
        });
        if let Some(passed) = again.collect::<Option<Vec<_>>>() {
            for (at, mut outcome) in passed {
                outcome.tested = outcomes[at].tested.take();
                outcomes[at] = outcome;
            }
            return;
        }
    }
}

/// All the ranges, then each alone, then all but each. One call draws from one range, or from
/// several that depend on the game so far.
fn choices(ranges: &[RangeInclusive<i64>]) -> Vec<Vec<RangeInclusive<i64>>> {
    let mut choices = vec![ranges.to_vec()];
    if ranges.len() > 1 {
        choices.extend(ranges.iter().map(|range| vec![range.clone()]));
    }
    if ranges.len() > 2 {
        let all_but = |one| Vec::from_iter(ranges.iter().filter(|it| *it != one).cloned());
        choices.extend(ranges.iter().map(all_but));
    }
    choices
}
