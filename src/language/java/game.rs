//! One game of a Java program, and the JVM that it borrows. jvm/Wire.java is the other end.

use std::env;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::compiler::{Jdk, LEAN};
use super::pipes::{Heard, PATIENCE, Pipes, Request};
use crate::archive::Entry;
use crate::driver::{Limits, Reply, Scratch, Session};
use crate::problem::Problem;
use crate::sandbox;
use crate::text::excerpt::shortened;
use crate::threads::lock;
use crate::transcript::{Input, State};

/// Options for a JVM that runs a student's program: its limits, then the same text on every machine.
const OPTIONS: [&str; 12] = [
    "-Xms32m",
    "-Xmn16m",
    "-Xmx256m",
    "-XX:MaxMetaspaceSize=128m",
    "-XX:MaxDirectMemorySize=64m",
    "-XX:+DisableAttachMechanism",
    "-Djava.awt.headless=true",
    "-Djava.io.tmpdir=.",
    "-Duser.home=.",
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.timezone=UTC",
];

/// Gives every object the same identity hash, which otherwise depends on the games before.
const FIXED_HASHES: [&str; 2] = ["-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=2"];

/// A compiled program, and those of its JVMs that are between games.
pub(super) struct Stage {
    pub jdk: Arc<Jdk>,
    /// The launcher's first input: the main class's name and all the classes.
    pub program: Request,
    /// The files that the program finds in its folder.
    pub data: Vec<Entry>,
    pub seeded: bool,
    /// Whether a JVM plays more than one game.
    pub shared: bool,
    pub idle: Mutex<Vec<Jvm>>,
}

pub(super) struct Jvm {
    pipes: Pipes,
    /// After `pipes`, so that the process ends before its folder goes.
    _scratch: Scratch,
}

pub(super) struct Game {
    stage: Arc<Stage>,
    seed: u64,
    /// Held only while the JVM is ready for a command.
    jvm: Option<Jvm>,
}

enum Event {
    Ready,
    Reached(State),
    /// The process itself has ended, with this exit code.
    Gone(i32),
    /// The JVM has played enough, and ends in place of starting a game.
    WornOut,
}

impl Stage {
    fn start_jvm(&self) -> Result<Jvm, Problem> {
        let scratch = Scratch::new()?;
        let (launcher, folder) = (scratch.path().join("launcher"), scratch.path().join("work"));
        for class in &self.jdk.launcher {
            write(
                &launcher.join(format!("{}.class", class.name())),
                &class.to_bytes(),
            )?;
        }
        fs::create_dir(&folder).map_err(|error| Problem::io("create", &folder, &error))?;
        for file in &self.data {
            // Two names may clash on this system. The program then misses a file, as it would by hand.
            let _ = write(&folder.join(&file.path), &file.bytes);
        }

        let mut command = Command::new(&self.jdk.java);
        command.args(LEAN).args(OPTIONS);
        if self.seeded {
            command.args(FIXED_HASHES);
        }
        command.args(["-cp", "../launcher", "nimtestplan.Launcher"]);
        command
            .current_dir(&folder)
            .env_clear()
            .env("LC_ALL", "C.UTF-8");
        // Windows loads no program without it.
        command.envs(env::var_os("SystemRoot").map(|root| ("SystemRoot", root)));
        sandbox::confine(&mut command, &self.jdk.readable, &launcher, &folder)?;
        let mut pipes =
            Pipes::spawn(command).map_err(|error| jvm_failed(error.to_string().as_bytes()))?;
        pipes.send(&Request::default().int(self.shared.into()));
        pipes.send(&self.program);

        let mut printed = Vec::new();
        match next_event(&mut pipes, &mut printed, 16 << 10, PATIENCE)? {
            Event::Ready => Ok(Jvm {
                pipes,
                _scratch: scratch,
            }),
            _ => Err(jvm_failed(&printed)),
        }
    }
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder
        .and_then(|()| fs::write(path, bytes))
        .map_err(|error| Problem::io("write", path, &error))
}

