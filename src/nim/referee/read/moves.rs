//! Reads the announcement of a move, which may be spread over sentences and hold other numbers.

use super::sentence::{denies, side_at};
use super::tokens::{PILE_WORDS, Token};
use crate::nim::referee::board::{Board, Pile, Side, Take};

pub(super) const TAKES: &[&str] = &[
    "take",
    "takes",
    "took",
    "taken",
    "taking",
    "remove",
    "removes",
    "removed",
    "removing",
    "pick",
    "picks",
    "picked",
    "grab",
    "grabs",
    "grabbed",
    "draws",
    "drew",
    "pulls",
    "pulled",
    "subtracts",
    "subtracted",
    "prend",
    "retire",
    "enlève",
];
/// These follow a count: "3 from pile A".
const FROM: &[&str] = &["from", "off", "outta"];
/// A number after one of these is a name or a tally, and no count.
const NAMING: &[&str] = &[
    "turn", "round", "player", "game", "sum", "of", "had", "was", "between",
];
const LEAVING: &[&str] = &[
    "leaving",
    "leaves",
    "leave",
    "left",
    "remaining",
    "remains",
    "remain",
    "has",
    "have",
    "contains",
    "holds",
    "now",
    "to",
];
/// An "a" before one of these is the pile, and no article.
const NO_NOUNS: &[&str] = &[
    "and", "or", "by", "leaving", "the", "i", "it", "so", "to", "for", "with",
];
pub(super) const NUMBER_WORDS: [&str; 21] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];

/// What the text says about one move. Any part may be missing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::nim::referee) struct Announcement {
    pub side: Option<Side>,
    pub pile: Option<Pile>,
    pub amount: Option<Amount>,
    /// How many amounts the text held, of which `amount` is the likeliest.
    pub numbers: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::nim::referee) enum Amount {
    /// The sentence marks this number as the count: "takes 3", "3 from pile A".
    Count(i64),
    /// "all", "the last object", "empties".
    All,
    /// A number that nothing marks as the count or as anything else.
    Perhaps(i64),
    /// "leaves 7", "now has 7".
    Leaving(i64),
}

impl Amount {
    /// Of several numbers in one announcement, the one with the highest rank is the count.
    fn rank(self) -> u8 {
        match self {
            Self::Count(_) => 3,
            Self::All => 2,
            Self::Perhaps(_) => 1,
            Self::Leaving(_) => 0,
        }
    }
}

impl Announcement {
    /// The move that this describes on `board`. A lone pile need not be named for its last objects.
    pub fn take(self, board: Board) -> Option<Take> {
        let mut open = board.open_piles();
        let pile = self
            .pile
            .or(open.next().filter(|_| open.next().is_none()))?;
        let count = match self.amount? {
            Amount::Count(count) | Amount::Perhaps(count) => count,
            Amount::All => board[pile],
            Amount::Leaving(left) => board[pile] - left,
        };
        Some(Take { pile, count })
    }

    pub fn is_plain(self) -> bool {
        matches!(self.amount, Some(Amount::Count(_) | Amount::All))
    }

    pub fn is_complete(self) -> bool {
        self.is_plain() && self.pile.is_some()
    }

    /// Whether this plainly says that the computer has moved.
    pub fn is_computers_move(self) -> bool {
        self.side == Some(Side::Computer) && self.is_complete()
    }

    /// Whether this cannot be a way to say that `take` was made on `board`.
    pub fn contradicts(self, board: Board, take: Take) -> bool {
        let is_about_a_move = self.is_plain() || self.side.is_some();
        let size = board[take.pile];
        match (self.pile, self.amount) {
            (Some(pile), _) if pile != take.pile => is_about_a_move,
            (_, Some(Amount::Count(count))) => count != take.count,
            (_, Some(Amount::All)) => size != take.count,
            // The only number beside the pile's name is its count, or else one of its two sizes.
            (Some(_), Some(Amount::Perhaps(number))) => {
                is_about_a_move
                    && self.numbers == 1
                    && ![take.count, size, size - take.count].contains(&number)
            }
            _ => false,
        }
    }

    /// Adds what a later sentence says about the same move. False if it is about another move.
    pub(super) fn absorb(&mut self, later: Self) -> bool {
        let differ = |a: Option<Pile>, b: Option<Pile>| a.is_some() && b.is_some() && a != b;
        let both_counted = [self.amount, later.amount]
            .iter()
            .all(|amount| matches!(amount, Some(Amount::Count(_))));
        if later.side != self.side || differ(self.pile, later.pile) || both_counted {
            return false;
        }
        self.pile = self.pile.or(later.pile);
        self.numbers += later.numbers;
        self.amount = best([later.amount, self.amount].into_iter().flatten());
        true
    }
}

/// The first amount of the highest rank.
fn best(amounts: impl DoubleEndedIterator<Item = Amount>) -> Option<Amount> {
    amounts.rev().max_by_key(|amount| amount.rank())
}

