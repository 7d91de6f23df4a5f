//! Reads a handout's sample run, in which typed and printed text look alike.
//!
//! The program is played beside the sample. What it prints is ticked off, spacing aside, and where
//! it waits, the sample's next text must have been typed. Where that could be an empty line or the
//! end of the input, each is tried.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::replay::replay;
use crate::driver::Conversation;
use crate::files;
use crate::problem::{Line, Problem};
use crate::program::split_words;
use crate::referee::Restart;
use crate::text::excerpt::shortened;
use crate::text::typography::straighten;
use crate::transcript::{Input, State, Transcript, Turn};

const MAX_LINES: usize = 2000;
/// Each wrong guess costs a new start of the program.
const MAX_RESTARTS: usize = 40;
/// After the program's end, a console or an IDE may add this many lines.
const TRAILING_LINES: usize = 3;

pub(crate) struct Sample {
    file: PathBuf,
    text: String,
    /// Where the program's part begins, after any commands that started it.
    start: usize,
    /// Those on the command that started it, if the sample shows one.
    pub arguments: Vec<String>,
}

/// A sample as the program plays it.
pub(crate) struct Followed {
    pub transcript: Transcript,
    /// The first line of the sample that stands after the program's end.
    pub unused: Option<Line>,
}

/// An input that may come next, and where the sample goes on after it.
struct Guess {
    /// How many inputs come before it.
    turn: usize,
    input: Input,
    at: usize,
    /// Whether the sample shows it, as it does not a bare Enter.
    is_shown: bool,
}

/// Where the sample and the program part, and what the program does there.
struct Parting {
    at: usize,
    what: String,
    /// Whether some of that answer did fit.
    has_begun: bool,
}

impl Sample {
    pub fn read(file: &Path) -> Result<Self, Problem> {
        Self::parse(&files::read_text(file)?, file)
    }

    pub(super) fn parse(text: &str, file: &Path) -> Result<Self, Problem> {
        if text.trim().is_empty() || text.lines().count() > MAX_LINES {
            let what = format!("a sample must have from 1 to {MAX_LINES} lines");
            let next = "Paste one run of the program into it, with what was typed, and save it.";
            return Err(Problem::new(what, next).in_file(file));
        }
        let text = straighten(text).into_owned();
        let (mut start, mut arguments) = (0, Vec::new());
        for line in text.split_inclusive('\n') {
            match command_in(line) {
                Some(command) => arguments = arguments_of(command),
                None if line.trim().is_empty() => {}
                None => break,
            }
            start += line.len();
        }
        Ok(Self {
            file: file.to_owned(),
            text,
            start,
            arguments,
        })
    }

    /// Plays the program so that it gives this sample.
    pub fn follow(&self, start: Restart, seed: u64) -> Result<Followed, Problem> {
        let mut talk = start(seed)?;
        let mut reached = Some(self.tick_off_opening(talk.transcript().last_output()));
        let (mut guesses, mut restarts) = (Vec::new(), 0);
        // The first guesses are the likeliest. A later one is believed only as far as its answer fits.
        let mut furthest: Option<Parting> = None;
        loop {
            let judged = |at| self.is_done(&talk, at).map(|is_done| (is_done, at));
            match reached.map(|reached| reached.and_then(judged)) {
                None => {}
                Some(Ok((true, at))) => {
                    return Ok(Followed {
                        unused: self.next_text(at).map(|at| Line::at(&self.text, at)),
                        transcript: talk.finish(),
                    });
                }
                Some(Ok((false, at))) => {
                    guesses.extend(self.guesses(talk.transcript(), at).into_iter().rev())
                }
                Some(Err(parting)) => {
                    let is_further = |it: &Parting| parting.has_begun && parting.at > it.at;
                    if furthest.as_ref().is_none_or(is_further) {
                        furthest = Some(parting);
                    }
                }
            }
            let Some(guess) = guesses.pop().filter(|_| restarts < MAX_RESTARTS) else {
                return Err(self.refusal(furthest));
            };
            if talk.transcript().turns.len() > guess.turn {
                let earlier: Vec<Turn> = talk.transcript().turns[..guess.turn].to_vec();
                talk = replay(start, seed, &earlier)?;
                restarts += 1;
            }
            talk.send(guess.input)?;
            let output = talk.transcript().last_output();
            // Nothing in the sample speaks for an unseen input that gets no answer.
            let is_possible = guess.is_shown || !output.trim().is_empty();
            reached = is_possible.then(|| self.tick_off(output, guess.at, talk.is_waiting()));
        }
    }

    /// A heading such as "Sample run 1" may stand before what the program prints first.
    fn tick_off_opening(&self, opening: &str) -> Result<usize, Parting> {
        // Only the first lines, since a menu that is shown again would fit too.
        const HEADING_LINES: usize = 5;
        let breaks = self.text[self.start..]
            .match_indices('\n')
            .take(HEADING_LINES);
        let starts = [self.start]
            .into_iter()
            .chain(breaks.map(|(at, _)| self.start + at));
        let tries = starts.map(|from| (from, self.tick_off(opening, from, false)));
        let best = tries.min_by_key(|(from, tried)| match tried {
            Ok(_) => Reverse(usize::MAX),
            Err(parting) => Reverse(self.text[*from..parting.at].trim().len()),
        });
        best.map_or(Ok(self.start), |(_, tried)| tried)
    }

