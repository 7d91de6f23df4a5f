//! The changes to an input's words and lines.

use std::ops::Range;

use super::{Changes, at_the_ends};
use crate::suggest::boundary::Boundary;
use crate::text;

impl Changes<'_> {
    /// Shortens a list that has a line for each entry.
    pub(super) fn fewer_lines(&mut self, lines: &[Range<usize>]) {
        let Some(last) = lines.last() else {
            return;
        };
        // A line's end goes with it.
        let mut remove = |boundary, from: usize, to: usize| {
            self.made
                .push((boundary, self.input.with_text(from..to + 1, "")));
        };
        remove(Boundary::Empty, lines[0].start, last.end);
        if let Some(second) = lines.get(1) {
            remove(Boundary::Single, second.start, last.end);
        }
        for line in at_the_ends(lines) {
            remove(Boundary::OneMoreOrLess, line.start, line.end);
        }
    }

    pub(super) fn text(&mut self, lines: &[Range<usize>]) {
        let (input, mut words) = (self.input, self.input.words());
        words.retain(|at| lines.iter().any(|line| line.contains(at)));
        let mut put =
            |boundary, range, text: &str| self.made.push((boundary, input.with_text(range, text)));
        for at in at_the_ends(&words) {
            let word = &input.pieces[at];
            for other in [
                word.to_uppercase(),
                word.to_lowercase(),
                text::capitalised(word),
            ] {
                put(Boundary::LetterCase, at..at + 1, &other);
            }
            let letters = Vec::from_iter(
                word.char_indices()
                    .filter(|_| !self.originals.is_keyword(word)),
            );
            for (offset, letter) in at_the_ends(&letters) {
                let (before, after) = (&word[..offset], &word[offset + letter.len_utf8()..]);
                put(
                    Boundary::OneLetter,
                    at..at + 1,
                    &format!("{before}{}{after}", if letter == 'a' { 'z' } else { 'a' }),
                );
            }
        }
        for line in at_the_ends(lines) {
            let text = input.pieces[line.clone()].concat();
            let in_line = Vec::from_iter(words.iter().copied().filter(|it| line.contains(it)));
            let (Some(&first), Some(&last)) = (in_line.first(), in_line.last()) else {
                continue;
            };
            if self.originals.is_keyword(text.trim()) {
                continue;
            }
            put(Boundary::Empty, line.clone(), "");
            put(Boundary::LetterCase, line.clone(), &text.to_uppercase());
            put(Boundary::Single, line.clone(), &input.pieces[first]);
            put(
                Boundary::Single,
                line.clone(),
                text::excerpt::start(&input.pieces[first], 1),
            );
            let mut letters = text.chars();
            letters.next();
            put(Boundary::OneMoreOrLess, line.clone(), letters.as_str());
            put(
                Boundary::OneMoreOrLess,
                line.clone(),
                text::excerpt::start(&text, text.chars().count() - 1),
            );
            put(
                Boundary::Repeat,
                last..last + 1,
                &format!(
                    "{}{}",
                    input.pieces[last],
                    text::excerpt::start(&input.pieces[last], 1)
                ),
            );
            // One word alone is most likely a name, and not free text.
            if in_line.len() < 2 {
                continue;
            }
            for spaced in [
                format!(" {text}"),
                format!("{text} "),
                text.replacen(' ', "  ", 1),
            ] {
                put(Boundary::Spacing, line.clone(), &spaced);
            }
            put(
                Boundary::Punctuation,
                line.clone(),
                &format!("{}.", text.replacen(' ', ", ", 1)),
            );
            for word in [first, last].map(|at| &input.pieces[at]) {
                put(Boundary::Repeat, line.clone(), &format!("{text} {word}"));
            }
            // Another word of the same length, for a task that looks for the longest.
            if let Some(longest) = in_line
                .iter()
                .map(|&at| &input.pieces[at])
                .max_by_key(|it| it.len())
            {
                put(
                    Boundary::Tie,
                    line.clone(),
                    &format!("{text} {}", String::from_iter(longest.chars().rev())),
                );
            }
            put(
                Boundary::Order,
                line,
                &Vec::from_iter(text.split(' ').rev()).join(" "),
            );
        }
    }
}
