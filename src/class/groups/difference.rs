//! How a program's text differs from the expected text, with the case's own values left out, and
//! whether that looks like the right answer in other words.

use std::collections::{BTreeMap, BTreeSet};

use super::model_words::ModelWords;
use super::token::{Token, contradicts, tokens};
use crate::class::digest::digest;
use crate::runner::Mismatch;
use crate::text::{capitalised, listed};

/// Words that may come and go, unless the model's answers differ by them.
const FILLERS: [&str; 16] = [
    "a", "an", "the", "is", "are", "was", "it", "this", "that", "of", "your", "you", "has", "have",
    "s", "does",
];

/// Words that turn an answer round, or take it back.
const NEGATIONS: [&str; 22] = [
    "not", "no", "non", "never", "neither", "nor", "none", "nothing", "without", "false", "isnt",
    "doesnt", "wrong", "error", "invalid", "or", "maybe", "almost", "un", "pas", "nicht", "não",
];

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Difference {
    /// In the order in which they were printed, since that says which label a number has.
    added: Vec<String>,
    dropped: Vec<String>,
    numbers: BTreeSet<Numbers>,
    pub same_values: bool,
}

/// How the printed numbers differ from the expected ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Numbers {
    /// Where the extra ones stand matters: "the largest of 3 7 5 is 5" holds a 7 too.
    MoreBefore,
    MoreAfter,
    Missing,
    Other,
}

impl Difference {
    /// `None` if no turn differs in its text.
    pub fn of(mismatches: &[Mismatch], model: &ModelWords) -> Option<Self> {
        let mut whole = Self {
            same_values: true,
            ..Self::default()
        };
        for turn in mismatches.iter().map(|it| Self::of_turn(it, model)) {
            add_new(&mut whole.added, turn.added);
            add_new(&mut whole.dropped, turn.dropped);
            whole.numbers.extend(turn.numbers);
            whole.same_values &= turn.same_values;
        }
        (!mismatches.is_empty()).then_some(whole)
    }

    fn of_turn(mismatch: &Mismatch, model: &ModelWords) -> Self {
        let expected_lines: Vec<Vec<Token>> = mismatch.expected.lines().map(tokens).collect();
        let is_needed =
            |line: &&str| !model.is_prompt(line) || expected_lines.contains(&tokens(line));
        let printed: Vec<Token> = mismatch
            .printed
            .lines()
            .filter(is_needed)
            .flat_map(tokens)
            .collect();
        let expected = expected_lines.concat();
        let matters = |word: &&str| !FILLERS.contains(word) || model.is_an_answer(word);
        let added: BTreeSet<&str> = surplus(&printed, &expected).filter(matters).collect();
        let dropped: BTreeSet<&str> = surplus(&expected, &printed).filter(matters).collect();
        let numbers = Numbers::compare(&expected, &printed);

        let changes_the_answer = |word: &&str| model.is_an_answer(word) || NEGATIONS.contains(word);
        // The model's own word once more may be a second answer, or the opposite one.
        let is_borrowed = |word: &&str| model.prints(word) || model.is_glued(word);
        // Only beside a number is a word a mere label.
        let is_label = |word: &&str| {
            let mut lines = expected_lines
                .iter()
                .filter(|line| line.iter().any(|it| it.word() == Some(word)));
            lines.all(|line| line.iter().any(Token::is_number))
        };
        // Where several labels give way to words that we do not know, they may have changed places.
        let may_be_swapped = dropped.len() > 1
            && !added.is_empty()
            && expected.iter().filter(|it| it.is_number()).count() > 1;
        let same_values = numbers.is_none()
            && !may_be_swapped
            && !added.iter().chain(&dropped).any(changes_the_answer)
            && !added.iter().any(is_borrowed)
            && dropped.iter().all(is_label)
            && !dropped.iter().any(|word| added.iter().any(|other| contradicts(word, other)))
            && kept_words(&expected, &dropped, &added, matters) == kept_words(&printed, &dropped, &added, matters)
            // In a drawing, the layout is the answer.
            && mismatch.expected.contains(char::is_alphanumeric);
        let in_order = |words: BTreeSet<&str>, text: &[Token]| {
            let mut ordered = Vec::new();
            add_new(
                &mut ordered,
                text.iter()
                    .filter_map(Token::word)
                    .filter(|it| words.contains(it))
                    .map(str::to_owned),
            );
            ordered
        };
        Self {
            added: in_order(added, &printed),
            dropped: in_order(dropped, &expected),
            numbers: numbers.into_iter().collect(),
            same_values,
        }
    }

