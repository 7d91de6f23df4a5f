//! Unix: a program on a pseudo-terminal, where even C shows its prompts without a flush.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{
    self, InputModes, LocalModes, OptionalActions, OutputModes, SpecialCodeIndex, Winsize,
};

use super::conversation::{Limits, Reply, Session};
#[cfg(target_os = "linux")]
use super::linux::Kernel;
use super::screen::{COLUMNS, ROWS};
use super::silence;
#[cfg(target_os = "linux")]
use super::tree::Process;
use super::tree::Tree;
use crate::problem::Problem;
use crate::transcript::{Input, State};

/// Ctrl-D: hands over the line so far, and at the start of a line means the end of input.
const CTRL_D: u8 = 4;
/// A terminal cuts longer lines (at 1,024 bytes on macOS), so they go in pieces. Each waits until
/// the one before is read: what a full terminal holds back is out of sight, and the program would
/// seem to wait with part of its line still to come.
const PIECE: usize = 1000;
const TICK: Duration = Duration::from_millis(2);

/// What tells us that the program waits.
pub(super) enum Watch {
    #[cfg(target_os = "linux")]
    Kernel(Kernel),
    Silence,
}

#[cfg(target_os = "linux")]
impl Watch {
    pub fn kernel(tree: &Tree, program_side: &File) -> io::Result<Self> {
        Kernel::watching(tree.id(), program_side).map(Self::Kernel)
    }
}

pub(super) struct Terminal {
    tree: Tree,
    watch: Watch,
    our_side: File,
    program_side: File,
}

impl Terminal {
    pub fn start(
        command: Command,
        watch: fn(&Tree, &File) -> io::Result<Watch>,
    ) -> io::Result<Self> {
        let (our_side, program_side) = open()?;
        let tree = Tree::spawn_apart(command, [program_side.as_fd(); 3])?;
        let watch = watch(&tree, &program_side)?;
        Ok(Self {
            tree,
            watch,
            our_side,
            program_side,
        })
    }

    fn listen(
        &mut self,
        mut pieces: VecDeque<Vec<u8>>,
        input: Option<&Input>,
        bytes: &mut Vec<u8>,
        limits: Limits,
    ) -> Result<State, Problem> {
        let (opening, closing) = (input.is_none(), input == Some(&Input::End));
        let began = Instant::now();
        let mut heard = began;
        let mut may_type = true;
        while bytes.len() <= limits.output {
            if let Some(piece) = pieces.front_mut().filter(|_| may_type) {
                // A full terminal takes nothing now, and the rest on a later round.
                piece.drain(..self.our_side.write(piece).unwrap_or(0));
                pieces.pop_front_if(|piece| piece.is_empty());
            }
            let may_have_ended = self.pause(heard.elapsed());
            if self.read_some(bytes) {
                heard = Instant::now();
            }
            if may_have_ended && let Some(state) = self.tree.try_wait() {
                self.read_all(bytes, limits);
                let left_unread = self.is_guessing() && !closing && self.has_unread_input();
                return if left_unread {
                    Err(silence::wrong_guess())
                } else {
                    Ok(state)
                };
            }
            if !pieces.is_empty() {
                may_type = !self.has_unread_input();
                if may_type {
                    heard = Instant::now();
                }
            } else if self.is_waiting(bytes, opening, heard.elapsed(), limits) {
                self.read_all(bytes, limits);
                if !closing {
                    return Ok(State::Waiting);
                }
                // On a terminal the end of input holds for one read only.
                pieces.push_back(vec![CTRL_D]);
            }
            if began.elapsed() > limits.time && !self.deserves_more_time(began.elapsed(), limits)? {
                return Ok(State::TimedOut);
            }
        }
        Ok(State::Flooded)
    }

    /// Lets the program run for a moment. Returns false if it is known to be alive.
    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    fn pause(&self, quiet: Duration) -> bool {
        match &self.watch {
            #[cfg(target_os = "linux")]
            Watch::Kernel(kernel) => kernel.pause(&self.our_side, self.tree.exit_notice(), quiet),
            Watch::Silence => {
                thread::sleep(TICK);
                true
            }
        }
    }

