//! The last resort for knowing that a program waits: it has gone quiet.

use std::time::Duration;

use super::conversation::Limits;
use crate::problem::Problem;

const AFTER_A_PROMPT: Duration = Duration::from_millis(200);
const AFTER_OTHER_TEXT: Duration = Duration::from_secs(2);
/// A JVM on a busy machine, or a new file under a virus scanner, can take seconds to start.
const AT_THE_START: Duration = Duration::from_secs(5);

/// Whether `quiet` is long enough to guess that the program which printed `output` is waiting.
pub(super) fn suggests_waiting(
    output: &[u8],
    is_opening: bool,
    quiet: Duration,
    limits: Limits,
) -> bool {
    let is_prompt = matches!(output.trim_ascii_end().last(), Some(b':' | b'?' | b'>'));
    let needed = if is_prompt {
        AFTER_A_PROMPT
    } else if is_opening && output.is_empty() {
        AT_THE_START
    } else {
        AFTER_OTHER_TEXT
    };
    quiet >= needed.min(limits.time / 2)
}

/// The program ended with a typed line unread, so the transcript cannot be trusted.
pub(super) fn wrong_guess() -> Problem {
    Problem::new(
        "the program went quiet as if it were waiting, but ended without reading the \
         line typed next",
        "Remove that line if the program should end there. Otherwise shorten the program's pauses.",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_that_has_printed_nothing_yet_gets_longer() {
        let waits = |output: &[u8], is_opening, seconds| {
            suggests_waiting(
                output,
                is_opening,
                Duration::from_secs(seconds),
                Limits::default(),
            )
        };
        assert!(!waits(b"", true, 4));
        assert!(waits(b"", true, 5));
        assert!(waits(b"", false, 2));
        assert!(waits(b"Hello", true, 2));
    }
}
