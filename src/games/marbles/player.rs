//! What the game needs from any player.

use std::io;

/// Someone or something that plays marbles.
pub trait Player {
    /// What to call this player.
    fn name(&self) -> &str;

    /// How many to take from a pile of `marbles`: at least 1, and at most `most`.
    ///
    /// An error, such as the end of a person's input, stops the game.
    fn choose(&mut self, marbles: u32, most: u32) -> io::Result<u32>;
}
