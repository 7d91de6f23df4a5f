//! A JVM of ours and its pipes. Both the compiler and the launcher send marked messages within a
//! stream of plain output, so a stray line from the JVM itself cannot pass for a message.

use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{iter, thread};

use crate::driver::Tree;
use crate::transcript::State;

/// Begins a message. No text holds it, since 0xff is not UTF-8. The message's length comes next.
const MARK: &[u8] = b"\0\xfftestplan\xff";

/// Only a machine that is all but stuck needs this long to start a JVM or to compile a program.
pub(super) const PATIENCE: Duration = Duration::from_secs(120);

pub(super) struct Pipes {
    tree: Tree,
    input: Box<dyn Write + Send>,
    chunks: Receiver<Vec<u8>>,
    unread: Vec<u8>,
}

/// The parts of a message, its kind first.
pub(super) type Fields = Vec<Vec<u8>>;

/// What ended a spell of listening.
pub(super) enum Heard {
    Message(Fields),
    Ended(State),
    TooMuch,
    Nothing,
}

impl Pipes {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        // One pipe for both streams keeps them in order.
        let (mut reader, writer) = io::pipe()?;
        let (keyboard, input) = io::pipe()?;
        command
            .stdin(Stdio::from(keyboard))
            .stdout(writer.try_clone()?)
            .stderr(writer);
        let tree = Tree::spawn(command)?;
        let (sender, chunks) = mpsc::sync_channel(16);
        // A pipe cannot be read with a time limit on every system, but a channel can.
        thread::Builder::new().spawn(move || {
            let mut buffer = [0; 16 << 10];
            loop {
                match reader.read(&mut buffer) {
                    Ok(length @ 1..) if sender.send(buffer[..length].to_vec()).is_ok() => {}
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    _ => return,
                }
            }
        })?;
        Ok(Self {
            tree,
            input: Box::new(input),
            chunks,
            unread: Vec::new(),
        })
    }

    pub fn id(&self) -> u32 {
        self.tree.id()
    }

    pub fn send(&mut self, request: &Request) {
        // This fails only if the JVM has ended, which `listen` then reports along with its last words.
        let _ = self.input.write_all(&request.0);
    }

    /// Adds plain output to `printed`, up to `most` bytes, until something else happens.
    pub fn listen(&mut self, printed: &mut Vec<u8>, most: usize, deadline: Instant) -> Heard {
        let mut ended = None;
        loop {
            let message = take_message(&mut self.unread, printed);
            if printed.len() > most {
                printed.truncate(most);
                return Heard::TooMuch;
            } else if let Some(message) = message {
                return Heard::Message(message);
            }
            match (self.chunks.recv_timeout(Duration::from_millis(200)), ended) {
                (Ok(chunk), _) => self.unread.extend(chunk),
                // The JVM can start no process that would hold the pipe open, except by a trick.
                (Err(RecvTimeoutError::Timeout), Some(_)) if Instant::now() < deadline => {}
                (Err(_), Some(state)) => {
                    printed.append(&mut self.unread);
                    return Heard::Ended(state);
                }
                (Err(silence), None) => {
                    ended = self.tree.try_wait();
                    if silence == RecvTimeoutError::Disconnected {
                        thread::sleep(Duration::from_millis(1));
                    }
                }
            }
            if ended.is_none() && Instant::now() >= deadline {
                return Heard::Nothing;
            }
        }
    }
}

/// Moves plain output from `unread` to `printed`, and takes the next message if all of it is there.
fn take_message(unread: &mut Vec<u8>, printed: &mut Vec<u8>) -> Option<Fields> {
    let may_be_mark = |&at: &usize| {
        unread[at..]
            .iter()
            .zip(MARK)
            .all(|(one, other)| one == other)
    };
    let plain = (0..unread.len()).find(may_be_mark).unwrap_or(unread.len());
    printed.extend(unread.drain(..plain));
    let mut message = take_field(&mut unread.get(MARK.len()..)?)?;
    let length = MARK.len() + 4 + message.len();
    let fields = iter::from_fn(|| take_field(&mut message).map(<[u8]>::to_vec)).collect();
    unread.drain(..length);
    Some(fields)
}

/// Takes a length, then that many bytes.
fn take_field<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (field, rest) = rest.split_at_checked(u32::from_be_bytes(*length) as usize)?;
    *bytes = rest;
    Some(field)
}

/// Bytes for a `DataInputStream`.
#[derive(Default)]
pub(super) struct Request(Vec<u8>);

impl Request {
    pub fn int(mut self, number: usize) -> Self {
        self.0.extend((number as u32).to_be_bytes());
        self
    }

    pub fn long(mut self, number: u64) -> Self {
        self.0.extend(number.to_be_bytes());
        self
    }

    pub fn field(self, bytes: impl AsRef<[u8]>) -> Self {
        let mut request = self.int(bytes.as_ref().len());
        request.0.extend(bytes.as_ref());
        request
    }

    pub fn flag(self, is_set: bool) -> Self {
        self.int(is_set.into())
    }

    /// A flag, then what `write` makes of the value if there is one.
    pub fn optional<T>(self, value: Option<T>, write: impl Fn(Self, T) -> Self) -> Self {
        let request = self.flag(value.is_some());
        value.into_iter().fold(request, write)
    }

    /// A count, then what `write` makes of each item.
    pub fn list<'a, T>(self, items: &'a [T], write: impl Fn(Self, &'a T) -> Self) -> Self {
        items.iter().fold(self.int(items.len()), write)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_is_found_wherever_the_stream_is_cut() {
        let message = Request::default().field(Request::default().field("hi").0);
        let stream = [b"a\0b\0", MARK, &message.0, b"c"].concat();
        for size in 1..=stream.len() {
            let (mut unread, mut printed, mut messages) = (Vec::new(), Vec::new(), Vec::new());
            for chunk in stream.chunks(size) {
                unread.extend(chunk);
                while let Some(message) = take_message(&mut unread, &mut printed) {
                    messages.push((printed.len(), message));
                }
            }
            assert_eq!(printed, b"a\0b\0c");
            assert_eq!(messages, [(4, vec![b"hi".to_vec()])]);
        }
    }
}
