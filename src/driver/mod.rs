//! Talks to a console program turn by turn: start it, know when it waits, type, limit, stop.

mod conversation;

pub(crate) use conversation::{Conversation, Limits, Reply, Session};
