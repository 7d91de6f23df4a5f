//! One run of a Java program, in a JVM that it borrows.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::classes::Classes;
use super::explanation::Clues;
use super::folder::mirror;
use super::pipes::Heard;
use super::pool::{Jvm, Pool, jvm_failed};
use super::protocol::{Command, Event};
use crate::dictation::{Dictated, Draw, Draws};
use crate::driver::{Limits, Reply, Session};
use crate::language::launch::Launch;
use crate::problem::Problem;
use crate::transcript::{Input, State};

pub(super) struct Run {
    pool: Arc<Pool>,
    classes: Arc<Classes>,
    start: Command,
    /// The case's folder, if the program may use files.
    folder: Option<PathBuf>,
    /// Held only while the JVM is ready for a command.
    jvm: Option<Jvm>,
    /// The dice that go with the next command.
    dice: Option<Dictated>,
    /// How many inputs were typed.
    turn: usize,
    draws: Draws,
    error_output: Vec<u8>,
    clues: Clues,
}

enum TurnEnd {
    Reached(State),
    /// See [`Event::WornOut`].
    WornOut,
}

impl Run {
    /// `unsettable` is randomness that the classes are known to use, and that cannot be dictated.
    pub fn new(
        pool: Arc<Pool>,
        classes: Arc<Classes>,
        launch: &Launch,
        folder: Option<&Path>,
        unsettable: Option<String>,
    ) -> Self {
        Self {
            pool,
            classes,
            start: Command::Start {
                seed: launch.seed,
                arguments: launch.arguments.to_vec(),
                whole_input: launch.whole_input.map(<[u8]>::to_vec),
            },
            folder: folder.map(Path::to_owned),
            jvm: None,
            dice: launch.dice.cloned(),
            turn: 0,
            draws: Draws {
                unsettable,
                ..Draws::default()
            },
            error_output: Vec::new(),
            clues: Clues::default(),
        }
    }

    /// A JVM whose folder holds the case's files and nothing else.
    fn borrow_jvm(&self) -> Result<Jvm, Problem> {
        let jvm = self.pool.borrow()?;
        let Some(folder) = &self.folder else {
            return Ok(jvm);
        };
        if mirror(folder, &jvm.folder()).is_ok() {
            return Ok(jvm);
        }
        // Windows removes no file that an earlier run has left open.
        let jvm = self.pool.start()?;
        mirror(folder, &jvm.folder()).map_err(|error| Problem::io("copy", folder, &error))?;
        Ok(jvm)
    }

    fn listen(
        &mut self,
        jvm: &mut Jvm,
        printed: &mut Vec<u8>,
        limits: Limits,
    ) -> Result<TurnEnd, Problem> {
        // The launcher keeps the time. This is for a JVM that is too stuck to do so.
        let deadline = Instant::now() + limits.time * 20 + Duration::from_secs(60);
        loop {
            let state = match jvm.pipes.listen(printed, limits.output, deadline) {
                Heard::Message(message) => match Event::parse(&message) {
                    Some(Event::Waiting) => State::Waiting,
                    // Unix keeps only the last byte of a real exit code.
                    Some(Event::Exited(code)) if cfg!(unix) => State::Exited(code & 0xff),
                    Some(Event::Exited(code)) => State::Exited(code),
                    Some(Event::TimedOut) => State::TimedOut,
                    Some(Event::WornOut) => return Ok(TurnEnd::WornOut),
                    Some(Event::Ready | Event::Broken) | None => return Err(jvm_failed(printed)),
                    Some(_) if Instant::now() >= deadline => State::TimedOut,
                    Some(news) => {
                        self.note(news);
                        continue;
                    }
                },
                Heard::Ended(State::Exited(code)) if !self.pool.is_shared => State::Exited(code),
                // Java code cannot raise a signal: the JVM crashed, or the system ran out of memory.
                Heard::Ended(_) => return Err(jvm_failed(printed)),
                Heard::TooMuch => State::Flooded,
                Heard::Nothing => State::TimedOut,
            };
            return Ok(TurnEnd::Reached(state));
        }
    }

    /// Remembers an event that does not end the turn.
    fn note(&mut self, news: Event) {
        let turn = self.turn;
        match news {
            Event::ErrorOutput(bytes) => self.error_output.extend(bytes),
            Event::Drew(asked) => self.draws.set.push(Draw { turn, asked }),
            Event::LetGo => self.draws.were_let_go = true,
            Event::Unsettable(source) => drop(self.draws.unsettable.get_or_insert(source)),
            Event::Threw(class, stack) => self.clues.threw = Some((class, stack)),
            Event::ReadClosedInput(stack) => self.clues.closed_input = Some(stack),
            Event::SeenAt(stack) => self.clues.seen_at.push(stack),
            Event::Busy
            | Event::Ready
            | Event::Waiting
            | Event::Exited(_)
            | Event::TimedOut
            | Event::WornOut
            | Event::Broken => {}
        }
    }
}

impl Session for Run {
    fn exchange(&mut self, input: Option<&Input>, mut limits: Limits) -> Result<Reply, Problem> {
        const LINE_END: &str = if cfg!(windows) { "\r\n" } else { "\n" };
        let command = match input {
            None => &self.start,
            Some(Input::Line(line)) => &Command::Type(format!("{line}{LINE_END}")),
            Some(Input::Key(key)) => &Command::Type(key.clone()),
            Some(Input::End) => &Command::EndInput,
        };
        limits.time = limits.time.min(Duration::from_secs(24 * 3600));
        let request = command.request(self.dice.take().as_ref(), limits.time);
        self.turn += usize::from(input.is_some());
        loop {
            let mut jvm = match input {
                None => self.borrow_jvm()?,
                Some(_) => (self.jvm.take()).ok_or_else(|| jvm_failed(b"the run is over"))?,
            };
            jvm.pipes.send(&request);
            let mut bytes = Vec::new();
            let TurnEnd::Reached(state) = self.listen(&mut jvm, &mut bytes, limits)? else {
                continue;
            };
            if matches!(state, State::Waiting | State::Exited(_)) {
                if let Some(folder) = &self.folder {
                    mirror(&jvm.folder(), folder)
                        .map_err(|error| Problem::io("write in", folder, &error))?;
                }
                self.jvm = Some(jvm);
            }
            return Ok(Reply { bytes, state });
        }
    }

    fn dictate(&mut self, dice: &Dictated) {
        self.dice = Some(dice.clone());
    }

    fn draws(&self) -> Draws {
        self.draws.clone()
    }

    fn error_output(&self) -> Vec<u8> {
        self.error_output.clone()
    }

    fn explanation(&self) -> Option<Problem> {
        self.clues.explain(&self.classes)
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        if let Some(jvm) = self.jvm.take() {
            self.pool.give_back(jvm);
        }
    }
}
