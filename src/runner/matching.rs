//! Looks for expected text in what a program printed.

use std::borrow::Cow;

use crate::text::typography::straighten;

/// `text` with plain quotes and dashes, and one space for each run of spaces and tabs.
pub(super) fn fold(text: &str) -> Cow<'_, str> {
    let text = straighten(text);
    if !text.contains('\t') && !text.contains("  ") {
        return text;
    }
    let mut folded = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            ' ' | '\t' if folded.ends_with(' ') => {}
            '\t' => folded.push(' '),
            c => folded.push(c),
        }
    }
    folded.into()
}

/// Where the first match of `wanted` after `from` ends, counting only whole words and numbers.
/// Both texts are [`fold`]ed.
pub(super) fn find_whole(output: &str, wanted: &str, mut from: usize) -> Option<usize> {
    let first = wanted.chars().next()?;
    loop {
        let start = from + output[from..].find(wanted)?;
        let end = start + wanted.len();
        if !splits_a_word(output, start) && !splits_a_word(output, end) {
            return Some(end);
        }
        from = start + first.len_utf8();
    }
}

/// Where the first line after `from` that is exactly `wanted` ends. Blanks at its end do not count.
pub(super) fn find_line(output: &str, wanted: &str, from: usize) -> Option<usize> {
    let straight = straighten(wanted);
    let mut end = from;
    output[from..].split_inclusive('\n').find_map(|line| {
        end += line.len();
        let line = line.trim_end();
        (line == wanted || line == straight).then_some(end)
    })
}

/// Whether a cut at `at` goes through a word, or through a number such as -1 or 2.5.
fn splits_a_word(text: &str, at: usize) -> bool {
    let (mut before, mut after) = (text[..at].chars().rev(), text[at..].chars());
    let (Some(left), Some(right)) = (before.next(), after.next()) else {
        return false;
    };
    let is_digit = |c: Option<char>| c.is_some_and(|c| c.is_ascii_digit());
    match (left, right) {
        // In 1-10 the hyphen is no sign.
        ('-', '0'..='9') => !before.next().is_some_and(char::is_alphanumeric),
        ('.', '0'..='9') => is_digit(before.next()),
        ('0'..='9', '.') => is_digit(after.next()),
        _ => is_in_word(left) && is_in_word(right),
    }
}

/// Scripts from Thai onwards are left out, since several of them put no spaces between words.
fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() && c < '\u{e00}'
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_found(wanted: &str, output: &str) -> bool {
        find_whole(&fold(output), &fold(wanted), 0).is_some()
    }

    #[test]
    fn part_of_a_word_or_number_is_no_match() {
        for (wanted, output) in [
            ("1 and 1", "between 1 and 10"),
            ("0 10 10", "10 10 10"),
            ("1 10 10", "-1 10 10"),
            ("3", "3.14"),
            ("14", "3.14"),
            ("valid", "Invalid"),
            ("mis", "misère"),
            ("you win", "You win"),
            ("A B C 10", "A B C\n10"),
        ] {
            assert!(!is_found(wanted, output), "{wanted:?} in {output:?}");
        }
    }

    #[test]
    fn spacing_and_typography_do_not_matter() {
        for (wanted, output) in [
            ("10 10 10", "\t10\t 10  10\n"),
            ("1 and 1", "1 and 10, or 1 and 1."),
            ("1 1", "11 1 1"),
            ("10", "Pick (1-10):"),
            ("Ada’s “turn” – go…", "Ada's \"turn\" - go..."),
            ("Ada's", "Ada’s"),
            ("mise\u{300}re", "misère"),
            ("赢了", "你赢了吗"),
        ] {
            assert!(is_found(wanted, output), "{wanted:?} in {output:?}");
        }
    }

    #[test]
    fn an_exact_match_is_a_whole_line() {
        assert_eq!(find_line("a b \n a  b\n", " a  b", 0), Some(11));
        assert_eq!(find_line("a b c\n", "a b", 0), None);
        assert_eq!(find_line("a\tb\n", "a b", 0), None);
    }
}
