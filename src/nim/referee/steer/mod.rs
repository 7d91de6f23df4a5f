//! Chooses what to type, so that a game reaches what has not been seen yet.

mod aim;
mod probing;

use std::collections::VecDeque;

use rand::Rng;
use rand_pcg::Pcg32;

use super::Rule;
use super::board::{Board, Pile, Take};
use super::judge::{Asked, Choice, Game};
use super::probe::{Edge, Finish, Probe, Slip};

use super::tally::{Endgame, Tally};
pub(super) use probing::pending_probes;

/// More inputs than this with no new board mean that the program takes none of our moves.
const MOST_INPUTS_A_TURN: usize = 18;

/// A game of probes ends after this many moves, so that the proof of a fault is short.
const SHORT_GAME: usize = 3;

/// What one game is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Goal {
    /// The same first move every time, to see whether the dice are thrown afresh.
    SameOpening,
    Probes,
    Win,
    Lose,
    Finish(Finish),
    Endgame(Endgame),
    /// Many computer moves with this pile empty, or with none.
    Watch(Option<Pile>),
    /// Random moves, with a bad answer now and then.
    Wander,
    /// Only the first board.
    Start,
}

/// A bad answer to give before the move.
#[derive(Clone, Copy)]
enum Bad {
    Letter(char),
    Pile(Pile),
    Count(Edge),
    /// A bad count on another pile than that of the move.
    Elsewhere(Pile, Edge),
}

/// The answers for one turn.
struct Plan {
    bad: VecDeque<Bad>,
    take: Take,
    capital: bool,
}

pub(super) struct Steering {
    goal: Goal,
    dice: Pcg32,
    /// Stop short of the last moves, since the program is known to hang there.
    spares_the_end: bool,
    plan: Option<Plan>,
    /// The player's moves so far, to notice when a turn is over.
    moves: usize,
    inputs: usize,
    has_counted: bool,
    pub has_probed: bool,
}

impl Steering {
    pub fn new(goal: Goal, seed: u64, spares_the_end: bool) -> Self {
        Self {
            goal,
            dice: Pcg32::new(seed, 0),
            spares_the_end,
            plan: None,
            moves: 0,
            inputs: 0,
            has_counted: false,
            has_probed: false,
        }
    }

    /// The next line to type, or `None` when this game has no more to show.
    pub fn next(&mut self, game: &Game, tally: &mut Tally) -> Option<String> {
        if game.record.player_moves != self.moves {
            (self.moves, self.plan, self.inputs, self.has_counted) =
                (game.record.player_moves, None, 0, false);
        }
        self.inputs += 1;
        match &game.asked {
            _ if self.inputs > MOST_INPUTS_A_TURN => None,
            Asked::Nothing => None,
            Asked::Aside(answer) => Some(answer.clone()),
            Asked::Pile => self.pile(game, tally).map(String::from),
            Asked::Count(choice) | Asked::Either(choice) => {
                Some(self.count(game.board, choice).to_string())
            }
        }
    }

    fn pile(&mut self, game: &Game, tally: &mut Tally) -> Option<char> {
        let board = game.board;
        let refuses =
            |letter| tally.refuses(letter) || game.record.refused_letters.contains(&letter);
        let is_usable =
            |pile: Pile| !refuses(pile.letter()) || !refuses(pile.letter().to_ascii_uppercase());
        let usable: Vec<Take> = board.moves().filter(|take| is_usable(take.pile)).collect();
        let mut plan = match self.plan.take() {
            // The program refused a legal move, so try another.
            Some(plan) if self.has_counted || !is_usable(plan.take.pile) => {
                Plan::of(self.pick(&usable)?)
            }
            Some(plan) => plan,
            None => self.plan(game, tally, &usable)?,
        };
        self.has_counted = false;
        let spell = |pile: Pile, capital: bool| {
            let letters = [pile.letter(), pile.letter().to_ascii_uppercase()];
            let is_refused = |letter: char| {
                tally.refuses(letter) || game.record.refused_letters.contains(&letter)
            };
            letters[usize::from(capital != is_refused(letters[usize::from(capital)]))]
        };
        let letter = match plan.bad.pop_front_if(|bad| !matches!(bad, Bad::Count(_))) {
            Some(Bad::Letter(letter)) => letter,
            Some(Bad::Pile(pile)) => spell(pile, self.below(2) == 0),
            Some(Bad::Elsewhere(pile, edge)) => {
                plan.bad.push_front(Bad::Count(edge));
                spell(pile, false)
            }
            _ => spell(plan.take.pile, plan.capital),
        };
        self.plan = Some(plan);
        Some(letter)
    }

