//! Chooses how to reach a program, and how to know when it waits.

use std::env;
use std::path::Path;
use std::process::Command;

use super::announced::Announced;
use super::conversation::Session;
use super::screen::{COLUMNS, ROWS};
use super::silent_pipes::SilentPipes;
#[cfg(unix)]
use super::terminal::{Terminal, Watch};
use crate::handshake::{ANNOUNCE, DRIVEN};
use crate::problem::{PYTHON, Problem};

/// Lets Linux try the transports of the other systems: `portable` (macOS) or `pipes` (Windows).
const CHOICE: &str = "TESTPLAN_DRIVER";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Transport {
    /// A terminal, and the kernel's word that the program is reading it.
    #[cfg(target_os = "linux")]
    Exact,
    /// Pipes, and the mark that our own games print before they read.
    Announced,
    /// A terminal, and a guess from the program's silence.
    #[cfg(unix)]
    SilentTerminal,
    /// Pipes, and a guess from the program's silence.
    SilentPipes,
}

impl Transport {
    /// The best transport that this system has, unless the user chose another.
    pub fn choose(is_our_game: bool) -> Result<Self, Problem> {
        match env::var(CHOICE).unwrap_or_default().as_str() {
            #[cfg(target_os = "linux")]
            "" if super::linux::is_available() => Ok(Self::Exact),
            "" | "portable" | "pipes" if is_our_game => Ok(Self::Announced),
            #[cfg(unix)]
            "" | "portable" => Ok(Self::SilentTerminal),
            #[cfg(not(unix))]
            "" | "portable" => Ok(Self::SilentPipes),
            "pipes" => Ok(Self::SilentPipes),
            other => Err(Problem::new(
                format!("{CHOICE} is set to {other:?}"),
                "Set it to `portable` or `pipes`, or unset it.",
            )),
        }
    }

    /// Whether the user asked for the ways of macOS or Windows.
    #[cfg(target_os = "linux")]
    pub fn imitates_another_system() -> bool {
        env::var_os(CHOICE).is_some_and(|choice| !choice.is_empty())
    }

    pub fn is_a_guess(self) -> bool {
        match self {
            #[cfg(unix)]
            Self::SilentTerminal => true,
            other => other == Self::SilentPipes,
        }
    }

    /// With a `whole_input` there are no turns to find, so every transport is plain pipes.
    pub fn start(
        self,
        mut command: Command,
        whole_input: Option<&[u8]>,
    ) -> Result<Box<dyn Session>, Problem> {
        let file = Path::new(command.get_program()).to_owned();
        command
            .env(
                DRIVEN,
                if self == Self::Announced {
                    ANNOUNCE
                } else {
                    "1"
                },
            )
            // The same words on every machine, with no colours and no line editor.
            .env("TERM", "dumb")
            .env("COLUMNS", COLUMNS.to_string())
            .env("LINES", ROWS.to_string())
            .env("NO_COLOR", "1")
            .env("PYTHONUTF8", "1")
            .env("PYTHONUNBUFFERED", "1")
            // A JVM prints a line of its own for each of these.
            .env_remove("JAVA_TOOL_OPTIONS")
            .env_remove("JDK_JAVA_OPTIONS")
            .env_remove("_JAVA_OPTIONS");
        fn boxed(session: impl Session + 'static) -> Box<dyn Session> {
            Box::new(session)
        }
        let announced = |command| {
            Announced::start_with(|stdio| stdio.spawn_apart(command), whole_input).map(boxed)
        };
        let started = match self {
            _ if whole_input.is_some() => announced(command),
            #[cfg(target_os = "linux")]
            Self::Exact => Terminal::start(command, Watch::kernel).map(boxed),
            Self::Announced => announced(command),
            #[cfg(unix)]
            Self::SilentTerminal => Terminal::start(command, |_, _| Ok(Watch::Silence)).map(boxed),
            Self::SilentPipes => SilentPipes::start(command).map(boxed),
        };
        started.map_err(|error| {
            let next = format!(
                "Check that it runs when you start it yourself. \
                 For a script, name its interpreter too, as in \"{PYTHON} game.py\"."
            );
            Problem::new(format!("cannot start it: {error}"), next).in_file(&file)
        })
    }
}
