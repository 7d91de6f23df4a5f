//! Talks to a console program turn by turn: start it, know when it waits, type, limit, stop.

mod announced;
mod conversation;
mod interrupt;
#[cfg(target_os = "linux")]
mod linux;
mod pipes;
mod scratch;
mod screen;
mod silence;
mod silent_pipes;
#[cfg(unix)]
mod terminal;
#[cfg(all(test, unix))]
mod tests;
mod transport;
mod tree;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
use unix as platform;
#[cfg(windows)]
use windows as platform;

pub(crate) use announced::Announced;
pub(crate) use conversation::{Conversation, Limits, Reply, Session};
pub(crate) use interrupt::{catch_interrupt, clean_up_on_interrupt};
#[cfg(target_os = "linux")]
pub(crate) use linux::spawn::{Start, spawn};
pub(crate) use pipes::Stdio;
pub(crate) use scratch::Scratch;
pub(crate) use transport::Transport;
pub(crate) use tree::Tree;
#[cfg(target_os = "linux")]
pub(crate) use tree::{Process, time_queued};
