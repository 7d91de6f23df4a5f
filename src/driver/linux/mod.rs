//! Linux: asks the kernel whether a program is waiting for its terminal.

mod procfs;
pub(super) mod spawn;
pub(super) mod strays;
mod syscall;

use std::fs::{self, File};
use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::problem::Problem;
use procfs::Thread;
use syscall::{Activity, Device};

/// How long another thread's work may hold up a program that is already reading.
const BACKGROUND_WORK: Duration = Duration::from_secs(1);
/// A longer timer in an event loop is housekeeping (Node has one of 8 s), not a pause in the output.
const LONGEST_PAUSE: Duration = Duration::from_secs(4);
/// How long after a timer is due its output may come.
const TIMER_SLACK: Duration = Duration::from_millis(300);

/// So soon after output a read is about to follow, and even the shortest sleep would miss it.
const EAGER: Duration = Duration::from_micros(100);

/// Some containers and kernels hide these files.
pub(super) fn is_available() -> bool {
    static AVAILABLE: LazyLock<bool> = LazyLock::new(|| {
        let files = ["/proc/thread-self/syscall", "/proc/thread-self/children"];
        files.iter().all(|file| fs::read(file).is_ok())
    });
    *AVAILABLE
}

pub(super) struct Kernel {
    main: Thread,
    /// The main thread's `syscall` file, kept open because it is read on every turn.
    main_syscall: Option<File>,
    terminal: Device,
    /// Whether the program had no child when it first waited. Then nothing relays its output.
    is_alone: Option<bool>,
    /// When a reader was first seen beside a thread that still works.
    reading_since: Option<Instant>,
}

impl Kernel {
    pub fn watching(id: u32, terminal: &File) -> io::Result<Self> {
        let main = Thread::main_of(id);
        Ok(Self {
            main,
            main_syscall: File::open(main.file("syscall")).ok(),
            terminal: Device(terminal.metadata()?.rdev()),
            is_alone: None,
            reading_since: None,
        })
    }

    /// Sleeps until the program prints or ends, or it is time to look again: soon after output,
    /// when a read is likely, and less often later. Returns false if it is known to be alive.
    pub fn pause(&self, screen: &File, exit: Option<BorrowedFd>, quiet: Duration) -> bool {
        let nap = if quiet < EAGER {
            std::thread::yield_now();
            Duration::ZERO
        } else {
            (quiet / 4).clamp(Duration::from_micros(50), Duration::from_millis(10))
        };
        let nap = Timespec {
            tv_sec: 0,
            tv_nsec: nap.subsec_nanos().into(),
        };
        let screen = PollFd::new(screen, PollFlags::IN);
        let Some(exit) = &exit else {
            let _ = poll(&mut [screen], Some(&nap));
            return true;
        };
        let mut events = [screen, PollFd::new(exit, PollFlags::IN)];
        poll(&mut events, Some(&nap)).is_err() || !events[1].revents().is_empty()
    }

    /// The order matters: a read that is seen after the last line was taken is a new read.
    pub fn sees_waiting(&mut self, keyboard: &File, quiet: Duration) -> bool {
        if has_input(keyboard) {
            return false;
        }
        match self.main_activity() {
            Activity::Reading if self.is_alone() => true,
            Activity::Running if quiet < BACKGROUND_WORK => false,
            // Twice, since one thread can wake another between two looks of the same round.
            _ => self.tree_waits(quiet) && self.tree_waits(quiet),
        }
    }

    fn is_alone(&mut self) -> bool {
        *self
            .is_alone
            .get_or_insert_with(|| self.main.children().is_empty())
    }

    fn main_activity(&self) -> Activity {
        let mut line = [0; 256];
        let length = self
            .main_syscall
            .as_ref()
            .and_then(|file| file.read_at(&mut line, 0).ok());
        let line = str::from_utf8(&line[..length.unwrap_or(0)]).unwrap_or_default();
        Activity::parse(line, self.main, self.terminal)
    }

    /// Whether some thread reads the terminal, and no other is about to print.
    fn tree_waits(&mut self, quiet: Duration) -> bool {
        let (mut has_reader, mut has_worker) = (false, false);
        for thread in procfs::threads_under(self.main) {
            match Activity::parse(&thread.read("syscall"), thread, self.terminal) {
                Activity::Running => has_worker = true,
                Activity::Reading => has_reader = true,
                Activity::ReadingUntil(timer) => {
                    has_reader |= timer > LONGEST_PAUSE || quiet > timer + TIMER_SLACK;
                }
                Activity::Other => {}
            }
        }
        if !(has_reader && has_worker) {
            self.reading_since = None;
            return has_reader;
        }
        // The silence before the read says nothing: the prompt may only now be on its way.
        let reading = self
            .reading_since
            .get_or_insert_with(Instant::now)
            .elapsed();
        reading.min(quiet) >= BACKGROUND_WORK
    }

    /// How much time a program that is past its limit has lost to a busy machine.
    pub fn time_lost(&self) -> Result<Duration, Problem> {
        if fs::read(self.main.file("syscall"))
            .is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied)
        {
            return Err(Problem::new(
                "this system does not let the tool see when the program waits",
                "Set the environment variable TESTPLAN_DRIVER to `portable`, and try again.",
            ));
        }
        Ok(longest_queued(self.main))
    }
}

/// Unlike FIONREAD, a poll also counts the input that is still on its way.
pub(super) fn has_input(keyboard: &File) -> bool {
    let typed = PollFd::new(keyboard, PollFlags::IN);
    poll(&mut [typed], Some(&Timespec::default())) != Ok(0)
}

pub(super) fn time_queued(process: u32) -> Duration {
    longest_queued(Thread::main_of(process))
}

fn longest_queued(main: Thread) -> Duration {
    let threads = procfs::threads_under(main).into_iter();
    threads.map(Thread::time_queued).max().unwrap_or_default()
}
