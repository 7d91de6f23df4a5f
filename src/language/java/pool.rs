//! The confined JVMs that run one program. Each has a folder of its own, and is lent to one run at
//! a time.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::compiler::{LEAN, Runtime};
use super::pipes::{Heard, PATIENCE, Pipes, Request};
use super::protocol::Event;
use crate::driver::Scratch;
use crate::problem::Problem;
use crate::sandbox::{Leash, Processes, Sandbox};
use crate::text::excerpt::shortened;
use crate::threads::lock;

/// Options for a JVM that runs a student's program: its limits, then the same text on every machine.
const OPTIONS: [&str; 13] = [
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
    "-Duser.country=US",
    "-Duser.timezone=UTC",
];

/// Gives every object the same identity hash, which otherwise depends on the runs before.
pub(super) const FIXED_HASHES: [&str; 2] = ["-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=2"];

/// Where a JVM learns of the machine's processors and memory.
const SYSTEM_FACTS: [&str; 4] = [
    "/proc",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
];

pub(super) struct Pool {
    pub runtime: Arc<Runtime>,
    /// What this program needs besides the usual options.
    pub options: Vec<&'static str>,
    /// See [`super::protocol::program`].
    pub program: Request,
    /// Whether a JVM runs the program more than once.
    pub is_shared: bool,
    pub idle: Mutex<Vec<Jvm>>,
}

pub(super) struct Jvm {
    pub pipes: Pipes,
    _leash: Leash,
    /// Last, so that the process ends before its folder goes.
    scratch: Scratch,
}

impl Pool {
    /// A JVM that is ready to start the program.
    pub fn borrow(&self) -> Result<Jvm, Problem> {
        let idle = lock(&self.idle).pop();
        idle.map_or_else(|| self.start(), Ok)
    }

    /// Takes back a JVM whose program waits or has ended.
    pub fn give_back(&self, jvm: Jvm) {
        if self.is_shared {
            lock(&self.idle).push(jvm);
        }
    }

    pub fn start(&self) -> Result<Jvm, Problem> {
        let scratch = Scratch::new()?;
        let (launcher, folder) = (scratch.path().join("launcher"), work_folder(&scratch));
        for class in &self.runtime.launcher {
            let path = launcher.join(format!("{}.class", class.name()));
            (path.parent().map_or(Ok(()), fs::create_dir_all))
                .and_then(|()| fs::write(&path, class.to_bytes()))
                .map_err(|error| Problem::io("write", &path, &error))?;
        }
        fs::create_dir(&folder).map_err(|error| Problem::io("create", &folder, &error))?;

        let mut command = Command::new(&self.runtime.java);
        command.args(LEAN).args(OPTIONS).args(&self.options);
        command.args(["-cp", "../launcher", "testplanjvm.Launcher"]);
        let leash = self.confine(&mut command, launcher, &folder)?;
        let mut pipes =
            Pipes::spawn(command).map_err(|error| jvm_failed(error.to_string().as_bytes()))?;
        pipes.send(&self.program);

        let mut printed = Vec::new();
        match pipes.listen(&mut printed, 16 << 10, Instant::now() + PATIENCE) {
            Heard::Message(message) if Event::parse(&message) == Some(Event::Ready) => Ok(Jvm {
                pipes,
                _leash: leash,
                scratch,
            }),
            _ => Err(jvm_failed(&printed)),
        }
    }

    fn confine(
        &self,
        command: &mut Command,
        launcher: PathBuf,
        folder: &Path,
    ) -> Result<Leash, Problem> {
        let mut readable = self.runtime.files.clone();
        readable.extend(SYSTEM_FACTS.map(PathBuf::from));
        readable.push(launcher);
        let sandbox = Sandbox {
            readable: &readable,
            folder,
            memory: None,
            processes: Processes::Refused,
        };
        sandbox.confine(command)
    }
}

impl Jvm {
    /// The program's current folder. A JVM cannot change it.
    pub fn folder(&self) -> PathBuf {
        work_folder(&self.scratch)
    }
}

fn work_folder(scratch: &Scratch) -> PathBuf {
    scratch.path().join("work")
}

pub(super) fn jvm_failed(last_words: &[u8]) -> Problem {
    let words = String::from_utf8_lossy(last_words);
    let words = shortened(words.trim(), 1000);
    let colon = if words.is_empty() { "" } else { ": " };
    Problem::new(
        format!("Java did not start, or broke down, through no fault of the program{colon}{words}"),
        "Check that `java -version` works and that the machine has memory to spare, then \
         try again.",
    )
}
