//! An interpreter at work on one job: a copy of a warm one where there is that, or a new one.

use std::io;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, LazyLock};

use regex::bytes::{Captures, Regex};

use super::crash::{self, Crash};
use super::interpreter::Interpreter;
use super::job::{self, Job};
use crate::archive::Entry;
use crate::dictation::{Dictated, Draws};
use crate::driver::{Announced, Limits, Reply, Session};
use crate::problem::Problem;
use crate::sandbox::{Leash, MAX_MEMORY_BYTES, Processes, Sandbox};
use crate::transcript::{Input, State};

/// The order of a set of strings is fixed when an interpreter starts, and a warm one is kept for
/// each order. So a seed chooses among only this many.
const HASH_ORDERS: u64 = 3;

pub(super) struct Running {
    program: Announced,
    /// The files that a traceback may name.
    pub sources: Arc<[Entry]>,
    explanation: Option<Problem>,
    /// The places of the dice that go with the next input.
    places: Vec<f64>,
    /// The ways to write the program's folder, the longest first.
    folder_names: Vec<String>,
    /// A copy of a warm interpreter has none, since that interpreter ends it.
    _leash: Option<Leash>,
}

impl Running {
    pub fn start(
        job: &Job,
        seed: u64,
        folder: &Path,
        whole_input: Option<&[u8]>,
    ) -> Result<Self, Problem> {
        let interpreter = Interpreter::get()?;
        let sandbox = Sandbox {
            readable: &interpreter.readable(),
            folder,
            memory: Some(MAX_MEMORY_BYTES),
            processes: Processes::Refused,
        };
        let hash_seed = 1 + seed % HASH_ORDERS;
        let running = |program: io::Result<Announced>, leash| {
            Ok(Self {
                program: program.map_err(|error| cannot_run(&error.to_string()))?,
                sources: Arc::default(),
                explanation: None,
                places: Vec::new(),
                folder_names: names_of(folder),
                _leash: leash,
            })
        };
        let mut first = job.message();
        #[cfg(target_os = "linux")]
        if let Some(warm) = super::warm::Warm::get(interpreter, &sandbox, hash_seed) {
            let start = |stdio| warm.fork(&sandbox, stdio);
            return running(Announced::start_after(&first, start, whole_input), None);
        }
        first.splice(..0, job::setup(interpreter, false));
        let mut command = Command::new(&interpreter.executable);
        let leash = sandbox.confine(&mut command)?;
        interpreter.set_up(&mut command, hash_seed);
        let program = Announced::start_after(&first, |stdio| stdio.spawn(command), whole_input);
        running(program, Some(leash))
    }

    /// Takes out what differs from run to run: the folder's name, and the address in
    /// `<Card object at 0x7f…>`.
    fn steady(&self, mut bytes: Vec<u8>) -> Vec<u8> {
        static ADDRESS: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(" at 0x[0-9a-fA-F]{6,16}>").expect("valid"));
        let text = String::from_utf8_lossy(&bytes);
        let names = self.folder_names.iter().filter(|it| text.contains(*it));
        for name in Vec::from_iter(names) {
            if let Ok(path) = Regex::new(&format!(r"{}([/\\]*)", regex::escape(name))) {
                let relative = |found: &Captures| if found[1].is_empty() { "." } else { "" };
                bytes = path.replace_all(&bytes, relative).into_owned();
            }
        }
        ADDRESS.replace_all(&bytes, b" at 0x0>").into_owned()
    }
}

impl Session for Running {
    fn exchange(&mut self, input: Option<&Input>, limits: Limits) -> Result<Reply, Problem> {
        // runtime/keyboard_input.py reads this line.
        if let Some(input) = input {
            let places = String::from_iter(self.places.drain(..).map(|it| format!(" {it}")));
            let line = format!("{}{places}\n", input.typed().len());
            self.program.send(line.as_bytes());
        }
        let Reply { bytes, state } = self.program.exchange(input, limits)?;
        if state == State::Unrecorded {
            return Err(cannot_run("it was ended from outside"));
        }
        let bytes = self.steady(bytes);
        if state == State::Exited(1) {
            let printed = [&bytes[..], &self.error_output()].concat();
            match crash::read(&crate::text::decode(&printed), &self.sources) {
                Some(Crash::OurLimit(problem)) => return Err(problem),
                Some(Crash::TheProgramsOwn(problem)) => self.explanation = Some(problem),
                None => {}
            }
        }
        Ok(Reply { bytes, state })
    }

    fn explanation(&self) -> Option<Problem> {
        self.explanation.clone()
    }

    fn dictate(&mut self, dice: &Dictated) {
        self.places = dice.places();
    }

    fn draws(&self) -> Draws {
        self.program.draws()
    }

    fn error_output(&self) -> Vec<u8> {
        self.steady(self.program.error_output())
    }
}

/// As it is given, as the system knows it, and as `repr` writes it on Windows.
fn names_of(folder: &Path) -> Vec<String> {
    let given = folder.to_string_lossy().into_owned();
    let mut names = vec![given.replace('\\', r"\\"), given];
    names.extend(folder.canonicalize().map(|it| it.to_string_lossy().into()));
    names.sort_by_key(|it| std::cmp::Reverse(it.len()));
    names.dedup();
    names
}

fn cannot_run(why: &str) -> Problem {
    Problem::new(
        format!("Python could not run the program: {why}"),
        "Check that the machine has memory and open files to spare, then try again.",
    )
}
