//! Linux: starts a program that needs a step of ours first, without copying testplan.
//!
//! The standard library can take such a step only after a `fork`, which copies the tables of all
//! our memory and takes longer than a small program runs. Here the new process borrows our memory
//! until it becomes the program, as it does inside `posix_spawn`.

use std::ffi::{CString, OsStr, OsString, c_char, c_int, c_void};
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::Command;
use std::ptr;
use std::sync::LazyLock;
use std::{env, io};

use rustix::process::{Pid, WaitOptions, waitpid};

const STACK_BYTES: usize = 64 << 10;

/// How a program starts, beyond what its `Command` says.
pub(crate) struct Start<'a> {
    /// What the program is told that it is called.
    pub name: &'a OsStr,
    /// Whether it gets our variables too, or only those that were set on the command.
    pub inherits_variables: bool,
    pub streams: [BorrowedFd<'a>; 3],
    /// Runs in the new process, and may make system calls only. It must make that process the
    /// leader of a group.
    pub first_step: &'a dyn Fn() -> io::Result<()>,
}

/// All that the new process needs, made ready beforehand: it may take no lock and no memory.
struct Plan<'a> {
    file: CString,
    folder: CString,
    arguments: Vec<*const c_char>,
    variables: Vec<*const c_char>,
    streams: [c_int; 3],
    first_step: &'a dyn Fn() -> io::Result<()>,
    /// What the new process writes if it cannot become the program.
    failure: Option<io::Error>,
}

/// Gives the id of the new process.
pub(crate) fn spawn(command: &Command, start: &Start) -> io::Result<u32> {
    static OURS: LazyLock<Vec<(OsString, CString)>> = LazyLock::new(|| {
        let named = |(name, value): (OsString, OsString)| {
            variable(&name, &value).ok().map(|text| (name, text))
        };
        env::vars_os().filter_map(named).collect()
    });
    let arguments = [start.name].into_iter().chain(command.get_args());
    let arguments: Vec<CString> = arguments.map(text).collect::<io::Result<_>>()?;
    let set = (command.get_envs()).filter_map(|(name, value)| Some(variable(name, value?)));
    let set: Vec<CString> = set.collect::<io::Result<_>>()?;
    let changed = Vec::from_iter(command.get_envs().map(|(name, _)| name));
    let inherited = (OURS.iter())
        .filter(|(name, _)| start.inherits_variables && !changed.contains(&&**name))
        .map(|(_, text)| text);
    let mut plan = Plan {
        file: text(command.get_program())?,
        folder: text(
            command
                .get_current_dir()
                .unwrap_or(Path::new("."))
                .as_os_str(),
        )?,
        arguments: list(&arguments),
        variables: list(inherited.chain(&set)),
        streams: start.streams.map(|it| it.as_raw_fd()),
        first_step: start.first_step,
        failure: None,
    };

    let mut stack = [const { MaybeUninit::<u128>::uninit() }; STACK_BYTES / size_of::<u128>()];
    let top = stack.as_mut_ptr_range().end.cast();
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: with CLONE_VFORK this thread sleeps until the new process has left our memory, so
    // `stack` and `plan` outlive their use, and nothing else touches them.
    let id = unsafe { libc::clone(become_program, top, flags, (&raw mut plan).cast()) };
    checked(id)?;
    match plan.failure {
        None => Ok(id.cast_unsigned()),
        Some(error) => {
            let _ = waitpid(Pid::from_raw(id), WaitOptions::empty());
            Err(error)
        }
    }
}

fn text(text: &OsStr) -> io::Result<CString> {
    Ok(CString::new(text.as_bytes())?)
}

fn variable(name: &OsStr, value: &OsStr) -> io::Result<CString> {
    text(&[name, value].join(OsStr::new("=")))
}

fn list<'a>(texts: impl IntoIterator<Item = &'a CString>) -> Vec<*const c_char> {
    let starts = texts.into_iter().map(|it| it.as_ptr());
    starts.chain([ptr::null()]).collect()
}

extern "C" fn become_program(plan: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its plan, and sleeps meanwhile.
    let plan = unsafe { &mut *plan.cast::<Plan>() };
    plan.failure = plan.carry_out().err();
    1
}

impl Plan<'_> {
    /// Returns only if it fails.
    fn carry_out(&self) -> io::Result<()> {
        // SAFETY: each call is a system call. The texts end in a zero and the lists in a null.
        unsafe {
            // Rust keeps 0, 1 and 2 open, so none of the pipes has one of those numbers.
            for (number, stream) in (0..).zip(self.streams) {
                checked(libc::dup2(stream, number))?;
            }
            checked(libc::chdir(self.folder.as_ptr()))?;
            // Rust ignores this signal, and a program would inherit that.
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            (self.first_step)()?;
            checked(libc::execve(
                self.file.as_ptr(),
                self.arguments.as_ptr(),
                self.variables.as_ptr(),
            ))
        }
    }
}

fn checked(result: c_int) -> io::Result<()> {
    match result {
        0.. => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}
