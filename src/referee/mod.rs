//! Judges three-pile misère Nim by what happens to the board, whatever the program's words.
//!
//! It shares no rule logic with `games::nim`, so that each checks the other.

mod rule;
mod ruling;

pub(crate) use rule::Rule;
pub(crate) use ruling::{Checked, Proof, Ruling, Status, Verdict};
