//! Reads who a sentence says has won. Only a clause whose every word is known can say so: any
//! other word may turn its sense, as in "Nobody can say you lost".

use super::lexicon::{self, BEATS, FAREWELLS, GREETINGS, HEDGES, JOINTS, LOSES, WINS};
use super::sentence::{denies, has_any, side_at};
use super::tokens::Token;
use crate::nim::referee::board::Side;

/// No verdict has more tokens, and a search through more would be slow.
const MAX_LENGTH: usize = 200;

/// The winner for each word of winning or losing, or `None` where its clause is not understood.
/// In a sentence that is said `to_computer`, "you" is the computer.
pub(super) fn stated(sentence: &[Token], to_computer: bool) -> Vec<Option<Side>> {
    let sentence = after_the_move(&sentence[sentence.len().saturating_sub(MAX_LENGTH)..]);
    let side = |at: usize| match sentence[at].word()? {
        "mine" | "me" => Some(Side::Computer),
        "yours" => Some(Side::Player),
        word if to_computer && lexicon::YOU.contains(&word) => Some(Side::Computer),
        _ => side_at(sentence, at),
    };
    let keywords = (0..sentence.len()).filter(|&at| is_keyword(&sentence[at]));
    keywords.map(|at| winner_at(sentence, at, &side)).collect()
}

type SideAt<'a> = &'a dyn Fn(usize) -> Option<Side>;

fn winner_at(sentence: &[Token], at: usize, side: SideAt) -> Option<Side> {
    let clause = clause_around(sentence, at);
    let (subject_at, subject) = subject(sentence, at, side)?;
    let between = &sentence[subject_at.min(at)..subject_at.max(at)];
    let denials = clause.clone().filter(|&at| denies(&sentence[at..=at]));
    let is_denied = denies(&between[clause.start.saturating_sub(subject_at)..]);
    let is_only_an_aim =
        subject_at < at && has_any(&sentence[subject_at.max(clause.start)..at], &["to"]);
    let is_understood = sentence[clause.clone()].iter().all(is_known)
        && denials.count() == usize::from(is_denied)
        && !has_any(&sentence[..at], HEDGES)
        && !is_only_an_aim
        && !sentence[clause.end - 1].is_symbol_in("?")
        && !is_score(sentence, at);
    let is_passive = at > 0 && sentence[at - 1].is_any(lexicon::PASSIVE);
    let subject_wins = match &sentence[at] {
        word if word.is_any(BEATS) && is_passive => false,
        word if word.is_any(BEATS) => (at..clause.end).find_map(side).map(|_| true)?,
        word => word.is_any(WINS),
    };
    let winner = [subject.other(), subject][usize::from(subject_wins != is_denied)];
    is_understood.then_some(winner)
}

/// The side of which the keyword at `at` is said, and where it stands.
fn subject(sentence: &[Token], at: usize, side: SideAt) -> Option<(usize, Side)> {
    let clause = clause_around(sentence, at);
    let placed = |at| Some((at, side(at)?));
    let before = (clause.start..at).rev().find_map(placed);
    let is_link = |next: &Token| next.is_symbol_in(":=-") || next.is_any(lexicon::LINKS);
    let is_title = sentence[at].is_any(lexicon::TITLES)
        && !has_any(&sentence[clause.start..at], lexicon::PASSIVE);
    let may_follow = sentence.get(at + 1).is_some_and(is_link) && (before.is_none() || is_title);
    // "Winner: Computer", but not "You are the winner: the computer took the last one".
    let is_named = |&(it, _): &(usize, Side)| {
        let named = &sentence[at..clause_around(sentence, it).end];
        may_follow && named.iter().all(is_known) && !has_any(named, lexicon::TAKES)
    };
    let after = (at + 1..sentence.len()).find_map(placed).filter(is_named);
    // "You outplayed the computer and won" shares the subject of its first half.
    let shared = || {
        let end = (0..clause.start).rfind(|&at| !is_joint(&sentence[at]))?;
        let is_shared = has_any(&sentence[end..clause.start], &["and"]);
        clause_around(sentence, end)
            .find_map(placed)
            .filter(|_| is_shared)
    };
    after.or(before).or_else(shared)
}

fn clause_around(sentence: &[Token], at: usize) -> std::ops::Range<usize> {
    let start = sentence[..at].iter().rposition(is_joint);
    let length = sentence[at..].iter().position(is_joint);
    start.map_or(0, |joint| joint + 1)..length.map_or(sentence.len(), |length| at + length)
}

fn is_joint(token: &Token) -> bool {
    token.is_symbol_in(",;:-") || token.is_any(JOINTS)
}

