//! A program on pipes, which every system has: bytes in, bytes out, and its end.

#[cfg(unix)]
mod polled;
#[cfg(not(unix))]
mod threaded;

use std::io::{self, PipeReader, PipeWriter};
use std::process::Command;
use std::time::Duration;

use super::tree::{Process, Tree};
use crate::transcript::State;
#[cfg(unix)]
use polled::Streams;
#[cfg(not(unix))]
use threaded::Streams;

/// How much of a standard error that is kept apart is remembered.
const MAX_ERROR_BYTES: usize = 64 << 10;

/// Where standard error goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Errors {
    /// Into standard output, in order, as on a console.
    Mixed,
    Apart,
}

/// The program's ends of its pipes.
pub(crate) struct Stdio {
    pub input: PipeReader,
    pub output: PipeWriter,
    pub errors: PipeWriter,
}

impl Stdio {
    pub fn spawn(self, mut command: Command) -> io::Result<Tree> {
        command
            .stdin(self.input)
            .stdout(self.output)
            .stderr(self.errors);
        Tree::spawn(command)
    }
}

/// What a program has printed, and nobody has taken yet.
#[derive(Default)]
pub(super) struct Printed {
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
}

pub(super) struct Pipes {
    pub process: Box<dyn Process>,
    pub printed: Printed,
    streams: Streams,
}

impl Pipes {
    pub fn open<P: Process + 'static>(
        errors: Errors,
        start: impl FnOnce(Stdio) -> io::Result<P>,
    ) -> io::Result<Self> {
        let (input, keyboard) = io::pipe()?;
        let (screen, output) = io::pipe()?;
        let (error_screen, errors) = match errors {
            Errors::Mixed => (None, output.try_clone()?),
            Errors::Apart => io::pipe().map(|(ours, theirs)| (Some(ours), theirs))?,
        };
        let streams = Streams::new(keyboard, screen, error_screen)?;
        let process = Box::new(start(Stdio {
            input,
            output,
            errors,
        })?);
        Ok(Self {
            process,
            printed: Printed::default(),
            streams,
        })
    }

    /// Never blocks. A program that no longer reads is found out by what it does next.
    pub fn send(&mut self, bytes: &[u8]) {
        self.streams.send(bytes);
    }

    /// Closes the input, once all that was sent is in the pipe.
    pub fn close_input(&mut self) {
        self.streams.close_input();
    }

    /// Sleeps until the program prints or ends, or for `patience` at most. Says how it ended, if
    /// it has, and all its output is then in `printed`.
    pub fn listen(&mut self, patience: Duration) -> Option<State> {
        let may_have_ended = self
            .streams
            .wait(&*self.process, patience, &mut self.printed);
        let state = may_have_ended.then(|| self.process.try_wait()).flatten();
        if state.is_some() {
            self.process.end();
            self.streams.drain(&mut self.printed);
        }
        self.printed.errors.truncate(MAX_ERROR_BYTES);
        state
    }
}
