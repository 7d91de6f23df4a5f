//! A case's input, cut into numbers, words and what stands between them.

use std::fmt;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

static PIECE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)(?:\B-)?[0-9]+(?:\.[0-9]+)?|\p{L}+|.").expect("the pattern is valid")
});

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Input {
    pub pieces: Vec<String>,
}

/// One number of an input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Value {
    /// Its place among the pieces.
    pub at: usize,
    pub line: usize,
    pub number: f64,
    pub decimals: usize,
}

impl Input {
    pub fn new(text: &str) -> Self {
        Self {
            pieces: PIECE
                .find_iter(text)
                .map(|it| it.as_str().to_owned())
                .collect(),
        }
    }

    pub fn values(&self) -> Vec<Value> {
        let (mut values, mut line) = (Vec::new(), 0);
        for (at, piece) in self.pieces.iter().enumerate() {
            line += usize::from(piece == "\n");
            // Longer numbers would lose digits.
            let is_number = piece.ends_with(|c: char| c.is_ascii_digit()) && piece.len() <= 15;
            if let Some(number) = piece.parse().ok().filter(|_| is_number) {
                let decimals = piece.split_once('.').map_or(0, |it| it.1.len());
                values.push(Value {
                    at,
                    line,
                    number,
                    decimals,
                });
            }
        }
        values
    }

    /// The places of the words.
    pub fn words(&self) -> Vec<usize> {
        (0..self.pieces.len())
            .filter(|&at| self.pieces[at].starts_with(char::is_alphabetic))
            .collect()
    }

    /// The places of each line's pieces, without its line end.
    pub fn lines(&self) -> Vec<Range<usize>> {
        let mut start = 0;
        let lines = self.pieces.split_inclusive(|it| it == "\n").map(|line| {
            let range = start..start + line.iter().filter(|it| *it != "\n").count();
            start += line.len();
            range
        });
        lines.collect()
    }

    /// With other numbers in the place of some, each written as the old one was.
    pub fn with_numbers(&self, changes: impl IntoIterator<Item = (Value, f64)>) -> Self {
        let mut pieces = self.pieces.clone();
        for (Value { at, decimals, .. }, number) in changes {
            // Adding 0 turns -0 into 0.
            pieces[at] = format!(
                "{:.decimals$}",
                if decimals == 0 {
                    number.round()
                } else {
                    number
                } + 0.0
            );
        }
        Self { pieces }
    }

    pub fn with_text(&self, range: Range<usize>, text: &str) -> Self {
        Self::new(
            &[
                &self.pieces[..range.start].concat(),
                text,
                &self.pieces[range.end..].concat(),
            ]
            .concat(),
        )
    }
}

impl Value {
    /// The smallest difference that its decimals can show.
    pub fn step(self) -> f64 {
        0.1_f64.powi(self.decimals as i32)
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.pieces.concat())
    }
}
