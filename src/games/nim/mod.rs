//! Three-pile misère Nim: whoever takes the last object loses.
//!
//! [`Nim`] holds three [`Pile`]s and keeps the rules, and [`Computer`] chooses moves. None of that
//! reads or prints; the dialogue does.

mod command;
mod computer;
mod dialogue;
mod pile;
mod rules;

pub(crate) use command::Setup;
pub(super) use command::run;
pub use computer::Computer;
pub use pile::Pile;
pub use rules::{Letter, Move, Nim};
