//! The text between boards, as sentences, and the words that say whom one is about.

use super::lexicon::{COMPLAINTS, COMPUTER, COMPUTER_NAMES, DENIALS, PLAYER};
use super::tokens::Token;
use crate::nim::referee::board::Side;

/// Splits at the end of each line and of each sentence, and leaves out what holds only symbols.
/// A question keeps its mark.
pub(super) fn sentences(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    let is_stop = |token: &Token| token.is_newline() || token.is_symbol_in(".!");
    let says_something = |token: &Token| token.word().is_some() || token.number().is_some();
    tokens
        .split(is_stop)
        .flat_map(|text| text.split_inclusive(|token| token.is_symbol_in("?")))
        .filter(move |sentence| sentence.iter().any(says_something))
}

/// The side that the word at `at` names.
pub(super) fn side_at(sentence: &[Token], at: usize) -> Option<Side> {
    let (token, next) = (&sentence[at], sentence.get(at + 1));
    let follows = |words| at > 0 && sentence[at - 1].is_any(words);
    let is_second = next.is_some_and(|next| next.number() == Some(2) || next.is("two"));
    // "computer player", "player 2", "your opponent"
    let is_computer = token.is_any(COMPUTER)
        || token.is("player") && (follows(COMPUTER_NAMES) || is_second)
        || token.is("your") && next.is_some_and(|next| next.is_any(COMPUTER));
    // Some programs put the player's questions to the computer too: "How many do you want?".
    let is_player = token.is_any(PLAYER) && !follows(&["do", "would"]);
    match is_computer {
        true => Some(Side::Computer),
        false => is_player.then_some(Side::Player),
    }
}

/// The sides that a sentence names, in its order.
pub(super) fn sides(sentence: &[Token]) -> impl DoubleEndedIterator<Item = Side> {
    (0..sentence.len()).filter_map(|at| side_at(sentence, at))
}

pub(super) fn has_any(sentence: &[Token], words: &[&str]) -> bool {
    sentence.iter().any(|token| token.is_any(words))
}

/// Whether one of `first` stands straight before one of `second`.
pub(super) fn has_pair(sentence: &[Token], first: &[&str], second: &[&str]) -> bool {
    let mut pairs = sentence.windows(2);
    pairs.any(|pair| pair[0].is_any(first) && pair[1].is_any(second))
}

pub(super) fn denies(sentence: &[Token]) -> bool {
    has_any(sentence, DENIALS)
}

pub(super) fn complains(sentence: &[Token]) -> bool {
    denies(sentence) || has_any(sentence, COMPLAINTS)
}
