//! What a program calls the two sides, where that is no word that we know.

use std::borrow::Cow;

use super::lexicon::{NOT_NAMES, PILE, TAKES};
use super::sentence::side_at;
use super::tokens::{Kind, Token};

#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    pub player: Option<String>,
    pub computer: Option<String>,
}

impl Names {
    /// The tokens with "player" and "computer" in place of the names. Only a verdict is read in
    /// this way, so a word that was wrongly taken for a name can spoil no move.
    pub(super) fn replaced<'a>(&self, tokens: &'a [Token]) -> Cow<'a, [Token]> {
        let mut replaced = Cow::Borrowed(tokens);
        for (name, side) in [(&self.player, "player"), (&self.computer, "computer")] {
            let Some(name) = name.as_deref().filter(|name| name.len() > 1) else {
                continue;
            };
            for at in (0..tokens.len()).filter(|&at| tokens[at].is_any(&[name])) {
                replaced.to_mut()[at].kind = Kind::Word(side.to_owned());
            }
        }
        replaced
    }
}

/// The "HAL" of "HAL takes 2 from pile B".
pub(super) fn mover(sentence: &[Token]) -> Option<&str> {
    let is_verb = |it: &Token| it.is_any(TAKES) || it.word().is_some_and(|it| it.ends_with('s'));
    let mut pairs = sentence.windows(2);
    let verb = pairs.position(|two| is_verb(&two[0]) && two[1].number().is_some())?;
    let is_subject = |it: &Token| it.word().is_some() && !it.is_any(&["the", "has", "will"]);
    let mut words = (0..verb).filter(|&at| is_subject(&sentence[at]));
    let at = words.next().filter(|_| words.next().is_none())?;
    let name = &sentence[at];
    let is_name = side_at(sentence, at).is_none() && !name.is_any(NOT_NAMES) && !name.is_any(PILE);
    name.word().filter(|_| is_name)
}
