//! Everything that `assign2` says and asks, in the assignment's words.

use std::io;

use super::{Computer, Letter, Move, Nim};
use crate::games::Dice;
use crate::games::console::Console;

impl Nim {
    /// Plays to the end. The player moves first.
    pub(super) fn play(
        mut self,
        computer: Computer,
        dice: &mut Dice,
        console: &mut Console,
    ) -> io::Result<()> {
        console.say("Welcome to the NIM game")?;
        console.say("We play by the misère rules")?;
        loop {
            self.players_turn(console)?;
            let Some(reply) = computer.choose(&self, dice) else {
                return console.say("Sorry: you lose");
            };
            self.show(console)?;
            let legal = self.make(reply);
            assert!(legal, "the computer chooses only legal moves");
            let Move { pile, count } = reply;
            console.say(format_args!("Computer takes {count} from pile {pile}"))?;
            if self.is_over() {
                return console.say("Congrats: you win");
            }
        }
    }

    /// Asks until the player has made a legal move. Each refusal starts again from the board.
    fn players_turn(&mut self, console: &mut Console) -> io::Result<()> {
        loop {
            self.show(console)?;
            let letter = console.ask("Select a pile: ")?;
            let Some(pile) = Letter::parse(&letter) else {
                console.say("Invalid pile letter, select a, b or c")?;
                continue;
            };
            if self.pile(pile).is_empty() {
                console.say(format_args!("Pile {letter} is empty, pick another"))?;
                continue;
            }
            let count = console.ask("How many do you want to remove? ")?;
            if let Ok(count) = count.parse()
                && self.make(Move { pile, count })
            {
                return Ok(());
            }
            let size = self.pile(pile).size();
            console.say(format_args!("Pick a number between 1 and {size}"))?;
        }
    }

    fn show(&self, console: &mut Console) -> io::Result<()> {
        let [a, b, c] = self.sizes();
        console.say(format_args!("A B C\n{a} {b} {c}"))
    }
}
