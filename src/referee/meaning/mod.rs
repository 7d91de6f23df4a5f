//! Moves, expectations and values that a case names by their meaning, as in `> {whole pile}`.

mod claims;
mod moves;
mod vocabulary;

use super::judge::{Game, Start, Voice};
use crate::transcript::Transcript;
pub(crate) use claims::Holds;
pub(crate) use moves::Stuck;
pub(crate) use vocabulary::{Claim, Move, Value};

/// Follows one conversation for a case. It reads each answer once, and none until it is asked.
pub(crate) struct Follower(Game);

impl Follower {
    pub fn new() -> Self {
        Self(Game::new(Start::Assignment, Voice::default()))
    }

    /// The value for the pile that was typed last, or `None` if none was.
    pub fn value(&mut self, value: Value, transcript: &Transcript) -> Option<String> {
        let (choice, size) = self.caught_up(transcript).chosen.as_ref()?;
        Some(match value {
            Value::PileSize => size.to_string(),
            Value::Pile => choice.typed.clone(),
        })
    }

    fn caught_up(&mut self, transcript: &Transcript) -> &mut Game {
        self.0.follow(transcript);
        &mut self.0
    }
}