    fn count(&mut self, board: Board, choice: &Choice) -> i64 {
        let (Some(pile), None, Some(plan)) = (choice.pile, choice.slip, &mut self.plan) else {
            return way_out(choice);
        };
        // A program that asks again only for the count cannot be given a bad letter now.
        while plan
            .bad
            .pop_front_if(|bad| !matches!(bad, Bad::Count(_)))
            .is_some()
        {}
        if let Some(Bad::Count(edge)) = plan.bad.pop_front() {
            return edge.count(board[pile]);
        }
        let planned = plan.take.count;
        self.has_counted = true;
        let mut untried = [planned, 1]
            .into_iter()
            .chain(2..)
            .take(9)
            .filter(|count| *count <= board[pile] && !choice.refused_counts.contains(count));
        untried.next().unwrap_or(1)
    }

    fn plan(&mut self, game: &Game, tally: &mut Tally, usable: &[Take]) -> Option<Plan> {
        let board = game.board;
        // A pile whose moves always went wrong is left alone while there is another.
        let is_sound = |take: &Take| {
            !tally.has_failed(Rule::Move) || tally.kept.contains(&Probe::Move(take.pile))
        };
        let sound = if tally.has_failed(Rule::Move) {
            prefer(usable, is_sound)
        } else {
            usable.to_vec()
        };
        let leaves = |take: &Take| board.after(*take);
        let small = || {
            prefer(&sound, |take| {
                take.count == 1 && take.pile == board.largest()
            })
        };
        let options = match self.goal {
            Goal::Start => return None,
            Goal::SameOpening if self.moves > 0 => return None,
            Goal::SameOpening => usable.first().copied().into_iter().collect(),
            Goal::Probes if self.moves >= SHORT_GAME && self.has_probed => return None,
            Goal::Probes => {
                return self
                    .probe(game, tally, &sound)
                    .filter(|plan| !self.would_end(board, plan.take));
            }
            Goal::Win => prefer(&prefer(&sound, |take| leaves(take).total() > 0), |take| {
                leaves(take).is_lost()
            }),
            Goal::Lose => prefer(&sound, |take| leaves(take).nim_sum() == 0),
            Goal::Finish(wanted) => aim::at_finish(wanted, board, &sound, tally.tries_strategy()),
            Goal::Endgame(wanted) => aim::at_endgame(wanted, board, &sound),
            Goal::Watch(_) if board.open_piles().count() < 2 => return None,
            Goal::Watch(Some(pile)) if board[pile] > 0 => {
                prefer(&sound, |take| leaves(take)[pile] == 0)
            }
            Goal::Watch(empty) if board.empty_pile() != empty => return None,
            Goal::Watch(_) => small(),
            Goal::Wander => prefer(&sound, |take| take.count <= 4),
        };
        let mut plan = Plan::of(self.pick(&options)?);
        // A bad answer may also spoil the end, as when the turns are counted to name the winner.
        let is_ending_known = [Probe::PlayerWins, Probe::PlayerLoses]
            .iter()
            .all(|it| tally.kept.contains(it));
        if self.goal == Goal::Wander
            || is_ending_known && matches!(self.goal, Goal::Finish(_) | Goal::Win)
        {
            plan.capital = self.below(2) == 0;
            let slip = Slip::ALL
                .get(self.below(if self.goal == Goal::Wander { 16 } else { 8 }))
                .copied()
                .filter(|slip| !tally.has_failed(slip.rule()) && !tally.has_failed(Rule::Exits));
            plan.bad.extend(slip.and_then(|slip| self.bad(slip, board)));
        }
        Some(plan).filter(|plan| !self.would_end(board, plan.take))
    }

    fn would_end(&self, board: Board, take: Take) -> bool {
        self.spares_the_end && board.after(take).open_piles().count() < 2
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> Option<T> {
        options.get(self.below(options.len().max(1))).copied()
    }

    /// From the generator's raw words, so that a seed steers alike in every version of `rand`.
    fn below(&mut self, bound: usize) -> usize {
        self.dice.next_u32() as usize % bound
    }
}

impl Plan {
    fn of(take: Take) -> Self {
        Self {
            bad: VecDeque::new(),
            take,
            capital: false,
        }
    }
}

/// The moves that are `good`, or all of them if none is.
fn prefer(moves: &[Take], good: impl Fn(&Take) -> bool) -> Vec<Take> {
    let chosen: Vec<Take> = moves.iter().copied().filter(good).collect();
    if chosen.is_empty() {
        moves.to_vec()
    } else {
        chosen
    }
}

/// The count to try after a bad pile: 1 shows whether it can be taken from, and 0 whether it traps.
pub(super) fn way_out(choice: &Choice) -> i64 {
    i64::from(!choice.refused_counts.contains(&1))
}
