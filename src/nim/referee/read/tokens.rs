//! Cuts output into words, numbers and symbols, also where a missing newline glued two together.

use super::lexicon::{GLUED, PILE};
use crate::nim::referee::board::Pile;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Token {
    pub kind: Kind,
    pub line: usize,
    pub column: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// In lower case.
    Word(String),
    Number(i64),
    Symbol(char),
    Newline,
}

/// Larger numbers are read as this one, so that no sum overflows.
const HUGE: i64 = 1 << 40;

impl Token {
    pub fn word(&self) -> Option<&str> {
        match &self.kind {
            Kind::Word(word) => Some(word),
            _ => None,
        }
    }

    pub fn number(&self) -> Option<i64> {
        match self.kind {
            Kind::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn symbol(&self) -> Option<char> {
        match self.kind {
            Kind::Symbol(symbol) => Some(symbol),
            _ => None,
        }
    }

    pub fn is_newline(&self) -> bool {
        self.kind == Kind::Newline
    }

    pub fn is(&self, word: &str) -> bool {
        self.word() == Some(word)
    }

    pub fn is_any(&self, words: &[&str]) -> bool {
        self.word().is_some_and(|word| words.contains(&word))
    }

    pub fn is_symbol_in(&self, symbols: &str) -> bool {
        self.symbol().is_some_and(|symbol| symbols.contains(symbol))
    }

    /// The pile that a word of one letter names. It may also be the article "a".
    pub fn letter(&self) -> Option<Pile> {
        Pile::from_letter(self.word().filter(|word| word.len() == 1)?.parse().ok()?)
    }
}

/// `first_line` is the number of the text's first line in the whole transcript.
pub(super) fn tokenize(text: &str, first_line: usize) -> Vec<Token> {
    let mut tokens = Vec::new();
    for (line, text) in (first_line..).zip(text.split('\n')) {
        let characters: Vec<char> = text.chars().collect();
        let (mut at, mut column) = (0, 0);
        while at < characters.len() {
            let after_pile = tokens.last().is_some_and(|it: &Token| it.is_any(PILE));
            let (kind, length) = next(&characters, at, after_pile);
            tokens.extend(kind.map(|kind| Token { kind, line, column }));
            let is_tab = characters[at] == '\t';
            column += if is_tab { 8 - column % 8 } else { length };
            at += length;
        }
        let kind = Kind::Newline;
        tokens.push(Token { kind, line, column });
    }
    tokens
}

/// The token at `at`, or none for a space, and how many characters it takes.
fn next(line: &[char], at: usize, after_pile: bool) -> (Option<Kind>, usize) {
    let rest = &line[at..];
    let digits = |from: usize| rest[from..].iter().take_while(|c| c.is_ascii_digit());
    // The dash of "1-10" or of "--10--" is no minus sign.
    let may_be_sign = at == 0 || !(line[at - 1].is_alphanumeric() || line[at - 1] == '-');
    let sign = usize::from(rest[0] == '-' && may_be_sign);
    let length = sign + digits(sign).count();
    if length > sign {
        // "1st" and "2nd" are words.
        let letters = rest[length..].iter().take(3);
        let ending: String = letters.take_while(|c| c.is_alphabetic()).collect();
        if ["st", "nd", "rd", "th"].contains(&ending.as_str()) {
            let word = String::from_iter(&rest[..length + 2]);
            return (Some(Kind::Word(word)), length + 2);
        }
        let number = String::from_iter(&rest[..length]).parse().unwrap_or(HUGE);
        (Some(Kind::Number(number.clamp(-HUGE, HUGE))), length)
    } else if rest[0].is_alphabetic() {
        let length = word_length(rest);
        let word = String::from_iter(&rest[..length]).to_lowercase();
        let tail = word.strip_prefix(['a', 'b', 'c']);
        match tail.is_some_and(|tail| after_pile && GLUED.contains(&tail)) {
            true => (Some(Kind::Word(word[..1].to_owned())), 1),
            false => (Some(Kind::Word(word.replace('’', "'"))), length),
        }
    } else {
        let is_symbol = !rest[0].is_whitespace();
        (is_symbol.then_some(Kind::Symbol(rest[0])), 1)
    }
}

/// A word also ends where a new one plainly begins: "pileA", "AYou".
fn word_length(text: &[char]) -> usize {
    let goes_on = |&at: &usize| {
        let (before, after) = (text[at - 1], text.get(at + 1).copied().unwrap_or(' '));
        match text[at] {
            '\'' | '’' => after.is_alphabetic(),
            capital if capital.is_uppercase() => !before.is_lowercase() && !after.is_lowercase(),
            other => other.is_alphabetic(),
        }
    };
    1 + (1..text.len()).take_while(goes_on).count()
}
