//! Reads what a prompt seems to ask for. The judge trusts the board over these words.

use super::lexicon::{CHOSEN, COUNT, NAME, NO, PILE, YES};
use super::sentence::{has_any, has_pair};
use super::tokens::Token;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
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
pub(crate) struct Question {
    /// Its last phrase without numbers and letters, to know it again. Empty for silence.
    pub shape: String,
    pub topic: Option<Topic>,
}

impl Question {
    /// From the sentences after the last board. "How many? Your choice:" asks for a count.
    pub(super) fn from_sentences(sentences: &[&[Token]]) -> Self {
        let words = |part: &[Token]| {
            let words = part.iter().filter(|token| token.letter().is_none());
            // "1 object" and "2 objects" are the same prompt.
            let words = words.filter_map(|it| Some(it.word()?.trim_end_matches('s')));
            words.collect::<Vec<_>>().join(" ")
        };
        let is_colon = |token: &Token| token.is_symbol_in(":");
        let parts = sentences.iter().flat_map(|it| it.split(is_colon));
        let shape = parts.map(words).rfind(|words| !words.is_empty());
        Self {
            shape: shape.unwrap_or_default(),
            topic: sentences.iter().rev().take(3).find_map(|it| topic(it)),
        }
    }
}

pub(super) fn topic(sentence: &[Token]) -> Option<Topic> {
    let has = |words| has_any(sentence, words);
    let follows = |first, second| has_pair(sentence, first, second);
    if has(YES) && has(NO)
        || follows(&["play"], &["again"])
        || follows(&["another"], &["game", "round"])
    {
        Some(Topic::YesOrNo)
    } else if follows(&["how"], &["many", "much"]) {
        Some(Topic::Count)
    } else if follows(&["which", "what"], PILE) || has(&["which"]) && has(&["piles"]) {
        Some(Topic::Pile)
    } else if has(NAME)
        && !has(PILE)
        && (has(&["your", "player", "enter", "what"]) || sentence.len() < 4)
    {
        Some(Topic::Name)
    } else {
        let waits_for_enter = has(&["press", "hit"])
            && has(&["enter", "return", "key"])
            && !has(&["type", "and", "then"]);
        let cue = (0..sentence.len()).find_map(|at| cue_at(sentence, at));
        cue.or(waits_for_enter.then_some(Topic::Enter))
    }
}

fn cue_at(sentence: &[Token], at: usize) -> Option<Topic> {
    let token = &sentence[at];
    let ahead = &sentence[at + 1..sentence.len().min(at + 9)];
    let letters = ahead.iter().filter_map(Token::letter).count();
    // "from pile A" and "from this pile" belong to the question for a count.
    let is_chosen = letters == 1 && ahead.iter().take(2).any(|token| token.letter().is_some())
        || at > 0 && sentence[at - 1].is_any(CHOSEN);
    let is_dash = |token: &Token| token.is_symbol_in("-–") || token.is_any(&["to"]);
    let is_range = token.number().is_some()
        && matches!(ahead, [dash, end, ..] if is_dash(dash) && end.number().is_some());
    let is_letter_list =
        token.is_any(&["b"]) && ahead.iter().take(3).any(|token| token.is_any(&["c"]));
    if token.is_any(PILE) && !is_chosen || token.is_any(&["letter"]) || is_letter_list {
        Some(Topic::Pile)
    } else {
        (is_range || token.is_any(COUNT) && letters < 2).then_some(Topic::Count)
    }
}
