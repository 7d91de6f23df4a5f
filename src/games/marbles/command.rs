//! The `marbles` command: from flags to a game.

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;

use super::dialogue::{self, LARGEST_PILE, SMALLEST_PILE};
use crate::games::Dice;
use crate::games::launch::{self, Common};

/// Play one-pile Nim between people and computers. Whoever takes the last marble loses
#[derive(Parser)]
#[command(name = "marbles", version, after_help = EXAMPLES)]
struct Flags {
    /// Start with this many marbles, from 10 to 100 [default: at random]
    #[arg(long, value_name = "N", value_parser = parse_pile, allow_negative_numbers = true)]
    pile: Option<u32>,

    #[command(flatten)]
    common: Common,
}

const EXAMPLES: &str = "Examples:
  marbles
  marbles --pile 43 --seed 7";

fn parse_pile(text: &str) -> Result<u32, String> {
    match text.parse() {
        Ok(marbles @ SMALLEST_PILE..=LARGEST_PILE) => Ok(marbles),
        _ => Err(format!(
            "a pile has from {SMALLEST_PILE} to {LARGEST_PILE} marbles"
        )),
    }
}

/// The `marbles` command: plays at the console, by this process's arguments.
pub fn main() -> ExitCode {
    run(env::args_os().collect())
}

pub(in crate::games) fn run(args: Vec<OsString>) -> ExitCode {
    launch::with_flags(args, |Flags { pile, common }| {
        common.play(|console, seed| dialogue::play(pile, &mut Dice::new(seed), console))
    })
}
