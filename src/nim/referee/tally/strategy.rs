//! The `bonus-strategy` rule: whether the computer wins whenever it can, and whether it tries to.

use super::{Seen, Tally, ruling};
use crate::nim::referee::board::{Board, Pile};
use crate::nim::referee::judge::ComputerTurn;
use crate::nim::referee::{Rule, Ruling, Verdict};

/// How many won positions before the endgame a pass needs.
const WON_POSITIONS: usize = 40;

/// The positions in which misère play departs from the plain nim-sum, or programs special-case it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::nim::referee) enum Endgame {
    /// `pile` is the only one above 1, beside this many piles of 1: 0 0 n, 0 1 n or 1 1 n.
    OneLarge { pile: Pile, singles: usize },
    /// Two unequal piles above 1, and an empty one.
    TwoLarge { empty: Pile },
    /// Only piles of 1, this many.
    Singles(usize),
}

impl Endgame {
    pub fn all() -> Vec<Self> {
        let one_large = Pile::ALL
            .into_iter()
            .flat_map(|pile| [2, 1, 0].map(|singles| Self::OneLarge { pile, singles }));
        one_large
            .chain(Pile::ALL.map(|empty| Self::TwoLarge { empty }))
            .chain([1, 2, 3].map(Self::Singles))
            .collect()
    }

    pub fn of(board: Board) -> Option<Self> {
        let singles = board.0.iter().filter(|&&size| size == 1).count();
        match board.sorted() {
            [_, _, ..=1] => Some(Self::Singles(singles)),
            [_, ..=1, _] => Some(Self::OneLarge {
                pile: board.largest(),
                singles,
            }),
            [0, smaller, larger] if smaller != larger => {
                board.empty_pile().map(|empty| Self::TwoLarge { empty })
            }
            _ => None,
        }
    }
}

impl Tally {
    /// Whether the computer finds the winning move in most won positions, beyond any luck.
    pub(in crate::nim::referee) fn tries_strategy(&self) -> bool {
        let (mut found, mut by_luck, mut positions) = (0.0, 0.0, 0.0);
        for turn in self.won_midgames() {
            positions += 1.0;
            found += f64::from(wins(turn.what));
            by_luck += luck(turn.what.board);
        }
        // Chernoff's bound on a random computer doing this well.
        let log_chance = found - by_luck - found * f64::ln(found / by_luck);
        found >= positions / 2.0 && found > by_luck && log_chance < f64::ln(1e-7)
    }

    pub(in crate::nim::referee) fn wants_more_won_positions(&self) -> bool {
        let positions = self.won_midgames().count();
        let found = self.won_midgames().filter(|turn| wins(turn.what)).count();
        positions < WON_POSITIONS
            || positions < 3 * WON_POSITIONS && 2 * found >= positions && !self.tries_strategy()
    }

    /// For one game: no miss, where a random computer would do so once in a thousand games.
    pub(super) fn played_perfectly(&self) -> bool {
        self.won_turns().all(|turn| wins(turn.what))
            && self
                .won_turns()
                .map(|turn| luck(turn.what.board))
                .product::<f64>()
                < 1e-3
    }

    pub(super) fn bonus_strategy(&self) -> Ruling {
        let verdict = |verdict, evidence: &str| ruling(Rule::BonusStrategy, verdict, evidence);
        let positions = self.won_turns().count();
        let found = self.won_turns().filter(|turn| wins(turn.what)).count();
        let tally = format!(
            "The computer made a winning move in {found} of {positions} positions that had one."
        );
        let is_enough = self.won_midgames().count() >= WON_POSITIONS;
        if !self.tries_strategy() {
            return verdict(
                if is_enough || positions >= found + 10 {
                    Verdict::NotAttempted
                } else {
                    Verdict::Unknown
                },
                &tally,
            );
        }
        if let Some(miss) = self
            .won_turns()
            .filter(|turn| !wins(turn.what))
            .min_by_key(|turn| turn.what.place)
        {
            let board = miss.what.board;
            let did = miss
                .what
                .take
                .map_or("made no legal move".to_owned(), |take| {
                    format!("took {take}")
                });
            let better = board
                .winning_moves()
                .next()
                .map_or(String::new(), |take| format!(" Taking {take} wins."));
            return miss.game.ruling(
                Rule::BonusStrategy,
                Verdict::Fail,
                &format!("At {board} the computer {did}.{better}"),
                miss.what.place,
            );
        }
        let singles = |board| match Endgame::of(board) {
            Some(Endgame::OneLarge { singles, .. }) => Some(singles),
            _ => None,
        };
        let has_faced =
            |wanted| self.times_computer_faced(|board| singles(board) == Some(wanted)) > 0;
        if is_enough && (0..=2).all(has_faced) {
            verdict(Verdict::Pass, &tally)
        } else {
            verdict(
                Verdict::Unknown,
                &format!("{tally} The games did not reach every kind of endgame."),
            )
        }
    }

    fn won_turns(&self) -> impl Iterator<Item = Seen<'_, ComputerTurn>> {
        self.computer_turns()
            .filter(|turn| !turn.what.board.is_lost())
    }

    fn won_midgames(&self) -> impl Iterator<Item = Seen<'_, ComputerTurn>> {
        self.won_turns()
            .filter(|turn| turn.what.board.sorted()[1] > 1)
    }
}

fn wins(turn: &ComputerTurn) -> bool {
    turn.take
        .is_some_and(|take| turn.board.after(take).is_lost())
}

/// The chance that a random pile and a random count make a winning move.
fn luck(board: Board) -> f64 {
    let piles = board.open_piles().count() as f64;
    board
        .winning_moves()
        .map(|take| 1.0 / piles / board[take.pile] as f64)
        .sum()
}
