//! Turns what a program prints into boards, moves, a winner and the next question.
//!
//! It reads a stream of tokens and not lines, since a missing newline glues anything to anything.
//! Start at `reading.rs`. The words that it knows are in `lexicon.rs`.

pub(super) mod boards;
#[rustfmt::skip]
mod lexicon;
pub(super) mod moves;
pub(super) mod names;
pub(crate) mod pasted;
pub(super) mod pasted_games;
pub(super) mod question;
pub(crate) mod reading;
mod sentence;
pub(super) mod side_questions;
#[cfg(test)]
mod tests;
mod tokens;
mod winner;
