//! What a C or C++ program's crash means, in a beginner's words.

use crate::problem::Problem;
use crate::transcript::State;

/// Signals have these numbers on Linux and on macOS.
const ILLEGAL_INSTRUCTION: i32 = 4;
const ABORT: i32 = 6;
const ARITHMETIC: i32 = 8;
const SEGMENTATION: i32 = 11;
const FILE_TOO_LARGE: i32 = 25;
/// Windows reports a crash as an exit code.
const ACCESS_VIOLATION: i32 = 0xC000_0005_u32.cast_signed();
const DIVISION_BY_ZERO: i32 = 0xC000_0094_u32.cast_signed();
const STACK_OVERFLOW: i32 = 0xC000_00FD_u32.cast_signed();

pub(super) fn explained(state: State) -> Option<Problem> {
    let (what, next) = match state {
        State::Killed(SEGMENTATION) | State::Exited(ACCESS_VIOLATION | STACK_OVERFLOW) => (
            "It used memory that is not its own (a segmentation fault).",
            "Look for a missing & in scanf, an index past the end of an array, a pointer that is \
             NULL or was never set, a huge array, or a function that calls itself without end.",
        ),
        State::Killed(ARITHMETIC) | State::Exited(DIVISION_BY_ZERO) => (
            "It divided a whole number by 0.",
            "Check what stands to the right of each / and %.",
        ),
        State::Killed(ABORT) => (
            "It aborted.",
            "Look for a failed assert, an exception that nothing catches (bad_alloc means that the \
             memory ran out), memory that is freed twice, or text that is too long for its array.",
        ),
        State::Killed(ILLEGAL_INSTRUCTION) => (
            "It reached code that must never run.",
            "Look for a function that should return a value and ends without one.",
        ),
        State::Killed(FILE_TOO_LARGE) => (
            "It wrote more to one file than the limit allows.",
            "Look for an endless loop that writes.",
        ),
        _ => return None,
    };
    Some(Problem::new(what, next))
}
