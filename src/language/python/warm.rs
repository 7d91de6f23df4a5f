//! Linux: interpreters that stay warm, and fork a confined copy for each case. That takes a tenth
//! of the time of starting one. runtime/server.py is the other side.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{self, Command, ExitStatus};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::interpreter::Interpreter;
use super::job;
use crate::driver::{self, Process, Stdio, Transport, Tree};
use crate::sandbox::{Restrictions, Sandbox};
use crate::threads::lock;
use crate::transcript::State;

/// The first number of a report. The second is the copy's id, or its wait status.
const STARTED: i32 = 1;
const ENDED: i32 = 2;

/// By hash seed. `None` where one could not start, as in a Python without `ctypes`.
static WARM: Mutex<BTreeMap<u64, Option<Arc<Warm>>>> = Mutex::new(BTreeMap::new());

pub(super) struct Warm {
    /// It ends, and kills its copies, when this is closed.
    requests: UnixStream,
    server: Mutex<Tree>,
}

/// A copy of a warm interpreter.
pub(super) struct Fork {
    reports: UnixStream,
    /// Known once it is confined.
    id: u32,
    state: Option<State>,
}

impl Warm {
    /// The copies inherit the limits of `sandbox`, which are the same for every program.
    pub fn get(interpreter: &Interpreter, sandbox: &Sandbox, hash_seed: u64) -> Option<Arc<Self>> {
        if Transport::imitates_another_system() {
            return None;
        }
        let mut all = lock(&WARM);
        let has_died = |it: &Arc<Self>| lock(&it.server).try_wait().is_some();
        all.retain(|&seed, it| seed != hash_seed || !it.as_ref().is_some_and(has_died));
        let start = || {
            Self::start(interpreter, sandbox, hash_seed)
                .ok()
                .map(Arc::new)
        };
        all.entry(hash_seed).or_insert_with(start).clone()
    }

    fn start(interpreter: &Interpreter, sandbox: &Sandbox, hash_seed: u64) -> io::Result<Self> {
        let (mut requests, theirs) = UnixStream::pair()?;
        let mut command = Command::new(&interpreter.executable);
        (sandbox.limit_only(&mut command)).map_err(|it| io::Error::other(it.what))?;
        interpreter.set_up(&mut command, hash_seed);
        command
            .current_dir(Path::new("/"))
            .stdin(OwnedFd::from(theirs));
        command.stdout(process::Stdio::null());
        command.stderr(process::Stdio::null());
        let server = Tree::spawn(command)?;
        requests.write_all(&job::setup(interpreter, true))?;
        requests.read_exact(&mut [0; b"ready".len()])?;
        Ok(Self {
            requests,
            server: server.into(),
        })
    }

    pub fn fork(&self, sandbox: &Sandbox, stdio: Stdio) -> io::Result<Fork> {
        let restrictions = Restrictions::of(sandbox).map_err(|it| io::Error::other(it.what))?;
        let mut request = [sandbox.folder.as_os_str().as_bytes(), b"\0"].concat();
        for rule in &restrictions.filter {
            request.extend(rule.code.to_ne_bytes());
            request.extend([rule.jt, rule.jf]);
            request.extend(rule.k.to_ne_bytes());
        }
        let (mut reports, theirs) = UnixStream::pair()?;
        let mut files = vec![
            theirs.as_raw_fd(),
            stdio.input.as_raw_fd(),
            stdio.output.as_raw_fd(),
            stdio.errors.as_raw_fd(),
        ];
        files.extend(restrictions.landlock.as_ref().map(AsRawFd::as_raw_fd));
        send_with_files(&self.requests, &request, &files)?;
        drop(theirs);
        let Some([STARTED, id]) = read_report(&mut reports) else {
            return Err(io::Error::other("it could not be confined"));
        };
        Ok(Fork {
            reports,
            id: id.cast_unsigned(),
            state: None,
        })
    }
}

/// Ends the warm interpreters.
pub(super) fn stop() {
    lock(&WARM).clear();
}

impl Fork {
    /// Blocks until it has ended. If the warm interpreter is gone, nobody knows how.
    fn wait(&mut self) -> State {
        *self
            .state
            .get_or_insert_with(|| match read_report(&mut self.reports) {
                Some([ENDED, status]) => {
                    let status = ExitStatus::from_raw(status);
                    let killed = State::Killed(status.signal().unwrap_or_default());
                    status.code().map_or(killed, State::Exited)
                }
                _ => State::Unrecorded,
            })
    }
}

impl Process for Fork {
    /// The driver asks only once [`Self::exit_notice`] is readable.
    fn try_wait(&mut self) -> Option<State> {
        Some(self.wait())
    }

    fn end(&mut self) {
        if self.state.is_none() {
            let _ = self.reports.shutdown(Shutdown::Write);
            self.wait();
        }
    }

    fn time_queued(&self) -> Duration {
        driver::time_queued(self.id)
    }

    fn exit_notice(&self) -> Option<BorrowedFd<'_>> {
        Some(self.reports.as_fd())
    }
}

impl Drop for Fork {
    fn drop(&mut self) {
        self.end();
    }
}

fn read_report(reports: &mut UnixStream) -> Option<[i32; 2]> {
    let mut numbers = [[0; 4]; 2];
    reports.read_exact(numbers.as_flattened_mut()).ok()?;
    Some(numbers.map(i32::from_ne_bytes))
}

/// The kernel never joins two messages that carry files, so each arrives by itself.
fn send_with_files(socket: &UnixStream, bytes: &[u8], files: &[RawFd]) -> io::Result<()> {
    let length = size_of_val(files) as u32;
    let mut room = [0_u64; 8];
    assert!(size_of::<libc::cmsghdr>() + size_of_val(files) <= size_of_val(&room));
    let mut text = libc::iovec {
        iov_base: bytes.as_ptr().cast_mut().cast(),
        iov_len: bytes.len(),
    };
    // SAFETY: zeros are a valid `msghdr`. `room` is aligned for a header and has space for it and
    // the files. The kernel only reads what the message points at, all of which outlives the call.
    let sent = unsafe {
        let mut message: libc::msghdr = std::mem::zeroed();
        (message.msg_iov, message.msg_iovlen) = (&raw mut text, 1);
        message.msg_control = room.as_mut_ptr().cast();
        message.msg_controllen = libc::CMSG_SPACE(length) as _;
        let header = libc::CMSG_FIRSTHDR(&raw const message);
        ((*header).cmsg_level, (*header).cmsg_type) = (libc::SOL_SOCKET, libc::SCM_RIGHTS);
        (*header).cmsg_len = libc::CMSG_LEN(length) as _;
        let data = libc::CMSG_DATA(header).cast::<RawFd>();
        data.copy_from_nonoverlapping(files.as_ptr(), files.len());
        libc::sendmsg(socket.as_raw_fd(), &raw const message, libc::MSG_NOSIGNAL)
    };
    match usize::try_from(sent) == Ok(bytes.len()) {
        true => Ok(()),
        false => Err(io::Error::last_os_error()),
    }
}
