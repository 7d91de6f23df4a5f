//! Splits source code into comments, quoted texts, words and signs, in any of the four languages.
//!
//! It need not compile: whatever is not understood comes out as signs.

use std::sync::LazyLock;

use regex::Regex;

use super::pattern::pattern;
use crate::language::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Whether only blanks stand before it on its line.
    pub starts_line: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Python's docstrings too.
    Comment,
    Quoted,
    /// A name, a keyword or a number.
    Word,
    Sign,
}

static BRACED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"//.*|/\*(?s:.*?)(?:\*/|\z)|"""(?s:.*?)"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\w+|\S"#,
    )
});
static PYTHON: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"#.*|"""(?s:.*?)"""|'''(?s:.*?)'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\w+|\S"#)
});

pub(super) fn tokens(language: Language, source: &str) -> Vec<Token<'_>> {
    let is_python = language == Language::Python;
    let (mut tokens, mut end, mut depth) = (Vec::new(), 0, 0_usize);
    for found in if is_python { &PYTHON } else { &BRACED }.find_iter(source) {
        let text = found.as_str();
        let starts_line = end == 0 || source[end..found.start()].contains('\n');
        end = found.end();
        let kind = match text.as_bytes() {
            [b'#', ..] if is_python => Kind::Comment,
            [b'/', b'/' | b'*', ..] => Kind::Comment,
            // A text that is a whole statement does nothing but explain.
            [b'"' | b'\'', _, ..] if is_python && starts_line && depth == 0 => Kind::Comment,
            [b'"' | b'\'', _, ..] => Kind::Quoted,
            _ if text.starts_with(|c: char| c.is_alphanumeric() || c == '_') => Kind::Word,
            _ => Kind::Sign,
        };
        match text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
        tokens.push(Token {
            kind,
            text,
            starts_line,
        });
    }
    tokens
}

/// The text of the comments above a file's code: before its first `{`, or in Python before its
/// first statement that is no import.
pub(super) fn header_comment(language: Language, source: &str) -> String {
    let mut header = String::new();
    for token in tokens(language, source) {
        let is_statement = token.starts_line && token.kind == Kind::Word;
        match (token.kind, token.text) {
            (Kind::Comment | Kind::Quoted, text)
                if token.kind == Kind::Comment || header.ends_with(':') =>
            {
                let text = text.strip_suffix("*/").unwrap_or(text);
                let text = text.trim_matches(['/', '"', '\'']);
                header.extend(
                    text.lines()
                        .flat_map(|it| [it.trim_start_matches(['#', '*']), "\n"]),
                );
            }
            (_, "{") => break,
            (_, "__author__") => header += "Author:",
            (_, "import" | "from") => {}
            _ if language == Language::Python && is_statement => break,
            _ => {}
        }
    }
    header
}

/// Whether a file could be a program by itself. In Python that is any file with code in it.
pub(super) fn can_start(language: Language, tokens: &[Token]) -> bool {
    match language {
        Language::Python => tokens.iter().any(|it| it.kind != Kind::Comment),
        Language::Java | Language::C | Language::Cpp => tokens
            .windows(2)
            .any(|two| two[0].text == "main" && two[1].text == "("),
    }
}

/// The names by which a file may call on other files and folders of its program.
pub(super) fn names_used<'a>(language: Language, tokens: &[Token<'a>]) -> Vec<&'a str> {
    let mut names = Vec::new();
    let mut is_import = false;
    for token in tokens {
        if token.starts_line {
            is_import = ["import", "from", "#"].contains(&token.text);
        }
        match (language, token.kind) {
            (Language::Java, Kind::Word) => names.push(token.text),
            (Language::Python, Kind::Word) if is_import => names.push(token.text),
            (Language::C | Language::Cpp, Kind::Quoted) if is_import => {
                names.extend(token.text.split(['"', '/', '.']));
            }
            _ => {}
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_is_the_comments_above_the_code() {
        for (language, source, expected) in [
            (
                Language::Java,
                "package a; /** Ada */ class A { // no",
                "Ada",
            ),
            (
                Language::C,
                "#include <sys/time.h>\n// Ada\nint main() { /* no */",
                "Ada",
            ),
            (Language::Cpp, "#include \"a//b.h\"\n/* Ada", "Ada"),
            (
                Language::Python,
                "# Ada\nimport os\n'''\nByron'''\nx = 1 # no",
                "Ada Byron",
            ),
            (
                Language::Python,
                "__author__ = 'Ada'\nprint('# no')",
                "Author:Ada",
            ),
        ] {
            let header = header_comment(language, source);
            assert_eq!(
                Vec::from_iter(header.split_whitespace()).join(" "),
                expected
            );
        }
    }
}
