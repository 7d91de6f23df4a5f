//! Unix: one `poll` waits for output, for room in the input, and for the program's end.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::mem;
use std::os::fd::AsFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionbio;

use super::printed::Printed;
use crate::driver::tree::Process;

/// Where no descriptor tells of a program's end: how often to look while it has its output open,
/// and after it has closed it.
const LOOK_OPEN: Duration = Duration::from_millis(50);
const LOOK_CLOSED: Duration = Duration::from_micros(200);
/// How long a program that has all its input runs before its output wakes us. Most end sooner,
/// and we are then woken once and not for every write.
const HEAD_START: Duration = Duration::from_millis(10);
/// No pipe holds more, so whatever comes after this is from a process that escaped.
const MAX_PIPE_BYTES: u64 = 1 << 20;

/// Each pipe is `None` once it is closed.
pub(super) struct Streams {
    input: Option<PipeWriter>,
    unsent: VecDeque<u8>,
    is_closing: bool,
    has_waited: bool,
    output: Option<PipeReader>,
    errors: Option<PipeReader>,
}

impl Streams {
    pub fn new(
        input: PipeWriter,
        output: PipeReader,
        errors: Option<PipeReader>,
    ) -> io::Result<Self> {
        ioctl_fionbio(&input, true)?;
        Ok(Self {
            input: Some(input),
            unsent: VecDeque::new(),
            is_closing: false,
            has_waited: false,
            output: Some(output),
            errors,
        })
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
    }

    pub fn close_input(&mut self) {
        self.is_closing = true;
        self.write();
    }

    /// Returns false if the program is known to be alive.
    pub fn wait(&mut self, process: &dyn Process, patience: Duration, to: &mut Printed) -> bool {
        self.write();
        let exit = process.exit_notice();
        if !mem::replace(&mut self.has_waited, true)
            && let (None, Some(exit)) = (&self.input, exit)
        {
            let limit = Timespec::try_from(patience.min(HEAD_START)).ok();
            let ended = PollFd::from_borrowed_fd(exit, PollFlags::IN);
            return poll(&mut [ended], limit.as_ref()) == Ok(1);
        }
        let patience = match (exit, &self.output) {
            (Some(_), _) => patience,
            (None, Some(_)) => patience.min(LOOK_OPEN),
            (None, None) => patience.min(LOOK_CLOSED),
        };
        let input = self.input.as_ref().filter(|_| !self.unsent.is_empty());
        let awaited = [
            (self.output.as_ref().map(AsFd::as_fd), PollFlags::IN),
            (self.errors.as_ref().map(AsFd::as_fd), PollFlags::IN),
            (exit, PollFlags::IN),
            (input.map(AsFd::as_fd), PollFlags::OUT),
        ];
        let mut events: Vec<PollFd> = awaited
            .iter()
            .filter_map(|&(file, flags)| Some(PollFd::from_borrowed_fd(file?, flags)))
            .collect();
        // An interrupted poll reports no event, and the caller asks again.
        let _ = poll(&mut events, Timespec::try_from(patience).ok().as_ref());
        let mut came = events.iter().map(PollFd::revents);
        let [output, errors, exited, _] =
            awaited.map(|(file, _)| file.and_then(|_| came.next()).unwrap_or(PollFlags::empty()));
        read(&mut self.output, output, &mut to.output);
        read(&mut self.errors, errors, &mut to.errors);
        exit.is_none() || !exited.is_empty()
    }

    /// Takes what an ended program left in its pipes.
    pub fn drain(&mut self, to: &mut Printed) {
        for (pipe, bytes) in [
            (self.output.take(), &mut to.output),
            (self.errors.take(), &mut to.errors),
        ] {
            if let Some(pipe) = pipe.filter(|pipe| ioctl_fionbio(pipe, true).is_ok()) {
                // An error says that the pipe is empty, and some process still holds it open.
                let _ = pipe.take(MAX_PIPE_BYTES).read_to_end(bytes);
            }
        }
    }

    fn write(&mut self) {
        if let Some(input) = self.input.as_mut().filter(|_| !self.unsent.is_empty()) {
            match input.write(self.unsent.make_contiguous()) {
                Ok(taken) => drop(self.unsent.drain(..taken)),
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.unsent.clear(),
                Err(_full) => {}
            }
        }
        if self.is_closing && self.unsent.is_empty() {
            self.input = None;
        }
    }
}

fn read(pipe: &mut Option<PipeReader>, events: PollFlags, bytes: &mut Vec<u8>) {
    let Some(open) = pipe.as_mut().filter(|_| !events.is_empty()) else {
        return;
    };
    let mut chunk = [0; 16 << 10];
    let length = match events.contains(PollFlags::IN) {
        true => open.read(&mut chunk).unwrap_or(0),
        false => 0,
    };
    bytes.extend(&chunk[..length]);
    if length == 0 || length < chunk.len() && events.contains(PollFlags::HUP) {
        *pipe = None;
    }
}
