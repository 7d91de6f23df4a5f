//! The games' one way to print a line and to ask a question.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, BufRead, BufWriter, IsTerminal, Read, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use anstream::{AutoStream, ColorChoice};

use crate::handshake::{ANNOUNCE, DRIVEN, WAITING};
use crate::{files, text};

/// How much of a typed line is kept. A longer one ends in `…`, so it is no valid answer.
const KEPT_BYTES: u64 = 64 << 10;

/// Past this length the input is plainly not typed lines, and may never end.
const ENDLESS_BYTES: u64 = 256 << 20;

/// How long the game thinks before it says so, and between signs of life.
const PATIENCE: Duration = Duration::from_millis(300);

/// A conversation with the player.
///
/// The end of the input is an error of the kind `UnexpectedEof`, so `?` ends a game from anywhere.
pub(crate) struct Console<'a> {
    /// Lines to type before any is read from `input`.
    script: VecDeque<String>,
    input: Box<dyn BufRead + 'a>,
    output: Box<dyn Write + 'a>,
    manners: Manners,
}

/// What depends on who is at the other end.
#[derive(Clone, Copy, Default)]
struct Manners {
    /// Nothing else shows the lines of `input`.
    echo: bool,
    /// The test runner wants to be told of each read.
    announce: bool,
    /// A person is typing.
    person: bool,
    colour: bool,
    /// Standard error is a terminal, where a sign of life can come and go.
    progress: bool,
}

/// Whether the test runner is playing, and not a person.
pub(super) fn is_driven() -> bool {
    env::var_os(DRIVEN).is_some()
}

impl<'a> Console<'a> {
    /// Talks through standard input and output, after typing the lines of `script`.
    pub fn standard(script: &str) -> Self {
        let (free, stdout) = (!is_driven(), io::stdout());
        let manners = Manners {
            echo: free && !io::stdin().is_terminal(),
            person: free && io::stdin().is_terminal(),
            colour: free
                && stdout.is_terminal()
                && AutoStream::choice(&stdout) != ColorChoice::Never,
            progress: free && stdout.is_terminal() && io::stderr().is_terminal(),
            announce: env::var(DRIVEN).is_ok_and(|value| value.starts_with(ANNOUNCE)),
        };
        // AutoStream gets colour through to a Windows console. With none, it would strip WAITING.
        let output: Box<dyn Write> = match manners.colour {
            true => Box::new(AutoStream::auto(stdout)),
            false => Box::new(BufWriter::new(stdout)),
        };
        Self {
            script: script.lines().map(String::from).collect(),
            input: Box::new(io::stdin().lock()),
            output,
            manners,
        }
    }

    /// Types `lines` and nothing more, and writes the whole conversation to `output`.
    #[cfg(test)]
    pub fn in_memory(lines: &[impl AsRef<str>], output: &'a mut Vec<u8>) -> Self {
        Self {
            script: lines.iter().map(|line| line.as_ref().into()).collect(),
            input: Box::new(io::empty()),
            output: Box::new(output),
            manners: Manners::default(),
        }
    }

    pub fn say(&mut self, line: impl Display) -> io::Result<()> {
        writeln!(self.output, "{line}")
    }

    /// Like [`Self::say`], for text with colours in it. They are dropped where they are not wanted.
    pub fn say_styled(&mut self, text: &str) -> io::Result<()> {
        match self.manners.colour {
            true => self.say(text),
            false => self.say(anstream::adapter::strip_str(text)),
        }
    }

    /// Does `work`, with a sign of life at a terminal if it takes long.
    pub fn think<T>(&mut self, work: impl FnOnce() -> T) -> io::Result<T> {
        self.flush()?;
        if !self.manners.progress {
            return Ok(work());
        }
        Ok(thread::scope(|scope| {
            // Dropping the sender, at the end of this block, is the signal.
            let (_working, done) = mpsc::channel();
            scope.spawn(move || show_progress(&done));
            work()
        }))
    }

    /// Whether a person is at the keyboard.
    pub fn has_person(&self) -> bool {
        self.manners.person
    }

    /// Prints `prompt` and returns the answer, without the spaces around it.
    pub fn ask(&mut self, prompt: impl Display) -> io::Result<String> {
        write!(self.output, "{prompt}")?;
        // Neither a terminal nor the test runner sees a script's lines, so they are always shown.
        let (line, echo) = match self.script.pop_front() {
            Some(line) => (line, true),
            None => (self.read_line()?, self.manners.echo),
        };
        // An answer may be printed again, and must not steer the terminal then.
        let line = line.replace(|c: char| c.is_control() && c != '\t', "\u{fffd}");
        if echo {
            self.say(&line)?;
        }
        Ok(line.trim().to_owned())
    }

    /// Asks until `read` accepts the answer, and prints each of its refusals.
    pub fn ask_until<T, Refusal: Display>(
        &mut self,
        prompt: &str,
        read: impl Fn(&str) -> Result<T, Refusal>,
    ) -> io::Result<T> {
        loop {
            match read(&self.ask(prompt)?) {
                Ok(value) => return Ok(value),
                Err(refusal) => self.say(refusal)?,
            }
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }

    fn read_line(&mut self) -> io::Result<String> {
        if self.manners.announce {
            self.output.write_all(WAITING.as_bytes())?;
        }
        self.flush()?;
        let line = self.next_input_line();
        if line.is_err() {
            // The message that follows should not be glued to the prompt.
            self.say("")?;
        }
        line
    }

    fn next_input_line(&mut self) -> io::Result<String> {
        let mut bytes = Vec::new();
        match self.input.fill_buf()? {
            [] => return Err(io::ErrorKind::UnexpectedEof.into()),
            // A UTF-16 file, as PowerShell saves them. Its lines cannot be split byte by byte.
            [0xff, 0xfe, _, 0, ..] | [0xfe, 0xff, 0, ..] => {
                let mut file = self.input.by_ref().take(files::MAX_TEXT_BYTES);
                file.read_to_end(&mut bytes)?;
                self.script = text::decode(&bytes).lines().map(String::from).collect();
                return Ok(self.script.pop_front().unwrap_or_default());
            }
            _ => {}
        }
        let mut start = self.input.by_ref().take(KEPT_BYTES);
        start.read_until(b'\n', &mut bytes)?;
        let cut = start.limit() == 0 && !bytes.ends_with(b"\n");
        let text = text::decode(&bytes);
        if !cut {
            return Ok(text.trim_end_matches('\n').to_owned());
        }
        let mut rest = self.input.by_ref().take(ENDLESS_BYTES);
        rest.skip_until(b'\n')?;
        if rest.limit() == 0 {
            let what = format!("a line of input is over {} MB long", ENDLESS_BYTES >> 20);
            return Err(io::Error::other(what));
        }
        Ok(format!("{text}…"))
    }
}

fn show_progress(done: &mpsc::Receiver<()>) {
    let show = |text: &str| drop(write!(io::stderr(), "\r{text:11}\r"));
    let mut signs = ["Thinking.", "Thinking..", "Thinking..."]
        .into_iter()
        .cycle();
    while done.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
        show(signs.next().unwrap_or_default());
    }
    show("");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_never_ends_is_an_error() {
        let mut console = Console {
            script: VecDeque::new(),
            input: Box::new(io::BufReader::new(io::repeat(b'a'))),
            output: Box::new(io::sink()),
            manners: Manners::default(),
        };
        let error = console.ask("? ").unwrap_err();
        assert_eq!(error.to_string(), "a line of input is over 256 MB long");
    }
}
