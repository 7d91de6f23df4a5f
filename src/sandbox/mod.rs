//! What a running program may touch, in any language, as far as the system can enforce it.

#[cfg(target_os = "linux")]
mod filter;
#[cfg(target_os = "linux")]
mod leash;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod other;
mod policy;

#[cfg(target_os = "linux")]
use linux as platform;
#[cfg(not(target_os = "linux"))]
use other as platform;

use std::process::Command;
use std::{env, io};

use crate::driver::{Stdio, Tree};
use crate::problem::Problem;
#[cfg(target_os = "linux")]
pub(crate) use leash::Leash;
#[cfg(target_os = "linux")]
pub(crate) use linux::Restrictions;
#[cfg(not(target_os = "linux"))]
pub(crate) use other::Leash;
pub(crate) use policy::{MAX_MEMORY_BYTES, Processes, Sandbox};

impl Sandbox<'_> {
    /// Makes `command` start in the folder, confined, and with a cleared environment. So set its
    /// own variables after this call. Keep the leash for as long as the program is to live.
    pub fn confine(&self, command: &mut Command) -> Result<Leash, Problem> {
        self.prepare(command);
        platform::restrict(self, command)
    }

    /// Confines and starts a compiled program, in a fraction of the time that [`Self::confine`]
    /// would take. On Linux the program is told no folder with its name, so a tool that finds its
    /// own files by that cannot start this way. `set_up` adds arguments and variables.
    pub fn start(
        &self,
        mut command: Command,
        set_up: impl FnOnce(&mut Command),
        stdio: Stdio,
    ) -> io::Result<(Tree, Leash)> {
        self.prepare(&mut command);
        set_up(&mut command);
        platform::start(self, command, stdio)
    }

    /// For a process of our own that runs no student's code, and forks those that do. It gets the
    /// environment and the limits, and each copy must take on the rest of the [`Restrictions`].
    #[cfg(target_os = "linux")]
    pub fn limit_only(&self, command: &mut Command) -> Result<(), Problem> {
        self.prepare(command);
        linux::limit(self, command)
    }

    fn prepare(&self, command: &mut Command) {
        command.current_dir(self.folder).env_clear();
        command.env("LC_ALL", "C.UTF-8").env("TZ", "UTC");
        // Not the folder's own name, which differs from run to run.
        for name in ["HOME", "TMPDIR", "TMP", "TEMP"] {
            command.env(name, ".");
        }
        // Windows loads no program without it.
        command.envs(env::var_os("SystemRoot").map(|root| ("SystemRoot", root)));
    }
}

/// What a program can do on this machine that it could not on a recent Linux, to be said once.
pub(crate) fn warning() -> Option<String> {
    let advice = "For code that you do not trust, use a virtual machine or a spare account.";
    gap().map(|gap| format!("The programs are not fully contained. {gap} {advice}"))
}

pub(crate) use platform::gap;
