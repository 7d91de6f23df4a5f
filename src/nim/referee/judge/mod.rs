//! Follows one game turn by turn, and logs each rule that it sees kept or broken.
//!
//! `game.rs` hands each answer of the program to the step for what was asked, and the step returns
//! what is asked next. After the `opening`, a turn is a `pile` and a `count`. A legal count leads to
//! the `player`'s move and the `computer`'s, and at last to the `ending`.

mod computer;
mod count;
mod ending;
mod exchange;
pub(super) mod game;
pub(super) mod learned;
pub(super) mod log;
pub(super) mod opening;
mod pile;
mod player;
pub(super) mod state;
mod step;
mod wording;
