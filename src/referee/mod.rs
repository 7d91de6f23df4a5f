//! Judges three-pile misère Nim by what happens to the board, whatever the program's words.
//!
//! `read` turns output into events, `judge` follows one game, `tally` adds games up to verdicts,
//! and `check` plays the games that `steer` chooses. It shares no rule logic with `games::nim`, so
//! that each checks the other.

mod board;
mod check;
mod clock;
mod judge;
pub(crate) mod meaning;
mod probe;
mod read;
mod rule;
mod ruling;
mod steer;
mod tally;
#[cfg(test)]
mod tests;

use crate::transcript::Transcript;
pub(crate) use check::{Options, check};
pub(crate) use judge::Start;
pub(crate) use read::read_pasted;
pub(crate) use rule::Rule;
pub(crate) use ruling::{Checked, Proof, Ruling, Verdict};

/// Judges one game. A rule that it does not reach is `not-attempted`.
pub(crate) fn verify(transcript: &Transcript, start: Start) -> Checked {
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
