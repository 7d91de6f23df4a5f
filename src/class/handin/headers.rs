//! The `headers` rule: each source file opens with a comment that gives the student's details.

use std::path::Path;

use super::details::{self, blanks};
use super::find::sources;
use crate::archive::Entry;
use crate::assignment::SubmissionRules;
use crate::class::code::header_comment;
use crate::language::Language;
use crate::problem::Problem;
use crate::text::{self, listed};

/// The most files whose headers are checked.
const MAX_HEADERS: usize = 12;

pub(super) fn check(rules: &SubmissionRules, files: &[Entry], student: &str) -> Vec<Problem> {
    let check = |file: &Entry| {
        let source = text::decode(&file.bytes);
        let header = header_comment(rules.language, &source);
        let missing = details::missing(rules, &header, student);
        // Python needs an empty __init__.py in each package.
        let is_mark = file.name() == "__init__.py" && source.trim().is_empty();
        let what = match header.trim() {
            _ if missing.is_empty() || is_mark => return None,
            "" => "it has no header comment".to_owned(),
            _ => format!("its header comment does not give the {}", listed(&missing)),
        };
        let comment = match rules.language {
            Language::Python => format!("# {}", blanks(&missing)),
            Language::Java | Language::C | Language::Cpp => format!("/* {} */", blanks(&missing)),
        };
        let next = format!("At the top of the file, fill in: {comment}");
        Some(Problem::new(what, next).in_file(Path::new(&file.path)))
    };
    let sources = sources(rules, files).into_iter();
    sources.take(MAX_HEADERS).filter_map(check).collect()
}
