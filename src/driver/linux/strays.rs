//! Ends descendants that left their program's process group.
//!
//! We ask the kernel to hand us every orphan among our descendants. A tag in the environment tells
//! whose it is, so that one case does not end the helper of another that still runs.

use std::collections::BTreeMap;
use std::process::{self, Command};
use std::sync::Once;

use rustix::process::{
    Pid, Signal, WaitOptions, getpgid, getpgrp, getpid, kill_process, set_child_subreaper, waitpid,
};

use super::procfs::Thread;

/// The process id of each program that still runs, by its tag.
type Roots = BTreeMap<u64, u32>;

const TAG: &str = "TESTPLAN_TREE";

pub(in crate::driver) fn tagged(mut command: Command, serial: u64) -> Command {
    static ADOPT: Once = Once::new();
    ADOPT.call_once(|| {
        // Where this is refused, the process group still ends all but those that left it.
        let _ = set_child_subreaper(Some(getpid()));
    });
    command.env(TAG, serial.to_string());
    command
}

pub(in crate::driver) fn any(live: &Roots) -> bool {
    !find(live).is_empty()
}

/// Ending one makes its children ours, so this goes on until none is left.
pub(in crate::driver) fn end(live: &Roots) {
    let ended = |&stray: &Pid| {
        kill_process(stray, Signal::KILL).is_ok()
            && waitpid(Some(stray), WaitOptions::empty()).is_ok()
    };
    while find(live).into_iter().filter(ended).count() > 0 {}
}

/// Orphans become children of the main thread.
fn find(live: &Roots) -> Vec<Pid> {
    let stray = |child: u32| {
        let pid = Pid::from_raw(child.cast_signed())?;
        let group = getpgid(Some(pid)).ok()?;
        let is_in_use = group == getpgrp()
            || live
                .values()
                .any(|root| root.cast_signed() == group.as_raw_pid())
            || tag_of(child).is_some_and(|serial| live.contains_key(&serial));
        (!is_in_use).then_some(pid)
    };
    Thread::main_of(process::id())
        .children()
        .into_iter()
        .filter_map(stray)
        .collect()
}

fn tag_of(process: u32) -> Option<u64> {
    let environment = Thread::main_of(process).read("environ");
    environment
        .split('\0')
        .find_map(|entry| entry.strip_prefix(TAG)?.strip_prefix('=')?.parse().ok())
}
