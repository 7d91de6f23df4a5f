//! A program on pipes that does not say when it waits, so that its silence has to tell.

use std::io::{self, PipeReader, Read};
use std::mem;
use std::process::Command;
use std::time::{Duration, Instant};

use super::conversation::{Limits, Reply, Session};
use super::pipes::Pipes;
use super::silence;
use crate::problem::Problem;
use crate::transcript::{Input, State};

/// How often to look whether the silence is long enough.
const TICK: Duration = Duration::from_millis(10);

pub(super) struct SilentPipes {
    pipes: Pipes,
    is_input_open: bool,
    /// Our copy of the program's end of its input, to find what it left unread.
    unread: Option<PipeReader>,
}

impl SilentPipes {
    pub fn start(command: Command) -> io::Result<Self> {
        let mut unread = None;
        let pipes = Pipes::open(&[], None, |stdio| {
            unread = Some(stdio.input.try_clone()?);
            stdio.spawn_apart(command)
        })?;
        Ok(Self {
            pipes,
            is_input_open: true,
            unread,
        })
    }

    fn listen(&mut self, is_opening: bool, limits: Limits) -> Result<State, Problem> {
        let began = Instant::now();
        let mut heard = began;
        loop {
            let before = self.pipes.printed.output.len();
            if let Some(state) = self.pipes.listen(TICK) {
                return match self.has_unread_input() {
                    true => Err(silence::wrong_guess()),
                    false => Ok(state),
                };
            }
            let output = &self.pipes.printed.output;
            if output.len() > before {
                heard = Instant::now();
            }
            if output.len() > limits.output {
                return Ok(State::Flooded);
            } else if self.is_input_open
                && silence::suggests_waiting(output, is_opening, heard.elapsed(), limits)
            {
                return Ok(State::Waiting);
            } else if began.elapsed() > limits.time {
                return Ok(State::TimedOut);
            }
        }
    }

    /// For a program that has ended.
    fn has_unread_input(&mut self) -> bool {
        self.pipes.close_input();
        let read = self.unread.take().map(|mut pipe| pipe.read(&mut [0]));
        matches!(read, Some(Ok(1..)))
    }
}

impl Session for SilentPipes {
    fn exchange(&mut self, input: Option<&Input>, limits: Limits) -> Result<Reply, Problem> {
        if let Some(input) = input {
            self.pipes.send(input.typed().as_bytes());
        }
        if input == Some(&Input::End) {
            self.pipes.close_input();
            self.is_input_open = false;
        }
        let state = self.listen(input.is_none(), limits)?;
        let bytes = mem::take(&mut self.pipes.printed.output);
        Ok(Reply::capped(bytes, state, limits))
    }

    fn is_guessing(&self) -> bool {
        true
    }
}
