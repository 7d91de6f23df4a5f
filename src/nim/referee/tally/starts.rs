//! The `bonus-piles` rule: what the first boards of many games show.

use super::games::Tally;
use crate::nim::referee::board::{Board, Pile};
use crate::nim::referee::probe::Probe;
use crate::nim::referee::rule::Rule;
use crate::referee::{Ruling, Verdict};

/// A size that is out of range once in 12 draws escapes this many games once in 400,000 checks.
const STARTS: usize = 50;
/// Neither a flaw nor a pass is claimed on fewer games.
const MIN_STARTS: usize = 20;
/// Sizes of 10 to 19 or of 11 to 20 are near enough. Over 60 draws, fewer values than this are not.
const MIN_SIZES: i64 = 7;

impl Tally {
    pub fn wants_more_starts(&self) -> bool {
        let independent = self.independent_starts();
        !self.always_starts(|board| board == Board([10; 3]))
            && !self.has_failed(Rule::Start)
            && independent < STARTS
            && (independent < 5 || self.starts_vary())
    }

    pub(super) fn start_looks_random(&self) -> bool {
        self.kept.contains(&Probe::Start)
            && !self.always_starts(|Board([a, b, c])| a == b && b == c)
    }

    pub fn bonus_piles(&self) -> Ruling {
        let rule = Rule::BonusPiles;
        let Some((game, first, place)) = self.starts().next() else {
            return rule.ruling(Verdict::Unknown, "No first board could be read.");
        };
        if !self.starts_vary() {
            let evidence = format!("Every game started at {first}.");
            return rule.ruling(Verdict::NotAttempted, &evidence);
        }
        let sizes = || self.starts().flat_map(|(_, board, _)| board.0);
        let (least, most) = (sizes().min().unwrap_or(0), sizes().max().unwrap_or(0));
        let range = format!("The piles started at {least} to {most}");
        if let Some((game, _, place)) = self.starts().find(|(_, it, _)| !it.is_fair_start()) {
            let evidence = format!("{range}. The bonus asks for 10 to 20.");
            return game.ruling(rule, Verdict::Fail, &evidence, place);
        }
        let narrow = format!("{range} only. The bonus asks for 10 to 20.");
        let flaw = self
            .tied_pile(first)
            .or((most - least + 1 < MIN_SIZES).then_some(narrow));
        let games = self.starts().count();
        match flaw {
            Some(flaw) if self.independent_starts() >= MIN_STARTS => {
                game.ruling(rule, Verdict::Fail, &flaw, place)
            }
            Some(flaw) => game.ruling(rule, Verdict::Unknown, &flaw, place),
            None if games < MIN_STARTS => rule.ruling(
                Verdict::Unknown,
                &format!("{range}, over only {games} games."),
            ),
            None => rule.ruling(Verdict::Pass, &format!("{range} over {games} games.")),
        }
    }

    /// Says which pile has no random size of its own, if one has none.
    fn tied_pile(&self, first: Board) -> Option<String> {
        let is_fixed = |&pile: &Pile| self.always_starts(|it| it[pile] == first[pile]);
        if let Some(pile) = Pile::ALL.into_iter().find(is_fixed) {
            let size = first[pile];
            return Some(format!(
                "Pile {pile} always started at {size}. Each pile needs a random size."
            ));
        }
        let are_twins = |pile, other| self.always_starts(|it| it[pile] == it[other]);
        let has_twin = |&pile: &Pile| pile.others().any(|other| are_twins(pile, other));
        let pile = Pile::ALL.into_iter().find(has_twin)?;
        Some(format!(
            "Pile {pile} always started at the same size as another. Each pile needs a random size \
             of its own."
        ))
    }

    fn independent_starts(&self) -> usize {
        self.starts().filter(|it| it.0.is_independent).count()
    }

    fn always_starts(&self, holds: impl Fn(Board) -> bool) -> bool {
        self.starts().all(|(_, board, _)| holds(board))
    }

    fn starts_vary(&self) -> bool {
        let first = self.starts().next();
        first.is_some_and(|(_, first, _)| !self.always_starts(|board| board == first))
    }
}
