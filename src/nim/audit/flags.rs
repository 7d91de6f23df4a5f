//! Reads a case's command as flags of `assign2`, for a game that is played in memory.

use clap::Parser;

use crate::games::nim::Setup;
use crate::nim::GAME;
use crate::runner::DEFAULT_SEED;

#[derive(Parser, Clone, Copy, Debug)]
pub(super) struct Flags {
    #[command(flatten)]
    pub setup: Setup,
    #[arg(long)]
    seed: Option<u64>,
}

impl Flags {
    /// `None` for another program, and for flags that need the real one.
    pub fn of(words: &[String]) -> Option<Self> {
        Self::try_parse_from(words)
            .ok()
            .filter(|_| words[0] == GAME)
    }

    pub fn seed(self) -> u64 {
        self.seed.unwrap_or(DEFAULT_SEED)
    }
}
