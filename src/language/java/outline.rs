//! What stands at the top level of a source file, read without the compiler and in spite of slips.

use crate::problem::Line;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Outline {
    pub package: String,
    pub types: Vec<String>,
    pub has_main: bool,
    /// Whether main stands outside any class, as JDK 25 allows.
    pub is_compact: bool,
    /// In a file that is not compact, the line of the first field or method outside a class.
    pub stray_member: Option<usize>,
    /// Where in the text a semicolon stands that ends nothing.
    pub spare_semicolons: Vec<usize>,
}

impl Outline {
    /// `tokens` are the [`tokens`] of `text`.
    pub fn of(text: &str, tokens: &[&str]) -> Self {
        let offset = |token: &str| token.as_ptr().addr() - text.as_ptr().addr();
        let mut outline = Self {
            has_main: declares_main(tokens),
            ..Self::default()
        };
        let (heads, is_balanced) = heads(tokens);
        for head in heads {
            let is_kind = |word: &&str| ["class", "interface", "enum", "record"].contains(word);
            match head[..] {
                [";"] => outline.spare_semicolons.push(offset(head[0])),
                ["package", ref name @ .., _] => outline.package = name.concat(),
                ["import", ..] if head.last() == Some(&";") => {}
                _ if head.iter().any(is_kind) => {
                    let name = head.iter().skip_while(|it| !is_kind(it)).nth(1);
                    outline.types.extend(name.map(|&it| it.to_owned()));
                }
                // After a class, a brace too many is the other cause.
                _ if declares_main(&head) && is_balanced => outline.is_compact = true,
                // Above the first class, a line with neither sign is more likely a mistyped import.
                [first, ..]
                    if outline.stray_member.is_none()
                        && (!outline.types.is_empty()
                            || head.contains(&"(")
                            || head.contains(&"=")) =>
                {
                    outline.stray_member = Some(Line::at(text, offset(first)).number);
                }
                _ => {}
            }
        }
        let is_meant_compact = outline.is_compact || outline.has_main && outline.types.is_empty();
        outline.stray_member.take_if(|_| is_meant_compact);
        outline
    }
}

fn declares_main(tokens: &[&str]) -> bool {
    tokens.windows(3).any(|it| it == ["void", "main", "("])
}

/// Each top-level declaration up to its `;` or `{`, and whether no brace closes what is not open.
fn heads<'a>(tokens: &[&'a str]) -> (Vec<Vec<&'a str>>, bool) {
    let (mut heads, mut head) = (Vec::new(), Vec::new());
    let (mut depth, mut is_balanced) = (0_usize, true);
    for &token in tokens {
        if depth == 0 && token != "}" {
            head.push(token);
            // The braces inside an annotation's brackets end nothing.
            let count = |sign| head.iter().filter(|&&it| it == sign).count();
            if token == ";" || token == "{" && count("(") <= count(")") {
                heads.push(std::mem::take(&mut head));
            }
        }
        is_balanced &= token != "}" || depth > 0;
        match token {
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    (heads, is_balanced)
}

/// The words and signs of a source, without its comments, strings and characters.
pub(super) fn tokens(text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == '$';
    while let Some(first) = rest.chars().next() {
        let skipped = [
            ("//", "\n"),
            ("/*", "*/"),
            ("\"\"\"", "\"\"\""),
            ("\"", "\""),
            ("'", "'"),
        ];
        if let Some((open, close)) = skipped.into_iter().find(|(open, _)| rest.starts_with(open)) {
            rest = skip_past(&rest[open.len()..], close);
        } else {
            let word = rest.find(|letter| !is_word(letter)).unwrap_or(rest.len());
            let (token, after) = rest.split_at(word.max(first.len_utf8()));
            tokens.push(token);
            rest = after;
        }
        rest = rest.trim_start();
    }
    tokens
}

fn skip_past<'a>(text: &'a str, close: &str) -> &'a str {
    let quoted = close.starts_with(['"', '\'']);
    let mut letters = text.char_indices();
    while let Some((at, letter)) = letters.next() {
        if let Some(rest) = text[at..].strip_prefix(close) {
            return rest;
        } else if letter == '\n' && close.len() == 1 {
            // A quote that was never closed must not hide the rest of the file.
            return &text[at..];
        } else if letter == '\\' && quoted {
            letters.next();
        }
    }
    ""
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(text: &str) -> Outline {
        Outline::of(text, &tokens(text))
    }

    #[test]
    fn a_brace_too_many_is_told_from_a_compact_file() {
        let compact = outline("record Move(int n) {}\nint turns;\nvoid main() {}");
        assert!(compact.is_compact && compact.stray_member.is_none());
        for after in [
            "int size() { return 1; }",
            "static void main(String[] a) {} }",
        ] {
            let broken = outline(&format!("class Board {{\n}}\n{after}"));
            assert_eq!((broken.is_compact, broken.stray_member), (false, Some(3)));
        }
    }

    #[test]
    fn a_method_above_its_class_is_stray_and_a_mistyped_import_is_not() {
        let stray = |above: &str| outline(&format!("{above}\nclass Board {{}}")).stray_member;
        assert_eq!(stray("static int size() { return 1; }"), Some(1));
        assert_eq!(stray("improt java.util.Scanner;"), None);
    }

    #[test]
    fn annotations_and_spare_semicolons_are_no_members() {
        let text = "package a.b;; import c.*;; class D {}; @E({\"f\"}) class G { int h;; }";
        let found = outline(text);
        assert_eq!((&*found.package, found.stray_member), ("a.b", None));
        assert_eq!(found.types, ["D", "G"]);
        assert_eq!(found.spare_semicolons, [12, 25, 37]);
    }
}
