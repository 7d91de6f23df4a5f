//! Expected text, and the meanings in braces that a case can use.

use std::mem;

use crate::problem::{Problem, near_miss};
use crate::referee::meaning::{Claim, Value};

/// Expected text, in which `{pile}` and `{pile size}` are filled in when the row runs.
#[derive(Debug)]
pub(crate) struct Phrase(Vec<Part>);

#[derive(Debug)]
enum Part {
    Text(String),
    Value(Value),
}

impl Phrase {
    pub(super) fn literal(text: &str) -> Self {
        Self(vec![Part::Text(text.to_owned())])
    }

    /// Braces are plain text, unless they hold a meaning or a slip for one. A slip that stayed
    /// text would make a `!` line pass for ever.
    pub(super) fn parse(text: &str) -> Result<Self, Problem> {
        let mut parts = Vec::new();
        let mut plain = String::new();
        let mut rest = text;
        while let Some(close) = rest.find('}') {
            let (piece, after) = rest.split_at(close + 1);
            rest = after;
            let (before, braces) = piece.split_at(piece.rfind('{').unwrap_or(0));
            let name = braced(braces).unwrap_or_default();
            if let Some(value) = Value::parse(&name) {
                parts.extend([
                    Part::Text(mem::take(&mut plain) + before),
                    Part::Value(value),
                ]);
            } else if Claim::parse(&name).is_some() {
                let next = "Put it on a line of its own, with no ! before it. The opposite of \
                            {refused} is {accepted}.";
                return Err(Problem::new(
                    format!("{{{name}}} cannot be part of a line"),
                    next,
                ));
            } else {
                let known = [Claim::NAMES, Value::NAMES].concat();
                let is_words =
                    !name.is_empty() && name.chars().all(|c| c.is_alphabetic() || c == ' ');
                if is_words && braces == text.trim()
                    || near_miss(&name, known.iter().copied()).is_some()
                {
                    return Err(unknown_meaning(&name, "an expectation", &known));
                }
                plain += piece;
            }
        }
        parts.push(Part::Text(plain + rest));
        Ok(Self(parts))
    }

    /// The text, or `None` if a value that it needs is not known.
    pub fn fill(&self, mut value: impl FnMut(Value) -> Option<String>) -> Option<String> {
        let parts = self.0.iter().map(|part| match part {
            Part::Text(text) => Some(text.clone()),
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