    pub fn id(&self) -> String {
        let numbers = Vec::from_iter(self.numbers.iter().map(|&it| it as u8));
        let (added, dropped) = (self.added.join(" "), self.dropped.join(" "));
        digest([
            added.as_bytes(),
            dropped.as_bytes(),
            &numbers,
            &[u8::from(self.same_values)],
        ])[..8]
            .to_owned()
    }

    pub fn summary(&self) -> String {
        let quoted =
            |words: &[String]| listed(&Vec::from_iter(words.iter().map(|it| format!("\"{it}\""))));
        let mut parts = Vec::from_iter(self.numbers.iter().map(|it| it.describe().to_owned()));
        parts.extend((!self.added.is_empty()).then(|| format!("adds {}", quoted(&self.added))));
        parts
            .extend((!self.dropped.is_empty()).then(|| format!("lacks {}", quoted(&self.dropped))));
        match parts[..] {
            [] if self.same_values => "Other capitals, layout or small words".to_owned(),
            [] => "Another order or layout".to_owned(),
            _ => capitalised(&parts.join("; ")),
        }
    }
}

impl Numbers {
    fn compare(expected: &[Token], printed: &[Token]) -> Option<Self> {
        let [expected, printed] =
            [expected, printed].map(|all| Vec::from_iter(all.iter().filter(|it| it.is_number())));
        match () {
            () if printed == expected => None,
            () if printed.is_empty() => Some(Self::Missing),
            () if printed.ends_with(&expected) => Some(Self::MoreBefore),
            () if printed.starts_with(&expected) => Some(Self::MoreAfter),
            () => Some(Self::Other),
        }
    }

    fn describe(self) -> &'static str {
        match self {
            Self::MoreBefore => "extra numbers",
            Self::MoreAfter => "extra numbers after the expected ones",
            Self::Missing => "no numbers",
            Self::Other => "other numbers",
        }
    }
}

fn add_new(list: &mut Vec<String>, words: impl IntoIterator<Item = String>) {
    let mut known = BTreeSet::from_iter(list.clone());
    list.extend(words.into_iter().filter(|it| known.insert(it.clone())));
}

/// The words that `text` has more often than `other` has them.
fn surplus<'a>(text: &'a [Token], other: &'a [Token]) -> impl Iterator<Item = &'a str> {
    let mut counts = BTreeMap::<&str, isize>::new();
    for (tokens, step) in [(text, 1), (other, -1)] {
        tokens
            .iter()
            .filter_map(Token::word)
            .for_each(|word| *counts.entry(word).or_default() += step);
    }
    counts
        .into_iter()
        .filter(|&(_, count)| count > 0)
        .map(|(word, _)| word)
}

/// The words that both texts have, in their order: "Min 1 Max 7" is not "Max 1 Min 7".
fn kept_words<'a>(
    text: &'a [Token],
    dropped: &BTreeSet<&str>,
    added: &BTreeSet<&str>,
    matters: impl Fn(&&str) -> bool,
) -> Vec<&'a str> {
    let words = text.iter().filter_map(Token::word).filter(matters);
    words
        .filter(|it| !dropped.contains(it) && !added.contains(it))
        .collect()
}
