//! A program on pipes that says when it waits, or that gets its whole input at once.

use std::io;
use std::process::Command;
use std::time::Instant;

use super::conversation::{Limits, Reply, Session};
use super::pipes::{Pipes, Stdio};
use super::tree::Process;
use crate::dictation::{Draw, Draws};
use crate::handshake::{self, Message};
use crate::problem::Problem;
use crate::transcript::{Input, State};

/// How many draws are remembered.
const MAX_DRAWS_KEPT: usize = 100;

pub(crate) struct Announced {
    pipes: Pipes,
    is_input_open: bool,
    /// How many inputs were typed.
    turn: usize,
    draws: Draws,
}

impl Announced {
    /// A `whole_input` is sent at once and closed, and standard error is then kept apart.
    pub fn start(command: Command, whole_input: Option<&[u8]>) -> io::Result<Self> {
        Self::start_with(|stdio| stdio.spawn(command), whole_input)
    }

    /// As [`Self::start`], for a process that comes about in some other way.
    pub fn start_with<P: Process + 'static>(
        start: impl FnOnce(Stdio) -> io::Result<P>,
        whole_input: Option<&[u8]>,
    ) -> io::Result<Self> {
        Self::start_after(&[], start, whole_input)
    }

    /// As [`Self::start_with`], for a launcher that reads its `instructions` before the input.
    pub fn start_after<P: Process + 'static>(
        instructions: &[u8],
        start: impl FnOnce(Stdio) -> io::Result<P>,
        whole_input: Option<&[u8]>,
    ) -> io::Result<Self> {
        Ok(Self {
            pipes: Pipes::open(instructions, whole_input, start)?,
            is_input_open: whole_input.is_none(),
            turn: 0,
            draws: Draws::default(),
        })
    }

    /// Puts bytes on the program's input, ahead of what is typed next.
    pub fn send(&mut self, bytes: &[u8]) {
        self.pipes.send(bytes);
    }

    fn listen(&mut self, bytes: &mut Vec<u8>, limits: Limits) -> State {
        let began = Instant::now();
        let mut allowed = limits.time;
        loop {
            let ended = self.pipes.listen(allowed.saturating_sub(began.elapsed()));
            let is_waiting = self.take_output(bytes) && self.is_input_open;
            if let Some(state) = ended {
                bytes.append(&mut self.pipes.printed.output);
                return state;
            } else if is_waiting {
                return State::Waiting;
            } else if bytes.len() > limits.output {
                return State::Flooded;
            } else if began.elapsed() >= allowed {
                allowed = limits.time_allowed(self.pipes.process.time_queued());
                if began.elapsed() >= allowed {
                    return State::TimedOut;
                }
            }
        }
    }

    /// Moves the printed text to `bytes`, and notes the messages in it. Returns whether one of
    /// them says that the program waits.
    fn take_output(&mut self, bytes: &mut Vec<u8>) -> bool {
        let mut is_waiting = false;
        for message in handshake::separate(&mut self.pipes.printed.output, bytes) {
            match message {
                Message::Waiting => is_waiting = true,
                Message::Drew(_) if self.draws.set.len() >= MAX_DRAWS_KEPT => {}
                Message::Drew(asked) => self.draws.set.push(Draw {
                    turn: self.turn,
                    asked,
                }),
                Message::LetGo => self.draws.were_let_go = true,
                Message::Unsettable(source) => drop(self.draws.unsettable.get_or_insert(source)),
            }
        }
        is_waiting
    }
}

impl Session for Announced {
    fn exchange(&mut self, input: Option<&Input>, limits: Limits) -> Result<Reply, Problem> {
        if let Some(input) = input {
            self.turn += 1;
            self.send(input.typed().as_bytes());
        }
        if input == Some(&Input::End) {
            self.pipes.close_input();
            self.is_input_open = false;
        }
        let mut bytes = Vec::new();
        let state = self.listen(&mut bytes, limits);
        Ok(Reply::capped(bytes, state, limits))
    }

    fn draws(&self) -> Draws {
        self.draws.clone()
    }

    fn error_output(&self) -> Vec<u8> {
        self.pipes.printed.errors.clone()
    }
}
