//! What the model answer's output, over all cases, says about which words are answers.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::token::{Token, tokens};
use crate::transcript::Transcript;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ModelWords {
    /// The words that it prints in every case, such as labels.
    always: BTreeSet<String>,
    /// Those that it prints in some cases only, such as "even" and "odd".
    sometimes: BTreeSet<String>,
    /// Its menus and prompts, which a case need not expect.
    prompts: BTreeSet<String>,
}

impl ModelWords {
    pub fn of(transcripts: &[Transcript]) -> Self {
        let outputs = |it: &'_ Transcript| -> Vec<String> {
            [it.opening.clone()]
                .into_iter()
                .chain(it.turns.iter().map(|turn| turn.output.clone()))
                .collect()
        };
        let words = |it: &Transcript| -> BTreeSet<String> {
            tokens(&outputs(it).join("\n"))
                .iter()
                .filter_map(Token::word)
                .map(str::to_owned)
                .collect()
        };
        let by_case: Vec<BTreeSet<String>> = transcripts.iter().map(words).collect();
        let all: BTreeSet<String> = by_case.iter().flatten().cloned().collect();
        let (always, sometimes) = all
            .into_iter()
            .partition(|word| by_case.iter().all(|it| it.contains(word)));
        let mut prompts = BTreeSet::new();
        for transcript in transcripts.iter().filter(|it| !it.turns.is_empty()) {
            prompts.extend(transcript.opening.lines().map(line_key));
            let answered = &transcript.turns[..transcript.turns.len() - 1];
            prompts.extend(
                answered
                    .iter()
                    .map(|it| line_key(it.output.rsplit('\n').next().unwrap_or_default())),
            );
        }
        Self {
            always,
            sometimes,
            prompts,
        }
    }

    /// Whether the word tells one case's answer from another's.
    pub(super) fn is_an_answer(&self, word: &str) -> bool {
        self.sometimes.contains(word)
    }

    pub(super) fn prints(&self, word: &str) -> bool {
        self.always.contains(word) || self.sometimes.contains(word)
    }

    pub(super) fn is_prompt(&self, line: &str) -> bool {
        self.prompts.contains(&line_key(line))
    }

    /// Whether the word is two of the model's with no space between them, as in "evenodd".
    pub(super) fn is_glued(&self, word: &str) -> bool {
        let mut halves = word.char_indices().skip(1).map(|(at, _)| word.split_at(at));
        word.len() < 60 && halves.any(|(first, second)| self.prints(first) && self.prints(second))
    }
}

fn line_key(line: &str) -> String {
    let pieces = tokens(line)
        .into_iter()
        .map(|(Token::Number(it) | Token::Word(it))| it);
    Vec::from_iter(pieces).join(" ")
}
