//! One C or C++ file, and what can be told about it without a compiler.

use std::ops::Range;

use super::pattern::pattern;
use crate::archive::Entry;
use crate::text;

#[derive(Clone, Debug)]
pub(super) struct Source {
    pub path: String,
    /// As it was saved, so that a letter such as `é` has the length that its author saw. Only
    /// UTF-16, which no compiler here reads, is changed to UTF-8.
    pub bytes: Vec<u8>,
    /// `bytes` with blanks for comments, and `?` for what is not ASCII. Offsets are the same.
    pub uncommented: String,
    /// `uncommented` with blanks inside quotes too.
    pub code: String,
}

/// An `#include` line.
pub(super) struct Include<'a> {
    pub name: &'a str,
    pub is_quoted: bool,
    /// Where the name stands in the file.
    pub place: Range<usize>,
}

/// The definition of `main`.
pub(super) struct Main {
    /// Where `void` stands, if that is what it returns.
    pub void: Option<Range<usize>>,
    /// Between its braces.
    pub body: Range<usize>,
    /// Whether it stands under an `#if`, as the test of a file of functions may.
    pub is_conditional: bool,
}

impl Source {
    pub fn new(entry: &Entry) -> Self {
        let bytes = match entry.bytes.as_slice() {
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => text::decode(&entry.bytes).into_bytes(),
            [0xef, 0xbb, 0xbf, rest @ ..] => rest.to_vec(),
            plain => plain.to_vec(),
        };
        let ascii = |&byte: &u8| if byte.is_ascii() { byte as char } else { '?' };
        let mut uncommented: String = bytes.iter().map(ascii).collect();
        let mut code = uncommented.clone();
        // Numbers are matched so that the quote in 1'000 opens nothing.
        let pieces = pattern!(
            r#"(?s)//[^\r\n]*|/\*.*?(?:\*/|\z)|R"\(.*?\)"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\b\d[\w']*"#
        );
        let places: Vec<Range<usize>> = pieces.find_iter(&code).map(|it| it.range()).collect();
        for place in places {
            match bytes[place.start] {
                b'/' => [&mut code, &mut uncommented]
                    .into_iter()
                    .for_each(|text| blank(text, place.clone())),
                b'"' | b'\'' | b'R' => blank(&mut code, place.start + 1..place.end - 1),
                _ => {}
            }
        }
        Self {
            path: entry.path.clone(),
            bytes,
            uncommented,
            code,
        }
    }

    pub fn includes(&self) -> impl Iterator<Item = Include<'_>> {
        let lines = pattern!(r#"(?mR)^[ \t]*#[ \t]*include[ \t]*(["<])([^">\n]+)[">]"#);
        lines.captures_iter(&self.uncommented).filter_map(|found| {
            let place = found.get(2)?.range();
            Some(Include {
                name: str::from_utf8(&self.bytes[place.clone()]).ok()?,
                is_quoted: &found[1] == "\"",
                place,
            })
        })
    }

    pub fn main(&self) -> Option<Main> {
        // What may stand between the brackets and the brace is `try`, `-> int`, or the types of old C.
        let heads =
            pattern!(r"(?:\b(void)\s+|^|[^\w.:>])main\s*\([^(){};]*\)\s*(?:[-\w][^(){}]*)?\{");
        let head = heads.captures(&self.code)?;
        let start = head.get_match().end();
        let mut depth = 1;
        let length = self.code[start..].bytes().position(|byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            depth == 0
        });
        let count = |pattern: &regex::Regex| pattern.find_iter(&self.code[..start]).count();
        Some(Main {
            is_conditional: count(pattern!(r"#\s*if")) > count(pattern!(r"#\s*endif")),
            void: head.get(1).map(|it| it.range()),
            body: start..length.map_or(self.code.len(), |length| start + length),
        })
    }

    /// The line of this number, as its author sees it.
    pub fn line(&self, number: usize) -> Option<String> {
        let text = text::decode(&self.bytes);
        Some(text.lines().nth(number.checked_sub(1)?)?.to_owned())
    }
}

fn blank(text: &mut String, place: Range<usize>) {
    let blanks = text[place.clone()].replace(|letter| !matches!(letter, '\n' | '\r'), " ");
    text.replace_range(place, &blanks);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(text: &str) -> Source {
        Source::new(&Entry::new("a.c", text))
    }

    #[test]
    fn only_a_definition_in_code_is_a_main() {
        for text in [
            "int main(){}",
            "auto main() -> int {}",
            "main()\r\n{ }",
            "int\nmain (int argc, char *argv[]) // è\n{ puts(\"}\"); }",
            "int main(argc, argv) int argc; char **argv; {}",
            "int n = 1'000; char c = '\"'; int main() {} char d = '\"';",
        ] {
            let main = source(text).main().expect(text);
            assert_eq!(&text[main.body.end..=main.body.end], "}", "{text}");
        }
        for text in [
            "// int main() {}",
            "/* int main() {} */",
            "char *s = \"int main() {}\";",
            "int main(void); void again() { main(); }",
            "int domain() {} void Menu::main() {}",
        ] {
            assert!(source(text).main().is_none(), "{text}");
        }
    }
}
