//! One Python file, and what can be told from its text without an interpreter.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::archive::{Entry, stem};
use crate::text;

/// A pattern that is compiled once.
macro_rules! pattern {
    ($text:literal) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($text).expect("the pattern is valid"));
        &*PATTERN
    }};
}
pub(super) use pattern;

#[derive(Clone, Debug)]
pub(super) struct Source {
    pub path: String,
    /// As Python gets it: UTF-8, however it was saved.
    pub text: String,
    /// The same lines with no comments and with empty strings. An f-string keeps its text, since
    /// that holds code.
    pub code: String,
    pub imports: Vec<Import>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Import {
    /// The first part of the module's name: `os` for `os.path`. Empty for `from . import x`.
    pub module: String,
    /// Every name in the statement. Any of them may be a file.
    pub names: Vec<String>,
    pub line: usize,
    /// Whether it stands at the margin, and so in no `try`, `if` or function.
    pub is_certain: bool,
}

impl Source {
    pub fn read(file: &Entry) -> Self {
        let text = text::decode(&file.bytes);
        let declared =
            pattern!(r"(?-u)\A((?:[ \t]*(?:#[ -~]*)?\n)?[ \t]*#[ -~]*?coding[:=][ \t]*)[-\w.]+");
        let text = declared.replace(&text, "${1}utf-8").into_owned();
        let code = code_of(&text);
        Self {
            path: file.path.clone(),
            imports: imports_of(&code),
            text,
            code,
        }
    }

    /// The name that imports it.
    pub fn module(&self) -> &str {
        match (stem(&self.path), self.path.rsplit('/').nth(1)) {
            ("__init__", Some(package)) => package,
            (name, _) => name,
        }
    }

    pub fn imports(&self, other: &Self) -> bool {
        let mut names = self.imports.iter().flat_map(|it| &it.names);
        names.any(|name| name == other.module())
    }

    pub fn reads_input(&self) -> bool {
        pattern!(r"(?-u)\b(?:(?:raw_)?input *\(|stdin\b|getpass\b|getw?che?\b|open\(0)")
            .is_match(&self.code)
    }

    /// Whether running it does more than define things: some line at the margin calls or loops.
    pub fn does_something(&self) -> bool {
        pattern!(r"(?m-u)^(?:(?:if|for|while|try|with|match|raise)\b|[\w.]+ *\(|[\w, ]+=[ -~]*\binput *\()").is_match(&self.code)
    }

    /// The number and text of the line at this place in [`Self::code`].
    pub fn line_at(&self, offset: usize) -> (usize, &str) {
        let number = self.code[..offset].matches('\n').count() + 1;
        (number, self.line(number))
    }

    pub fn line(&self, number: usize) -> &str {
        let line = self.text.lines().nth(number.saturating_sub(1));
        line.unwrap_or_default()
    }
}

fn code_of(text: &str) -> String {
    static NOT_CODE: LazyLock<Regex> = LazyLock::new(|| {
        let long = r#""""(?s:\\.|[^\\])*?"""|'''(?s:\\.|[^\\])*?'''"#;
        let short = r#""(?s:\\.|[^\\"\n])*"|'(?s:\\.|[^\\'\n])*'"#;
        Regex::new(&format!(r"#.*|[fF]?(?:{long}|{short})")).expect("the pattern is valid")
    });
    let emptied = |found: &Captures| {
        let lines = found[0].matches('\n').count();
        match found[0].as_bytes()[0] {
            b'#' => String::new(),
            b'f' | b'F' => found[0].replace('\n', "\n "),
            _ => format!("\"{}\"", "\n".repeat(lines)),
        }
    };
    NOT_CODE.replace_all(text, emptied).into_owned()
}

fn imports_of(code: &str) -> Vec<Import> {
    let mut imports = Vec::new();
    let mut lines = code.lines().zip(1..);
    while let Some((text, line)) = lines.next() {
        let is_certain = !text.starts_with([' ', '\t']);
        for (place, statement) in text.split([';', ':']).enumerate() {
            let mut add = |module: &str, names: &str| {
                let is_gap = |it: char| !it.is_alphanumeric() && it != '_';
                let words = names.split(is_gap).filter(|it| !it.is_empty());
                imports.push(Import {
                    module: module.split(['.', ' ']).next().unwrap_or_default().into(),
                    names: words.map(str::to_owned).collect(),
                    line,
                    is_certain: is_certain && (place == 0 || !text.contains(':')),
                });
            };
            match statement.trim().split_once([' ', '\t']) {
                Some(("import", list)) => list.split(',').for_each(|it| add(it.trim(), it)),
                Some(("from", rest)) if rest.contains("import") => {
                    let mut names = rest.to_owned();
                    while names.contains('(')
                        && !names.contains(')')
                        && let Some((more, _)) = lines.next()
                    {
                        names += more;
                    }
                    add(rest.trim(), &names);
                }
                _ => {}
            }
        }
    }
    imports
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(text: impl Into<Vec<u8>>) -> Source {
        Source::read(&Entry::new("a.py", text))
    }

    #[test]
    fn imports_are_found_in_code_only() {
        let text = "'''\nimport doc\n'''\nimport os.path, sys as s # import no\n\
                    try: import a\nexcept: pass\nfrom .b import (\n c)\nprint('import d')";
        let found = source(text).imports;
        let facts = found.iter().map(|it| (&*it.module, it.line, it.is_certain));
        let expected = [
            ("os", 4, true),
            ("sys", 4, true),
            ("a", 5, false),
            ("", 7, true),
        ];
        assert_eq!(Vec::from_iter(facts), expected);
        assert_eq!(found[3].names, ["b", "import", "c"]);
    }

    #[test]
    fn a_declared_encoding_follows_the_text() {
        let read = source(*b"#!/bin/python\r\n# -*- coding: cp1252 -*-\r\nprint('mis\xe8re')");
        let expected = "#!/bin/python\n# -*- coding: utf-8 -*-\nprint('misère')";
        assert_eq!(read.text, expected);
    }
}
