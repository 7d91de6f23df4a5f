//! A started program together with everything that it starts, ended as one.

use std::collections::BTreeMap;
use std::io;
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockWriteGuard};

use super::cleanup::halt_if_interrupted;
use super::platform::Group;
use crate::threads::lock;
use crate::transcript::State;

static LIVE: Mutex<BTreeMap<u64, Live>> = Mutex::new(BTreeMap::new());
/// Shared while a program is started but not yet listed, and held alone by whoever needs the whole list.
static STARTING: RwLock<()> = RwLock::new(());

pub(super) struct Live {
    #[cfg(target_os = "linux")]
    pub root: u32,
    group: Arc<Mutex<Group>>,
}

pub(crate) struct Tree {
    serial: u64,
    id: u32,
    group: Arc<Mutex<Group>>,
}

impl Tree {
    pub fn spawn(command: Command) -> io::Result<Self> {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let serial = NEXT.fetch_add(1, Ordering::Relaxed);
        #[cfg(target_os = "linux")]
        let command = super::linux::strays::tagged(command, serial);
        let _unlisted = STARTING.read().unwrap_or_else(PoisonError::into_inner);
        let group = Group::spawn(command)?;
        let id = group.id();
        let group = Arc::new(Mutex::new(group));
        let live = Live {
            #[cfg(target_os = "linux")]
            root: id,
            group: Arc::clone(&group),
        };
        lock(&LIVE).insert(serial, live);
        Ok(Self { serial, id, group })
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
        lock(&LIVE).remove(&self.serial);
        #[cfg(target_os = "linux")]
        if super::linux::strays::any(&lock(&LIVE)) {
            let _all_listed = STARTING.write().unwrap_or_else(PoisonError::into_inner);
            super::linux::strays::end(&lock(&LIVE));
        }
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        self.end();
    }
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
