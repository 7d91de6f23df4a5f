//! A case that is two files: `NAME.in`, and its answer in `NAME.out` or `NAME.ans`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::case::{Case, Origin, Pair};
use super::defaults::Defaults;
use super::paths::case_stem;
use crate::files::{self, MAX_TEXT_BYTES};
use crate::problem::Problem;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Half {
    Input,
    Answer,
}

/// The pair that a file belongs to, and which half it is. Notepad may have added `.txt`.
pub(super) fn half(file_name: &str) -> Option<(&str, Half)> {
    let (stem, ending) = case_stem(file_name).unwrap_or(file_name).rsplit_once('.')?;
    match &*ending.to_lowercase() {
        "in" => Some((stem, Half::Input)),
        "out" | "ans" => Some((stem, Half::Answer)),
        _ => None,
    }
}

pub(super) fn read(input: &Path, answer: &Path, defaults: &Defaults) -> Result<Case, Problem> {
    let mut bytes = Vec::new();
    File::open(input)
        .and_then(|file| file.take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| Problem::io("read", input, &error))?;
    if bytes.len() as u64 > MAX_TEXT_BYTES {
        let what = format!("an input can hold at most {} MB", MAX_TEXT_BYTES >> 20);
        return Err(Problem::new(what, "Shorten it, or split it in two.").in_file(input));
    }
    let pair = Pair {
        input: bytes,
        answer: files::read_text(answer)?,
        answer_file: Origin(answer.to_owned()),
    };
    Ok(Case {
        pair: Some(pair),
        ..defaults.empty_case(input)
    })
}
