//! Plays a recorded conversation again.

use crate::driver::Conversation;
use crate::problem::Problem;
use crate::referee::Restart;
use crate::transcript::{Transcript, Turn};

/// Types the inputs of `turns` again, as far as the program takes them.
pub(crate) fn replay(start: Restart, seed: u64, turns: &[Turn]) -> Result<Conversation, Problem> {
    let mut talk = start(seed)?;
    for turn in turns {
        talk.send(turn.input.clone())?;
    }
    Ok(talk)
}

/// Whether the conversation that `seed` gave goes another way with one of the next `tries` seeds.
pub(crate) fn depends_on_seed(
    start: Restart,
    seed: u64,
    tries: u64,
    recorded: &Transcript,
) -> Result<bool, Problem> {
    for step in 1..=tries {
        if replay(start, seed.wrapping_add(step), &recorded.turns)?.finish() != *recorded {
            return Ok(true);
        }
    }
    Ok(false)
}
