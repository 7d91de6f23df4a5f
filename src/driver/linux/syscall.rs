//! Reads a thread's `syscall` file: the number and arguments of the call that it is blocked in.

use std::fs::{self, File};
use std::os::unix::fs::{FileExt, MetadataExt};
use std::time::Duration;

use libc::c_long;

use super::procfs::Thread;

/// A terminal's device number, which is the same however a program opened it.
#[derive(Clone, Copy)]
pub(super) struct Device(pub u64);

pub(super) enum Activity {
    Running,
    /// Blocked until the terminal has input.
    Reading,
    /// In an event loop that waits for the terminal or for a timer of this length.
    ReadingUntil(Duration),
    Other,
}

/// The number of `/dev/tty`, through which a program asks for a password.
const OWN_TERMINAL: u64 = libc::makedev(5, 0);

/// No real program watches more descriptors than this for its keyboard.
const MAX_DESCRIPTORS: u64 = 1024;

impl Activity {
    pub fn parse(line: &str, thread: Thread, terminal: Device) -> Self {
        if line.starts_with("running") {
            return Self::Running;
        }
        let mut fields = line.split_whitespace();
        let number = fields.next().and_then(|number| number.parse().ok());
        let arguments: Vec<u64> = fields
            .flat_map(|hex| u64::from_str_radix(hex.trim_start_matches("0x"), 16))
            .collect();
        let (Some(number), Some(&arguments)) = (number, arguments.first_chunk()) else {
            return Self::Other;
        };
        let Some((descriptors, timer)) = awaited(number, arguments, thread) else {
            return Self::Other;
        };
        let is_terminal = |descriptor: &u64| {
            fs::metadata(thread.file(&format!("fd/{descriptor}")))
                .is_ok_and(|file| [terminal.0, OWN_TERMINAL].contains(&file.rdev()))
        };
        if descriptors.iter().any(is_terminal) {
            timer.map_or(Self::Reading, Self::ReadingUntil)
        } else {
            Self::Other
        }
    }
}

/// The descriptors from which a call awaits input, and its time limit.
fn awaited(
    number: c_long,
    [a, b, c, d, e]: [u64; 5],
    thread: Thread,
) -> Option<(Vec<u64>, Option<Duration>)> {
    Some(match number {
        libc::SYS_read | libc::SYS_readv | libc::SYS_splice => (vec![a], None),
        libc::SYS_epoll_pwait => (epoll_set(thread, a), millis(d)),
        libc::SYS_epoll_pwait2 => (epoll_set(thread, a), time_at(thread, d, 1)),
        libc::SYS_ppoll => (poll_set(thread, a, b), time_at(thread, c, 1)),
        libc::SYS_pselect6 => (select_set(thread, b, a), time_at(thread, e, 1)),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_epoll_wait => (epoll_set(thread, a), millis(d)),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_poll => (poll_set(thread, a, b), millis(c)),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_select => (select_set(thread, b, a), time_at(thread, e, 1000)),
        _ => return None,
    })
}

/// A C `int` of milliseconds, where a negative one means no limit.
fn millis(argument: u64) -> Option<Duration> {
    u64::try_from(argument as i32)
        .ok()
        .map(Duration::from_millis)
}

/// A `timespec` or `timeval`: seconds, then a fraction in units of `nanos` nanoseconds.
fn time_at(thread: Thread, address: u64, nanos: u64) -> Option<Duration> {
    let bytes = memory(thread, address, 16);
    let &[seconds, fraction] = bytes.as_chunks().0 else {
        return None;
    };
    let fraction = Duration::from_nanos(u64::from_ne_bytes(fraction).saturating_mul(nanos));
    Duration::from_secs(u64::from_ne_bytes(seconds)).checked_add(fraction)
}

/// Lines such as `tfd: 17 events: 19 data: …`.
fn epoll_set(thread: Thread, epoll: u64) -> Vec<u64> {
    let for_input = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["tfd:", descriptor, "events:", events, ..] => {
            let events = u32::from_str_radix(events, 16).ok()?;
            descriptor
                .parse()
                .ok()
                .filter(|_| events & libc::EPOLLIN as u32 != 0)
        }
        _ => None,
    };
    thread
        .read(&format!("fdinfo/{epoll}"))
        .lines()
        .filter_map(for_input)
        .collect()
}

/// An array of `pollfd`: a descriptor, the events asked for, and the events that came.
fn poll_set(thread: Thread, address: u64, count: u64) -> Vec<u64> {
    let bytes = memory(thread, address, count.min(MAX_DESCRIPTORS) * 8);
    let for_input = |&[a, b, c, d, e, f, _, _]: &[u8; 8]| {
        (i16::from_ne_bytes([e, f]) & libc::POLLIN != 0)
            .then(|| u32::from_ne_bytes([a, b, c, d]).into())
    };
    bytes.as_chunks().0.iter().filter_map(for_input).collect()
}

/// An `fd_set`: one bit for each descriptor below `count`.
fn select_set(thread: Thread, address: u64, count: u64) -> Vec<u64> {
    let count = count.min(MAX_DESCRIPTORS);
    let bytes = memory(thread, address, count.div_ceil(8));
    let is_set = |&bit: &u64| {
        bytes
            .get(bit as usize / 8)
            .is_some_and(|byte| byte >> (bit % 8) & 1 == 1)
    };
    (0..count).filter(is_set).collect()
}

/// Bytes of the thread's memory, or none for a null pointer.
fn memory(thread: Thread, address: u64, length: u64) -> Vec<u8> {
    let mut bytes = vec![0; length as usize];
    let read =
        File::open(thread.file("mem")).and_then(|file| file.read_exact_at(&mut bytes, address));
    read.map(|()| bytes).unwrap_or_default()
}
