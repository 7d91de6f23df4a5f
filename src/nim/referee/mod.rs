//! Judges three-pile misère Nim by what happens to the board, whatever the program's words.
//!
//! `read` turns output into events, `judge` follows one game, and `tally` adds games up to verdicts.
//! `check` plays the games that `schedule` asks for, with the moves that `steer` chooses. `verify`
//! judges games that someone else played, and `meaning` judges a case. None of it shares rule logic
//! with `games::nim`, so that each checks the other.

pub(super) mod board;
mod check;
mod clock;
mod judge;
mod meaning;
mod probe;
pub(super) mod read;
mod rule;
mod schedule;
mod steer;
mod tally;
#[cfg(test)]
mod tests;
mod verify;

use crate::program::Program;
use crate::referee::{Checked, Judge, Meaning, Meanings, Options, Referee, RuleDefinition};
use crate::transcript::Transcript;
use judge::opening::FirstBoard;
pub(crate) use rule::Rule;
pub(crate) use verify::verify_pasted;

#[derive(Debug)]
pub(crate) struct NimReferee;

impl Referee for NimReferee {
    fn name(&self) -> &'static str {
        "Nim"
    }

    fn full_name(&self) -> &'static str {
        "three-pile Nim"
    }

    fn rules(&self) -> Vec<RuleDefinition> {
        Rule::definitions()
    }

    fn meanings(&self) -> Meanings {
        meaning::vocabulary::MEANINGS
    }

    fn flag_for(&self, claim: Meaning) -> Option<&'static str> {
        meaning::vocabulary::is_about_a_bonus(claim).then_some("--bonus")
    }

    fn check(&self, program: &Program, options: &Options) -> Checked {
        check::check(program, options)
    }

    fn verify(&self, game: &Transcript, arguments: &[String]) -> Checked {
        match arguments.iter().any(|word| word.starts_with("--piles")) {
            true => verify::verify(game, FirstBoard::Given),
            false => verify::verify(game, FirstBoard::Assignment),
        }
    }

    fn judge(&self) -> Box<dyn Judge> {
        Box::<meaning::case_judge::CaseJudge>::default()
    }
}