    fn is_waiting(
        &mut self,
        output: &[u8],
        is_opening: bool,
        quiet: Duration,
        limits: Limits,
    ) -> bool {
        match &mut self.watch {
            #[cfg(target_os = "linux")]
            Watch::Kernel(kernel) => kernel.sees_waiting(&self.program_side, quiet),
            Watch::Silence => {
                silence::suggests_waiting(output, is_opening, quiet, limits)
                    && !self.has_unread_input()
            }
        }
    }

    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    fn deserves_more_time(&self, elapsed: Duration, limits: Limits) -> Result<bool, Problem> {
        match &self.watch {
            #[cfg(target_os = "linux")]
            Watch::Kernel(kernel) => Ok(elapsed < limits.time_allowed(kernel.time_lost()?)),
            Watch::Silence => Ok(false),
        }
    }

    fn has_unread_input(&self) -> bool {
        #[cfg(target_os = "linux")]
        return super::linux::has_input(&self.program_side);
        #[cfg(not(target_os = "linux"))]
        rustix::io::ioctl_fionread(&self.program_side).is_ok_and(|unread| unread > 0)
    }

    /// Takes all that the program has printed.
    fn read_all(&mut self, bytes: &mut Vec<u8>, limits: Limits) {
        while bytes.len() <= limits.output && self.read_some(bytes) {}
    }

    /// Says whether the program had printed anything.
    fn read_some(&mut self, bytes: &mut Vec<u8>) -> bool {
        let mut chunk = [0; 4096];
        let length = self.our_side.read(&mut chunk).unwrap_or(0);
        bytes.extend(&chunk[..length]);
        length > 0
    }

    /// A line editor such as Node's takes single keys, and prints them back itself.
    fn has_line_editor(&self) -> bool {
        termios::tcgetattr(&self.program_side)
            .is_ok_and(|modes| !modes.local_modes.contains(LocalModes::ICANON))
    }
}

impl Session for Terminal {
    fn exchange(&mut self, input: Option<&Input>, limits: Limits) -> Result<Reply, Problem> {
        let typed = match input {
            Some(Input::End) => vec![CTRL_D],
            _ => input.map(Input::typed).unwrap_or_default().into_bytes(),
        };
        let mut pieces = VecDeque::from_iter(typed.chunks(PIECE).map(<[u8]>::to_vec));
        let mut echo = None;
        match input {
            Some(Input::Line(line)) if self.has_line_editor() => echo = Some(line),
            Some(Input::Line(_)) => {
                (pieces.iter_mut().rev().skip(1)).for_each(|it| it.push(CTRL_D))
            }
            Some(Input::Key(_) | Input::End) | None => {}
        }
        let mut bytes = Vec::new();
        let state = self.listen(pieces, input, &mut bytes, limits)?;
        if let Some(line) = echo {
            remove_echo(&mut bytes, line);
        }
        Ok(Reply::capped(bytes, state, limits))
    }

    fn is_guessing(&self) -> bool {
        matches!(self.watch, Watch::Silence)
    }
}

fn remove_echo(bytes: &mut Vec<u8>, line: &str) {
    if let Some(end) = bytes.iter().position(|&byte| byte == b'\n') {
        let first = anstream::adapter::strip_bytes(&bytes[..end]).into_vec();
        if first.trim_ascii_end().ends_with(line.trim_end().as_bytes()) {
            bytes.drain(..=end);
        }
    }
}

/// A terminal that passes lines through untouched: no echo, no editing keys, no added CRs.
fn open() -> io::Result<(File, File)> {
    #[cfg(target_os = "linux")]
    let ours = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC)?;
    #[cfg(not(target_os = "linux"))]
    let ours = {
        let ours = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        rustix::io::fcntl_setfd(&ours, rustix::io::FdFlags::CLOEXEC)?;
        ours
    };
    pty::grantpt(&ours)?;
    pty::unlockpt(&ours)?;
    let name = pty::ptsname(&ours, Vec::new())?;
    let theirs = rustix::fs::open(
        &*name,
        OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC,
        Mode::empty(),
    )?;
    rustix::io::ioctl_fionbio(&ours, true)?;

    let mut modes = termios::tcgetattr(&theirs)?;
    modes.local_modes = LocalModes::ICANON;
    modes.input_modes = InputModes::empty();
    modes.output_modes = OutputModes::empty();
    let disabled = if cfg!(target_os = "linux") { 0 } else { 0xff };
    modes.special_codes[SpecialCodeIndex::VERASE] = disabled;
    modes.special_codes[SpecialCodeIndex::VKILL] = disabled;
    termios::tcsetattr(&theirs, OptionalActions::Now, &modes)?;
    let size = Winsize {
        ws_row: ROWS,
        ws_col: COLUMNS,
        ws_xpixel: 0,
        ws_ypixel: 0,
    };
    termios::tcsetwinsize(&theirs, size)?;
    Ok((ours.into(), theirs.into()))
}
