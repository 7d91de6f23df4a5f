//! Reads a case. The whole grammar, a line at a time:
//!
//! ```text
//! Key: value    at the top only: Title, Kind, Run, Exit, Timeout or Match
//! > text        type this line          > {…}   {key a}, {end of input}, or a referee's move
//! text          must appear, in order   {…}     {asks again}, {nothing else}, {file NAME},
//!                                               {dice 3 of 1..6}, or a referee's meaning
//! ! text        must not appear         ~ re    a regular expression that must match
//! # text        a comment               \text   plain text, also after > and !
//! ```

use std::path::Path;

use regex::RegexBuilder;

use super::braces::{self, ASKS_AGAIN, END_OF_INPUT, NOTHING_ELSE};
use super::case::{Action, Case, DiceLine, Exit, Expectation, Kind, Matching, Run, Step, Want};
use super::defaults::Defaults;
use super::heading::{choice, seconds};
use super::phrase::{Phrase, braced, unknown_meaning};
use crate::problem::{Line, Problem, near_miss};
use crate::referee::{Meaning, Meanings};
use crate::text::typography::{is_blank, straighten};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Heading {
    Title,
    Kind,
    Run,
    Exit,
    Timeout,
    Match,
}

const KEYS: [(&str, Heading); 6] = [
    ("Title", Heading::Title),
    ("Kind", Heading::Kind),
    ("Run", Heading::Run),
    ("Exit", Heading::Exit),
    ("Timeout", Heading::Timeout),
    ("Match", Heading::Match),
];
const MAX_LINES: usize = 20_000;
const MAX_LINE_CHARACTERS: usize = 100_000;
/// Each pattern is compiled, which takes time and memory.
const MAX_PATTERNS: usize = 100;
const MAX_PATTERN_BYTES: usize = 2 << 20;

impl Case {
    pub fn parse(text: &str, file: &Path, defaults: &Defaults) -> Result<Self, Problem> {
        let mut parser = Parser {
            case: defaults.empty_case(file),
            ..Parser::default()
        };
        let lines = text.lines().zip(1..).filter(|(text, _)| {
            let text = text.trim_matches(is_blank);
            !text.is_empty() && !text.starts_with('#')
        });
        let mut lines = lines.peekable();
        if lines.peek().is_none() {
            let next = "Write what to type (> a) and what must come back, and save the file.";
            return Err(Problem::new("this case is empty", next).in_file(file));
        }
        for (text, number) in lines {
            let line = Line {
                number,
                text: text.to_owned(),
            };
            parser
                .read(line)
                .map_err(|problem| problem.in_file(file).at_line(number, text))?;
        }
        Ok(parser.case)
    }

    /// Whether `text` would be a `Key: value` line, if it stood at the top.
    pub fn is_heading(text: &str) -> bool {
        split_heading(text).is_some_and(|(key, _)| known_key(key).is_some())
    }
}

#[derive(Default)]
struct Parser {
    case: Case,
    keys_seen: Vec<Heading>,
    patterns: usize,
}

impl Parser {
    fn read(&mut self, line: Line) -> Result<(), Problem> {
        let text = line.text.trim_start_matches(is_blank);
        self.patterns += usize::from(text.starts_with('~'));
        let sizes = [
            (line.number, MAX_LINES, "lines"),
            (
                text.chars().count(),
                MAX_LINE_CHARACTERS,
                "characters on a line",
            ),
            (self.patterns, MAX_PATTERNS, "patterns"),
        ];
        if let Some((_, most, things)) = sizes.iter().find(|(size, most, _)| size > most) {
            let what = format!("a case can have at most {most} {things}");
            return Err(Problem::new(
                what,
                "Shorten it, or split it into several cases.",
            ));
        }
        if let Some(typed) = text.strip_prefix('>') {
            if self
                .case
                .steps
                .last()
                .is_some_and(|step| step.action == Action::EndInput)
            {
                return Err(Problem::new(
                    "nothing can be typed after {end of input}",
                    "Remove this line, or move it above the end of the input.",
                ));
            }
            let (action, expectations) = (action(typed, self.case.meanings)?, Vec::new());
            self.case.steps.push(Step {
                line,
                action,
                dice: None,
                expectations,
            });
            return Ok(());
        }
        if self.case.steps.is_empty() && self.case.opening.is_empty() && self.heading(&line)? {
            return Ok(());
        }
        if let Some(dictated) = braces::dice(text.trim_end_matches(is_blank)) {
            let dictated = dictated?;
            return self.dictate(DiceLine { line, dictated });
        }
        let want = want(&line.text, &self.case)?;
        let place = match self.case.steps.last_mut() {
            Some(step) => &mut step.expectations,
            None => &mut self.case.opening,
        };
        place.push(Expectation { line, want });
        Ok(())
    }

    fn dictate(&mut self, dice: DiceLine) -> Result<(), Problem> {
        let place = match self.case.steps.last_mut() {
            Some(step) => &mut step.dice,
            None => &mut self.case.dice,
        };
        match place.replace(dice) {
            None => Ok(()),
            Some(earlier) => Err(Problem::new(
                format!(
                    "this turn has its dice already, on line {}",
                    earlier.line.number
                ),
                "Give a turn's draws on one line, in order, as in {dice 3 4 of 1..6}. For draws from \
                 different ranges, give their places, such as 0, 50 or 100 of 0..100.",
            )),
        }
    }

