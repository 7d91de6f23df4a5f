//! Cuts printed text into the pieces that carry its meaning. Capitals, spacing and punctuation
//! carry none.

use std::sync::LazyLock;

use regex::Regex;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Token {
    /// Its value, written plainly: `-$1,234.50` is `-1234.5`.
    Number(String),
    /// In small letters. A sign such as `<` or `*` is a word too.
    Word(String),
}

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?x)
        (?<minus>\B-)? \p{Sc}? (?<minus_inside>\B-)?
        (?<number> [0-9]{1,3} (?:,[0-9]{3})+ \b (?:\.[0-9]+)? | [0-9]+ (?:\.[0-9]+)? | \B\.[0-9]+ )
        | \p{Lu}+\p{Ll}* | \p{Ll}+ | \p{L}+  # A capital starts a word: 'YearLeap' is two.
        | [<>+*/^\#%&|@~\\] =? | != | \p{So}",
    )
    .expect("the pattern is valid")
});

/// The labels of first-year assignments, each with the words that mean the same.
const SAME_WORDS: [&[&str]; 4] = [
    &[
        "largest", "max", "maximum", "biggest", "greatest", "highest",
    ],
    &["smallest", "min", "minimum", "least", "lowest"],
    &["total", "sum"],
    &["average", "mean", "avg"],
];

fn usual_word(word: String) -> String {
    let same = SAME_WORDS.iter().find(|it| it.contains(&word.as_str()));
    same.map_or(word, |it| it[0].to_owned())
}

/// Whether one word is the opposite of the other, as "valid" and "invalid" are, or they are two of
/// the labels that we know.
pub(super) fn contradicts(one: &str, other: &str) -> bool {
    const PREFIXES: [&str; 8] = ["un", "in", "im", "il", "ir", "non", "not", "dis"];
    let negates = |long: &str, short| {
        long.strip_suffix(short)
            .is_some_and(|it| PREFIXES.contains(&it))
    };
    let is_label = |word| SAME_WORDS.iter().any(|it| it[0] == word);
    negates(one, other) || negates(other, one) || is_label(one) && is_label(other)
}

pub(super) fn tokens(text: &str) -> Vec<Token> {
    let mut text = text.replace('’', "'").replace('−', "-");
    for (short, long) in [
        ("n't", " not"),
        ("N'T", " NOT"),
        ("cannot", "can not"),
        ("'s", " is"),
        ("'re", " are"),
        ("->", " "),
        ("=>", " "),
    ] {
        text = text.replace(short, long);
    }
    let token = |found: regex::Captures| match found.name("number") {
        Some(number) => {
            let is_negative = found.name("minus").or(found.name("minus_inside")).is_some();
            Token::Number(plain_number(number.as_str(), is_negative))
        }
        None => Token::Word(usual_word(found[0].to_lowercase())),
    };
    TOKEN.captures_iter(&text).map(token).collect()
}

/// Works on the digits, so that no two long numbers are rounded to the same one.
fn plain_number(written: &str, is_negative: bool) -> String {
    let digits = written.replace(',', "");
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let plain = format!(
        "{}.{}",
        whole.trim_start_matches('0'),
        fraction.trim_end_matches('0')
    );
    match is_negative && plain != "." {
        true => format!("-{plain}"),
        false => plain,
    }
}

impl Token {
    pub fn word(&self) -> Option<&str> {
        match self {
            Self::Word(word) => Some(word),
            Self::Number(_) => None,
        }
    }

    pub fn is_number(&self) -> bool {
        self.word().is_none()
    }
}
