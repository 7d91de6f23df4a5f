//! A program on pipes, which every system has: bytes in, bytes out, and its end.

#[cfg(unix)]
mod polled;
mod printed;
#[cfg(not(unix))]
mod threaded;

use std::io::{self, PipeReader, PipeWriter};
#[cfg(unix)]
use std::os::fd::{AsFd, BorrowedFd};
use std::process::Command;
use std::time::Duration;

use super::tree::{Process, Tree};
use crate::transcript::State;
#[cfg(unix)]
use polled::Streams;
use printed::Printed;
#[cfg(not(unix))]
use threaded::Streams;

/// How much of a standard error that is kept apart is remembered.
const MAX_ERROR_BYTES: usize = 64 << 10;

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

    /// For a user's command. See [`Tree::spawn_apart`].
    pub(super) fn spawn_apart(self, command: Command) -> io::Result<Tree> {
        #[cfg(unix)]
        return Tree::spawn_apart(command, self.streams());
        #[cfg(not(unix))]
        self.spawn(command)
    }

    #[cfg(unix)]
    pub fn streams(&self) -> [BorrowedFd<'_>; 3] {
        [self.input.as_fd(), self.output.as_fd(), self.errors.as_fd()]
    }
}

pub(super) struct Pipes {
    pub process: Box<dyn Process>,
    pub printed: Printed,
    streams: Streams,
}

impl Pipes {
    /// The program finds `instructions` on its input, and then the `whole_input`, which is closed.
    /// With that, standard error is kept apart. Otherwise it goes into the output, as on a console.
    pub fn open<P: Process + 'static>(
        instructions: &[u8],
        whole_input: Option<&[u8]>,
        start: impl FnOnce(Stdio) -> io::Result<P>,
    ) -> io::Result<Self> {
        let (input, keyboard) = io::pipe()?;
        let (screen, output) = io::pipe()?;
        let (error_screen, errors) = match whole_input {
            None => (None, output.try_clone()?),
            Some(_) => io::pipe().map(|(ours, theirs)| (Some(ours), theirs))?,
        };
        let mut streams = Streams::new(keyboard, screen, error_screen)?;
        streams.send(instructions);
        // Before the program starts, so that it need not sleep until its input comes.
        if let Some(bytes) = whole_input {
            streams.send(bytes);
            streams.close_input();
        }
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
