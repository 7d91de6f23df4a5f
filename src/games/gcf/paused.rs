//! A paused game, written as one word that any shell passes on as it is.
//!
//! People keep these words, so version 1 is read for good:
//! `v1_BOARD_PICKS_MULTIPLIER_SEED_LEVEL`, with `-` between the numbers of a list. The level comes
//! last so that a word that lost its end is refused, and is not taken for another game.

use std::path::PathBuf;
use std::str::FromStr;
use std::{env, fmt};

use clap::ValueEnum;

use super::{Game, Level};
use crate::files;
use crate::problem::Problem;

const VERSION: &str = "v1";

/// All that decides how a game goes on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Paused {
    pub game: Game,
    pub level: Level,
    pub seed: u64,
}

impl Paused {
    /// Keeps this as the game that `--resume` alone goes on with.
    pub fn keep(&self) -> Result<(), Problem> {
        files::write_whole(&kept_file()?, format!("{self}\n").as_bytes())
    }

    /// The game that was kept last.
    pub fn kept() -> Result<Self, Problem> {
        let next = "Use the whole command that `pause` printed, or start a new game.";
        let file = kept_file()?;
        if !file.exists() {
            return Err(Problem::new("no game has been paused here", next));
        }
        let word = files::read_text(&file)?;
        word.parse()
            .map_err(|why| Problem::new(why, next).in_file(&file))
    }
}

fn kept_file() -> Result<PathBuf, Problem> {
    let home = env::home_dir().map(|home| home.join(".board-gcf-paused"));
    home.ok_or_else(|| {
        Problem::new(
            "there is no home folder",
            "Use the whole command that `pause` prints.",
        )
    })
}

impl fmt::Display for Paused {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { game, level, seed } = self;
        let board = write_list(game.numbers().iter().copied());
        let picks = write_list(game.picks());
        let (multiplier, level) = (game.multiplier(), level.name());
        write!(f, "{VERSION}_{board}_{picks}_{multiplier}_{seed}_{level}")
    }
}

impl FromStr for Paused {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let is_version = |field: &str| {
            field
                .strip_prefix('v')
                .is_some_and(|n| n.parse::<u32>().is_ok())
        };
        match word.trim().split_once('_') {
            Some((VERSION, fields)) => read_fields(fields)
                .ok_or("this paused game is cut short or mistyped; copy the whole command again"),
            Some((version, _)) if is_version(version) => {
                Err("another release of board-gcf paused this game; resume it with the newest")
            }
            _ => Err("this is not a paused game; use the command that `pause` printed"),
        }
    }
}

fn read_fields(fields: &str) -> Option<Paused> {
    let [board, picks, multiplier, seed, level] = fields.split('_').collect::<Vec<_>>()[..] else {
        return None;
    };
    let mut game = Game::new(read_list(board)?, multiplier.parse().ok()?).ok()?;
    for pick in read_list(picks)? {
        game.take(pick).ok()?;
    }
    let (level, seed) = (Level::from_str(level, false).ok()?, seed.parse().ok()?);
    // Only the player can pause.
    let players_turn = game.turn().is_multiple_of(2) && !game.free().is_empty();
    players_turn.then_some(Paused { game, level, seed })
}

fn write_list(numbers: impl Iterator<Item = u32>) -> String {
    numbers
        .map(|number| number.to_string())
        .collect::<Vec<_>>()
        .join("-")
}

fn read_list(list: &str) -> Option<Vec<u32>> {
    list.split_terminator('-')
        .map(|number| number.parse().ok())
        .collect()
}
