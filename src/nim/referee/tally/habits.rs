//! The `random` rule: a computer is random once it has broken each of a list of habits.
//!
//! A habit is tested only in positions where a random computer breaks it at least one time in
//! four, and it fails the rule only after it held in [`PROOF`] such positions without exception.
//! So the chance of a false alarm is at most 16 habits × (3/4)^60, or 1 in 1.9 million.

use std::fmt;

use super::{Played, Tally, ruling};
use crate::nim::referee::board::{Pile, Take};
use crate::nim::referee::judge::{ComputerTurn, Place};
use crate::nim::referee::{Rule, Ruling, Verdict};

const PROOF: usize = 60;
/// A habit that held this often, but could not be tested to the end, leaves the rule unknown.
const SUSPICION: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Habit {
    /// Never takes from `pile`, while `empty` is the only empty pile or while none is.
    Shuns {
        pile: Pile,
        empty: Option<Pile>,
    },
    LargestPile,
    SmallestPile,
    PlayersPile,
    SameCount,
    WholePile,
    HalfThePile,
    PlayersCount,
}

/// The tests of one habit, none of which broke it.
struct Unbroken<'a> {
    habit: Habit,
    /// How many came from independent games.
    times: usize,
    example: Option<(&'a Played, Place)>,
}

impl Habit {
    fn all() -> Vec<Self> {
        let mut all = vec![Self::SameCount, Self::WholePile];
        all.extend(Pile::ALL.map(|pile| Self::Shuns { pile, empty: None }));
        all.extend([
            Self::LargestPile,
            Self::SmallestPile,
            Self::PlayersPile,
            Self::HalfThePile,
            Self::PlayersCount,
        ]);
        all.extend(Pile::ALL.iter().flat_map(|&empty| {
            empty.others().map(move |pile| Self::Shuns {
                pile,
                empty: Some(empty),
            })
        }));
        all
    }

    /// Whether `take` keeps to the habit, or `None` if this position is no fair test of it.
    /// `usual` is the count of the first move that tested it.
    fn holds(self, turn: &ComputerTurn, take: Take, usual: Option<i64>) -> Option<bool> {
        let board = turn.board;
        let size = board[take.pile];
        // Fair to a computer that picks a random pile, and to one that picks a random object.
        let has_a_chance = |is_other: &dyn Fn(Pile) -> bool| {
            4 * board
                .open_piles()
                .filter(|&pile| is_other(pile))
                .map(|pile| board[pile])
                .sum::<i64>()
                >= board.total()
        };
        let only_ever = |is_usual: &dyn Fn(Pile) -> bool| {
            has_a_chance(&|pile| !is_usual(pile)).then(|| is_usual(take.pile))
        };
        let always = |count: i64| (size >= 4 && count <= size).then_some(take.count == count);
        match self {
            Self::Shuns { pile, empty } => {
                let is_the_case = board.empty_pile() == empty && board.open_piles().count() >= 2;
                is_the_case.then(|| only_ever(&|other| other != pile))?
            }
            Self::LargestPile => only_ever(&|pile| board[pile] == board[board.largest()]),
            Self::SmallestPile => {
                only_ever(&|pile| board.open_piles().all(|other| board[other] >= board[pile]))
            }
            Self::PlayersPile => turn
                .answering
                .filter(|last| board[last.pile] > 0)
                .and_then(|last| only_ever(&|pile| pile == last.pile)),
            Self::SameCount => always(usual.unwrap_or(take.count)),
            Self::WholePile => always(size),
            Self::HalfThePile => {
                (size >= 4).then_some(take.count == size / 2 || take.count == (size + 1) / 2)
            }
            Self::PlayersCount => always(turn.answering?.count),
        }
    }
}

impl Tally {
    pub(super) fn random(&self) -> Ruling {
        if self.tries_strategy() {
            return ruling(
                Rule::Random,
                Verdict::Pass,
                "The computer plays the bonus strategy instead.",
            );
        }
        let unbroken = self.unbroken();
        let is_basic = |habit| {
            matches!(
                habit,
                Habit::SameCount | Habit::WholePile | Habit::Shuns { empty: None, .. }
            )
        };
        if let Some(held) = unbroken.iter().find(|held| held.times >= PROOF)
            && let Some((game, place)) = held.example
        {
            let Unbroken { habit, times, .. } = held;
            // Dice that fall alike in every game have been thrown only a few times in all.
            if let (Habit::Shuns { .. }, Some(remark)) = (habit, self.repeats_its_dice()) {
                let gap = format!("The computer {habit}, which may be chance. {remark}");
                return game.ruling(Rule::Random, Verdict::Unknown, &gap, place);
            }
            let evidence = format!(
                "In all {times} moves where it had the choice, the computer {habit}. \
                 That is not random."
            );
            // With wrong boards, the player's moves can pass for the computer's.
            let verdict = if self.has_failed(Rule::Move) && *habit == Habit::PlayersPile {
                Verdict::Unknown
            } else {
                Verdict::Fail
            };
            return game.ruling(Rule::Random, verdict, &evidence, place);
        }
        let is_suspect = |held: &&Unbroken| held.times >= SUSPICION || is_basic(held.habit);
        match unbroken.iter().find(is_suspect) {
            Some(Unbroken { habit, times, .. }) => {
                let gap = format!("Only {times} moves could show whether the computer {habit}.");
                ruling(Rule::Random, Verdict::Unknown, &gap)
            }
            None => ruling(
                Rule::Random,
                Verdict::Pass,
                "The computer took from every pile, and varied its count.",
            ),
        }
    }

