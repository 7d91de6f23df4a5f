//! The names under `[cases]`, in which `*` stands for any text and `?` for one character.

use regex::RegexBuilder;

/// Tells whether `pattern` names a case. Letter case does not count, nor does a `.txt` or `.in`.
pub(super) fn matcher(pattern: &str) -> impl Fn(&str) -> bool + use<> {
    let pattern = pattern.replace('\\', "/");
    let pattern = regex::escape(&pattern)
        .replace(r"\*", ".*")
        .replace(r"\?", ".");
    let pattern = RegexBuilder::new(&format!("^{pattern}$"))
        .case_insensitive(true)
        .build();
    move |name| {
        pattern.as_ref().is_ok_and(|it| {
            ["", ".txt", ".in"]
                .iter()
                .any(|end| it.is_match(&format!("{name}{end}")))
        })
    }
}

pub(super) fn is_plain_name(pattern: &str) -> bool {
    !pattern.contains(['*', '?'])
}
