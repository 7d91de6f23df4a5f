//! A program on pipes, which every system has.

use std::io::{self, PipeReader, Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::{Limits, Reply, Session, Tree, silence};
use crate::handshake::WAITING;
use crate::problem::Problem;
use crate::transcript::{Input, State};

/// How often to look whether a silent program has ended.
const TICK: Duration = Duration::from_millis(5);
/// How long the last output may take to arrive, should some process still hold the pipe.
const LAST_WORDS: Duration = Duration::from_secs(2);

/// What tells us that the program waits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cue {
    Mark,
    Silence,
}

pub(super) struct Pipes {
    tree: Tree,
    cue: Cue,
    /// `None` once the input is closed.
    keyboard: Option<Sender<String>>,
    /// Our copy of the program's end of its input, to find what it left unread.
    unread: PipeReader,
    screen: Receiver<Vec<u8>>,
}

impl Pipes {
    /// A thread serves each pipe, since neither a read nor a write can have a time limit.
    pub fn start(mut command: Command, cue: Cue) -> io::Result<Self> {
        let (unread, mut input) = io::pipe()?;
        let (mut output, printer) = io::pipe()?;
        command
            .stdin(unread.try_clone()?)
            .stdout(printer.try_clone()?)
            .stderr(printer);
        let tree = Tree::spawn(command)?;

        let (keyboard, lines) = mpsc::channel::<String>();
        thread::Builder::new().spawn(move || {
            lines
                .iter()
                .try_for_each(|line| input.write_all(line.as_bytes()))
        })?;
        let (chunks, screen) = mpsc::sync_channel(16);
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; 8192];
            while let Ok(length @ 1..) = output.read(&mut chunk) {
                if chunks.send(chunk[..length].to_vec()).is_err() {
                    break;
                }
            }
        })?;
        Ok(Self {
            tree,
            cue,
            keyboard: Some(keyboard),
            unread,
            screen,
        })
    }

    fn listen(
        &mut self,
        is_opening: bool,
        bytes: &mut Vec<u8>,
        limits: Limits,
    ) -> Result<State, Problem> {
        let began = Instant::now();
        let mut heard = began;
        while bytes.len() <= limits.output {
            match self.screen.recv_timeout(TICK) {
                Ok(chunk) => {
                    bytes.extend(chunk);
                    heard = Instant::now();
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => thread::sleep(TICK / 10),
            }
            if let Some(state) = self.tree.try_wait() {
                return self.after_exit(bytes, limits).map(|()| state);
            }
            let is_open = self.keyboard.is_some();
            if let Some(rest) = bytes.strip_suffix(WAITING.as_bytes()) {
                bytes.truncate(rest.len());
                if is_open {
                    return Ok(State::Waiting);
                }
            }
            if is_open
                && self.is_guessing()
                && silence::suggests_waiting(bytes, is_opening, heard.elapsed(), limits)
            {
                return Ok(State::Waiting);
            }
            if began.elapsed() > limits.time {
                return Ok(State::TimedOut);
            }
        }
        Ok(State::Flooded)
    }

    fn after_exit(&mut self, bytes: &mut Vec<u8>, limits: Limits) -> Result<(), Problem> {
        self.tree.end();
        while bytes.len() <= limits.output
            && let Ok(chunk) = self.screen.recv_timeout(LAST_WORDS)
        {
            bytes.extend(chunk);
        }
        self.keyboard = None;
        match self.unread.read(&mut [0]) {
            Ok(1..) => Err(silence::wrong_guess()),
            _ => Ok(()),
        }
    }
}

impl Session for Pipes {
    fn exchange(&mut self, input: Option<&Input>, limits: Limits) -> Result<Reply, Problem> {
        match (input, &self.keyboard) {
            // A program that no longer reads is found out by what it does next.
            (Some(Input::Line(line)), Some(keyboard)) => drop(keyboard.send(format!("{line}\n"))),
            (Some(Input::Key(key)), Some(keyboard)) => drop(keyboard.send(key.clone())),
            (Some(Input::End), _) => self.keyboard = None,
            _ => {}
        }
        let mut bytes = Vec::new();
        let state = self.listen(input.is_none(), &mut bytes, limits)?;
        Ok(Reply::capped(bytes, state, limits))
    }

    fn is_guessing(&self) -> bool {
        self.cue == Cue::Silence
    }
}
