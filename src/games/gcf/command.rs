//! The `board-gcf` command: from flags to a game.

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, value_parser};

use super::dialogue::Sitting;
use super::paused::Paused;
use super::rules::MAX_MULTIPLIER;
use super::{Computer, Game, Level};
use crate::games::launch::{self, Common};

/// Take numbers from a board in turn, and score the greatest common factor with the last pick
#[derive(Parser)]
#[command(name = "board-gcf", version, after_help = EXAMPLES)]
struct Flags {
    /// How well the computer plays
    #[arg(long, default_value = "normal", ignore_case = true)]
    level: Level,

    /// The length of a side, from 2 to 5 [default: 5]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u8).range(2..=5))]
    size: Option<u8>,

    /// Play on these 4, 9, 16 or 25 numbers, row by row, with commas between them
    #[arg(long, value_name = "NUMBERS", value_parser = parse_board, allow_hyphen_values = true)]
    board: Option<Numbers>,

    /// How many times the computer's points count, from 1 to 20 [default: 2, or 3 on extreme]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_MULTIPLIER)))]
    multiplier: Option<u32>,

    /// Show each score as prime factors
    #[arg(long)]
    explain: bool,

    /// Go on with the game that `pause` printed, or with the last one paused at the keyboard
    #[arg(long, value_name = "GAME", conflicts_with_all = ["level", "size", "board", "multiplier"])]
    resume: Option<Option<Paused>>,

    #[command(flatten)]
    common: Common,
}

const EXAMPLES: &str = "Examples:
  board-gcf --level easy --size 3 --explain
  board-gcf --board 12,23,96,32,69,55,15,1,8 --multiplier 1

In a game, type a number from the board, or hint, pause, help or quit.";

/// Under another name, since clap would take a `Vec` for a flag that is given many times.
type Numbers = Vec<u32>;

fn parse_board(text: &str) -> Result<Numbers, String> {
    let number = |word: &str| {
        let complaint =
            |_| format!("'{word}' is not a number for a board, such as 12 in 12,23,96,32");
        word.trim().parse().map_err(complaint)
    };
    text.split(',').map(number).collect()
}

impl Flags {
    /// The game to play, and the computer's level.
    fn start(&mut self) -> Result<(Game, Level), String> {
        if let Some(paused) = self.resume.take() {
            let paused = paused.map_or_else(Paused::kept, Ok);
            let Paused { game, level, seed } = paused.map_err(|problem| problem.to_string())?;
            self.common.seed = Some(seed);
            return Ok((game, level));
        }
        let multiplier = self.multiplier.unwrap_or(self.level.multiplier());
        let game = match (self.board.take(), self.size) {
            (Some(board), Some(size)) if board.len() != usize::from(size * size) => {
                let (cells, given) = (size * size, board.len());
                return Err(format!(
                    "--size {size} needs {cells} numbers, and --board has {given}"
                ));
            }
            (Some(board), _) => Game::new(board, multiplier),
            (None, size) => Game::random(size.unwrap_or(5), multiplier, self.common.seed()),
        };
        let game = game.map_err(|why| format!("cannot use this --board: {why}"))?;
        Ok((game, self.level))
    }
}

/// The `board-gcf` command: plays at the console, by this process's arguments.
pub fn main() -> ExitCode {
    run(env::args_os().collect())
}

pub(in crate::games) fn run(args: Vec<OsString>) -> ExitCode {
    launch::with_flags(args, |mut flags: Flags| match flags.start() {
        Err(why) => launch::refuse(why),
        Ok((game, level)) => flags.common.play(|console, seed| {
            let (computer, explain) = (Computer::new(level, seed), flags.explain);
            Sitting {
                game,
                computer,
                explain,
                console,
            }
            .play()
        }),
    })
}
