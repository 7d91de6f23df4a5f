//! All that the runner and the launcher say to each other. jvm/Wire.java is the other end.
//!
//! A JVM first gets the [`program`]. After that, each [`Command`] begins a turn, and [`Event`]s
//! come back among the program's output until one of them ends the turn.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::pipes::{Fields, Request};
use crate::dictation::{Dictated, MAX_DRAWS_IN_A_TURN};

/// A class as the launcher loads it.
pub(super) struct Class {
    /// With dots, as in `game.Board`.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// What a new JVM is sent. One that is not shared runs the program once, and ends with it.
pub(super) fn program(is_shared: bool, main: &str, classes: &[Class]) -> Request {
    let request = Request::default().flag(is_shared).field(main);
    request.list(classes, |request, class| {
        request.field(&class.name).field(&class.bytes)
    })
}

#[derive(Clone, Debug)]
pub(super) enum Command {
    /// Starts the program, and drops the run before it.
    Start {
        seed: u64,
        arguments: Vec<String>,
        whole_input: Option<Vec<u8>>,
    },
    Type(String),
    EndInput,
}

impl Command {
    /// `dice` take the place of any earlier ones, and the turn may take `time`.
    pub fn request(&self, dice: Option<&Dictated>, time: Duration) -> Request {
        let request = Request::default();
        let request = match self {
            Self::Start {
                seed,
                arguments,
                whole_input,
            } => request
                .field("START")
                .long(*seed)
                .list(arguments, Request::field)
                .optional(whole_input.as_ref(), Request::field),
            Self::Type(text) => request.field("TYPE").field(text),
            Self::EndInput => request.field("END_INPUT"),
        };
        let request = request.optional(dice, |request, dice| {
            let width = dice.range.end().abs_diff(*dice.range.start());
            request
                .list(&dice.places(), |request, it| request.long(it.to_bits()))
                .long(width.min(i64::MAX.unsigned_abs() - 1) + 1)
                .int(MAX_DRAWS_IN_A_TURN)
        });
        request.long(time.as_millis() as u64)
    }
}

/// A line of the program's own code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Place {
    /// As in a class file: `game/Board`.
    pub class: String,
    pub line: usize,
}

/// The calls that are under way in the program's own code, the outermost first.
pub(super) type Stack = Vec<Place>;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Event {
    /// The JVM has started, and has the program.
    Ready,
    /// The turn goes on. The launcher sends this to learn whether the runner still lives.
    Busy,
    Waiting,
    Exited(i32),
    TimedOut,
    /// The JVM has run the program often enough, and ends in place of starting it again.
    WornOut,
    /// The launcher has failed, and has printed why.
    Broken,
    /// Standard error, where it is kept apart.
    ErrorOutput(Vec<u8>),
    /// A draw was dictated. The range is there if the call shows it.
    Drew(Option<RangeInclusive<i64>>),
    LetGo,
    /// A draw could not be dictated.
    Unsettable(String),
    /// The main method threw an exception of this class, which nothing caught.
    Threw(String, Stack),
    /// The program reads `System.in`, which it closed here.
    ReadClosedInput(Stack),
    /// One of the places where the program was seen in a turn that is timing out.
    SeenAt(Stack),
}

impl Event {
    pub fn parse(message: &Fields) -> Option<Self> {
        let (name, values) = message.split_first()?;
        let text = |index: usize| str::from_utf8(values.get(index)?).ok();
        let number = |index| text(index)?.parse::<i64>().ok();
        let stack = |index| parse_stack(text(index)?);
        Some(match str::from_utf8(name).ok()? {
            "READY" => Self::Ready,
            "BUSY" => Self::Busy,
            "WAITING" => Self::Waiting,
            "EXITED" => Self::Exited(number(0)?.try_into().ok()?),
            "TIMED_OUT" => Self::TimedOut,
            "WORN_OUT" => Self::WornOut,
            "BROKEN" => Self::Broken,
            "ERROR_OUTPUT" => Self::ErrorOutput(values.first()?.clone()),
            "DREW" => Self::Drew(number(0).zip(number(1)).map(|(low, high)| low..=high)),
            "LET_GO" => Self::LetGo,
            "UNSETTABLE" => Self::Unsettable(text(0)?.to_owned()),
            "THREW" => Self::Threw(text(0)?.to_owned(), stack(1)?),
            "READ_CLOSED_INPUT" => Self::ReadClosedInput(stack(0)?),
            "SEEN_AT" => Self::SeenAt(stack(0)?),
            _ => return None,
        })
    }
}

/// `game.Board:12 Main:3`, the innermost first.
fn parse_stack(text: &str) -> Option<Stack> {
    let place = |word: &str| {
        let (class, line) = word.rsplit_once(':')?;
        let (class, line) = (class.replace('.', "/"), line.parse().ok()?);
        Some(Place { class, line })
    };
    text.split_whitespace().rev().map(place).collect()
}
