//! The `random` rule: a computer is random once it has broken each of a list of habits.
//!
//! A habit is tested only in positions where a random computer breaks it at least one time in
//! four, and it fails the rule only after it held in [`PROOF`] such positions without exception.
//! So the chance of a false alarm is at most 16 habits × (3/4)^60, or 1 in 1.9 million.

use super::games::{JudgedGame, Tally};
use crate::nim::referee::board::{Pile, Take};
use crate::nim::referee::judge::log::{ComputerTurn, Place};
use crate::nim::referee::rule::Rule;
use crate::referee::{Ruling, Verdict};

const PROOF: usize = 60;
/// A habit that held this often, but could not be tested to the end, leaves the rule unknown.
const SUSPICION: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Habit {
    /// Never takes from the first pile, while the second is the only empty one or while none is.
    Shuns(Pile, Option<Pile>),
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
    example: Option<(&'a JudgedGame, Place)>,
}

impl Habit {
    fn all() -> Vec<Self> {
        use Habit::*;
        let mut all = vec![SameCount, WholePile];
        all.extend(Pile::ALL.map(|pile| Shuns(pile, None)));
        all.extend([LargestPile, SmallestPile, PlayersPile]);
        all.extend([HalfThePile, PlayersCount]);
        for empty in Pile::ALL {
            all.extend(empty.others().map(|pile| Shuns(pile, Some(empty))));
        }
        all
    }

    /// Whether `take` keeps to the habit, or `None` if this position is no fair test of it.
    /// `usual` is the count of the first move that tested it.
    fn holds(self, turn: &ComputerTurn, take: Take, usual: Option<i64>) -> Option<bool> {
        let board = turn.board;
        let size = board[take.pile];
        // Fair to a computer that picks a random pile, and to one that picks a random object.
        let only_ever = |is_usual: &dyn Fn(Pile) -> bool| {
            let others = board.open_piles().filter(|&pile| !is_usual(pile));
            let objects: i64 = others.map(|pile| board[pile]).sum();
            (4 * objects >= board.total()).then(|| is_usual(take.pile))
        };
        let always = |count: i64| (size >= 4 && count <= size).then_some(take.count == count);
        match self {
            Self::Shuns(_, empty) if board.empty_pile() != empty => None,
            Self::Shuns(..) if board.open_piles().count() < 2 => None,
            Self::Shuns(pile, _) => only_ever(&|other| other != pile),
            Self::LargestPile => only_ever(&|pile| board[pile] == board[board.largest()]),
            Self::SmallestPile => {
                only_ever(&|pile| board.open_piles().all(|it| board[it] >= board[pile]))
            }
            Self::PlayersPile => only_ever(&|pile| {
                turn.answering
                    .is_none_or(|it| board[it.pile] == 0 || it.pile == pile)
            }),
            Self::SameCount => always(usual.unwrap_or(take.count)),
            Self::WholePile => always(size),
            Self::HalfThePile => (size >= 4).then_some((2 * take.count - size).abs() < 2),
            Self::PlayersCount => always(turn.answering?.count),
        }
    }

    /// Completes "The computer …".
    #[rustfmt::skip]
    fn in_english(self) -> String {
        match self {
            Self::Shuns(pile, None) => format!("never took from pile {pile} while no pile was empty"),
            Self::Shuns(pile, Some(empty)) => format!("never took from pile {pile} while pile {empty} was empty"),
            Self::LargestPile => "always took from the largest pile".into(),
            Self::SmallestPile => "always took from the smallest pile".into(),
            Self::PlayersPile => "always took from the same pile as the player".into(),
            Self::SameCount => "always took the same count".into(),
            Self::WholePile => "always took the whole pile".into(),
            Self::HalfThePile => "always took half of the pile".into(),
            Self::PlayersCount => "always took the same count as the player".into(),
        }
    }
}

impl Tally {
    pub(super) fn random(&self) -> Ruling {
        let rule = Rule::Random;
        let unbroken = self.unbroken();
        let is_basic = |it| {
            matches!(
                it,
                Habit::SameCount | Habit::WholePile | Habit::Shuns(_, None)
            )
        };
        let is_suspect = |held: &&Unbroken| held.times >= SUSPICION || is_basic(held.habit);
        if self.tries_strategy() {
            rule.ruling(
                Verdict::Pass,
                "The computer plays the bonus strategy instead.",
            )
        } else if let Some(proved) = unbroken.iter().find_map(|held| self.proved(held)) {
            proved
        } else if let Some(held) = unbroken.iter().find(is_suspect) {
            let (times, habit) = (held.times, held.habit.in_english());
            let gap = format!("Only {times} moves could show whether the computer {habit}.");
            rule.ruling(Verdict::Unknown, &gap)
        } else {
            let evidence = "The computer took from every pile, and varied its count.";
            rule.ruling(Verdict::Pass, evidence)
        }
    }

    /// The ruling on a habit that has held often enough.
    fn proved(&self, held: &Unbroken) -> Option<Ruling> {
        let (game, place) = held.example.filter(|_| held.times >= PROOF)?;
        let (times, habit) = (held.times, held.habit.in_english());
        let fault = format!(
            "In all {times} moves where it had the choice, the computer {habit}. That is not random."
        );
        let (verdict, evidence) = match (held.habit, self.repeats_its_dice()) {
            // Dice that fall alike in every game have been thrown only a few times in all.
            (Habit::Shuns(..), Some(remark)) => (
                Verdict::Unknown,
                format!("The computer {habit}, which may be chance. {remark}"),
            ),
            // With wrong boards, the player's moves can pass for the computer's.
            (Habit::PlayersPile, _) if self.has_failed(Rule::Move) => (Verdict::Unknown, fault),
            _ => (Verdict::Fail, fault),
        };
        Some(game.ruling(Rule::Random, verdict, &evidence, place))
    }

    /// A remark if each game's first reply is from one pile, as after `new Random(42)`.
    pub(super) fn repeats_its_dice(&self) -> Option<String> {
        let free = |turn: &ComputerTurn| turn.take.filter(|_| turn.board.empty_pile().is_none());
        let games = self.games.iter().filter(|game| game.is_independent);
        let firsts = games.filter_map(|game| free(game.log.computer_turns.first()?));
        let piles: Vec<Pile> = firsts.map(|take| take.pile).collect();
        let (games, pile) = (piles.len(), *piles.first()?);
        let is_fixed = games >= SUSPICION && piles.iter().all(|&it| it == pile);
        let has_dice = vary(self.computer_turns().filter_map(|(_, turn)| free(turn)));
        (is_fixed && has_dice && !self.tries_strategy()).then(|| {
            format!(
                "The computer's first move was from pile {pile} in all {games} games. If the dice \
                 have a fixed seed, as in new Random(42), remove it."
            )
        })
    }

    /// The boards that still have to be seen: for each, which pile is empty, if any.
    pub fn untested_habits(&self) -> Vec<Option<Pile>> {
        let unbroken = self.unbroken();
        if self.tries_strategy() || unbroken.iter().any(|held| held.times >= PROOF) {
            return Vec::new();
        }
        let setting = |held: &Unbroken| match held.habit {
            Habit::Shuns(_, empty) => empty,
            _ => None,
        };
        unbroken.iter().map(setting).collect()
    }

    pub(super) fn moves_vary(&self) -> bool {
        vary(self.computer_turns().filter_map(|(_, turn)| turn.take))
    }

    fn unbroken(&self) -> Vec<Unbroken<'_>> {
        let test = |habit: Habit| {
            let (mut times, mut example, mut usual) = (0, None, None);
            for (game, turn) in self.computer_turns() {
                let Some(take) = turn.take else { continue };
                match habit.holds(turn, take, usual) {
                    Some(false) => return None,
                    // The first move only shows which count is the usual one.
                    Some(true) if usual.is_none() => usual = Some(take.count),
                    Some(true) => {
                        times += usize::from(game.is_independent);
                        example = example.or(Some((game, turn.place)));
                    }
                    None => {}
                }
            }
            Some(Unbroken {
                habit,
                times,
                example,
            })
        };
        Habit::all().into_iter().filter_map(test).collect()
    }
}

/// Whether two of the moves differ in the pile, and two in the count.
fn vary(takes: impl Iterator<Item = Take>) -> bool {
    let takes: Vec<Take> = takes.collect();
    takes.iter().any(|take| take.pile != takes[0].pile)
        && takes.iter().any(|take| take.count != takes[0].count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_false_alarm_rate_is_below_one_in_a_million() {
        assert!(Habit::all().len() as f64 * 0.75_f64.powi(PROOF as i32) < 1e-6);
    }
}
