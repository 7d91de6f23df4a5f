//! All that a program which works with the driver knows of it: one environment variable, and the
//! messages that it prints among its output. Our games print them, and so do the programs that we build.
//!
//! A message is `ESC _`, its text and `ESC \`, for which a terminal shows nothing.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regex::bytes::Regex;

/// Set while a program is being driven. Our games then leave out echo, colour and signs of progress.
pub(crate) const DRIVEN: &str = "TESTPLAN_DRIVEN";

/// When the value of [`DRIVEN`] starts with this, a game prints [`WAITING`] before each read of
/// standard input.
pub(crate) const ANNOUNCE: &str = "announce";

/// "I am about to read a line." A terminal shows nothing for this escape sequence.
pub(crate) const WAITING: &str = "\x1b_waiting\x1b\\";

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Message {
    /// `waiting`: the program has used all that was typed, and reads.
    Waiting,
    /// `drew`, or `drew 1 100` where the call shows its range: a draw was dictated.
    Drew(Option<RangeInclusive<i64>>),
    /// `let-go`: a turn has drawn too often, and the dice are dictated no more.
    LetGo,
    /// `unsettable os.urandom`: the program used randomness that cannot be dictated.
    Unsettable(String),
}

impl Message {
    fn parse(text: &str) -> Option<Self> {
        let range = |ends: &str| {
            let (low, high) = ends.split_once(' ')?;
            Some(low.parse().ok()?..=high.parse().ok()?)
        };
        match text.split_once(' ').unwrap_or((text, "")) {
            ("waiting", _) => Some(Self::Waiting),
            ("drew", ends) => Some(Self::Drew(range(ends))),
            ("let-go", _) => Some(Self::LetGo),
            ("unsettable", source) => Some(Self::Unsettable(source.to_owned())),
            _ => None,
        }
    }
}

/// Takes the messages out of `printed`, and moves the rest to `plain`. What may be the start of a
/// message stays.
pub(crate) fn separate(printed: &mut Vec<u8>, plain: &mut Vec<u8>) -> Vec<Message> {
    static WHOLE_OR_BEGUN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)\x1b_([ -~]{0,100})\x1b\\|\x1b(?:_[ -~]{0,100}\x1b?)?\z").expect("valid")
    });
    let mut messages = Vec::new();
    let (mut from, mut end) = (0, printed.len());
    if printed.contains(&0x1b) {
        for found in WHOLE_OR_BEGUN.captures_iter(printed) {
            let place = found.get_match().range();
            let Some(text) = found.get(1) else {
                end = place.start;
                break;
            };
            if let Some(message) = Message::parse(&String::from_utf8_lossy(text.as_bytes())) {
                messages.push(message);
                plain.extend(&printed[from..place.start]);
                from = place.end;
            }
        }
    }
    plain.extend(printed.drain(..end).skip(from));
    messages
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_are_found_wherever_the_output_is_cut() {
        let output = format!("a\x1b[1mb\x1b_drew -1 6\x1b\\c\x1b_other\x1b\\{WAITING}");
        for size in 1..=output.len() {
            let (mut printed, mut plain, mut messages) = (Vec::new(), Vec::new(), Vec::new());
            for chunk in output.as_bytes().chunks(size) {
                printed.extend(chunk);
                messages.extend(separate(&mut printed, &mut plain));
            }
            assert_eq!(plain, b"a\x1b[1mbc\x1b_other\x1b\\");
            assert_eq!(messages, [Message::Drew(Some(-1..=6)), Message::Waiting]);
        }
    }
}
