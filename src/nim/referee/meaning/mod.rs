//! Moves, expectations and values that a case names by their meaning, as in `> {whole pile}`.

mod bonus;
pub(super) mod case_judge;
mod claims;
pub(super) mod moves;
mod retell;
pub(super) mod vocabulary;