    /// Takes `line` as `Key: value`, unless it is expected text such as `Your name:`.
    fn heading(&mut self, line: &Line) -> Result<bool, Problem> {
        let Some((word, written)) = split_heading(&line.text) else {
            return Ok(false);
        };
        let Some((name, key)) = known_key(word) else {
            let is_title =
                ["description", "test case", "test name"].contains(&&*word.to_lowercase());
            let meant = near_miss(word, KEYS.map(|(name, _)| name)).or(is_title.then_some("Title"));
            return meant.map_or(Ok(false), |key| {
                Err(Problem::new(
                    format!("\"{word}\" is not a heading that a case can have"),
                    format!(
                        "Did you mean \"{key}:\"? If the program prints \
                         this line, put \\ before it."
                    ),
                ))
            });
        };
        if self.keys_seen.contains(&key) {
            return Err(Problem::new(
                format!("{name} is given twice"),
                "Remove one of the two. Each case needs a file of its own.",
            ));
        }
        self.keys_seen.push(key);
        let value = straighten(written);
        let case = &mut self.case;
        match key {
            Heading::Title => {
                case.title = Some(value.into_owned()).filter(|title| !title.is_empty())
            }
            Heading::Kind => {
                let kinds = Kind::ALL.map(|kind| (kind.id(), kind));
                case.kind = Some(choice(name, &value, &kinds)?);
            }
            Heading::Run => case.run = Some(Run::parse(written, &case.file, line.clone())?),
            Heading::Exit => case.exit = Some(Exit::parse(&value)?),
            Heading::Timeout => case.timeout = Some(seconds(&value)?),
            Heading::Match => case.matching = Matching::parse(&value)?,
        }
        Ok(true)
    }
}

fn want(line: &str, case: &Case) -> Result<Want, Problem> {
    let (text, meanings) = (line.trim_matches(is_blank), case.meanings);
    if let Some(name) = braces::file(text) {
        return name.map(Want::File);
    }
    let (mark, rest) = match text.split_at_checked(1) {
        Some((mark @ ("!" | "~" | "\\"), rest)) => (mark, rest),
        _ => {
            let name = braced(text).unwrap_or_default();
            return match Meaning::find(meanings.claims, &name) {
                Some(claim) => Ok(Want::Claim(claim)),
                None if name == ASKS_AGAIN => Ok(Want::AsksAgain),
                None if name == NOTHING_ELSE => Ok(Want::NothingElse),
                // Under `Match: exact` the indent counts.
                None => Phrase::parse(line.trim_end_matches(is_blank), meanings).map(Want::Present),
            };
        }
    };
    let trimmed = rest.trim_start_matches(is_blank);
    match mark {
        _ if trimmed.is_empty() || (mark, trimmed) == ("!", "\\") => Err(Problem::new(
            format!("nothing follows the {mark}"),
            format!("Add the text after it. If the program prints {mark}, write \\{mark}"),
        )),
        "\\" => Ok(Want::Present(Phrase::literal(rest))),
        "!" => match trimmed.strip_prefix('\\') {
            Some(verbatim) => Ok(Want::Absent(Phrase::literal(verbatim))),
            None => absent(trimmed, meanings),
        },
        _ => pattern(trimmed, case.matching),
    }
}

/// A `!` line with a slip in it would pass for ever.
fn absent(text: &str, meanings: Meanings) -> Result<Want, Problem> {
    let plain = straighten(text);
    let (what, next) = if plain.starts_with('~') {
        (
            "a ! line takes plain text, and no pattern",
            "Write the words that must not appear.",
        )
    } else if plain.len() > 2 && plain.starts_with('"') && plain.ends_with('"') {
        ("these quotes would have to be printed too", "Remove them.")
    } else {
        return Phrase::parse(text, meanings).map(Want::Absent);
    };
    let next = format!("{next} If you do mean this very text, write: ! \\{text}");
    Err(Problem::new(what, next))
}

fn pattern(pattern: &str, matching: Matching) -> Result<Want, Problem> {
    let mut builder = RegexBuilder::new(&straighten(pattern));
    builder.case_insensitive(matching == Matching::Lenient);
    let built = builder
        .multi_line(true)
        .size_limit(MAX_PATTERN_BYTES)
        .build();
    built.map(Want::Pattern).map_err(|error| {
        let error = error.to_string();
        let reason = error.rsplit("error: ").next().unwrap_or_default();
        Problem::new(
            format!("this is not a regular expression: {reason}"),
            "Put \\ before a character that means itself, such as \\( or \\?. For plain \
             text, leave out the ~.",
        )
    })
}

fn split_heading(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.split_once(':')?;
    let key = key.trim_matches(is_blank);
    key.starts_with(char::is_alphabetic)
        .then(|| (key, value.trim_matches(is_blank)))
}

fn known_key(word: &str) -> Option<(&'static str, Heading)> {
    KEYS.into_iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(word))
}

fn action(typed: &str, meanings: Meanings) -> Result<Action, Problem> {
    if let Some(verbatim) = typed.trim_start_matches(is_blank).strip_prefix('\\') {
        return Ok(Action::Type(verbatim.to_owned()));
    }
    let typed = straighten(typed.trim_matches(is_blank));
    let Some(name) = braced(&typed) else {
        return Ok(Action::Type(typed.into_owned()));
    };
    if let Some(key) = braces::key(&typed) {
        return key.map(Action::Press);
    }
    if name == END_OF_INPUT {
        return Ok(Action::EndInput);
    }
    let known = meanings
        .moves
        .iter()
        .map(|it| it.name)
        .chain([END_OF_INPUT, "key a"]);
    let unknown = || unknown_meaning(&name, "a move", &Vec::from_iter(known));
    let wanted = Meaning::find(meanings.moves, &name);
    wanted.map(Action::Move).ok_or_else(unknown)
}
