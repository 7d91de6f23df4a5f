//! The computer that knows the winning strategy.

use std::io;

use super::Player;

/// Leaves one less than a power of two whenever it can, and from there cannot be beaten.
#[derive(Clone, Debug)]
pub struct SmartComputer {
    name: String,
}

impl SmartComputer {
    /// A smart computer with this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into() }
    }
}

impl Player for SmartComputer {
    fn name(&self) -> &str {
        &self.name
    }

    fn choose(&mut self, marbles: u32, most: u32) -> io::Result<u32> {
        let leave = (1 << marbles.max(1).ilog2()) - 1;
        let winning = marbles - leave;
        // From 3, 7, 15, 31 or 63 the next such size is out of reach, so wait for a slip.
        Ok(if winning <= most { winning } else { 1 })
    }
}
