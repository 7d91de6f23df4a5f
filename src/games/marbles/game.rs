//! One game: two players take turns at a pile.

use std::io;

use super::{Pile, Player};

/// A game that is ready to be played.
pub struct Game<'a> {
    pile: Pile,
    /// The one whose turn it is comes first.
    players: [&'a mut dyn Player; 2],
}

/// A move that has been made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn<'a> {
    pub player: &'a str,
    pub taken: u32,
    pub left: u32,
}

impl<'a> Game<'a> {
    /// A game in which `first` moves first.
    pub fn new(pile: Pile, first: &'a mut dyn Player, second: &'a mut dyn Player) -> Self {
        let players = [first, second];
        Self { pile, players }
    }

    /// Plays to the end, tells `report` of each turn, and returns the winner's name.
    ///
    /// # Errors
    /// Those of a player or of `report`, and one for a player that chooses an illegal count.
    pub fn play(mut self, mut report: impl FnMut(Turn) -> io::Result<()>) -> io::Result<String> {
        while self.pile.marbles() > 0 {
            let mover = &mut self.players[0];
            let taken = mover.choose(self.pile.marbles(), self.pile.most())?;
            let player = mover.name();
            if !self.pile.remove(taken) {
                let marbles = self.pile.marbles();
                return Err(io::Error::other(format!(
                    "{player} may not take {taken} of {marbles}"
                )));
            }
            let left = self.pile.marbles();
            report(Turn {
                player,
                taken,
                left,
            })?;
            self.players.swap(0, 1);
        }
        // The other player has just taken the last marble.
        Ok(self.players[0].name().to_owned())
    }
}
