//! Compares people's names however they are accented, spaced, ordered or capitalised.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::archive::stem;
use crate::assignment::SubmissionRules;

/// The words of `text` in small letters, without accents or apostrophes.
pub(super) fn words(text: &str) -> Vec<String> {
    let plain = text
        .nfkd()
        .filter(|&c| !is_combining_mark(c) && !"'’".contains(c));
    let plain: String = plain.flat_map(char::to_lowercase).collect();
    let words = plain.split(|c: char| !c.is_alphanumeric());
    words
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// The words of a name, less any username or student number among them.
pub(super) fn proper_words(name: &str) -> Vec<String> {
    let mut words = words(name);
    words.retain(|word| !has_digit(word));
    words
}

/// `Zoë O'Brien` becomes `zoeobrien`.
pub(super) fn squash(text: &str) -> String {
    words(text).concat()
}

/// What a folder or file may be called after the assignment, squashed.
pub(super) fn of_assignment(rules: &SubmissionRules) -> Vec<String> {
    let names = rules
        .also_called
        .iter()
        .chain(&rules.zip)
        .map(String::as_str);
    let main = rules.files.first().map(|it| stem(it));
    names.chain(main).map(squash).collect()
}

pub(super) fn has_digit(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit())
}
