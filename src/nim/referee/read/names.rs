//! What a program calls the two sides, where that is no word that we know.

use std::borrow::Cow;

use super::moves::TAKES;
use super::sentence::side_at;
use super::tokens::{Kind, PILE_WORDS, Token};

/// These can stand before a verb, and are no names.
const NO_NAMES: &[&str] = &[
    "it", "he", "she", "they", "we", "and", "so", "then", "now", "that", "this",
];

#[derive(Clone, Debug, Default)]
pub(in crate::nim::referee) struct Names {
    pub player: Option<String>,
    pub computer: Option<String>,
}

impl Names {
    /// The tokens with "player" and "computer" in place of the names. Only a verdict is read in
    /// this way, so a word that was wrongly taken for a name can spoil no move.
    pub(super) fn plain<'a>(&self, tokens: &'a [Token]) -> Cow<'a, [Token]> {
        let mut plain = Cow::Borrowed(tokens);
        for (name, side) in [(&self.player, "player"), (&self.computer, "computer")] {
            let Some(name) = name.as_deref().filter(|name| name.len() > 1) else {
                continue;
            };
            for at in (0..tokens.len()).filter(|&at| tokens[at].is_any(&[name])) {
                plain.to_mut()[at].kind = Kind::Word(side.to_owned());
            }
        }
        plain
    }
}

/// The "HAL" of "HAL takes 2 from pile B".
pub(super) fn mover(sentence: &[Token]) -> Option<&str> {
    let is_verb =
        |token: &Token| token.is_any(TAKES) || token.word().is_some_and(|word| word.ends_with('s'));
    let verb = sentence
        .windows(2)
        .position(|two| is_verb(&two[0]) && two[1].number().is_some())?;
    let mut words = (0..verb).filter(|&at| {
        sentence[at].word().is_some() && !sentence[at].is_any(&["the", "has", "will"])
    });
    let at = words.next().filter(|_| words.next().is_none())?;
    let is_name = side_at(sentence, at).is_none()
        && !sentence[at].is_any(NO_NAMES)
        && !sentence[at].is_any(PILE_WORDS);
    sentence[at].word().filter(|_| is_name)
}
