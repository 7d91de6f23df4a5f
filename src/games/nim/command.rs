//! The `assign2` command: from flags to a game.

use std::ffi::OsString;
use std::process::ExitCode;
use std::{env, io};

use clap::{Args, Parser};

use super::{Computer, Nim};
use crate::games::Dice;
use crate::games::console::Console;
use crate::games::launch::{self, Common};

/// Play three-pile Nim against the computer. Whoever takes the last object loses
#[derive(Parser)]
#[command(name = "assign2", version, after_help = EXAMPLES)]
struct Flags {
    #[command(flatten)]
    setup: Setup,

    #[command(flatten)]
    common: Common,
}

const EXAMPLES: &str = "Examples:
  assign2 --bonus
  assign2 --piles 5,10,0 --seed 7 --script moves.txt";

// The flags that choose the game. `Setup::default()` is the plain one.
#[derive(Args, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Setup {
    /// Start each pile at a random size from 10 to 20, and face the perfect computer
    #[arg(long)]
    pub bonus: bool,

    /// Start from this position, such as 5,10,0
    #[arg(long, value_name = "A,B,C", value_parser = parse_piles, allow_hyphen_values = true)]
    pub piles: Option<[u32; 3]>,

    /// Choose the opponent [default: random, or perfect with --bonus]
    #[arg(long, value_name = "KIND", ignore_case = true)]
    pub computer: Option<Computer>,
}

fn parse_piles(text: &str) -> Result<[u32; 3], String> {
    let sizes = text.split(',').map(|size| {
        let complaint = |_| format!("'{size}' is not a whole number from 0 to {}", u32::MAX);
        size.trim().parse().map_err(complaint)
    });
    match sizes.collect::<Result<Vec<u32>, _>>()?[..] {
        [0, 0, 0] => Err("at least one pile must have an object".into()),
        [a, b, c] => Ok([a, b, c]),
        _ => Err("give three sizes with commas between them, such as 5,10,0".into()),
    }
}

impl Setup {
    fn play(self, console: &mut Console, seed: u64) -> io::Result<()> {
        let mut dice = Dice::new(seed);
        let sizes = match self.piles {
            Some(sizes) => sizes,
            None if self.bonus => std::array::from_fn(|_| dice.roll(10, 20)),
            None => [10; 3],
        };
        let computer = match self.computer {
            Some(computer) => computer,
            None if self.bonus => Computer::Perfect,
            None => Computer::Random,
        };
        Nim::new(sizes).play(computer, &mut dice, console)
    }

    /// The whole conversation that `seed` and the `typed` lines give, played in memory.
    ///
    /// If the lines run out first, it ends with the unanswered prompt and a line end.
    #[cfg(test)]
    pub fn transcript(self, seed: u64, typed: &[impl AsRef<str>]) -> String {
        let mut text = Vec::with_capacity(1024);
        // In memory the only error is the end of the input, which the text shows.
        let _ = self.play(&mut Console::in_memory(typed, &mut text), seed);
        String::from_utf8_lossy(&text).into_owned()
    }
}

impl Nim {
    /// The `assign2` command: plays one game at the console, by this process's arguments.
    pub fn main() -> ExitCode {
        run(env::args_os().collect())
    }
}

pub(in crate::games) fn run(args: Vec<OsString>) -> ExitCode {
    launch::with_flags(args, |Flags { setup, common }| {
        common.play(|console, seed| setup.play(console, seed))
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn seeds_give_every_bonus_start_and_no_other() {
        let bonus = Setup {
            bonus: true,
            ..Setup::default()
        };
        let start = |seed| {
            bonus
                .transcript(seed, &[""; 0])
                .lines()
                .nth(3)
                .map(String::from)
        };
        let seen: HashSet<String> = (0..15_000).filter_map(start).collect();
        let all =
            (0..1331).map(|n| format!("{} {} {}", 10 + n / 121, 10 + n / 11 % 11, 10 + n % 11));
        assert_eq!(seen, all.collect());
    }
}
