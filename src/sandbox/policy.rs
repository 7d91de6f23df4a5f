//! What one program is allowed, as plain data.

use std::path::{Path, PathBuf};

/// The usual limit on a student's program.
pub(crate) const MAX_MEMORY_BYTES: u64 = 512 << 20;

/// Every sandbox also limits the size of a file, and shuts off the network.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub(crate) struct Sandbox<'a> {
    /// The files and folders that may be read and run, besides the system's libraries.
    pub readable: &'a [PathBuf],
    /// Where the program starts, and the only place where it may write.
    pub folder: &'a Path,
    /// The bytes of address space for each process. A JVM needs `None`, and a limit of its own.
    pub memory: Option<u64>,
    pub processes: Processes,
}

/// Whether other processes may be started. Threads always may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Processes {
    /// For a student's code.
    Refused,
    /// For a tool that runs none of it, such as a compiler.
    Allowed,
}
