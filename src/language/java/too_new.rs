//! Tells Java that a later JDK takes from Java that is wrong.

use regex::Regex;

use super::compiler::CompileError;

/// The newest JDK that this knows of.
pub(super) const NEWEST: u32 = 25;

/// What a JDK with long-term support brought since the one before it.
struct News {
    version: u32,
    /// As the message of an older javac shows it.
    said: &'static [&'static str],
    /// As the line of source shows it.
    written: &'static [&'static str],
}

const NEWS: [News; 3] = [
    News {
        version: 17,
        said: &[
            r"for next(Int|Long|Double)\((int|long|double),(int|long|double)\)",
            r"method next(Long|Double|Float) in class java\.util\.Random",
            r"method (toList|formatted|indent|charset|stripIndent|mapMulti)\(",
            r"java\.util\.random",
            r"class (RandomGenerator|HexFormat)\b",
        ],
        written: &[
            r"\bcase\b.*->",
            r#"\bcase\s+("[^"]*"|'[^']*'|-?\w+)\s*,"#,
            r"(=|return)\s*switch\b",
            r#"""""#,
            r"\brecord \w+\s*[(<]",
            r"instanceof [\w.]+(<.*>)? \w",
            r"\bsealed (abstract )?(class|interface)\b",
        ],
    },
    News {
        version: 21,
        said: &[
            r"(?s)method ((get|add|remove|put)(First|Last)|(first|last)Entry|reversed|clamp|ceilDiv)\(.*java\.",
            r"(?s)method repeat\(.*java\.lang\.StringBu",
            r"for sleep\(java\.time\.Duration\)",
            r"(?s)method (of\(.*java\.util\.Locale|\w*Virtual\w*\()",
            r"class Sequenced\w+",
        ],
        written: &[
            r"\bcase [A-Z][\w.]* \w+ *(->|:|when\b)",
            r"\b(instanceof|case) [A-Z][\w.]*\s*\(",
            r"\bcase null\b",
        ],
    },
    News {
        version: 25,
        said: &[
            r"(variable|class) IO\b",
            r"'_' is a keyword|underscore keyword",
            r"call to (super|this) must be first statement",
            r"class (Gatherers?|ScopedValue)\b",
        ],
        written: &[r"^\s*import module "],
    },
];

/// The later JDK that may well take what JDK `version` refuses on `line`.
pub(super) fn jdk_needed(error: &CompileError, line: &str, version: u32) -> Option<u32> {
    let finds = |patterns: &[&str], text| {
        let mut patterns = patterns
            .iter()
            .map(|it| Regex::new(it).expect("the pattern is valid"));
        patterns.any(|it| it.is_match(text))
    };
    let later = || NEWS.iter().filter(|news| news.version > version);
    let known = later().rfind(|it| finds(it.said, &error.message) || finds(it.written, line));
    let is_announced =
        error.code.contains("preview") || error.code.contains("feature.not.supported");
    (known.map(|news| news.version)).or(is_announced.then_some(NEWEST.max(version)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_novelty_names_its_jdk_and_is_no_excuse_on_that_one() {
        let missing = |symbol, place| {
            format!("cannot find symbol\n  symbol:   {symbol}\n  location: {place}")
        };
        let get_first = missing(
            "method getFirst()",
            "variable all of type java.util.List<Card>",
        );
        let repeat = missing(
            "method repeat(java.lang.String,int)",
            "class java.lang.StringBuilder",
        );
        for (since, message, line) in [
            (17, "no suitable method found for nextInt(int,int)", ""),
            (17, ": expected", "case 'a' -> size = 1;"),
            (17, ": expected", r#"case "a", "A":"#),
            (21, &get_first, ""),
            (21, &repeat, ""),
            (
                21,
                "')' expected",
                "if (it instanceof Move(int from, int n)) {",
            ),
            (25, &missing("variable IO", "class Main"), ""),
            (
                25,
                "as of release 9, '_' is a keyword, and may not be used",
                "",
            ),
            (
                25,
                "call to super must be first statement in constructor",
                "",
            ),
        ] {
            let error = CompileError {
                path: String::new(),
                line: None,
                code: String::new(),
                message: message.into(),
            };
            assert_eq!(
                jdk_needed(&error, line, 11),
                Some(since),
                "{message} {line}"
            );
            assert_eq!(jdk_needed(&error, line, since), None, "{message} {line}");
        }
    }
}
