//! `Match: lenient`: text is compared without letter case, and numbers by their value.

use std::ops::Range;

use super::matching::splits_a_word;
use super::number::{Decimal, numbers};

/// A text as a list of numbers and small letters, each with its place.
pub(super) struct Lenient {
    pieces: Vec<(Piece, Range<usize>)>,
}

enum Piece {
    Number(Decimal),
    /// A number whose value is not certain must be written alike.
    Digits(String),
    Character(char),
}

impl Lenient {
    pub fn new(text: &str) -> Self {
        let (mut pieces, mut at) = (Vec::new(), 0);
        let characters = |part: Range<usize>| {
            text[part.clone()].char_indices().map(move |(index, c)| {
                let start = part.start + index;
                let small = c.to_lowercase().next().unwrap_or(c);
                (Piece::Character(small), start..start + c.len_utf8())
            })
        };
        for number in numbers(text) {
            let start = number.whole.start.max(at);
            pieces.extend(characters(at..start));
            at = number.whole.end;
            let piece = match number.value {
                Some(value) => Piece::Number(value),
                None => Piece::Digits(text[number.core].to_owned()),
            };
            pieces.push((piece, start..at));
        }
        pieces.extend(characters(at..text.len()));
        Self { pieces }
    }

    /// Where the first match of `wanted` after `from` ends in `text`, which `self` was made from.
    pub fn find(&self, text: &str, wanted: &Self, from: usize, tolerance: f64) -> Option<usize> {
        let first = self.pieces.partition_point(|(_, at)| at.start < from);
        let mut places = self.pieces[first..].windows(wanted.pieces.len().max(1));
        places.find_map(|place| {
            let (start, end) = (place.first()?.1.start, place.last()?.1.end);
            let is_match = are_alike(place, &wanted.pieces, tolerance)
                && !splits_a_word(text, start)
                && !splits_a_word(text, end);
            is_match.then_some(end)
        })
    }

    pub fn is_like(&self, other: &Self, tolerance: f64) -> bool {
        are_alike(&self.pieces, &other.pieces, tolerance)
    }
}

fn are_alike(a: &[(Piece, Range<usize>)], b: &[(Piece, Range<usize>)], tolerance: f64) -> bool {
    a.len() == b.len()
        && a.iter().zip(b).all(|(a, b)| match (&a.0, &b.0) {
            (Piece::Character(a), Piece::Character(b)) => a == b,
            (Piece::Number(a), Piece::Number(b)) => a.is_near(b, tolerance),
            (Piece::Digits(a), Piece::Digits(b)) => a == b,
            _ => false,
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_found(wanted: &str, output: &str, tolerance: f64) -> bool {
        let found = Lenient::new(output).find(output, &Lenient::new(wanted), 0, tolerance);
        found.is_some()
    }

    #[test]
    fn numbers_go_by_value_and_letters_by_neither_case() {
        for (wanted, output) in [
            ("Total: 7.5", "TOTAL: $7.50"),
            ("Total: $7.50", "total: 7.5."),
            ("Total: 7.5", "Total: $ 7.50"),
            ("1234.5", "is 1,234.50, so"),
            ("-7", "-$7.00"),
            ("-$7", "$-7.0"),
            ("0", "-0.00"),
            ("0.5", ".5"),
            ("5", "+5"),
            ("1000000", "1e+06"),
            ("12000000", "1.2E7"),
            ("5kg", "5.0KG"),
            ("1 to 10", "1.0 to 10.0"),
            ("10", "(1-10)"),
            ("1,2,3", "[1,2,3]"),
            ("ÉTÉ", "été"),
        ] {
            assert!(is_found(wanted, output, 0.0), "{wanted:?} in {output:?}");
        }
    }

    #[test]
    fn another_number_or_part_of_a_word_is_no_match() {
        for (wanted, output) in [
            ("7", "-$7.00"),
            ("250", "1,250"),
            ("5", ".5"),
            ("3", "3,8"),
            ("38", "3,8"),
            ("75", "7.5"),
            ("1", "10"),
            ("1", "A1"),
            ("valid", "INVALID"),
            ("a b", "a\nb"),
            ("2432902008176640000", "2432902008176640001"),
        ] {
            assert!(!is_found(wanted, output, 0.0), "{wanted:?} in {output:?}");
        }
    }

    #[test]
    fn the_tolerance_includes_its_edge_and_no_more() {
        assert!(is_found("0.10", "0.11", 0.01) && is_found("1000.10", "1,000.09", 0.01));
        assert!(!is_found("0.10", "0.1101", 0.01));
        assert!(!is_found(
            "2432902008176640000",
            "2432902008176640001",
            0.01
        ));
        assert!(!is_found("1", "1e999", 0.01));
    }
}
