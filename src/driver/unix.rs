//! Unix: a program and its descendants as a process group.

use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command};

use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};

use crate::transcript::State;

/// A descriptor that is readable once the process has ended. Only Linux has one, from 5.3 on.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub(super) fn exit_notice(process: u32) -> Option<OwnedFd> {
    #[cfg(target_os = "linux")]
    return rustix::process::pidfd_open(
        Pid::from_raw(process.cast_signed())?,
        rustix::process::PidfdFlags::empty(),
    )
    .ok();
    #[cfg(not(target_os = "linux"))]
    None
}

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
