//! Advice for expected text that was not found.

use super::matching::{Folded, fold};
use crate::plan::Case;
use crate::referee::Meaning;
use crate::text::excerpt;

pub(super) const FIX_ONE: &str = "Fix the program, or this line if the program is right.";
pub(super) const FIX_PAIR: &str = "Fix the program, or this file if the program is right.";
pub(super) const LIKE_THE_SAMPLES: &str = "Make the output more like the samples'.";
/// How many lines are searched for one that is nearly right.
const LINES_TO_COMPARE: usize = 200;

/// The line of `output` that is most like `wanted`, and its index.
pub(super) fn nearest_line<'a>(wanted: &str, output: &'a str) -> Option<(usize, &'a str)> {
    let plain = |text: &str| excerpt::start(fold(text).trim(), 200).to_lowercase();
    let wanted = plain(wanted);
    let lines = output.lines().take(LINES_TO_COMPARE).enumerate();
    lines
        .map(|line| {
            (
                strsim::normalized_levenshtein(&wanted, &plain(line.1)),
                line,
            )
        })
        .filter(|(likeness, _)| *likeness >= 0.5)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, line)| line)
}

/// The fix, if `text`, which is missing from the `output`, looks like a beginner's usual slip.
pub(super) fn slip(case: &Case, text: &str, output: &str, is_opening: bool) -> Option<String> {
    let (wanted, folded) = (fold(text), fold(output));
    let wanted = wanted.trim();
    let is_in = |output: &str, wanted: &str| Folded::new(output).find_whole(wanted, 0).is_some();
    let prompt = folded.lines().last().unwrap_or_default().trim();
    let label = wanted
        .split_once(':')
        .unwrap_or_default()
        .0
        .trim()
        .to_lowercase();
    let bare = wanted.trim_matches(['{', '}', '(', ')', '[', ']']);
    let is_meaning = Meaning::find(case.meanings.claims, bare).is_some()
        || ["asks again", "nothing else"].contains(&&*bare.to_lowercase());
    let hint = if Case::is_heading(text) {
        "If this is a heading, move it to the top of the file."
    } else if is_meaning {
        return Some(format!(
            "For the meaning, write it between braces: {{{bare}}}"
        ));
    } else if is_in(output, wanted) {
        let is_a_part = folded.lines().all(|line| line.trim() != wanted);
        return is_a_part.then(|| "With Match: exact, write the whole line.".to_owned());
    } else if is_in(&output.to_lowercase(), &wanted.to_lowercase()) {
        "Only capitals and small letters differ. Change them here or in the program."
    } else if is_opening && matches!(&*label, "points" | "marks" | "mark" | "weight" | "worth") {
        "This line is text that the program must print. If it is meant as the case's marks, \
         remove it, and give them under [cases] in assignment.toml."
    } else if is_opening && matches!(&*label, "hidden" | "visible" | "visibility") {
        "This line is text that the program must print. To hide the case, remove the line, and \
         move the file to testplan/hidden/."
    } else if wanted.to_lowercase().starts_with("{dice") {
        "To dictate the dice, give their range too, as in {dice 42 of 1..100}."
    } else if matches!(&*label, "input" | "expected" | "expected output") {
        "Leave out this label. What is typed goes after >, and what must be printed below that."
    } else if !prompt.is_empty() && wanted.starts_with(&format!("{prompt} ")) {
        "Put what is typed on a line of its own, after >. For a pasted game, use: \
         testplan new NAME --from FILE"
    } else {
        return None;
    };
    Some(hint.to_owned())
}
