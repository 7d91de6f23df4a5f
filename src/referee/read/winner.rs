//! Reads who a sentence says has won.

use super::sentence::{denies, has_any, side_at};
use super::tokens::Token;
use crate::referee::board::Side;

const WINS: &[&str] = &[
    "win",
    "wins",
    "won",
    "winner",
    "victory",
    "victorious",
    "champion",
    "beat",
    "beats",
    "gagné",
    "gagne",
    "gagnez",
];
const LOSES: &[&str] = &[
    "lose", "loses", "lost", "loose", "looses", "loser", "loss", "defeat", "perdu", "perd",
    "perdez",
];
/// These state the rules, or look ahead, and name no winner.
const GENERAL: &[&str] = &["whoever", "whomever", "who", "if", "will", "would", "to"];
/// Words that may close a game without naming a winner in any language.
const FAREWELLS: &[&str] = &[
    "game", "over", "the", "end", "is", "thanks", "thank", "you", "for", "playing", "nim", "bye",
    "goodbye", "all", "piles", "are", "empty",
];

/// The winner for each word of winning or losing whose subject is clear.
pub(super) fn stated(sentence: &[Token]) -> Vec<Side> {
    // No verdict is this long, and the search below would be slow.
    let sentence = &sentence[sentence.len().saturating_sub(200)..];
    let winner = |at: usize| {
        let clause_start = sentence[..at]
            .iter()
            .rposition(|token| token.is_symbol_in(",;:"))
            .map_or(0, |mark| mark + 1);
        let clause = &sentence[clause_start..at];
        let is_passive = has_any(clause, &["been", "were", "was", "are", "is", "got"]);
        let subject_wins = match &sentence[at] {
            word if word.is_any(&["defeated", "beaten"]) => !is_passive,
            word if word.is_any(WINS) => true,
            word if word.is_any(LOSES) => false,
            _ => return None,
        };
        // "Computer wins: 0" is a score.
        if let [colon, score, ..] = &sentence[at + 1..]
            && colon.is_symbol_in(":=")
            && score.number().is_some()
        {
            return None;
        }
        let before = || (0..at).rev().find_map(|at| side_at(sentence, at));
        let after = || (at + 1..sentence.len()).find_map(|at| side_at(sentence, at));
        // "Winner: Computer", "The winner is you"
        let names_next = sentence[at].is_any(&["winner", "loser", "victory"])
            && sentence.get(at + 1).is_some_and(|next| {
                next.is_symbol_in(":=-") || next.is_any(&["is", "goes", "for"])
            });
        let subject = if names_next {
            after()
        } else {
            before().or_else(after)
        }?;
        (!has_any(clause, GENERAL)).then(|| {
            if subject_wins != denies(clause) {
                subject
            } else {
                subject.other()
            }
        })
    };
    (0..sentence.len()).filter_map(winner).collect()
}

/// The winner that the tone suggests, for an ending that states none.
pub(super) fn implied(sentence: &[Token]) -> Option<Side> {
    let names_computer =
        (0..sentence.len()).any(|at| side_at(sentence, at) == Some(Side::Computer));
    if names_computer {
        None
    } else if has_any(
        sentence,
        &["congrats", "congratulations", "victory", "bravo"],
    ) {
        Some(Side::Player)
    } else {
        (has_any(sentence, &["defeat", "sorry"])
            || has_any(sentence, &["better"]) && has_any(sentence, &["luck"]))
        .then_some(Side::Computer)
    }
}

pub(super) fn is_farewell(sentence: &[Token]) -> bool {
    sentence
        .iter()
        .all(|token| token.symbol().is_some() || token.is_any(FAREWELLS))
}