fn jvm_failed(last_words: &[u8]) -> Problem {
    let words = String::from_utf8_lossy(last_words);
    let words = shortened(words.trim(), 1000);
    let colon = if words.is_empty() { "" } else { ": " };
    Problem::new(
        format!("Java did not start, or broke down, through no fault of the program{colon}{words}"),
        "Check that `java -version` works and that the machine has memory to spare, then \
         try again.",
    )
}

fn next_event(
    pipes: &mut Pipes,
    printed: &mut Vec<u8>,
    most: usize,
    wait: Duration,
) -> Result<Event, Problem> {
    let deadline = Instant::now() + wait;
    loop {
        let state = match pipes.listen(printed, most, deadline) {
            Heard::Message(message) => match message[..] {
                [0, 0, 0, b'B', ..] if Instant::now() < deadline => continue,
                [0, 0, 0, b'B' | b'T', ..] => State::TimedOut,
                [0, 0, 0, b'R', ..] => return Ok(Event::Ready),
                [0, 0, 0, b'O', ..] => return Ok(Event::WornOut),
                [0, 0, 0, b'W', ..] => State::Waiting,
                // Unix keeps only the last byte of a real exit code.
                [0, 0, 0, b'X', .., last] if cfg!(unix) => State::Exited(last.into()),
                [0, 0, 0, b'X', a, b, c, d] => State::Exited(i32::from_be_bytes([a, b, c, d])),
                _ => return Err(jvm_failed(printed)),
            },
            Heard::Ended(State::Exited(code)) => return Ok(Event::Gone(code)),
            // Java code cannot raise a signal: the JVM crashed, or the system ran out of memory.
            Heard::Ended(_) => return Err(jvm_failed(printed)),
            Heard::TooMuch => State::Flooded,
            Heard::Nothing => State::TimedOut,
        };
        return Ok(Event::Reached(state));
    }
}

impl Game {
    pub fn new(stage: Arc<Stage>, seed: u64) -> Self {
        Self {
            stage,
            seed,
            jvm: None,
        }
    }
}

impl Session for Game {
    fn exchange(&mut self, input: Option<&Input>, limits: Limits) -> Result<Reply, Problem> {
        const LINE_END: &str = if cfg!(windows) { "\r\n" } else { "\n" };
        let command = |letter: u8| Request::default().int(letter.into());
        let request = match input {
            None => command(b'G').long(self.seed),
            Some(Input::Line(line)) => command(b'L').field(format!("{line}{LINE_END}")),
            Some(Input::Key(key)) => command(b'L').field(key),
            Some(Input::End) => command(b'E'),
        };
        let time = limits.time.min(Duration::from_secs(24 * 3600));
        let request = request.long(time.as_millis() as u64);
        // The launcher keeps the time. This is for a JVM that is too stuck to do so.
        let backstop = time * 20 + Duration::from_secs(60);
        loop {
            let held = match input {
                None => lock(&self.stage.idle).pop(),
                Some(_) => Some(
                    self.jvm
                        .take()
                        .ok_or_else(|| jvm_failed(b"the game is over"))?,
                ),
            };
            let mut jvm = held.map_or_else(|| self.stage.start_jvm(), Ok)?;
            jvm.pipes.send(&request);
            let mut bytes = Vec::new();
            match next_event(&mut jvm.pipes, &mut bytes, limits.output, backstop)? {
                Event::WornOut => {}
                Event::Gone(code) if !self.stage.shared => {
                    let state = State::Exited(code);
                    return Ok(Reply { bytes, state });
                }
                Event::Gone(_) | Event::Ready => return Err(jvm_failed(&bytes)),
                Event::Reached(state) => {
                    if matches!(state, State::Waiting | State::Exited(_)) {
                        self.jvm = Some(jvm);
                    }
                    return Ok(Reply { bytes, state });
                }
            }
        }
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        if self.stage.shared {
            lock(&self.stage.idle).extend(self.jvm.take());
        }
    }
}
