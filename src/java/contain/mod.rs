//! Keeps a running program away from the rest of the machine, where the system offers a way.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod other;

#[cfg(target_os = "linux")]
pub(super) use linux::{Readable, confine, gap};
#[cfg(not(target_os = "linux"))]
pub(super) use other::{Readable, confine, gap};
