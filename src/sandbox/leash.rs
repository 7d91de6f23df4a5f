//! Linux: has the kernel end a program's process group as soon as testplan lets go or is killed.
//!
//! testplan holds both ends of a pipe. Each is set to send SIGKILL to the group when the other
//! closes. Unlike a parent-death signal, this reaches a compiler's children too, does not depend on
//! the thread that started the program, and cannot be undone from inside.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsRawFd, RawFd};

/// Missing from the libc crate.
const F_SETSIG: libc::c_int = 10;

#[derive(Debug)]
#[must_use = "the program is killed when its leash is dropped"]
pub(crate) struct Leash(PipeReader, PipeWriter);

impl Leash {
    pub(super) fn new() -> io::Result<Self> {
        io::pipe().map(|(reader, writer)| Self(reader, writer))
    }

    /// What the new process calls before it runs the program. It must lead its own group.
    pub(super) fn fastener(&self) -> impl Fn() -> io::Result<()> + use<> {
        let ends = [self.0.as_raw_fd(), self.1.as_raw_fd()];
        move || ends.into_iter().try_for_each(fasten)
    }
}

fn fasten(end: RawFd) -> io::Result<()> {
    let group = -rustix::process::getpid().as_raw_pid();
    let settings = [
        (libc::F_SETOWN, group),
        (F_SETSIG, libc::SIGKILL),
        (libc::F_SETFL, libc::O_ASYNC),
    ];
    for (setting, value) in settings {
        // SAFETY: these settings take only numbers.
        if unsafe { libc::fcntl(end, setting, value) } < 0 {
            return Err(io::Error::last_os_error());
        }
    }
    Ok(())
}
