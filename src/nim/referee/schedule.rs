//! Decides what the next game of a check is for, and when the check is over.

use std::collections::BTreeMap;

use super::board::{Board, Side};
use super::probe::{Finish, Probe};
use super::rule::Rule;
use super::steer::goal::{Goal, Hazard};
use super::steer::probing::pending_probes;
use super::tally::coverage::{COMPUTER_MOVES, LOST_POSITIONS};
use super::tally::games::Tally;
use super::tally::strategy::Endgame;

/// A rule that this many games have not reached stays unknown.
const MAX_GAMES: usize = 450;
const MAX_PROBE_GAMES: usize = 150;
/// The most for a program that is known to break down. The endings still get their turn after the probes.
const MAX_BROKEN_GAMES: usize = MAX_PROBE_GAMES + 50;
/// After this many games in a row that show nothing new, the rest is out of reach.
const MAX_FRUITLESS: usize = 15;
/// A stall is a hang or a flood. Each costs as much time as dozens of games.
const MAX_STALLS: usize = 10;
/// How many stalls may come where none was expected, as when the program stalls in every game.
const MAX_SURPRISES: usize = 4;

#[derive(Default)]
pub(super) struct Schedule {
    /// How many games each goal has had.
    played: BTreeMap<Goal, usize>,
    pub stalls: usize,
    /// The stalls that no bad answer caused: in which game, and on which board.
    stalled_on: Vec<(Goal, Board)>,
    surprises: usize,
    /// How many games in a row have played no probe.
    pub without_probes: usize,
    /// How many in a row have shown neither a new probe nor a move of the computer.
    pub without_news: usize,
}

impl Schedule {
    /// The first goal that has games left. `min_games` is the fewest to play in all.
    pub fn next_goal(
        &mut self,
        tally: &Tally,
        min_games: usize,
        suspects_clock: bool,
    ) -> Option<Goal> {
        use Goal::*;
        let goals = [SameOpening].into_iter().filter(|_| suspects_clock);
        let goals = goals
            .chain([
                Probes,
                EndWith(Side::Player),
                EndWith(Side::Computer),
                LostPositions,
            ])
            .chain(self::Finish::all().map(Finish))
            .chain([Wander])
            .chain(self::Endgame::all().into_iter().map(Endgame))
            .chain(
                std::iter::once_with(|| tally.untested_habits())
                    .flatten()
                    .map(Watch),
            )
            .chain([Start]);
        let is_stuck = self.is_stuck(tally, min_games);
        let mut open = goals.filter(|&goal| !is_stuck || goal == Start);
        let is_short = tally.games.len() < min_games + self.played(Start);
        let goal = open.find(|&goal| self.played(goal) < self.allowance(goal, tally));
        let goal = goal.or((is_short && !is_stuck).then_some(Wander))?;
        *self.played.entry(goal).or_default() += 1;
        Some(goal)
    }

    pub fn played(&self, goal: Goal) -> usize {
        self.played.get(&goal).copied().unwrap_or(0)
    }

    /// The most games that `goal` may have, as things stand.
    #[rustfmt::skip]
    fn allowance(&self, goal: Goal, tally: &Tally) -> usize {
        let lacks = |probe| !tally.kept.contains(&probe);
        let ends_well = || !lacks(Probe::Stops) && !tally.has_failed(Rule::Ending) && self.stalls == 0;
        match goal {
            Goal::SameOpening => 4,
            // The last stalls are kept for the endings.
            Goal::Probes if self.without_probes >= MAX_FRUITLESS || self.stalls + 3 >= MAX_STALLS => 0,
            Goal::Probes if !pending_probes(tally).is_empty() => MAX_PROBE_GAMES,
            Goal::EndWith(winner) if lacks(Probe::Winner(winner)) && !tally.has_failed(Rule::Ending) => 12,
            Goal::EndWith(_) => 2,
            Goal::LostPositions if tally.has_failed(Rule::Computer) => 0,
            Goal::LostPositions if tally.times_computer_faced(Board::is_lost) < LOST_POSITIONS => 18,
            Goal::Finish(finish) if !lacks(Probe::Finish(finish)) || !ends_well() => 0,
            // A strategy never ends a game with several objects, nor lets us, and it varies little.
            Goal::Finish(finish) if tally.tries_strategy() => if finish.is_many { 0 } else { 5 },
            // A game reaches the last move that it aims at about one time in three.
            Goal::Finish(_) => 20,
            Goal::Wander if tally.computer_moves() < COMPUTER_MOVES || tally.wants_more_won_positions() => 60,
            Goal::Endgame(wanted) if tally.times_computer_faced(|it| Endgame::of(it) == Some(wanted)) > 0 => 0,
            Goal::Endgame(_) => if tally.tries_strategy() { 6 } else { 2 },
            Goal::Watch(_) => 120,
            Goal::Start if tally.wants_more_starts() && self.stalls_of(goal) == 0 => 60,
            Goal::Probes | Goal::LostPositions | Goal::Wander | Goal::Start => 0,
        }
    }

    /// Whether more play would show nothing, or cost too much.
    fn is_stuck(&self, tally: &Tally, min_games: usize) -> bool {
        let has_moved = tally.logs().any(|log| log.player_moves > 0);
        let has_started = tally.starts().next().is_some();
        let max_games = match (has_started, has_moved) {
            (false, _) => 2,
            (true, false) => 8,
            _ if tally.has_failed(Rule::Exits) => MAX_BROKEN_GAMES.max(min_games),
            _ => MAX_GAMES.max(min_games + 60),
        };
        tally.games.len() >= max_games
            || self.stalls >= MAX_STALLS
            || self.surprises >= MAX_SURPRISES
            || self.without_news >= MAX_FRUITLESS
            || tally.lacks_computer()
    }

    /// Notes a stall in a game for `goal`, with its board unless a bad answer was the cause.
    pub fn stalled(&mut self, goal: Goal, board: Option<Board>) {
        self.stalls += 1;
        if let Some(board) = board {
            self.surprises += usize::from(!self.hazard().is_some_and(|it| it.covers(board)));
            self.stalled_on.push((goal, board));
        }
    }

    /// What a game for `goal` should keep clear of. A goal that needs to go there may stall a few times.
    pub fn hazard_for(&self, goal: Goal, tally: &Tally) -> Option<Hazard> {
        let hazard = self.hazard()?;
        let risks = match goal {
            Goal::Probes if hazard != Hazard::LastPile => 3,
            Goal::EndWith(winner) if !tally.kept.contains(&Probe::Winner(winner)) => 2,
            _ => 0,
        };
        (self.stalls_of(goal) >= risks).then_some(hazard)
    }

    fn hazard(&self) -> Option<Hazard> {
        let covers_all = |hazard: &Hazard| self.stalled_on.iter().all(|&(_, it)| hazard.covers(it));
        Hazard::ALL
            .into_iter()
            .find(covers_all)
            .filter(|_| !self.stalled_on.is_empty())
    }

    fn stalls_of(&self, goal: Goal) -> usize {
        self.stalled_on.iter().filter(|(it, _)| *it == goal).count()
    }
}
