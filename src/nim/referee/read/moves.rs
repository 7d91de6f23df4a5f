//! Reads the announcement of a move, which may be spread over sentences and hold other numbers.

use super::lexicon::{self, FROM, PILE, TAKES};
use super::sentence::{denies, has_pair, side_at, sides};
use super::tokens::Token;
use crate::nim::referee::board::{Board, Pile, Side, Take};

/// How far from a number its pile is looked for. A sentence that never ends would take quadratic time.
const REACH: usize = 12;

/// What the text says about one move. Any part may be missing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Announcement {
    pub side: Option<Side>,
    pub pile: Option<Pile>,
    pub amount: Option<Amount>,
    /// How many amounts the text held, of which `amount` is the likeliest.
    pub numbers: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Amount {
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
        let lone = open.next().filter(|_| open.next().is_none());
        let pile = self.pile.or(lone)?;
        let count = match self.amount? {
            Amount::Count(count) | Amount::Perhaps(count) => count,
            Amount::All => board[pile],
            Amount::Leaving(left) => board[pile] - left,
        };
        Some(Take { pile, count })
    }

    /// Whether the text marks its amount as what is taken.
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
        let is_counted = |said: Self| matches!(said.amount, Some(Amount::Count(_)));
        let both_counted = is_counted(*self) && is_counted(later);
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
    *side = sides(sentence).next().or(*side);
    for at in 0..=sentence.len() {
        let next_side = sentence.get(at).and_then(|_| side_at(sentence, at));
        // A missing newline can glue two moves of one side together.
        let is_whole = || {
            at - start <= REACH
                && announcement(&sentence[start..at], *side).is_some_and(Announcement::is_complete)
        };
        if at == sentence.len() || next_side.is_some() && (next_side != *side || is_whole()) {
            found.extend(announcement(&sentence[start..at], *side));
            (start, *side) = (at, next_side.or(*side));
        }
    }
    found
}

fn announcement(clause: &[Token], side: Option<Side>) -> Option<Announcement> {
    let amounts = (0..clause.len()).filter_map(|at| amount_at(clause, at));
    let amounts: Vec<Amount> = amounts.collect();
    let mut said = Announcement {
        side,
        pile: pile_in(clause),
        numbers: amounts.len(),
        amount: best(amounts.into_iter()),
    };
    // "takes 2 from A pile" tells of a move, while "Take 1 from a pile" is a rule.
    let is_told = said.is_plain() && !clause[0].is_any(lexicon::REQUESTS);
    let has_one_letter = clause.iter().filter_map(Token::letter).count() == 1;
    if is_told && has_one_letter && has_pair(clause, &["a"], PILE) {
        said.pile = Some(Pile::A);
    }
    ((said.pile.is_some() || said.amount.is_some()) && !is_denied(clause)).then_some(said)
}

/// "You can't take 11", but not "I can't win, so I take 1".
fn is_denied(clause: &[Token]) -> bool {
    let verb = clause.iter().position(|token| token.is_any(TAKES));
    denies(verb.map_or(clause, |verb| &clause[verb.saturating_sub(3)..]))
}

/// The one pile that a clause names. A list of piles names none.
fn pile_in(clause: &[Token]) -> Option<Pile> {
    let named = |at: usize| {
        let pile = clause[at].letter()?;
        let before = clause[..at].iter().rfind(|token| token.symbol().is_none());
        let is_marked = before.is_some_and(|word| word.is_any(PILE) || word.is("the"));
        let is_noun = |next: &Token| next.word().is_some() && !next.is_any(lexicon::NOT_NOUNS);
        let is_article = pile == Pile::A && clause.get(at + 1).is_some_and(is_noun);
        (is_marked || !is_article).then_some(pile)
    };
    let mut piles = (0..clause.len()).filter_map(named);
    let first = piles.next()?;
    piles.all(|pile| pile == first).then_some(first)
}

/// The two nearest words or numbers on one side of a token, the nearer first.
struct Neighbours<'a>(Vec<&'a Token>);

impl<'a> Neighbours<'a> {
    fn among(tokens: impl Iterator<Item = &'a Token>) -> Self {
        let near = tokens.take(6).filter(|token| token.symbol().is_none());
        Self(near.take(2).collect())
    }

    fn is(&self, words: &[&str]) -> bool {
        self.0.first().is_some_and(|token| token.is_any(words))
    }

    fn has(&self, words: &[&str]) -> bool {
        self.0.iter().any(|token| token.is_any(words))
    }
}

/// The amount that the token at `at` stands for.
fn amount_at(clause: &[Token], at: usize) -> Option<Amount> {
    let token = &clause[at];
    let before = Neighbours::among(clause[..at].iter().rev());
    let after = Neighbours::among(clause[at + 1..].iter());
    if token.is_any(lexicon::EMPTIES) || token.is_any(lexicon::EVERYTHING) && before.has(TAKES) {
        return Some(Amount::All);
    }
    // "takes a match from pile B"
    if let [noun, from] = after.0[..]
        && token.is_any(&["a", "an"])
        && before.is(TAKES)
        && from.is_any(FROM)
    {
        let is_one = !noun.word()?.ends_with('s') && !noun.is_any(lexicon::SEVERAL);
        return is_one.then_some(Amount::Count(1));
    }
    let earlier = &clause[at.saturating_sub(REACH)..at];
    let later = &clause[at + 1..clause.len().min(at + 1 + REACH)];
    let spelled = || {
        let number = lexicon::NUMBERS.iter().position(|word| token.is(word))?;
        let is_pronoun = before.is(lexicon::POINTERS) || after.has(&["of"]);
        let is_by_a_pile = !is_pronoun && pile_in(earlier).or(pile_in(later)).is_some();
        (before.is(TAKES) || after.has(FROM) || is_by_a_pile).then_some(number as i64)
    };
    let number = token.number().or_else(spelled)?;
    // "Pile 2" and "Move #3" are names, and "Computer's move: 3" is not.
    let is_name = before.is(lexicon::NUMBERED)
        || before.is(PILE) && clause[at - 1].word().is_some()
        || before.is(&["move"]) && !clause[at - 1].is_symbol_in(":=") && !after.has(FROM);
    // "helps itself to 3", but not "cuts pile A to 3".
    let is_helping = before.is(&["to"]) && before.has(lexicon::ITSELF);
    match is_name || before.is(lexicon::NOT_A_COUNT) {
        true => None,
        false if is_helping => Some(Amount::Perhaps(number)),
        false => Some(role_of(number, &before, &after)),
    }
}

fn role_of(number: i64, before: &Neighbours, after: &Neighbours) -> Amount {
    let is_left = before.is(lexicon::LEAVES) && !(before.is(&["have"]) && after.has(FROM));
    let is_taken = before.is(TAKES) || before.is(&["by"]) || before.has(TAKES) && !before.has(PILE);
    if is_left || after.has(lexicon::REMAIN) && !before.is(TAKES) {
        Amount::Leaving(number)
    } else if is_taken || after.has(FROM) {
        Amount::Count(number)
    } else {
        // "CPU: -3 on B" gives the change.
        Amount::Perhaps(number.abs())
    }
}
