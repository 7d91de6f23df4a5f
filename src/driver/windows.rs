//! Windows: a program and its descendants as a job object.

use std::io;
use std::os::windows::io::{AsRawHandle, BorrowedHandle, HandleOrNull, OwnedHandle};
use std::process::Command;
use std::ptr;

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject,
};

use crate::transcript::State;

/// Keeps Ctrl-C from the program. If it died of that before we heard, it would pass for a crash.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

pub(super) struct Group {
    leader: Box<dyn ChildWrapper>,
    _tie: Option<OwnedHandle>,
}

impl Group {
    pub fn spawn(command: Command) -> io::Result<Self> {
        let mut flags = CreationFlags(Default::default());
        flags.0.0 = CREATE_NEW_PROCESS_GROUP;
        let leader = CommandWrap::from(command)
            .wrap(flags)
            .wrap(JobObject)
            .spawn()?;
        let _tie = leader.process_handle().and_then(tie_to_us);
        Ok(Self { leader, _tie })
    }

    pub fn id(&self) -> u32 {
        self.leader.id()
    }

    pub fn try_wait(&mut self) -> Option<State> {
        self.leader
            .inner_mut()
            .try_wait()
            .ok()??
            .code()
            .map(State::Exited)
    }

    /// Errors are ignored: they only say that there was nothing left to end.
    pub fn end(&mut self) {
        let _ = self.leader.start_kill();
        let _ = self.leader.inner_mut().wait();
    }
}

/// Puts the process in a job that Windows ends when the handle closes, as it does if testplan is
/// killed. process-wrap offers that only with an async runtime.
fn tie_to_us(process: BorrowedHandle) -> Option<OwnedHandle> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    let (kind, size) = (
        JobObjectExtendedLimitInformation,
        size_of_val(&limits) as u32,
    );
    // SAFETY: the new handle is ours alone, both handles are open, and `limits` has that size.
    unsafe {
        let job = HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null()));
        let job = OwnedHandle::try_from(job).ok()?;
        SetInformationJobObject(job.as_raw_handle(), kind, (&raw const limits).cast(), size);
        AssignProcessToJobObject(job.as_raw_handle(), process.as_raw_handle());
        Some(job)
    }
}
