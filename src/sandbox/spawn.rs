//! Linux: starts a confined program without copying testplan first.
//!
//! The standard library can confine a process only after a `fork`, which copies the tables of all
//! our memory and takes longer than a small program runs. Here the new process borrows our memory
//! until it becomes the program, as it does inside `posix_spawn`.

use std::ffi::{CString, OsStr, c_char, c_int, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::Command;
use std::ptr;

use rustix::process::{Pid, WaitOptions, waitpid};

use crate::driver::Stdio;

const STACK_BYTES: usize = 64 << 10;

/// All that the new process needs, made ready beforehand: it may take no lock and no memory.
struct Plan<'a> {
    file: CString,
    folder: CString,
    arguments: Vec<*const c_char>,
    variables: Vec<*const c_char>,
    streams: [c_int; 3],
    confine: &'a dyn Fn() -> io::Result<()>,
    /// What the new process writes if it cannot become the program.
    failure: Option<io::Error>,
}

/// Starts `command` as the leader of a new group, with only the variables that were set on it, and
/// gives its id. `confine` runs in the new process, and may make system calls only.
pub(super) fn spawn(
    command: &Command,
    stdio: &Stdio,
    confine: &dyn Fn() -> io::Result<()>,
) -> io::Result<u32> {
    let text = |text: &OsStr| CString::new(text.as_bytes());
    // A program may print its own name, and its folder differs from run to run.
    let file = Path::new(command.get_program());
    let name = Path::new(".").join(file.file_name().unwrap_or_default());
    let arguments = [name.as_os_str()].into_iter().chain(command.get_args());
    let arguments: Vec<CString> = arguments.map(text).collect::<Result<_, _>>()?;
    let variables = (command.get_envs())
        .filter_map(|(name, value)| Some(text(&[name, value?].join(OsStr::new("=")))));
    let variables: Vec<CString> = variables.collect::<Result<_, _>>()?;
    let list = |texts: &[CString]| {
        texts
            .iter()
            .map(|it| it.as_ptr())
            .chain([ptr::null()])
            .collect()
    };
    let mut plan = Plan {
        file: text(file.as_os_str())?,
        folder: text(
            command
                .get_current_dir()
                .unwrap_or(Path::new("."))
                .as_os_str(),
        )?,
        arguments: list(&arguments),
        variables: list(&variables),
        streams: [
            stdio.input.as_raw_fd(),
            stdio.output.as_raw_fd(),
            stdio.errors.as_raw_fd(),
        ],
        confine,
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
            checked(libc::setpgid(0, 0))?;
            // Rust keeps 0, 1 and 2 open, so none of the pipes has one of those numbers.
            for (number, stream) in (0..).zip(self.streams) {
                checked(libc::dup2(stream, number))?;
            }
            checked(libc::chdir(self.folder.as_ptr()))?;
            // Rust ignores this signal, and a program would inherit that.
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            (self.confine)()?;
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
