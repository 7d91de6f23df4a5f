//! Everything that `board-gcf` says and asks.

use std::cmp::Ordering;
use std::io;

use super::paused::Paused;
use super::picture::{self, COMPUTER, PLAYER, STRONG};
use super::{Best, Computer, Game, NotFree};
use crate::games::console::Console;

/// The greeting and the refusals name only `hint` and `pause`, since people's snapshots hold them.
const HELP: &str = "\
Take a number from the board. You score its greatest common factor (GCF) with the
computer's last pick: the largest number that divides both. 12 after 18 scores 6.
  a number  take it
  hint      show the best pick
  pause     stop, and get the command that goes on later
  quit      end the game now, without saving it
  help      show this again";

/// A game, from its start or from a pause, until its end or the next pause.
pub(super) struct Sitting<'a, 'io> {
    pub game: Game,
    pub computer: Computer,
    pub explain: bool,
    pub console: &'a mut Console<'io>,
}

/// How the player's turn ended.
enum Choice {
    Took,
    Pause,
    Quit,
}

impl Sitting<'_, '_> {
    pub fn play(mut self) -> io::Result<()> {
        self.introduce()?;
        while !self.game.free().is_empty() {
            match self.players_turn()? {
                Choice::Took => self.computers_turn()?,
                Choice::Pause => return self.pause(),
                Choice::Quit => return self.quit(),
            }
        }
        self.conclude()
    }

    fn introduce(&mut self) -> io::Result<()> {
        let level = self.computer.level.name();
        let counted = match self.game.multiplier() {
            1 => "the same as yours".into(),
            2 => "double".into(),
            3 => "triple".into(),
            times => format!("{times} times"),
        };
        self.console.say_styled(&format!(
            "{STRONG}Board GCF, level {level}{STRONG:#}\n\
             Take numbers in turn until the board is empty. The higher score wins.\n\
             A pick scores its greatest common factor (GCF) with the opponent's last pick.\n\
             The computer's points count {counted}.\n\
             Type a number to take it, hint for the best pick, or pause to go on later."
        ))
    }

    fn players_turn(&mut self) -> io::Result<Choice> {
        let (board, scores) = (picture::board(&self.game), picture::scores(&self.game));
        self.console.say_styled(&format!("\n{board}\n{scores}"))?;
        loop {
            let answer = self.console.ask("Your pick: ")?.to_lowercase();
            let reply = match (answer.as_str(), answer.parse()) {
                ("pause", _) => return Ok(Choice::Pause),
                ("quit", _) => return Ok(Choice::Quit),
                ("help", _) => HELP.into(),
                ("hint", _) => self.hint()?,
                (_, Err(_)) => "Type a number from the board, hint or pause".into(),
                (_, Ok(number)) => match self.game.take(number) {
                    Err(NotFree::NotOnBoard) => format!("{number} is not on the board"),
                    Err(NotFree::AlreadyTaken) => format!("{number} is already taken"),
                    Ok(points) => {
                        self.report(&format!(
                            "{PLAYER}You take {number} and score {points}{PLAYER:#}"
                        ))?;
                        return Ok(Choice::Took);
                    }
                },
            };
            self.console.say(reply)?;
        }
    }

    fn hint(&mut self) -> io::Result<String> {
        let best = self
            .console
            .think(|| self.computer.solver.best(&self.game))?;
        let Best { number, lead } = best.expect("the player is asked only while a number is free");
        Ok(format!("Best pick: {number}, final lead {lead}"))
    }

    fn computers_turn(&mut self) -> io::Result<()> {
        let Some(number) = self.console.think(|| self.computer.choose(&self.game))? else {
            return Ok(());
        };
        let points = self
            .game
            .take(number)
            .expect("the computer picks a free number");
        self.report(&format!(
            "{COMPUTER}Computer takes {number} and scores {points}{COMPUTER:#}"
        ))
    }

    fn report(&mut self, pick: &str) -> io::Result<()> {
        self.console.say_styled(pick)?;
        if self.explain {
            self.console.say_styled(&picture::explanation(&self.game))?;
        }
        Ok(())
    }

    fn pause(self) -> io::Result<()> {
        let (game, Computer { level, seed, .. }) = (self.game, self.computer);
        let paused = Paused { game, level, seed };
        let explain = if self.explain { " --explain" } else { "" };
        self.console.say("Game paused. To go on, run:")?;
        self.console
            .say(format_args!("board-gcf{explain} --resume {paused}"))?;
        // A person may close the window, and lose the command with it. A script leaves no file.
        if !self.console.has_person() {
            return Ok(());
        }
        self.console.say(match paused.keep() {
            Ok(()) => format!("Until you pause again, board-gcf{explain} --resume alone will do."),
            Err(problem) => format!(
                "Copy that command: no file could be saved ({}).",
                problem.what
            ),
        })
    }

    fn quit(self) -> io::Result<()> {
        let [player, computer] = self.game.scores();
        self.console.say(format_args!(
            "You quit with {player} to the computer's {computer}"
        ))
    }

    fn conclude(self) -> io::Result<()> {
        let [player, computer] = self.game.scores();
        let verdict = match player.cmp(&computer) {
            Ordering::Greater => format!("You win, {player} to {computer}"),
            Ordering::Less => format!("Computer wins, {computer} to {player}"),
            Ordering::Equal => format!("It is a draw, {player} to {computer}"),
        };
        self.console
            .say_styled(&format!("\n{STRONG}{verdict}{STRONG:#}"))
    }
}