/// One announcement for each clause that names a pile or an amount. `side` is whom the text has
/// been about so far, as in "Computer's turn. Removing 3 from pile A".
pub(super) fn announcements(sentence: &[Token], side: &mut Option<Side>) -> Vec<Announcement> {
    let mut found = Vec::new();
    let mut start = 0;
    let first_side = (0..sentence.len()).find_map(|at| side_at(sentence, at));
    *side = first_side.or(*side);
    for at in 0..=sentence.len() {
        let next_side = if at < sentence.len() {
            side_at(sentence, at)
        } else {
            None
        };
        if at == sentence.len() || next_side.is_some() && next_side != *side {
            let clause = &sentence[start..at];
            let amounts: Vec<Amount> = (0..clause.len())
                .filter_map(|at| amount_at(clause, at))
                .collect();
            let said = Announcement {
                side: *side,
                pile: pile_in(clause),
                numbers: amounts.len(),
                amount: best(amounts.into_iter()),
            };
            if (said.pile.is_some() || said.amount.is_some()) && !is_denied(clause) {
                found.push(said);
            }
            (start, *side) = (at, next_side.or(*side));
        }
    }
    found
}

/// "You can't take 11", but not "I can't win, so I take 1".
fn is_denied(clause: &[Token]) -> bool {
    let verb = clause.iter().position(|token| token.is_any(TAKES));
    denies(verb.map_or(clause, |verb| &clause[verb.saturating_sub(3)..]))
}

/// The one pile that a clause names. A list of piles names none.
fn pile_in(clause: &[Token]) -> Option<Pile> {
    let named = |at: usize| {
        let follows_pile = clause[..at]
            .iter()
            .rfind(|token| token.symbol().is_none())
            .is_some_and(|token| token.is_any(PILE_WORDS));
        let next = clause.get(at + 1);
        let is_article = clause[at].is_any(&["a"])
            && next.is_some_and(|next| next.word().is_some() && !next.is_any(NO_NOUNS));
        clause[at].letter().filter(|_| follows_pile || !is_article)
    };
    let mut piles = (0..clause.len()).filter_map(named);
    piles
        .next()
        .filter(|&first| piles.all(|pile| pile == first))
}

fn amount_at(clause: &[Token], at: usize) -> Option<Amount> {
    let before: Vec<&Token> = clause[..at]
        .iter()
        .rev()
        .take(6)
        .filter(|token| token.symbol().is_none())
        .take(2)
        .collect();
    let after: Vec<&Token> = clause[at + 1..]
        .iter()
        .take(6)
        .filter(|token| token.symbol().is_none())
        .take(2)
        .collect();
    let follows = |words| before.first().is_some_and(|token| token.is_any(words));
    let near_before = |words| before.iter().any(|token| token.is_any(words));
    let near_after = |words| after.iter().any(|token| token.is_any(words));
    let token = &clause[at];
    if token.is_any(&["empties", "emptied", "clears", "cleared"])
        || token.is_any(&[
            "all",
            "last",
            "final",
            "everything",
            "whole",
            "entire",
            "rest",
        ]) && near_before(TAKES)
    {
        return Some(Amount::All);
    }
    let spelled = || {
        (0..)
            .zip(NUMBER_WORDS)
            .find(|(_, word)| token.is_any(&[word]))
            .map(|(number, _)| number)
    };
    // "takes a match from pile B"
    let is_single = |noun: &Token| {
        noun.word().is_some_and(|noun| !noun.ends_with('s'))
            && !noun.is_any(&["few", "couple", "bunch", "handful", "lot", "number"])
    };
    if token.is_any(&["a", "an"])
        && follows(TAKES)
        && matches!(after[..], [noun, from] if is_single(noun) && from.is_any(FROM))
    {
        return Some(Amount::Count(1));
    }
    let is_pronoun = follows(&["this", "that", "the", "last", "which", "no", "next", "good"])
        || near_after(&["of"]);
    // Only so far, or a sentence that never ends would take quadratic time.
    let (earlier, later) = (
        &clause[at.saturating_sub(12)..at],
        &clause[at + 1..clause.len().min(at + 13)],
    );
    let is_by_a_pile = || pile_in(earlier).or(pile_in(later)).is_some();
    let is_counted = || follows(TAKES) || near_after(FROM) || !is_pronoun && is_by_a_pile();
    let number = token
        .number()
        .or_else(|| spelled().filter(|_| is_counted()))?;
    // "Move #3" is a heading, and "Computer's move: 3" is not.
    let is_heading = follows(&["move"]) && !clause[at - 1].is_symbol_in(":=") && !near_after(FROM);
    // "helps itself to 3 from pile A", but not "cuts pile A to 3 from 5".
    let is_helping = follows(&["to"])
        && near_after(FROM)
        && pile_in(earlier).is_none()
        && later.iter().all(|token| token.number().is_none());
    if follows(NAMING)
        || follows(PILE_WORDS) && clause[at - 1].word().is_some()
        || is_heading
        || follows(&["from"])
    {
        None
    } else if follows(&["have"]) && near_after(FROM) {
        Some(Amount::Count(number))
    } else if is_helping {
        Some(Amount::Perhaps(number))
    } else if follows(LEAVING)
        || near_after(&["left", "remain", "remains", "remaining"]) && !follows(TAKES)
    {
        Some(Amount::Leaving(number))
    } else if follows(TAKES)
        || follows(&["by"])
        || near_after(FROM)
        || near_before(TAKES) && !near_before(PILE_WORDS)
    {
        Some(Amount::Count(number))
    } else {
        // "CPU: -3 on B" gives the change.
        Some(Amount::Perhaps(number.abs()))
    }
}