fn is_keyword(token: &Token) -> bool {
    token.is_any(WINS) || token.is_any(LOSES) || token.is_any(BEATS)
}

fn is_known(token: &Token) -> bool {
    use lexicon::*;
    #[rustfmt::skip]
    const KNOWN: &[Words] = &[
        PLAYER, COMPUTER, PILE, OBJECT, OBJECTS, NUMBERS, TAKES, DENIALS, PASSIVE, LINKS, JOINTS, GREETINGS, FAREWELLS, HARMLESS,
    ];
    token.word().is_none()
        || token.letter().is_some()
        || is_keyword(token)
        || congratulates(token)
        || KNOWN.iter().any(|words| token.is_any(words))
}

/// "Computer wins: 0", "You won 2 games", "You have 0 wins", but not "Player 1 wins".
fn is_score(sentence: &[Token], at: usize) -> bool {
    let next = sentence[at + 1..].iter().find(|it| !it.is_symbol_in(":="));
    next.is_some_and(|next| next.number().is_some())
        || matches!(&sentence[..at], [.., verb, score] if verb.is_any(&["has", "have"]) && score.number().is_some())
}

/// What follows "from pile A" with nothing to join them is a sentence of its own, whose newline is
/// missing. The computer is not its subject.
fn after_the_move(sentence: &[Token]) -> &[Token] {
    let ends_move = |three: &[Token]| {
        let goes_on = three[2].is_any(JOINTS) || three[2].is_any(&["to", "leaving"]);
        let is_pile = three[0].is_any(lexicon::PILE) && three[1].letter().is_some();
        is_pile && three[2].word().is_some() && !goes_on
    };
    let end = sentence.windows(3).position(ends_move);
    &sentence[end.map_or(0, |at| at + 2)..]
}

/// Whether the sentence is short, and ends in its word of winning or losing.
pub(super) fn is_brief(sentence: &[Token]) -> bool {
    let words: Vec<&Token> = sentence.iter().filter(|it| it.symbol().is_none()).collect();
    words.len() <= 4 && words.last().is_some_and(|last| is_keyword(last))
}

/// "Sorry, Computer", "Computer, you win".
pub(super) fn addresses_computer(sentence: &[Token]) -> bool {
    let is_greeting = |token: &Token| token.is_any(GREETINGS) || congratulates(token);
    sentence.split(|it| it.is_symbol_in(",")).any(|part| {
        let is_other = |it: &&Token| it.symbol().is_none() && !is_greeting(it);
        let others: Vec<&Token> = part.iter().filter(is_other).collect();
        matches!(others[..], [name] if name.is_any(lexicon::COMPUTER_NAMES))
            && (part.len() < sentence.len() || part.iter().any(is_greeting))
    })
}

/// In any of its spellings.
fn congratulates(token: &Token) -> bool {
    token.is("bravo") || token.word().is_some_and(|word| word.starts_with("congra"))
}

/// The winner that the tone suggests, for an ending that states none. `next` is the next sentence.
pub(super) fn by_tone(sentence: &[Token], next: Option<&[Token]>) -> Option<Side> {
    let consoles = has_any(sentence, &["sorry"])
        || has_any(sentence, &["better"]) && has_any(sentence, &["luck"]);
    let cheers = sentence.iter().any(congratulates);
    if sentence.iter().any(is_keyword) {
        return lone_keyword(sentence, next);
    } else if !(cheers || consoles) || denies(sentence) || !sentence.iter().all(is_known) {
        return None;
    }
    let addressed = match addresses_computer(sentence) {
        true => Side::Computer,
        false if has_any(sentence, lexicon::COMPUTER) => return None,
        false => Side::Player,
    };
    Some(if cheers { addressed } else { addressed.other() })
}

/// "Winner!" and "Result: LOSS" are said to the player, unless the `next` sentence may be a name.
fn lone_keyword(sentence: &[Token], next: Option<&[Token]>) -> Option<Side> {
    let is_frame = |it: &Token| it.is_any(&["result", "game", "over"]) || congratulates(it);
    let mut words = sentence
        .iter()
        .filter(|it| it.symbol().is_none() && !is_frame(it));
    let word = words.next().filter(|_| words.next().is_none())?;
    let may_be_a_name =
        |it: &[Token]| it.iter().filter_map(Token::word).count() < 4 && !is_farewell(it);
    let side = [Side::Computer, Side::Player][usize::from(word.is_any(WINS))];
    (!next.is_some_and(may_be_a_name)).then_some(side)
}

pub(super) fn is_farewell(sentence: &[Token]) -> bool {
    let is_parting = |token: &Token| token.symbol().is_some() || token.is_any(FAREWELLS);
    sentence.iter().all(is_parting)
}