    /// A remark if each game's first reply is from one pile, as after `new Random(42)`.
    pub(super) fn repeats_its_dice(&self) -> Option<String> {
        let games = self.games.iter().filter(|game| game.is_independent);
        let firsts = games.filter_map(|game| game.record.computer_turns.first());
        let free = firsts.filter(|turn| turn.board.empty_pile().is_none());
        let piles: Vec<Pile> = free.filter_map(|turn| Some(turn.take?.pile)).collect();
        let is_fixed = piles.len() >= SUSPICION && piles.iter().all(|&pile| pile == piles[0]);
        (is_fixed && self.free_moves_vary() && !self.tries_strategy()).then(|| {
            format!(
                "The computer's first move was from pile {} in all {} games. If the dice have a \
                 fixed seed, as in new Random(42), remove it.",
                piles[0],
                piles.len()
            )
        })
    }

    /// The boards that still have to be seen: for each, which pile is empty, if any.
    pub(in crate::nim::referee) fn untested_habits(&self) -> Vec<Option<Pile>> {
        let unbroken = self.unbroken();
        if self.tries_strategy() || unbroken.iter().any(|held| held.times >= PROOF) {
            return Vec::new();
        }
        let setting = |held: &Unbroken| {
            if let Habit::Shuns { empty, .. } = held.habit {
                empty
            } else {
                None
            }
        };
        unbroken.iter().map(setting).collect()
    }

    /// Whether two of the computer's moves differ in the pile, and two in the count.
    pub(super) fn moves_vary(&self) -> bool {
        vary(self.computer_turns().filter_map(|turn| turn.what.take))
    }

    /// The same, among the moves that had all three piles to choose from.
    fn free_moves_vary(&self) -> bool {
        let free = self
            .computer_turns()
            .filter(|turn| turn.what.board.empty_pile().is_none());
        vary(free.filter_map(|turn| turn.what.take))
    }

    fn unbroken(&self) -> Vec<Unbroken<'_>> {
        let test = |habit: Habit| {
            let mut held = Unbroken {
                habit,
                times: 0,
                example: None,
            };
            let mut usual = None;
            for turn in self.computer_turns() {
                let Some(take) = turn.what.take else { continue };
                match habit.holds(turn.what, take, usual) {
                    Some(false) => return None,
                    // The first move only shows which count is the usual one.
                    Some(true) if usual.is_none() => usual = Some(take.count),
                    Some(true) => {
                        held.times += usize::from(turn.game.is_independent);
                        held.example = held.example.or(Some((turn.game, turn.what.place)));
                    }
                    None => {}
                }
            }
            Some(held)
        };
        Habit::all().into_iter().filter_map(test).collect()
    }
}

fn vary(takes: impl Iterator<Item = Take>) -> bool {
    let takes: Vec<Take> = takes.collect();
    takes.iter().any(|take| take.pile != takes[0].pile)
        && takes.iter().any(|take| take.count != takes[0].count)
}

impl fmt::Display for Habit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Shuns { pile, empty: None } => {
                write!(f, "never took from pile {pile} while no pile was empty")
            }
            Self::Shuns {
                pile,
                empty: Some(empty),
            } => write!(
                f,
                "never took from pile {pile} while pile {empty} was empty"
            ),
            Self::LargestPile => write!(f, "always took from the largest pile"),
            Self::SmallestPile => write!(f, "always took from the smallest pile"),
            Self::PlayersPile => write!(f, "always took from the same pile as the player"),
            Self::SameCount => write!(f, "always took the same count"),
            Self::WholePile => write!(f, "always took the whole pile"),
            Self::HalfThePile => write!(f, "always took half of the pile"),
            Self::PlayersCount => write!(f, "always took the same count as the player"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_false_alarm_rate_is_below_one_in_a_million() {
        assert!(Habit::all().len() as f64 * 0.75_f64.powi(PROOF as i32) < 1e-6);
    }
}
