//! Adds up the games played so far (`games.rs`), and turns them into a verdict for each rule
//! (`verdicts.rs`). The other files decide the rules that no single game can.

pub(super) mod coverage;
pub(super) mod games;
mod habits;
mod starts;
pub(super) mod strategy;
mod verdicts;
