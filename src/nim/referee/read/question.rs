//! Reads what a prompt seems to ask for. The judge trusts the board over these words.

use super::sentence::has_any;
use super::tokens::{PILE_WORDS, Token};

const COUNT_WORDS: &[&str] = &[
    "number", "amount", "count", "quantity", "qty", "integer", "between", "objects", "items",
    "counters", "sticks", "stones", "matches", "tokens", "nombre",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::nim::referee) enum Topic {
    Pile,
    Count,
    /// "Press Enter to go on".
    Enter,
    Name,
    /// "Play again?", "Do you want to go first? (y/n)".
    YesOrNo,
}

/// The text that stands before the cursor.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::nim::referee) struct Question {
    /// Its last phrase without numbers and letters, to know it again. Empty for silence.
    pub shape: String,
    pub topic: Option<Topic>,
}

impl Question {
    /// From the sentences after the last board. "How many? Your choice:" asks for a count.
    pub(super) fn from_sentences(sentences: &[&[Token]]) -> Self {
        let parts = sentences
            .iter()
            .flat_map(|sentence| sentence.split(|token| token.is_symbol_in(":")));
        let words = |part: &[Token]| {
            let words = part
                .iter()
                .filter(|token| token.letter().is_none())
                .filter_map(Token::word);
            // "1 object" and "2 objects" are the same prompt.
            words
                .map(|word| word.trim_end_matches('s'))
                .collect::<Vec<_>>()
                .join(" ")
        };
        Self {
            shape: parts
                .map(words)
                .rfind(|words| !words.is_empty())
                .unwrap_or_default(),
            topic: sentences
                .iter()
                .rev()
                .take(3)
                .find_map(|sentence| topic(sentence)),
        }
    }
}

pub(super) fn topic(sentence: &[Token]) -> Option<Topic> {
    let has = |words| has_any(sentence, words);
    let follows = |first: &[&str], second: &[&str]| {
        sentence
            .windows(2)
            .any(|pair| pair[0].is_any(first) && pair[1].is_any(second))
    };
    if has(&["y", "yes"]) && has(&["n", "no"])
        || follows(&["play"], &["again"])
        || follows(&["another"], &["game", "round"])
    {
        Some(Topic::YesOrNo)
    } else if follows(&["how"], &["many", "much"]) || has(&["combien"]) {
        Some(Topic::Count)
    } else if follows(&["which", "what"], PILE_WORDS) || has(&["which"]) && has(&["piles"]) {
        Some(Topic::Pile)
    } else if has(&["name", "username", "nickname"])
        && !has(PILE_WORDS)
        && (has(&["your", "player", "enter", "what"]) || sentence.len() < 4)
    {
        Some(Topic::Name)
    } else {
        let waits_for_enter = has(&["press", "hit"])
            && has(&["enter", "return", "key"])
            && !has(&["type", "and", "then"]);
        (0..sentence.len())
            .find_map(|at| cue_at(sentence, at))
            .or(waits_for_enter.then_some(Topic::Enter))
    }
}

fn cue_at(sentence: &[Token], at: usize) -> Option<Topic> {
    let token = &sentence[at];
    let ahead = &sentence[at + 1..sentence.len().min(at + 9)];
    let letters = ahead
        .iter()
        .filter(|token| token.letter().is_some())
        .count();
    // "from pile A" and "from this pile" belong to the question for a count.
    let is_chosen = letters == 1 && ahead.iter().take(2).any(|token| token.letter().is_some())
        || at > 0 && sentence[at - 1].is_any(&["this", "that", "selected", "chosen"]);
    let is_dash = |token: &Token| token.is_symbol_in("-–") || token.is_any(&["to"]);
    let is_range = token.number().is_some()
        && matches!(ahead, [dash, end, ..] if is_dash(dash) && end.number().is_some());
    let is_letter_list =
        token.is_any(&["b"]) && ahead.iter().take(3).any(|token| token.is_any(&["c"]));
    if token.is_any(PILE_WORDS) && !is_chosen || token.is_any(&["letter"]) || is_letter_list {
        Some(Topic::Pile)
    } else {
        (is_range || token.is_any(COUNT_WORDS) && letters < 2).then_some(Topic::Count)
    }
}
