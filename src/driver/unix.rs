//! Unix: a program and its descendants as a process group.

use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Signal, WaitOptions, kill_process, kill_process_group, waitpgid, waitpid,
};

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
    leader: Pid,
    /// How the leader ended, once that is known.
    state: Option<State>,
    ended: bool,
}

impl Group {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        Self::led_by(command.process_group(0).spawn()?.id())
    }

    #[cfg(target_os = "linux")]
    pub fn spawn_apart(command: Command, streams: [BorrowedFd; 3]) -> io::Result<Self> {
        use super::linux::spawn::{Start, spawn};
        let new_session = || {
            rustix::process::setsid()?;
            // This fails for a pipe.
            let _ = rustix::process::ioctl_tiocsctty(streams[0]);
            Ok(())
        };
        let start = Start {
            name: command.get_program(),
            inherits_variables: true,
            streams,
            first_step: &new_session,
        };
        Self::led_by(spawn(&command, &start)?)
    }

    /// The session gets no terminal of its own: macOS would take that away from us too when the
    /// program ends. A program that asks for a password then turns to its standard input.
    #[cfg(not(target_os = "linux"))]
    pub fn spawn_apart(mut command: Command, streams: [BorrowedFd; 3]) -> io::Result<Self> {
        let [input, output, errors] = streams.map(|it| it.try_clone_to_owned());
        command.stdin(input?).stdout(output?).stderr(errors?);
        // SAFETY: the step is one system call, which may be made after a fork.
        unsafe { command.pre_exec(|| Ok(rustix::process::setsid().map(drop)?)) };
        Self::led_by(command.spawn()?.id())
    }

    /// `child` is ours, and nobody else waits for it.
    pub fn led_by(child: u32) -> io::Result<Self> {
        Ok(Self {
            leader: Pid::from_raw(child.cast_signed()).ok_or(io::ErrorKind::InvalidInput)?,
            state: None,
            ended: false,
        })
    }

    pub fn id(&self) -> u32 {
        self.leader.as_raw_pid().cast_unsigned()
    }

    pub fn try_wait(&mut self) -> Option<State> {
        self.wait(WaitOptions::NOHANG)
    }

    fn wait(&mut self, options: WaitOptions) -> Option<State> {
        if self.state.is_none() {
            let (_, status) = retry_on_intr(|| waitpid(Some(self.leader), options)).ok()??;
            let exited = status.exit_status().map(State::Exited);
            self.state = exited.or(status.terminating_signal().map(State::Killed));
        }
        self.state
    }

    /// Errors are ignored: they only say that there was nothing left to end.
    pub fn end(&mut self) {
        // A second time, the group's number might be someone else's.
        if std::mem::replace(&mut self.ended, true) {
            return;
        }
        let _ = kill_process_group(self.leader, Signal::KILL);
        if self.state.is_none() {
            // It may have left the group.
            let _ = kill_process(self.leader, Signal::KILL);
            self.wait(WaitOptions::empty());
        }
        while waitpgid(self.leader, WaitOptions::empty()).is_ok() {}
    }
}
