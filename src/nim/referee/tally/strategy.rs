//! The `bonus-strategy` rule: whether the computer wins whenever it can, and whether it tries to.

use super::games::{Seen, Tally};
use crate::nim::referee::board::{Board, Pile};
use crate::nim::referee::judge::log::ComputerTurn;
use crate::nim::referee::rule::Rule;
use crate::referee::{Ruling, Verdict};

/// How many won positions before the endgame a pass needs.
const WON_POSITIONS: usize = 40;

/// The positions in which misère play departs from the plain nim-sum, or programs special-case it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Endgame {
    /// `pile` is the only one above 1, beside this many piles of 1: 0 0 n, 0 1 n or 1 1 n.
    OneLarge { pile: Pile, singles: usize },
    /// Two unequal piles above 1, and an empty one.
    TwoLarge { empty: Pile },
    /// Only piles of 1, this many.
    Singles(usize),
}

impl Endgame {
    pub fn all() -> Vec<Self> {
        let one_large = |pile| [2, 1, 0].map(|singles| Self::OneLarge { pile, singles });
        let mut all = Pile::ALL.map(one_large).concat();
        all.extend(Pile::ALL.map(|empty| Self::TwoLarge { empty }));
        all.extend([1, 2, 3].map(Self::Singles));
        all
    }

    pub fn of(board: Board) -> Option<Self> {
        let singles = board.0.iter().filter(|&&size| size == 1).count();
        let (pile, empty) = (board.largest(), board.empty_pile());
        match board.sorted() {
            [_, _, ..=1] => Some(Self::Singles(singles)),
            [_, ..=1, _] => Some(Self::OneLarge { pile, singles }),
            [0, smaller, larger] if smaller != larger => Some(Self::TwoLarge { empty: empty? }),
            _ => None,
        }
    }
}

impl Tally {
    /// Whether the computer finds the winning move in most won positions, beyond any luck.
    pub fn tries_strategy(&self) -> bool {
        let (mut found, mut by_luck, mut positions) = (0.0, 0.0, 0.0);
        for (_, turn) in self.won_midgames() {
            positions += 1.0;
            found += f64::from(turn.wins());
            by_luck += luck(turn.board);
        }
        // Chernoff's bound on a random computer doing this well.
        let log_chance = found - by_luck - found * f64::ln(found / by_luck);
        found >= positions / 2.0 && found > by_luck && log_chance < f64::ln(1e-7)
    }

    pub fn wants_more_won_positions(&self) -> bool {
        let positions = self.won_midgames().count();
        let found = self.won_midgames().filter(|(_, it)| it.wins()).count();
        positions < WON_POSITIONS
            || positions < 3 * WON_POSITIONS && 2 * found >= positions && !self.tries_strategy()
    }

    /// For one game: no miss, where a random computer would do so once in a thousand games.
    pub(super) fn played_perfectly(&self) -> bool {
        let chance: f64 = self.won_turns().map(|(_, it)| luck(it.board)).product();
        chance < 1e-3 && self.won_turns().all(|(_, turn)| turn.wins())
    }

    pub(super) fn bonus_strategy(&self) -> Ruling {
        let rule = Rule::BonusStrategy;
        let positions = self.won_turns().count();
        let found = self.won_turns().filter(|(_, it)| it.wins()).count();
        let score = format!(
            "The computer made a winning move in {found} of {positions} positions that had one."
        );
        let is_enough = self.won_midgames().count() >= WON_POSITIONS;
        let misses = self
            .won_turns()
            .filter_map(|(game, it)| Some((it.place, game, it.missed_win()?)));
        let has_faced = |wanted| {
            let mut endgames = self.won_turns().filter_map(|(_, it)| Endgame::of(it.board));
            endgames.any(|it| matches!(it, Endgame::OneLarge { singles, .. } if singles == wanted))
        };
        match (self.tries_strategy(), misses.min_by_key(|miss| miss.0)) {
            (false, _) if is_enough || positions >= found + 10 => {
                rule.ruling(Verdict::NotAttempted, &score)
            }
            (false, _) => rule.ruling(Verdict::Unknown, &score),
            (true, Some((place, game, miss))) => game.ruling(rule, Verdict::Fail, &miss, place),
            _ if is_enough && (0..=2).all(has_faced) => rule.ruling(Verdict::Pass, &score),
            _ => rule.ruling(
                Verdict::Unknown,
                &format!("{score} The games did not reach every kind of endgame."),
            ),
        }
    }

    fn won_turns(&self) -> impl Iterator<Item = Seen<'_, ComputerTurn>> {
        self.computer_turns().filter(|(_, turn)| turn.could_win())
    }

    fn won_midgames(&self) -> impl Iterator<Item = Seen<'_, ComputerTurn>> {
        self.won_turns().filter(|(_, it)| it.board.sorted()[1] > 1)
    }
}

/// The chance that a random pile and a random count make a winning move.
fn luck(board: Board) -> f64 {
    let piles = board.open_piles().count() as f64;
    let chance = |pile: Pile| 1.0 / piles / board[pile] as f64;
    board.winning_moves().map(|take| chance(take.pile)).sum()
}
