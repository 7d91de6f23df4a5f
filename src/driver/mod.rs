//! Talks to a console program turn by turn: start it, know when it waits, type, limit, stop.

mod cleanup;
mod conversation;
#[cfg(target_os = "linux")]
mod linux;
mod pipes;
mod silence;
#[cfg(unix)]
mod terminal;
#[cfg(all(test, unix))]
mod tests;
mod tree;
#[cfg(unix)]
mod unix;
mod way;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
use unix as platform;
#[cfg(windows)]
use windows as platform;

pub(crate) use cleanup::{Scratch, clean_up_on_interrupt};
pub(crate) use conversation::{Conversation, Limits, Reply, Session};
pub(crate) use tree::Tree;
pub(crate) use way::Way;
