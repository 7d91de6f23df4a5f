//! A started program together with everything that it starts, ended as one.

use std::collections::BTreeMap;
use std::io;
#[cfg(unix)]
use std::os::fd::BorrowedFd;
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockWriteGuard};
use std::time::Duration;

use super::platform::Group;
use crate::threads::lock;
use crate::transcript::State;

static NEXT: AtomicU64 = AtomicU64::new(0);
static LIVE: Mutex<BTreeMap<u64, Live>> = Mutex::new(BTreeMap::new());
/// Shared while a program is started but not yet listed, and held alone by whoever needs the whole list.
static STARTING: RwLock<()> = RwLock::new(());

struct Live {
    #[cfg(target_os = "linux")]
    root: u32,
    group: Arc<Mutex<Group>>,
}

/// A running program. Dropping it ends the program and all that it started.
pub(crate) trait Process {
    /// How the program ended, if it has. What it started may still run.
    fn try_wait(&mut self) -> Option<State>;

    /// Ends the program and all that it started.
    fn end(&mut self);

    /// How long it has been ready to run but had no processor, where the system tells.
    fn time_queued(&self) -> Duration;

    /// A descriptor that is readable once the program has ended, where the system has one.
    #[cfg(unix)]
    fn exit_notice(&self) -> Option<BorrowedFd<'_>>;
}

pub(crate) struct Tree {
    serial: u64,
    id: u32,
    group: Arc<Mutex<Group>>,
    #[cfg(unix)]
    exit_notice: Option<std::os::fd::OwnedFd>,
}

impl Tree {
    pub fn spawn(command: Command) -> io::Result<Self> {
        let serial = NEXT.fetch_add(1, Ordering::Relaxed);
        #[cfg(target_os = "linux")]
        let command = super::linux::strays::tagged(command, serial);
        Self::list(serial, || Group::spawn(command))
    }

    /// Starts a user's command in a session of its own, where it cannot reach the user's terminal.
    /// On Linux, if its input is a terminal, that becomes its `/dev/tty`.
    #[cfg(unix)]
    pub fn spawn_apart(command: Command, streams: [BorrowedFd; 3]) -> io::Result<Self> {
        let serial = NEXT.fetch_add(1, Ordering::Relaxed);
        #[cfg(target_os = "linux")]
        let command = super::linux::strays::tagged(command, serial);
        Self::list(serial, || Group::spawn_apart(command, streams))
    }

    /// `start` gives the id of a new child of ours, which leads its own group and cannot leave it.
    #[cfg(target_os = "linux")]
    pub fn adopt(start: impl FnOnce() -> io::Result<u32>) -> io::Result<Self> {
        let serial = NEXT.fetch_add(1, Ordering::Relaxed);
        Self::list(serial, || Group::led_by(start()?))
    }

    fn list(serial: u64, start: impl FnOnce() -> io::Result<Group>) -> io::Result<Self> {
        let _unlisted = STARTING.read().unwrap_or_else(PoisonError::into_inner);
        let group = start()?;
        let id = group.id();
        let group = Arc::new(Mutex::new(group));
        let live = Live {
            #[cfg(target_os = "linux")]
            root: id,
            group: Arc::clone(&group),
        };
        lock(&LIVE).insert(serial, live);
        Ok(Self {
            serial,
            id,
            group,
            #[cfg(unix)]
            exit_notice: super::platform::exit_notice(id),
        })
    }

    /// The process id of the program that was started.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// How the program ended, if it has. What it started may still run.
    pub fn try_wait(&mut self) -> Option<State> {
        let state = lock(&self.group).try_wait();
        if state.is_some() {
            halt_if_interrupted();
        }
        state
    }

    /// Ends the program and all that it started.
    pub fn end(&mut self) {
        lock(&self.group).end();
        if lock(&LIVE).remove(&self.serial).is_some() {
            #[cfg(target_os = "linux")]
            end_strays();
        }
    }
}

impl Process for Tree {
    fn try_wait(&mut self) -> Option<State> {
        Tree::try_wait(self)
    }

    fn end(&mut self) {
        Tree::end(self);
    }

    fn time_queued(&self) -> Duration {
        time_queued(self.id)
    }

    #[cfg(unix)]
    fn exit_notice(&self) -> Option<BorrowedFd<'_>> {
        self.exit_notice.as_ref().map(std::os::fd::AsFd::as_fd)
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        self.end();
    }
}

/// See [`Process::time_queued`].
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub(crate) fn time_queued(process: u32) -> Duration {
    #[cfg(target_os = "linux")]
    return super::linux::time_queued(process);
    #[cfg(not(target_os = "linux"))]
    Duration::ZERO
}

#[cfg(target_os = "linux")]
fn end_strays() {
    use super::linux::strays;
    let roots = || {
        let live = lock(&LIVE);
        live.iter().map(|(&serial, it)| (serial, it.root)).collect()
    };
    if strays::any(&roots()) {
        let _all_listed = STARTING.write().unwrap_or_else(PoisonError::into_inner);
        strays::end(&roots());
    }
}

/// Never returns once Ctrl-C was pressed, so a program that we killed is not taken for a crash.
pub(super) fn halt_if_interrupted() {
    drop(STARTING.read());
}

/// Ends every program. No other starts while the guard is held.
pub(super) fn end_all() -> RwLockWriteGuard<'static, ()> {
    let all_listed = STARTING.write().unwrap_or_else(PoisonError::into_inner);
    let trees = std::mem::take(&mut *lock(&LIVE));
    for live in trees.values() {
        lock(&live.group).end();
    }
    #[cfg(target_os = "linux")]
    super::linux::strays::end(&BTreeMap::new());
    all_listed
}
