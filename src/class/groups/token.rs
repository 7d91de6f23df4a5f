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
        None => Token::Word(found[0].to_lowercase()),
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
