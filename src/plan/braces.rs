//! Reads the lines in braces that work in any plan: dice, files and keys.

use crate::dictation::Dictated;
use crate::problem::Problem;
use crate::text::typography::straighten;

pub(super) const ASKS_AGAIN: &str = "asks again";
pub(super) const NOTHING_ELSE: &str = "nothing else";
pub(super) const END_OF_INPUT: &str = "end of input";

const MAX_DICE: usize = 1000;
/// Beyond this, a value's place in its range is too fine to give the value back.
const MAX_RANGE: i64 = 1_000_000_000;
/// The keys that cannot be written as themselves.
const NAMED_KEYS: [(&str, char); 4] = [
    ("space", ' '),
    ("enter", '\n'),
    ("tab", '\t'),
    ("escape", '\x1b'),
];

/// The `…` of a line that is `{word …}`.
fn after(word: &str, line: &str) -> Option<String> {
    let line = straighten(line);
    let inside = line.strip_prefix('{')?.strip_suffix('}')?.trim();
    let (first, rest) = inside.split_once([' ', '\t'])?;
    first
        .eq_ignore_ascii_case(word)
        .then(|| rest.trim().to_owned())
}

/// `{dice 3 4 of 1..6}`, or `None` for any other line.
pub(super) fn dice(line: &str) -> Option<Result<Dictated, Problem>> {
    let text = after("dice", line)?.to_lowercase();
    // A program may print `{dice 3}`, and a case may expect that.
    (text.contains("of") || text.contains("..")).then(|| read_dice(&text))
}

/// Reads `3 4 of 1..6`.
pub(crate) fn read_dice(text: &str) -> Result<Dictated, Problem> {
    let read = || {
        let (values, range) = text.split_once("of")?;
        // A word processor makes three dots of two.
        let range = range.replace("...", "..");
        let (low, high) = range.split_once("..")?;
        let words = values.split([' ', '\t', ',']).filter(|it| !it.is_empty());
        let values: Option<Vec<i64>> = words.map(|word| word.parse().ok()).collect();
        Some(Dictated {
            values: values.filter(|values| !values.is_empty())?,
            range: low.trim().parse().ok()?..=high.trim().parse().ok()?,
        })
    };
    let dice = read().ok_or_else(|| {
        Problem::new(
            "this dice line cannot be read",
            "Write whole numbers and then their range, as in {dice 42 of 1..100} or {dice 3 4 of 1..6}.",
        )
    })?;
    let (low, high) = (*dice.range.start(), *dice.range.end());
    let (what, next) = if low > high {
        (
            format!("the range {low}..{high} runs backwards"),
            format!("Write {high}..{low}."),
        )
    } else if low < -MAX_RANGE || high > MAX_RANGE || dice.values.len() > MAX_DICE {
        (
            format!("a dice line can have {MAX_DICE} draws, between -{MAX_RANGE} and {MAX_RANGE}"),
            "Use a smaller range, or fewer draws. The last one repeats.".to_owned(),
        )
    } else if let Some(value) = dice.values.iter().find(|it| !dice.range.contains(it)) {
        (
            format!("{value} is not in {low}..{high}"),
            "Give the range from which a correct program draws, with both ends in it.".to_owned(),
        )
    } else {
        return Ok(dice);
    };
    Err(Problem::new(what, next))
}

/// The path in `{file report.txt}`, or `None` for any other line.
pub(super) fn file(line: &str) -> Option<Result<String, Problem>> {
    let name = after("file", line)?;
    let name = name.trim_matches(['"', '\'']);
    let parts = Vec::from_iter(name.split(['/', '\\']).filter(|part| *part != "."));
    let is_unfit = |part: &&str| matches!(*part, "" | "..") || part.contains(':');
    Some(if parts.is_empty() || parts.iter().any(is_unfit) {
        Err(Problem::new(
            "a case can look only at files in the folder in which the program runs",
            "Name the file as the program does, as in {file report.txt} or {file out/report.txt}.",
        ))
    } else {
        Ok(parts.join("/"))
    })
}

/// The key in `{key a}`, or `None` for any other line.
pub(super) fn key(line: &str) -> Option<Result<char, Problem>> {
    let name = after("key", line)?;
    let mut characters = name.chars();
    let alone = characters.next().filter(|_| characters.next().is_none());
    let named = NAMED_KEYS
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(&name));
    Some(alone.or(named.map(|(_, key)| *key)).ok_or_else(|| {
        Problem::new(
            format!("\"{name}\" is not one key"),
            "Write one character, as in {key a}, or one of space, enter, tab and escape.",
        )
    }))
}

/// What a case writes after `key`.
pub(crate) fn key_name(key: char) -> String {
    let named = NAMED_KEYS.iter().find(|(_, known)| *known == key);
    named.map_or_else(|| key.to_string(), |(name, _)| (*name).to_owned())
}
