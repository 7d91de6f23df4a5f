//! The regular expressions with which sources and compilers' messages are read.

/// A regular expression that is compiled once. Its classes are ASCII, which compiles far sooner.
macro_rules! pattern {
    ($text:expr) => {{
        static COMPILED: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            let text = $text
                .replace(r"\b", r"(?-u:\b)")
                .replace(r"\w", "[0-9A-Z_a-z]");
            regex::Regex::new(&text).expect("the pattern is valid")
        });
        &*COMPILED
    }};
}
pub(super) use pattern;
