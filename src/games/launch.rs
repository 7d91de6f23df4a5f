//! What the games' commands have in common: `--seed`, `--script` and the exit codes.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser};

use super::console::{self, Console};
use crate::files;

const BAD_FLAGS: u8 = 2;

/// The flags that every game takes.
#[derive(Args, Clone, Debug)]
pub(super) struct Common {
    /// Fix every random choice, so that the game can be replayed
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,

    /// Type this file's lines first, then go on with standard input
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,

    #[arg(skip = rand::random::<u64>())]
    fresh_seed: u64,
}

/// Reads the flags and hands them to `run`, or prints the help or what is wrong with them.
pub(super) fn with_flags<F: Parser>(
    args: Vec<OsString>,
    run: impl FnOnce(F) -> ExitCode,
) -> ExitCode {
    match F::try_parse_from(args) {
        Ok(flags) => run(flags),
        Err(message) => {
            let _ = message.print();
            ExitCode::from(if message.use_stderr() { BAD_FLAGS } else { 0 })
        }
    }
}

/// Says why the game cannot start.
pub(super) fn refuse(why: impl Display) -> ExitCode {
    remark(format_args!("error: {why}"));
    ExitCode::from(BAD_FLAGS)
}

/// Like `eprintln!`, which would panic on a closed pipe.
fn remark(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

impl Common {
    /// The seed that was given, or else the one drawn for this run.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(self.fresh_seed)
    }

    /// Calls `game` with the console and the seed, and turns its end into an exit code.
    pub fn play(&self, game: impl FnOnce(&mut Console, u64) -> io::Result<()>) -> ExitCode {
        let script = match self.script.as_deref().map(files::read_text).transpose() {
            Ok(script) => script.unwrap_or_default(),
            Err(problem) => return refuse(problem),
        };
        let seed = self.seed();
        let mut console = Console::standard(&script);
        let end = game(&mut console, seed).and(console.flush());

        let trouble = match &end {
            Ok(()) => None,
            // Whoever was reading has gone, as after `| head`.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => return ExitCode::FAILURE,
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => {
                Some("The input ended before the game was over.".to_owned())
            }
            Err(error) => Some(format!("The game cannot go on: {error}.")),
        };
        let replay = (self.seed.is_none() && !console::is_driven())
            .then(|| format!("To replay this game, add --seed {seed}"));
        let last_words: Vec<String> = trouble.into_iter().chain(replay).collect();
        if !last_words.is_empty() {
            remark(last_words.join(" "));
        }
        end.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
    }
}
