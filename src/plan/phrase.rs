//! Expected text, and the meanings in braces that a case can use.

use std::mem;

use super::braces::{ASKS_AGAIN, NOTHING_ELSE};
use crate::problem::{Problem, near_miss};
use crate::referee::{Meaning, Meanings};

/// Expected text, in which a referee's values are filled in when the case runs.
#[derive(Debug)]
pub(crate) struct Phrase(Vec<Part>);

#[derive(Debug)]
enum Part {
    Text(String),
    Value(Meaning),
}

impl Phrase {
    pub(super) fn literal(text: &str) -> Self {
        Self(vec![Part::Text(text.to_owned())])
    }

    /// Braces are plain text, unless they hold a meaning or a slip for one. A slip that stayed
    /// text would make a `!` line pass for ever.
    pub(super) fn parse(text: &str, meanings: Meanings) -> Result<Self, Problem> {
        let mut parts = Vec::new();
        let mut plain = String::new();
        let mut rest = text;
        while let Some(close) = rest.find('}') {
            let (piece, after) = rest.split_at(close + 1);
            rest = after;
            let (before, braces) = piece.split_at(piece.rfind('{').unwrap_or(0));
            let name = braced(braces).unwrap_or_default();
            if let Some(value) = Meaning::find(meanings.values, &name) {
                parts.extend([
                    Part::Text(mem::take(&mut plain) + before),
                    Part::Value(value),
                ]);
            } else if Meaning::find(meanings.claims, &name).is_some()
                || [ASKS_AGAIN, NOTHING_ELSE].contains(&&*name) && braces == text.trim()
            {
                let others = meanings
                    .claims
                    .iter()
                    .map(|it| it.name)
                    .chain([ASKS_AGAIN, NOTHING_ELSE]);
                let next = format!(
                    "Put it on a line of its own, with no ! before it. Or say what happens instead: {{{}}}.",
                    Vec::from_iter(others.filter(|it| *it != name)).join("}, {")
                );
                return Err(Problem::new(
                    format!("{{{name}}} cannot be part of a line"),
                    next,
                ));
            } else {
                let known = meanings.claims.iter().chain(meanings.values);
                let known: Vec<&str> = known.map(|it| it.name).collect();
                let is_words =
                    !name.is_empty() && name.chars().all(|c| c.is_alphabetic() || c == ' ');
                if is_words && braces == text.trim()
                    || near_miss(&name, known.iter().copied()).is_some()
                {
                    let general = [ASKS_AGAIN, NOTHING_ELSE, "file NAME", "dice 3 of 1..6"];
                    return Err(unknown_meaning(
                        &name,
                        "an expectation",
                        &[&known[..], &general].concat(),
                    ));
                }
                plain += piece;
            }
        }
        parts.push(Part::Text(plain + rest));
        Ok(Self(parts))
    }

    /// The text, or why a value that it needs is not known.
    pub fn fill(
        &self,
        mut value: impl FnMut(Meaning) -> Result<String, Problem>,
    ) -> Result<String, Problem> {
        let parts = self.0.iter().map(|part| match part {
            Part::Text(text) => Ok(text.clone()),
            Part::Value(wanted) => value(*wanted),
        });
        parts.collect()
    }
}

/// The name in `{A  name}`, in small letters and with single spaces.
pub(super) fn braced(text: &str) -> Option<String> {
    let name = text.strip_prefix('{')?.strip_suffix('}')?;
    Some(
        name.split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .to_lowercase(),
    )
}

pub(super) fn unknown_meaning(name: &str, sort: &str, known: &[&str]) -> Problem {
    let advice = match near_miss(name, known.iter().copied()) {
        Some(meant) => format!("Did you mean {{{meant}}}?"),
        None => format!("Choose from {{{}}}.", known.join("}, {")),
    };
    Problem::new(
        format!("{{{name}}} is not {sort} that testplan knows"),
        format!("{advice} For plain text with braces, put \\ before the text."),
    )
}
