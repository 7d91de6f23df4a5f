//! The text between boards, as sentences, and the words that say whom one is about.

use super::tokens::{Kind, Token};
use crate::nim::referee::board::Side;

const PLAYER: &[&str] = &[
    "you", "u", "your", "you've", "you're", "player", "player's", "human", "user", "vous", "tu",
    "joueur",
];
const COMPUTER: &[&str] = &[
    "computer",
    "computer's",
    "computers",
    "comp",
    "cpu",
    "pc",
    "ai",
    "bot",
    "robot",
    "machine",
    "opponent",
    "opponent's",
    "program",
    "i",
    "i'll",
    "i've",
    "i'm",
    "my",
    "ordinateur",
    "l'ordinateur",
];
const DENIALS: &[&str] = &[
    "not", "cannot", "can't", "cant", "don't", "doesn't", "didn't", "won't", "isn't", "unable",
    "never",
];
const COMPLAINTS: &[&str] = &[
    "invalid",
    "illegal",
    "wrong",
    "incorrect",
    "error",
    "bad",
    "oops",
    "nope",
    "no",
    "again",
    "retry",
    "another",
    "empty",
    "only",
    "too",
    "must",
    "unknown",
    "valid",
    "sorry",
];

/// Splits at the end of each line and of each sentence, and leaves out what holds only symbols.
pub(super) fn sentences(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    let ends = |token: &Token| token.is_newline() || token.is_symbol_in(".!?");
    let says_something = |token: &Token| matches!(token.kind, Kind::Word(_) | Kind::Number(_));
    tokens
        .split(ends)
        .filter(move |sentence| sentence.iter().any(says_something))
}

/// The side that the word at `at` names.
pub(super) fn side_at(sentence: &[Token], at: usize) -> Option<Side> {
    let next = sentence.get(at + 1);
    if sentence[at].is_any(COMPUTER) {
        Some(Side::Computer)
    } else if !sentence[at].is_any(PLAYER) || at > 0 && sentence[at - 1].is_any(&["do", "would"]) {
        // Some programs put the player's questions to the computer too: "How many do you want?".
        None
    } else if at > 0
        && sentence[at - 1].is_any(&["computer", "ai", "cpu"])
        && sentence[at].is_any(&["player"])
        || sentence[at].is_any(&["your"]) && next.is_some_and(|next| next.is_any(COMPUTER))
        || sentence[at].is_any(&["player"])
            && next.is_some_and(|next| next.number() == Some(2) || next.is_any(&["two"]))
    {
        // "computer player", "your opponent", "player 2"
        Some(Side::Computer)
    } else {
        Some(Side::Player)
    }
}

/// The side that a sentence names last.
pub(super) fn last_side(sentence: &[Token]) -> Option<Side> {
    (0..sentence.len())
        .rev()
        .find_map(|at| side_at(sentence, at))
}

pub(super) fn has_any(sentence: &[Token], words: &[&str]) -> bool {
    sentence.iter().any(|token| token.is_any(words))
}

pub(super) fn denies(sentence: &[Token]) -> bool {
    has_any(sentence, DENIALS)
}

pub(super) fn complains(sentence: &[Token]) -> bool {
    denies(sentence) || has_any(sentence, COMPLAINTS)
}
