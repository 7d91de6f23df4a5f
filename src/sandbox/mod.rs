//! What a running program may touch, in any language, as far as the system can enforce it.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod other;

#[cfg(target_os = "linux")]
pub(crate) use linux::{Readable, confine, gap};
#[cfg(not(target_os = "linux"))]
pub(crate) use other::{Readable, confine, gap};
