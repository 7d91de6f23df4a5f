//! Unix: a program and its descendants as a process group.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command};

use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};

use crate::transcript::State;

pub(super) struct Group {
    leader: Child,
    ended: bool,
}

impl Group {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let leader = command.process_group(0).spawn()?;
        Ok(Self {
            leader,
            ended: false,
        })
    }

    pub fn id(&self) -> u32 {
        self.leader.id()
    }

    pub fn try_wait(&mut self) -> Option<State> {
        let status = self.leader.try_wait().ok()??;
        status
            .code()
            .map(State::Exited)
            .or(status.signal().map(State::Killed))
    }

    /// Errors are ignored: they only say that there was nothing left to end.
    pub fn end(&mut self) {
        // A second time, the group's number might be someone else's.
        if std::mem::replace(&mut self.ended, true) {
            return;
        }
        let group = Pid::from_child(&self.leader);
        let _ = kill_process_group(group, Signal::KILL);
        let _ = self.leader.kill();
        let _ = self.leader.wait();
        while waitpgid(group, WaitOptions::empty()).is_ok() {}
    }
}
