//! The games' commands, and their rules and players through the public API.

mod assign2;
mod console;
mod gcf;
mod marbles;
mod solver;

use std::time::Duration;

use assert_cmd::Command;

/// A command for `line`, such as `assign2 --seed 1`, as a person would run it.
fn command(line: &str) -> std::process::Command {
    let mut words = line.split(' ');
    let mut command = std::process::Command::new(match words.next() {
        Some("assign2") => env!("CARGO_BIN_EXE_assign2"),
        Some("marbles") => env!("CARGO_BIN_EXE_marbles"),
        Some("board-gcf") => env!("CARGO_BIN_EXE_board-gcf"),
        other => panic!("{other:?} is not a game"),
    });
    command.args(words).env_remove("TESTPLAN_DRIVEN");
    command
}

/// The game `line` with `input` piped in.
fn game(line: &str, input: impl Into<Vec<u8>>) -> Command {
    let mut game = Command::from_std(command(line));
    game.write_stdin(input).timeout(Duration::from_secs(120));
    game
}

fn printed(game: &mut Command) -> String {
    String::from_utf8(game.output().unwrap().stdout).unwrap()
}
