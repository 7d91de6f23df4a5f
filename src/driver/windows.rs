//! Windows: a program and its descendants as a job object.

use std::io;
use std::process::Command;

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject};

use crate::transcript::State;

/// Keeps Ctrl-C from the program. If it died of that before we heard, it would pass for a crash.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

pub(super) struct Group(Box<dyn ChildWrapper>);

impl Group {
    pub fn spawn(command: Command) -> io::Result<Self> {
        let mut flags = CreationFlags(Default::default());
        flags.0.0 = CREATE_NEW_PROCESS_GROUP;
        CommandWrap::from(command)
            .wrap(flags)
            .wrap(JobObject)
            .spawn()
            .map(Self)
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    pub fn try_wait(&mut self) -> Option<State> {
        self.0
            .inner_mut()
            .try_wait()
            .ok()??
            .code()
            .map(State::Exited)
    }

    /// Errors are ignored: they only say that there was nothing left to end.
    pub fn end(&mut self) {
        let _ = self.0.start_kill();
        let _ = self.0.inner_mut().wait();
    }
}
