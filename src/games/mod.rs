//! The games. They share a console and dice, and know nothing of the test runner.

mod console;
mod dice;
pub mod gcf;
mod launch;
pub mod marbles;
pub mod nim;

use std::ffi::OsString;
use std::process::ExitCode;

pub use dice::Dice;

/// The names of the games' commands.
pub(crate) const NAMES: [&str; 3] = ["assign2", "marbles", "board-gcf"];

/// Runs the game that `args[0]` names, as its own command would with the other `args`.
pub(crate) fn run_named(args: Vec<OsString>) -> ExitCode {
    match args.first().and_then(|name| name.to_str()) {
        Some("assign2") => nim::run(args),
        Some("marbles") => marbles::run(args),
        Some("board-gcf") => gcf::run(args),
        _ => launch::refuse(format_args!("name a game: {}", NAMES.join(", "))),
    }
}
