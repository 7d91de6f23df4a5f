//! The start of a text that may be of any length.

use std::borrow::Cow;

/// The first `most` characters.
pub(crate) fn start(text: &str, most: usize) -> &str {
    text.char_indices()
        .nth(most)
        .map_or(text, |(end, _)| &text[..end])
}

/// The first `most` characters, and three dots if there were more.
pub(crate) fn shortened(text: &str, most: usize) -> Cow<'_, str> {
    match start(text, most) {
        whole if whole.len() == text.len() => whole.into(),
        part => format!("{part}...").into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn characters_are_counted_and_only_a_cut_is_marked() {
        assert_eq!(shortened("misère", 6), "misère");
        assert_eq!(shortened("misère", 4), "misè...");
    }
}
