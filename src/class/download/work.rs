//! What a name alone says of a file or folder in a download.

use crate::archive::{is_archive_name, stem};
use crate::assignment::SubmissionRules;
use crate::class::name::{self, squash};

/// A path of the download, and its index in the source if it is a file.
pub(super) type Found<'a> = (&'a str, Option<usize>);

/// What the parts of one project are called, and no student is.
const PROJECT_WORDS: &str = "app archive assignment backup backups bak build code copy debug doc \
    docs draft final include lab lib libs main model old out project release solution source src \
    starter target test tests util utils v version";

/// Whether a file is code, or may hold some.
pub(super) fn is_work(rules: &SubmissionRules, path: &str) -> bool {
    rules.language.is_source(path) || is_archive_name(path)
}

/// Whether a file is named as one student's hand-in is.
pub(super) fn is_hand_in(rules: &SubmissionRules, file: &str) -> bool {
    let name = squash(stem(file));
    let owner = rules
        .zip
        .iter()
        .find_map(|it| name.strip_suffix(&squash(it)));
    owner.is_some_and(|owner| !owner.is_empty())
}

/// Whether a name, such as `src` or `old 2`, is that of the assignment or of a part of a project.
pub(super) fn is_project_word(rules: &SubmissionRules, name: &str) -> bool {
    let is_common = |word: &String| {
        let word = word.trim_end_matches(|c: char| c.is_ascii_digit());
        PROJECT_WORDS.split(' ').any(|it| it == word)
    };
    let words = name::words(name);
    let is_part = match &words[..] {
        [first, rest @ ..] => {
            is_common(first) && rest.iter().all(|it| is_common(it) || it.len() == 1)
        }
        [] => false,
    };
    is_part || name::of_assignment(rules).contains(&words.concat())
}
