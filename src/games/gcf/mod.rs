//! Board GCF: take numbers in turn, and score the greatest common factor with the last pick.
//!
//! [`Game`] keeps the rules, [`Computer`] picks at each [`Level`], and [`Solver`] finds perfect
//! play. None of that reads or prints; the dialogue does.

mod command;
mod computer;
mod dialogue;
mod paused;
mod picture;
mod rules;
mod solver;

pub use command::main;
pub(super) use command::run;
pub use computer::{Computer, Level};
pub use rules::{BadBoard, Game, NotFree};
pub use solver::{Best, Solver};
