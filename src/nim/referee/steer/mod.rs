//! Chooses what to type, so that a game reaches what has not been seen yet. Start at `steering.rs`.

mod aim;
pub(super) mod goal;
pub(super) mod probing;
pub(super) mod steering;
mod turn_plan;
