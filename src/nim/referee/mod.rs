//! Judges three-pile misère Nim by what happens to the board, whatever the program's words.
//!
//! `read` turns output into events, `judge` follows one game, `tally` adds games up to verdicts,
//! and `check` plays the games that `steer` chooses. It shares no rule logic with `games::nim`, so
//! that each checks the other.

mod board;
mod check;
mod clock;
mod judge;
mod meaning;
mod probe;
mod read;
mod rule;
mod steer;
mod tally;
#[cfg(test)]
mod tests;

use crate::program::Program;
use crate::referee::{
    Checked, Judge, Meaning, Meanings, Options, Proof, Referee, RuleDefinition, Ruling, Verdict,
};
use crate::transcript::Transcript;
use judge::Start;
pub(crate) use read::read_pasted;
pub(crate) use rule::Rule;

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
        Rule::ALL.map(Rule::definition).into()
    }

    fn meanings(&self) -> Meanings {
        meaning::MEANINGS
    }

    fn flag_for(&self, claim: Meaning) -> Option<&'static str> {
        meaning::is_about_a_bonus(claim).then_some("--bonus")
    }

    fn check(&self, program: &Program, options: &Options) -> Checked {
        check::check(program, options)
    }

    fn verify(&self, game: &Transcript, arguments: &[String]) -> Checked {
        let has_piles = arguments.iter().any(|word| word.starts_with("--piles"));
        verify(
            game,
            if has_piles {
                Start::Given
            } else {
                Start::Assignment
            },
        )
    }

    fn judge(&self) -> Box<dyn Judge> {
        Box::new(meaning::Follower::new())
    }
}

fn verify(transcript: &Transcript, start: Start) -> Checked {
    let record = judge::Game::of(transcript, start).record;
    let mut tally = tally::Tally::default();
    tally.add(tally::Played {
        transcript: transcript.clone(),
        record,
        seed: None,
        is_independent: true,
    });
    tally.verified()
}
