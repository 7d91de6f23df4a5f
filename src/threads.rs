//! The one way to share work between threads, and to lock what they share.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

/// Calls `work` with each item and its index, in order, `jobs` at a time.
pub(crate) fn share_out<'a, T: Sync>(
    items: &'a [T],
    jobs: usize,
    work: impl Fn(usize, &'a T) + Sync,
) {
    let next = AtomicUsize::new(0);
    let worker = || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { break };
            work(index, item);
        }
    };
    thread::scope(|scope| {
        // This thread only waits. On Linux the main thread's children are searched for strays
        // after each program, and one that it was just starting would hold up all the others.
        let start = |_: &usize| thread::Builder::new().spawn_scoped(scope, worker).is_ok();
        let wanted = jobs.min(items.len());
        // If the system has no thread to spare, the others do its share.
        if wanted < 2 || (0..wanted).filter(start).count() == 0 {
            worker();
        }
    });
}

/// Locks even after a thread has panicked with the lock: the others must still clean up and report.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How many threads the machine can run at once.
pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}
