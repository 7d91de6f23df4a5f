//! The screen that a program believes it has, and the text that a person would read on it.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::text;

pub(super) const COLUMNS: u16 = 80;
pub(super) const ROWS: u16 = 24;

/// The text with no colour codes. What follows a cleared screen, a form feed or a jump to another
/// row starts on a line of its own.
pub(super) fn as_shown(bytes: &[u8]) -> String {
    static NEW_ROW: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"\x1bc|\x1b\[(?:[123]J|[0-9;]*[ABEFHdf])";
        Regex::new(pattern).expect("the pattern is valid")
    });
    static FORM_FEEDS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(\A|\n)?\f+(\n)?").expect("the pattern is valid"));
    let text = text::decode(bytes);
    if !text.contains(['\x1b', '\x0c']) {
        return text;
    }
    let plain = anstream::adapter::strip_str(&NEW_ROW.replace_all(&text, "\x0c")).to_string();
    let parted = |found: &Captures| {
        let after = found.get(2).map_or("", |it| it.as_str());
        match found.get(1) {
            Some(line_start) => format!("{}{after}", line_start.as_str()),
            None => "\n".to_owned(),
        }
    };
    FORM_FEEDS.replace_all(&plain, parted).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cleared_screen_parts_the_text_around_it_and_adds_no_blank_line() {
        for clear in [
            "\x1b[H\x1b[2J",
            "\x1b[2J\x1b[0m\x1b[1;1H",
            "\x1bc",
            "\x0c",
            "\x1b[5;1f",
        ] {
            let shown = |text: &str| as_shown(text.replace('|', clear).as_bytes());
            assert_eq!(shown("Score: 5|3 lives"), "Score: 5\n3 lives");
            assert_eq!(shown("|a\n|b|\nc\n|\nd"), "a\nb\nc\n\nd");
        }
        assert_eq!(as_shown(b"1\x1b[1m2\x1b[K\x1b[0J3"), "123");
    }
}
