//! A running program and the transcript so far, whichever way the program is reached.

use std::path::Path;
use std::time::Duration;

use super::scratch::Scratch;
use super::screen::as_shown;
use super::tree::halt_if_interrupted;
use crate::dictation::{Dictated, Draws};
use crate::problem::Problem;
use crate::transcript::{Input, State, Transcript, Turn};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// How long the program may take over one answer.
    pub time: Duration,
    /// How many bytes it may print in one answer.
    pub output: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(10),
            output: 256 << 10,
        }
    }
}

impl Limits {
    /// The time limit for a program that has spent `queued` waiting for a busy machine.
    pub fn time_allowed(self, queued: Duration) -> Duration {
        let most = self.time.saturating_mul(5);
        self.time.saturating_add(queued).min(most)
    }
}

/// All that a program printed, on either stream, until it waited or ended.
pub(crate) struct Reply {
    pub bytes: Vec<u8>,
    pub state: State,
}

impl Reply {
    /// Output past the cap is a flood, whatever the program did next.
    pub fn capped(mut bytes: Vec<u8>, state: State, limits: Limits) -> Self {
        let state = if bytes.len() > limits.output {
            State::Flooded
        } else {
            state
        };
        bytes.truncate(limits.output);
        Self { bytes, state }
    }
}

/// One way to reach a running program. Dropping it ends the program and all that it started.
pub(crate) trait Session {
    /// Types `input` (none on the first call), then listens until the program waits, ends or
    /// passes a limit. A program that floods gives exactly `limits.output` bytes.
    /// An `Err` is the tool's or the machine's fault, never the program's.
    fn exchange(&mut self, input: Option<&Input>, limits: Limits) -> Result<Reply, Problem>;

    /// Whether "waiting" is only a guess from the program's silence.
    fn is_guessing(&self) -> bool {
        false
    }

    /// Dictates the draws from the next exchange on. A program that we did not build pays no heed.
    fn dictate(&mut self, _dice: &Dictated) {}

    /// All that the program has drawn so far while its dice were dictated.
    fn draws(&self) -> Draws {
        Draws::default()
    }

    /// The start of its standard error, where that is kept apart: with a whole input.
    fn error_output(&self) -> Vec<u8> {
        Vec::new()
    }

    /// What the language can tell of a crash or a hang, with the student's own file and line. It
    /// holds none of the program's input or output.
    fn explanation(&self) -> Option<Problem> {
        None
    }
}

pub(crate) struct Conversation {
    /// `None` once the program has ended.
    session: Option<Box<dyn Session>>,
    limits: Limits,
    transcript: Transcript,
    draws: Draws,
    error_output: Vec<u8>,
    explanation: Option<Problem>,
    /// After `session`, so that the program ends before its folder goes.
    folder: Option<Scratch>,
}

impl Conversation {
    /// Listens to a program that has just started.
    pub fn begin(session: Box<dyn Session>, limits: Limits) -> Result<Self, Problem> {
        Self::listen(None, session, limits)
    }

    /// As [`Self::begin`], for a program that runs in a fresh `folder`.
    pub fn begin_in(
        folder: Scratch,
        session: Box<dyn Session>,
        limits: Limits,
    ) -> Result<Self, Problem> {
        Self::listen(Some(folder), session, limits)
    }

    fn listen(
        folder: Option<Scratch>,
        session: Box<dyn Session>,
        limits: Limits,
    ) -> Result<Self, Problem> {
        let mut talk = Self {
            session: Some(session),
            limits,
            transcript: Transcript::default(),
            draws: Draws::default(),
            error_output: Vec::new(),
            explanation: None,
            folder,
        };
        talk.exchange(None)?;
        Ok(talk)
    }

    pub fn is_waiting(&self) -> bool {
        self.session.is_some()
    }

    /// Types `input` and records the answer. Does nothing unless the program is waiting.
    pub fn send(&mut self, input: Input) -> Result<(), Problem> {
        self.exchange(Some(input))
    }

    /// Dictates the draws from the answer to the next input on.
    pub fn dictate(&mut self, dice: &Dictated) {
        if let Some(session) = &mut self.session {
            session.dictate(dice);
        }
    }

    pub fn draws(&self) -> &Draws {
        &self.draws
    }

    /// See [`Session::error_output`].
    pub fn error_output(&self) -> String {
        as_shown(&self.error_output)
    }

    /// See [`Session::explanation`].
    pub fn explanation(&self) -> Option<&Problem> {
        self.explanation.as_ref()
    }

    /// The fresh folder that the program runs in. A command has none: it runs where it is.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_ref().map(Scratch::path)
    }

    pub fn transcript(&self) -> &Transcript {
        &self.transcript
    }

    pub fn finish(mut self) -> Transcript {
        self.stop();
        self.transcript
    }

    /// Stops the program if it still runs. Only after this is the transcript's state final.
    pub fn stop(&mut self) {
        // An endless loop is silent too. Unlike a waiting program, it does not notice the end of input.
        if let Some(mut session) = self.session.take().filter(|session| session.is_guessing())
            && let Ok(reply) = session.exchange(Some(&Input::End), self.limits)
            && reply.state == State::TimedOut
            && reply.bytes.is_empty()
        {
            self.transcript.state = State::TimedOut;
        }
    }

    fn exchange(&mut self, input: Option<Input>) -> Result<(), Problem> {
        let Some(session) = &mut self.session else {
            return Ok(());
        };
        let reply = session.exchange(input.as_ref(), self.limits);
        halt_if_interrupted();
        let reply = reply?;
        (self.draws, self.error_output) = (session.draws(), session.error_output());
        self.explanation = session.explanation();
        let output = as_shown(&reply.bytes);
        match input {
            Some(input) => self.transcript.turns.push(Turn { input, output }),
            None => self.transcript.opening = output,
        }
        self.transcript.state = reply.state;
        if reply.state != State::Waiting {
            self.session = None;
        }
        Ok(())
    }
}
