//! The computer that plays at random.

use std::io;

use super::Player;
use crate::games::Dice;

/// Takes a random legal count.
#[derive(Clone, Debug)]
pub struct BelowAverageComputer {
    name: String,
    dice: Dice,
}

impl BelowAverageComputer {
    /// A computer with this name, which rolls `dice` for its moves.
    pub fn new(name: impl Into<String>, dice: Dice) -> Self {
        let name = name.into();
        Self { name, dice }
    }
}

impl Player for BelowAverageComputer {
    fn name(&self) -> &str {
        &self.name
    }

    fn choose(&mut self, _marbles: u32, most: u32) -> io::Result<u32> {
        Ok(self.dice.roll(1, most))
    }
}
