//! Windows: a thread serves each pipe, since neither a read nor a write can have a time limit.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::Duration;

use super::printed::Printed;
use crate::driver::tree::Process;

/// How often to look whether a program has ended: while it has its output open, and after.
const LOOK_OPEN: Duration = Duration::from_millis(50);
const LOOK_CLOSED: Duration = Duration::from_micros(500);
/// How long the last output may take to arrive, should some process still hold a pipe.
const LAST_WORDS: Duration = Duration::from_secs(2);

enum Chunk {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

pub(super) struct Streams {
    /// `None` once the input is closed.
    input: Option<Sender<Vec<u8>>>,
    chunks: Receiver<Chunk>,
}

impl Streams {
    pub fn new(
        mut keyboard: PipeWriter,
        output: PipeReader,
        errors: Option<PipeReader>,
    ) -> io::Result<Self> {
        let (input, unsent) = mpsc::channel::<Vec<u8>>();
        thread::Builder::new()
            .spawn(move || unsent.iter().try_for_each(|it| keyboard.write_all(&it)))?;
        let (sender, chunks) = mpsc::sync_channel(16);
        if let Some(errors) = errors {
            relay(errors, Chunk::Errors, sender.clone())?;
        }
        relay(output, Chunk::Output, sender)?;
        let input = Some(input);
        Ok(Self { input, chunks })
    }

    pub fn send(&mut self, bytes: &[u8]) {
        if let Some(input) = &self.input {
            let _ = input.send(bytes.to_vec());
        }
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Returns false if the program is known to be alive, which here it never is.
    pub fn wait(&mut self, _: &dyn Process, patience: Duration, to: &mut Printed) -> bool {
        if self.receive(patience.min(LOOK_OPEN), to) == Err(RecvTimeoutError::Disconnected) {
            thread::sleep(LOOK_CLOSED);
        }
        true
    }

    /// Takes what an ended program left in its pipes.
    pub fn drain(&mut self, to: &mut Printed) {
        while self.receive(LAST_WORDS, to).is_ok() {}
    }

    fn receive(&self, patience: Duration, to: &mut Printed) -> Result<(), RecvTimeoutError> {
        match self.chunks.recv_timeout(patience)? {
            Chunk::Output(bytes) => to.output.extend(bytes),
            Chunk::Errors(bytes) => to.errors.extend(bytes),
        }
        Ok(())
    }
}

fn relay(
    mut pipe: PipeReader,
    kind: fn(Vec<u8>) -> Chunk,
    to: SyncSender<Chunk>,
) -> io::Result<()> {
    let copy = move || {
        let mut chunk = [0; 16 << 10];
        while let Ok(length @ 1..) = pipe.read(&mut chunk)
            && to.send(kind(chunk[..length].to_vec())).is_ok()
        {}
    };
    thread::Builder::new().spawn(copy).map(drop)
}
