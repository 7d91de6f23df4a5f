//! Cuts output into words, numbers and symbols, also where a missing newline glued two together.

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

pub(super) const PILE_WORDS: &[&str] = &["pile", "heap", "row", "stack", "column", "tas"];

/// What may follow a pile's letter with no space and no change of case, as in "pile AYOU WIN".
const GLUED: &[&str] = &[
    "a",
    "you",
    "game",
    "sorry",
    "congrats",
    "congratulations",
    "computer",
];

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

    pub fn is_any(&self, words: &[&str]) -> bool {
        self.word().is_some_and(|word| words.contains(&word))
    }

    pub fn is_symbol_in(&self, symbols: &str) -> bool {
        self.symbol().is_some_and(|symbol| symbols.contains(symbol))
    }

    /// The pile that a word of one letter names. It may also be the article "a".
    pub fn letter(&self) -> Option<Pile> {
        self.word()
            .filter(|word| word.len() == 1)?
            .chars()
            .next()
            .and_then(Pile::from_letter)
    }
}

/// `first_line` is the number of the text's first line in the whole transcript.
pub(super) fn tokenize(text: &str, first_line: usize) -> Vec<Token> {
    let mut tokens = Vec::new();
    for (line, text) in (first_line..).zip(text.split('\n')) {
        let characters: Vec<char> = text.chars().collect();
        let (mut at, mut column) = (0, 0);
        while at < characters.len() {
            let after_pile = tokens
                .last()
                .is_some_and(|token: &Token| token.is_any(PILE_WORDS));
            let (kind, length) = next(&characters, at, after_pile);
            tokens.extend(kind.map(|kind| Token { kind, line, column }));
            column = if characters[at] == '\t' {
                column / 8 * 8 + 8
            } else {
                column + length
            };
            at += length;
        }
        tokens.push(Token {
            kind: Kind::Newline,
            line,
            column,
        });
    }
    tokens
}

/// The token at `at`, or none for a space, and how many characters it takes.
fn next(line: &[char], at: usize, after_pile: bool) -> (Option<Kind>, usize) {
    let rest = &line[at..];
    let digits = |from: usize| {
        rest[from..]
            .iter()
            .take_while(|c| c.is_ascii_digit())
            .count()
    };
    // The dash of "1-10" or of "--10--" is no minus sign.
    let may_be_sign = at == 0 || !(line[at - 1].is_alphanumeric() || line[at - 1] == '-');
    let sign = usize::from(rest[0] == '-' && may_be_sign);
    if digits(sign) > 0 {
        let length = sign + digits(sign);
        // "1st" and "2nd" are words.
        if let Some(ending) = rest.get(length..length + 2).map(String::from_iter)
            && ["st", "nd", "rd", "th"].contains(&ending.as_str())
            && !rest
                .get(length + 2)
                .is_some_and(|next| next.is_alphabetic())
        {
            return (
                Some(Kind::Word(String::from_iter(&rest[..length + 2]))),
                length + 2,
            );
        }
        let number = String::from_iter(&rest[..length]).parse().unwrap_or(HUGE);
        (Some(Kind::Number(number.clamp(-HUGE, HUGE))), length)
    } else if rest[0].is_alphabetic() {
        let length = word_length(rest);
        let word: String = rest[..length]
            .iter()
            .flat_map(|c| c.to_lowercase())
            .collect();
        let word = word.replace('’', "'");
        match word.strip_prefix(['a', 'b', 'c']) {
            Some(tail) if after_pile && GLUED.contains(&tail) => {
                (Some(Kind::Word(word[..1].to_owned())), 1)
            }
            _ => (Some(Kind::Word(word)), length),
        }
    } else {
        (
            (!rest[0].is_whitespace()).then_some(Kind::Symbol(rest[0])),
            1,
        )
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
