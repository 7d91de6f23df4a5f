//! Makes a case from a conversation that was played, or pasted from a handout.

mod replay;
mod sample;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use replay::{depends_on_seed, replay};
pub(crate) use sample::Sample;
pub(crate) use text::{Preamble, case_text};