    /// Where `output` ends in the sample, if it stands at `at`. A sample may stop short of the last
    /// question, if the program `waits` there.
    fn tick_off(&self, output: &str, from: usize, waits: bool) -> Result<usize, Parting> {
        let mut at = from;
        let output = straighten(output);
        for (index, printed) in output.char_indices().filter(|(_, c)| !c.is_whitespace()) {
            let has_begun = at > from;
            match self.next_text(at) {
                Some(next) if self.text[next..].starts_with(printed) => {
                    at = next + printed.len_utf8()
                }
                None if waits && has_begun => break,
                next => {
                    let line = Line::at(&output, index).text;
                    return Err(Parting {
                        at: next.unwrap_or(at),
                        has_begun,
                        what: format!("it prints \"{}\" there", shortened(line.trim(), 200)),
                    });
                }
            }
        }
        Ok(at)
    }

    /// Whether the program, having come to `at`, has given the whole sample.
    fn is_done(&self, talk: &Conversation, at: usize) -> Result<bool, Parting> {
        let transcript = talk.transcript();
        let left = self.text[at..]
            .lines()
            .filter(|line| !line.trim().is_empty())
            .count();
        let what = match transcript.state {
            State::Waiting => return Ok(left == 0 && !transcript.last_output().trim().is_empty()),
            State::Exited(_) if left <= TRAILING_LINES => return Ok(true),
            State::Exited(_) => "it has ended there. A file can hold only one run",
            _ => "it crashes or hangs there",
        };
        Err(Parting {
            at: self.next_text(at).unwrap_or(at),
            what: what.to_owned(),
            has_begun: true,
        })
    }

    /// What may have been typed at `at`, the likeliest first.
    fn guesses(&self, so_far: &Transcript, at: usize) -> Vec<Guess> {
        let guess = |input, at, is_shown| Guess {
            turn: so_far.turns.len(),
            input,
            at,
            is_shown,
        };
        let Some(next) = self.next_text(at) else {
            return Vec::new();
        };
        let line = self.text[next..].lines().next().unwrap_or_default();
        let after = next + line.len();
        let is_end = ["^D", "^Z", "Ctrl-D", "Ctrl+D", "Ctrl-Z", "Ctrl+Z"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(line.trim()));
        let typed = match is_end {
            true => guess(Input::End, after, true),
            false => guess(Input::Line(line.trim().to_owned()), after, true),
        };
        let (enter, end) = (
            guess(Input::Line(String::new()), at, false),
            guess(Input::End, at, false),
        );
        let output = so_far.last_output();
        let is_on_prompt = !output.is_empty() && !output.trim_end_matches(' ').ends_with('\n');
        match self.text[at..next].matches('\n').count() {
            0 => vec![typed, end],
            1 if !is_on_prompt => vec![typed, enter, end],
            _ => vec![enter, typed, end],
        }
    }

    fn next_text(&self, at: usize) -> Option<usize> {
        Some(at + self.text[at..].find(|c: char| !c.is_whitespace())?)
    }

    fn refusal(&self, parting: Option<Parting>) -> Problem {
        let parting = parting.unwrap_or_else(|| Parting {
            at: self.text.len(),
            what: "it takes all up to here as input, and answers nothing".to_owned(),
            has_begun: false,
        });
        let line = Line::at(&self.text, parting.at.min(self.text.trim_end().len()));
        Problem::new(
            format!("the program does not give this sample: {}", parting.what),
            "Correct the sample or the program. If it draws random numbers, dictate them, as in: \
             --dice \"42 of 1..100\"",
        )
        .in_file(&self.file)
        .at_line(line.number, &line.text)
    }
}

/// What follows a shell's prompt, such as `$`, `ada@lab:~$` or `C:\Users\ada>`.
fn command_in(line: &str) -> Option<&str> {
    let line = line.trim();
    if line.trim_start_matches("PS ").get(1..3) == Some(":\\") {
        return Some(line.split_once('>')?.1);
    }
    let (prompt, command) = line.split_once("$ ").or_else(|| line.split_once("% "))?;
    let is_prompt =
        prompt.is_empty() || prompt.contains(['@', '/', '~']) && prompt.matches(' ').count() <= 2;
    (is_prompt && command.starts_with(|c: char| c.is_alphabetic() || c == '.')).then_some(command)
}

fn arguments_of(command: &str) -> Vec<String> {
    let words = split_words(command).unwrap_or_default();
    let is_interpreter =
        |word: &String| word.starts_with("python") || matches!(&**word, "py" | "java");
    let program = usize::from(words.first().is_some_and(is_interpreter));
    let rest = words.into_iter().skip(program + 1);
    rest.take_while(|word| !word.starts_with(['<', '>', '|']))
        .collect()
}
