//! Looks for expected text in what a program printed.

use std::borrow::Cow;
use std::ops::Range;

use super::number::{numbers, starts_with_group};
use crate::text::excerpt;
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

/// What a program printed, ready to be searched.
pub(super) struct Folded<'a> {
    pub text: Cow<'a, str>,
    /// The same, byte for byte, but with `'` for each no-break or thin space that groups thousands.
    grouped: Option<String>,
}

impl<'a> Folded<'a> {
    pub fn new(output: &'a str) -> Self {
        const GROUPING: [char; 3] = ['\u{a0}', '\u{2009}', '\u{202f}'];
        let mark = |(at, c): (usize, char)| {
            let is_between_digits = output[..at].ends_with(|c: char| c.is_ascii_digit())
                && starts_with_group(&output[at + c.len_utf8()..]);
            if GROUPING.contains(&c) && is_between_digits {
                '\''
            } else {
                c
            }
        };
        let marked = || fold(&String::from_iter(output.char_indices().map(mark))).into_owned();
        Self {
            text: fold(output),
            grouped: output.contains(GROUPING).then(marked),
        }
    }

    /// The text in which to look for numbers.
    pub fn with_groups(&self) -> &str {
        self.grouped.as_deref().unwrap_or(&self.text)
    }

    /// Where the first match of the [`fold`]ed `wanted` after `from` ends, counting only whole words
    /// and numbers.
    pub fn find_whole(&self, wanted: &str, mut from: usize) -> Option<usize> {
        let first = wanted.chars().next()?;
        let is_clean_cut =
            |at| !splits_a_word(&self.text, at) && !splits_a_number(self.with_groups(), at);
        loop {
            let start = from + self.text[from..].find(wanted)?;
            let end = start + wanted.len();
            if is_clean_cut(start) && is_clean_cut(end) {
                return Some(end);
            }
            from = start + first.len_utf8();
        }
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

/// Whether a cut at `at` goes through a run of letters and digits.
pub(super) fn splits_a_word(text: &str, at: usize) -> bool {
    text[..at].ends_with(is_in_word) && text[at..].starts_with(is_in_word)
}

/// Whether a cut at `at` goes through a number such as -1, 2.5 or 1,250.
fn splits_a_number(text: &str, at: usize) -> bool {
    const REACH: usize = 60;
    // Most cuts are at the end of a line, where no search is needed.
    if at == 0 || text[..at].ends_with('\n') || text[at..].starts_with('\n') {
        return false;
    }
    let before = text[..at].char_indices().rev().take(REACH);
    let start = before
        .take_while(|(_, c)| *c != '\n')
        .last()
        .map_or(at, |(index, _)| index);
    let end = at + excerpt::start(&text[at..], REACH).len();
    let is_around = |core: &Range<usize>| core.start < at - start && at - start < core.end;
    numbers(&text[start..end])
        .iter()
        .any(|number| is_around(&number.core))
}

/// Scripts from Thai onwards are left out, since several of them put no spaces between words.
fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() && c < '\u{e00}'
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_found(wanted: &str, output: &str) -> bool {
        Folded::new(output).find_whole(&fold(wanted), 0).is_some()
    }

    #[test]
    fn part_of_a_word_or_number_is_no_match() {
        for (wanted, output) in [
            ("1 and 1", "between 1 and 10"),
            ("0 10 10", "10 10 10"),
            ("1 10 10", "-1 10 10"),
            ("3", "3.14"),
            ("14", "3.14"),
            ("250", "Total: 1,250"),
            ("Total: 1", "Total: 1,250"),
            ("234", "1,234,567.50"),
            ("50", "1.234,50"),
            ("5", "Rate: .5"),
            ("$7.00", "-$7.00"),
            ("7.00", "-$7.00"),
            ("7.00", "$-7.00"),
            ("3", "3,8"),
            ("8", "3,8"),
            ("600", "8\u{202f}600"),
            ("Stock: 8", "Stock: 8\u{a0}600,50"),
            ("250", "1’250.00"),
            ("06", "1e+06"),
            ("2", "1.2.3"),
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
            ("2", "1, 2, 3"),
            ("2", "1,2,3"),
            ("8 600", "8\u{202f}600"),
            ("600", "8 600"),
            ("11", "5'11"),
            ("2.5", "1.5,2.5"),
            ("7.00", "Total: $7.00."),
            ("$7", "$5-$7"),
            ("5 left", "Wait...5 left"),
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
