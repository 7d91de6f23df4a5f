//! The last resort for knowing that a program waits: it has gone quiet.

use std::time::Duration;

use super::Limits;
use crate::problem::Problem;

const AFTER_A_PROMPT: Duration = Duration::from_millis(200);
const AFTER_OTHER_TEXT: Duration = Duration::from_secs(2);

/// Whether `quiet` is long enough to guess that the program which printed `output` is waiting.
pub(super) fn suggests_waiting(output: &[u8], quiet: Duration, limits: Limits) -> bool {
    let is_prompt = matches!(output.trim_ascii_end().last(), Some(b':' | b'?' | b'>'));
    let needed = if is_prompt {
        AFTER_A_PROMPT
    } else {
        AFTER_OTHER_TEXT
    };
    quiet >= needed.min(limits.time / 2)
}

/// The program ended with a typed line unread, so the transcript cannot be trusted.
pub(super) fn wrong_guess() -> Problem {
    Problem::new(
        "the program went quiet as if it were waiting, but ended without reading the line typed next",
        "Remove that line if the program should end there. Otherwise shorten the program's pauses.",
    )
}
