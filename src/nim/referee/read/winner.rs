//! Reads who a sentence says has won.

use super::sentence::{denies, has_any, side_at};
use super::tokens::{PILE_WORDS, Token};
use crate::nim::referee::board::Side;

const WINS: &[&str] = &[
    "win",
    "wins",
    "won",
    "winner",
    "winer",
    "victory",
    "victorious",
    "champion",
    "beat",
    "beats",
    "prevails",
    "triumphs",
    "gagné",
    "gagne",
    "gagnez",
];
const LOSES: &[&str] = &[
    "lose", "loses", "lost", "loose", "looses", "loser", "looser", "loss", "defeat", "perdu",
    "perd", "perdez",
];
/// These state the rules, or look ahead, and name no winner.
const GENERAL: &[&str] = &["whoever", "whomever", "who", "if", "will", "would", "to"];
/// Words that may close a game without naming a winner in any language.
const FAREWELLS: &[&str] = &[
    "game", "over", "the", "end", "is", "thanks", "thank", "you", "for", "playing", "nim", "bye",
    "goodbye", "all", "piles", "are", "empty",
];

const GREETINGS: &[&str] = &[
    "sorry", "well", "done", "good", "job", "game", "too", "bad", "dear",
];

/// The winner for each word of winning or losing whose subject is clear. In a sentence that is said
/// `to_computer`, "you" is the computer.
pub(super) fn stated(sentence: &[Token], to_computer: bool) -> Vec<Side> {
    // No verdict is this long, and the search below would be slow.
    let sentence = &sentence[sentence.len().saturating_sub(200)..];
    let sentence = after_the_move(sentence);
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
        let side =
            |at: usize| match sentence[at].is_any(&["you", "you've", "you're"]) && to_computer {
                true => Some(Side::Computer),

                false => side_at(sentence, at),
            };
        // "You outplayed the computer and won" shares the subject of its first half.
        let shared = || {
            let and = at
                .checked_sub(1)
                .filter(|&and| sentence[and].is_any(&["and"]))?;
            let is_joint = |it: &Token| it.is_any(&["and", "so", "but"]) || it.is_symbol_in(",;:");
            let start = sentence[..and].iter().rposition(is_joint).unwrap_or(0);
            (start..and).find_map(side)
        };
        let before = || shared().or_else(|| (0..at).rev().find_map(side));
        let after = || (at + 1..sentence.len()).find_map(|at| side(at).or(owner(&sentence[at])));
        // "Winner: Computer", "The winner is you"
        let names_next = sentence[at].is_any(&["winner", "loser", "victory"])
            && sentence.get(at + 1).is_some_and(|next| {
                next.is_symbol_in(":=-") || next.is_any(&["is", "goes", "for"])
            });
        let subject = if names_next {
            after().or_else(|| before().filter(|_| is_passive))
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

/// "Victory is mine", "The winner is me".
fn owner(token: &Token) -> Option<Side> {
    match token.word()? {
        "mine" | "me" => Some(Side::Computer),
        "yours" => Some(Side::Player),
        _ => None,
    }
}

/// What follows "from pile A" with nothing to join them is a sentence of its own, whose newline is
/// missing. The computer is not its subject.
fn after_the_move(sentence: &[Token]) -> &[Token] {
    let joins = [
        "and",
        "so",
        "to",
        "but",
        "which",
        "then",
        "thus",
        "therefore",
        "leaving",
        "for",
    ];
    let ends_move = |three: &[Token]| {
        three[0].is_any(PILE_WORDS)
            && three[1].letter().is_some()
            && three[2].word().is_some()
            && !three[2].is_any(&joins)
    };
    let start = sentence
        .windows(3)
        .position(ends_move)
        .map_or(0, |at| at + 2);
    &sentence[start..]
}

/// Whether the sentence is short, and ends in its word of winning or losing.
pub(super) fn is_plain(sentence: &[Token]) -> bool {
    let words: Vec<&Token> = sentence.iter().filter(|it| it.symbol().is_none()).collect();
    words.len() <= 4
        && words
            .last()
            .is_some_and(|last| last.is_any(WINS) || last.is_any(LOSES))
}

/// In "Victory has passed you by", it is a verb that we do not know which decides.
pub(super) fn is_figurative(sentence: &[Token]) -> bool {
    has_any(sentence, &["victory", "defeat", "loss"])
        && sentence.iter().filter_map(Token::word).count() > 3
}

/// "Sorry, Computer", "Computer, you win".
pub(super) fn addresses_computer(sentence: &[Token]) -> bool {
    let is_greeting = |token: &Token| token.is_any(GREETINGS) || congratulates(token);
    let mut parts = sentence.split(|token| token.is_symbol_in(","));
    parts.any(|part| {
        let mut others = part
            .iter()
            .filter(|it| it.symbol().is_none() && !is_greeting(it));
        others
            .next()
            .is_some_and(|name| name.is_any(&["computer", "cpu", "ai", "bot", "robot"]))
            && others.next().is_none()
            && (part.len() < sentence.len() || part.iter().any(is_greeting))
    })
}

/// In any of its spellings.
fn congratulates(token: &Token) -> bool {
    token
        .word()
        .is_some_and(|word| word.starts_with("congra") || word == "bravo")
}

/// The winner that the tone suggests, for an ending that states none.
pub(super) fn implied(sentence: &[Token]) -> Option<Side> {
    let names_computer =
        (0..sentence.len()).any(|at| side_at(sentence, at) == Some(Side::Computer));
    let addressed = match addresses_computer(sentence) {
        true => Side::Computer,
        false if names_computer => return None,
        false => Side::Player,
    };
    let consoles = has_any(sentence, &["defeat", "sorry"])
        || has_any(sentence, &["better"]) && has_any(sentence, &["luck"]);
    if sentence.iter().any(congratulates) || has_any(sentence, &["victory"]) {
        Some(addressed)
    } else {
        consoles.then_some(addressed.other())
    }
}

/// "Winner!" and "Result: LOSS" are said to the player, unless the first `later` sentence may be a name.
pub(super) fn bare(sentence: &[Token], later: &[&[Token]]) -> Option<Side> {
    let mut words = sentence
        .iter()
        .filter(|it| it.symbol().is_none() && !it.is_any(&["result", "game", "over"]));
    let word = words.next().filter(|_| words.next().is_none())?;
    let side = match word {
        word if word.is_any(WINS) => Side::Player,
        word if word.is_any(LOSES) => Side::Computer,
        _ => return None,
    };
    let may_be_a_name =
        |it: &&[Token]| it.iter().filter_map(Token::word).count() < 4 && !is_farewell(it);
    (!later.first().is_some_and(may_be_a_name)).then_some(side)
}

pub(super) fn is_farewell(sentence: &[Token]) -> bool {
    sentence
        .iter()
        .all(|token| token.symbol().is_some() || token.is_any(FAREWELLS))
}
