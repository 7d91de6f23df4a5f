//! Says where two lines part, and names the characters that the eye cannot tell apart.

use crate::text::excerpt::shortened;

pub(super) fn first_difference(expected: &str, printed: &str) -> String {
    let same = expected
        .chars()
        .zip(printed.chars())
        .take_while(|(a, b)| a == b)
        .count();
    let at = |text: &str| name(text.chars().nth(same));
    format!(
        "At column {}, {} was expected, and the program printed {}.",
        same + 1,
        at(expected),
        at(printed)
    )
}

fn name(c: Option<char>) -> String {
    let Some(c) = c else {
        return "nothing more".to_owned();
    };
    let code = u32::from(c);
    match c {
        ' ' => "a space".to_owned(),
        '\t' => "a tab".to_owned(),
        '\u{a0}' | '\u{202f}' => format!("a no-break space (U+{code:04X})"),
        '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => {
            format!("a zero-width space (U+{code:04X})")
        }
        '\u{ad}' => "a soft hyphen (U+00AD)".to_owned(),
        c if c.is_whitespace() => format!("a special space (U+{code:04X})"),
        c if c.is_control() => format!("a control character (U+{code:04X})"),
        c if c.is_ascii() => format!("\"{c}\""),
        c => format!("\"{c}\" (U+{code:04X})"),
    }
}

/// `text` in quotes, short enough for a message.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text, 200))
}
