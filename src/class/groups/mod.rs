//! Puts failures that differ from the expected text in the same way into one group, across cases
//! and students, so that one decision can settle them all.

mod difference;
mod model_words;
#[cfg(test)]
mod tests;
mod token;

mod grouper;

pub(crate) use grouper::{Group, Grouper};
pub(crate) use model_words::ModelWords;
