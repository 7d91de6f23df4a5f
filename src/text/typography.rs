//! Undoes what a word processor does to plain text: curly quotes, dashes and special spaces.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// `text` as it would be if typed in a plain editor.
pub(crate) fn straighten(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for c in text.nfc() {
        match c {
            '‘' | '’' | '‚' => plain.push('\''),
            '“' | '”' | '„' => plain.push('"'),
            '…' => plain.push_str("..."),
            c if is_dash(c) => plain.push('-'),
            c if is_hidden(c) => {}
            c if c.is_whitespace() && !c.is_ascii() => plain.push(' '),
            c => plain.push(c),
        }
    }
    plain.into()
}

/// As [`straighten`], and gives back the two hyphens of a flag such as `–seed`.
pub(crate) fn straighten_command(text: &str) -> String {
    let flag = |word: &str| match word.strip_prefix(['–', '—']) {
        Some(name) if name.chars().take_while(char::is_ascii_alphabetic).count() > 1 => {
            format!("--{name}")
        }
        _ => word.to_owned(),
    };
    let text: String = text
        .split_inclusive(char::is_whitespace)
        .map(flag)
        .collect();
    straighten(&text).into_owned()
}

/// Curly quotes are right inside a TOML value, so a file is straightened only if it must be.
pub(crate) fn straighten_toml(text: &str) -> Cow<'_, str> {
    match toml::de::DeTable::parse(text) {
        Ok(_) => text.into(),
        Err(_) => straighten(text),
    }
}

/// Whether `c` shows as nothing, or as blank space.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_hidden(c)
}

fn is_dash(c: char) -> bool {
    matches!(c, '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// Soft hyphens, zero-width spaces, direction marks, and the end-of-file mark of DOS.
fn is_hidden(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' | '\x1a'
    )
}
