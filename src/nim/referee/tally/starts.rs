//! The `bonus-piles` rule: what the first boards of many games show.

use super::{Played, Tally, ruling};
use crate::nim::referee::board::{Board, Pile};
use crate::nim::referee::judge::Place;
use crate::nim::referee::probe::Probe;
use crate::nim::referee::{Rule, Ruling, Verdict};

/// A size that is out of range once in 12 draws escapes this many games once in 400,000 checks.
const STARTS: usize = 50;
/// A fault is claimed only after this many independent games.
const PROOF: usize = 20;
/// Sizes of 10 to 19 or of 11 to 20 are near enough. Over 60 draws, fewer values than this are not.
const FEWEST_SIZES: i64 = 7;

impl Tally {
    pub(super) fn starts(&self) -> impl Iterator<Item = (&Played, Board, Place)> {
        self.games
            .iter()
            .filter_map(|game| game.record.start.map(|(board, place)| (game, board, place)))
    }

    pub(in crate::nim::referee) fn wants_more_starts(&self) -> bool {
        let is_plain = self.starts().all(|(_, board, _)| board == Board([10; 3]));
        let independent = self
            .starts()
            .filter(|(game, ..)| game.is_independent)
            .count();
        !is_plain
            && !self.has_failed(Rule::Start)
            && independent < STARTS
            && (independent < 5 || self.starts_vary())
    }

    pub(super) fn start_looks_random(&self) -> bool {
        self.kept.contains(&Probe::Start)
            && self
                .starts()
                .any(|(_, Board([a, b, c]), _)| a != b || b != c)
    }

    pub(in crate::nim::referee) fn bonus_piles(&self) -> Ruling {
        let verdict = |verdict, evidence: &str| ruling(Rule::BonusPiles, verdict, evidence);
        let Some((game, first, place)) = self.starts().next() else {
            return verdict(Verdict::Unknown, "No first board could be read.");
        };
        if !self.starts_vary() {
            return verdict(
                Verdict::NotAttempted,
                &format!("Every game started at {first}."),
            );
        }
        let sizes = || self.starts().flat_map(|(_, board, _)| board.0);
        let (least, most) = (sizes().min().unwrap_or(0), sizes().max().unwrap_or(0));
        let range = format!("The piles started at {least} to {most}");
        if let Some((game, _, place)) = self
            .starts()
            .find(|(_, board, _)| board.0.iter().any(|size| !(10..=20).contains(size)))
        {
            return game.ruling(
                Rule::BonusPiles,
                Verdict::Fail,
                &format!("{range}. The bonus asks for 10 to 20."),
                place,
            );
        }
        let always =
            |holds: &dyn Fn(Board) -> bool| self.starts().all(|(_, board, _)| holds(board));
        let fixed = Pile::ALL
            .into_iter()
            .find(|&pile| always(&|board| board[pile] == first[pile]));
        let twins = Pile::ALL.into_iter().find(|&pile| {
            pile.others()
                .any(|other| always(&|board| board[pile] == board[other]))
        });
        let flaw = match (fixed, twins) {
            (Some(pile), _) => format!(
                "Pile {pile} always started at {}. Each pile needs a random size.",
                first[pile]
            ),
            (_, Some(pile)) => format!(
                "Pile {pile} always started at the same size as another. Each pile needs a \
                 random size of its own."
            ),
            _ if most - least + 1 < FEWEST_SIZES => {
                format!("{range} only. The bonus asks for 10 to 20.")
            }
            _ => {
                return verdict(
                    Verdict::Pass,
                    &format!("{range} over {} games.", self.starts().count()),
                );
            }
        };
        let is_proved = self
            .starts()
            .filter(|(game, ..)| game.is_independent)
            .count()
            >= PROOF;
        game.ruling(
            Rule::BonusPiles,
            if is_proved {
                Verdict::Fail
            } else {
                Verdict::Unknown
            },
            &flaw,
            place,
        )
    }

    fn starts_vary(&self) -> bool {
        let mut boards = self.starts().map(|(_, board, _)| board);
        boards
            .next()
            .is_some_and(|first| boards.any(|board| board != first))
    }
}
