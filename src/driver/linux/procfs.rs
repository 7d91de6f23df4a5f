//! Finds a program's threads and descendants in /proc. Any of them may end at any moment, so a
//! file that cannot be read counts as empty.

use std::fs;
use std::time::Duration;

#[derive(Clone, Copy)]
pub(super) struct Thread {
    process: u32,
    id: u32,
}

impl Thread {
    pub fn main_of(process: u32) -> Self {
        Self {
            process,
            id: process,
        }
    }

    pub fn file(self, name: &str) -> String {
        format!("/proc/{}/task/{}/{name}", self.process, self.id)
    }

    pub fn read(self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.file(name)).unwrap_or_default()).into_owned()
    }

    pub fn children(self) -> Vec<u32> {
        self.read("children")
            .split_whitespace()
            .flat_map(str::parse)
            .collect()
    }

    /// How long the thread has been ready to run but had no processor.
    pub fn time_queued(self) -> Duration {
        let nanos = self
            .read("schedstat")
            .split_whitespace()
            .nth(1)
            .and_then(|n| n.parse().ok());
        Duration::from_nanos(nanos.unwrap_or(0))
    }
}

/// Every thread of `main`'s process and of its descendants.
pub(super) fn threads_under(main: Thread) -> Vec<Thread> {
    let mut threads = Vec::new();
    let mut processes = vec![main.process];
    while let Some(process) = processes.pop() {
        for entry in fs::read_dir(format!("/proc/{process}/task"))
            .into_iter()
            .flatten()
            .flatten()
        {
            if let Ok(id) = entry.file_name().to_string_lossy().parse() {
                let thread = Thread { process, id };
                processes.extend(thread.children());
                threads.push(thread);
            }
        }
    }
    threads
}
