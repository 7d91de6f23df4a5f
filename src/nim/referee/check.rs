//! Plays a program until every rule has a verdict.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::board::Board;
use super::clock::{ClockDice, Second};
use super::judge::{Asked, Game, MOST_ASIDES, Start, Voice};
use super::probe::{Finish, Probe};
use super::steer::{Goal, Steering, pending_probes};
use super::tally::{COMPUTER_MOVES, Endgame, LOST_POSITIONS, Played, Tally};
use super::{Checked, NimReferee, Options, Referee, Rule};
use crate::driver::{Conversation, Limits};
use crate::problem::Problem;
use crate::program::Program;
use crate::status::Status;
use crate::transcript::{Input, State};

/// No game of at most 60 objects needs more, whatever the program refuses.
const MOST_INPUTS: usize = 400;
/// Each time-out costs real time, so a check gives up after this many.
const MOST_TIME_OUTS: usize = 20;
/// A rule that this many games have not reached stays unknown.
const MOST_GAMES: usize = 450;
/// After this many games in a row that fit no probe, the rest are out of reach.
const MOST_FRUITLESS: usize = 15;
/// A game reaches the last move that it aims at about one time in three.
const FINISH_TRIES: usize = 20;

pub(super) fn check(program: &Program, options: &Options) -> Checked {
    let mut checked = check_with(
        &|seed, limits| program.start(seed, limits),
        program.is_seeded(),
        options,
    );
    if let Program::Command(_) = program {
        let note = "This program cannot be seeded, so another run may play other games.";
        checked
            .notes
            .push(format!("{note} The transcripts are the record."));
    }
    checked.notes.extend(program.notes());
    checked
}

pub(super) type Launch<'a> = &'a dyn Fn(u64, Limits) -> Result<Conversation, Problem>;

pub(super) fn check_with(launch: Launch, is_seeded: bool, options: &Options) -> Checked {
    let mut series = Series {
        launch,
        options,
        tally: Tally::default(),
        voice: Voice::default(),
        played: BTreeMap::new(),
        clock: (!is_seeded).then(ClockDice::default),
        is_seeded,
        slowest: Duration::ZERO,
        fruitless: 0,
    };
    while let Some(goal) = series.next_goal() {
        if let Err(problem) = series.play(goal) {
            return Checked::unplayed(NimReferee.rules(), Status::NotChecked, problem);
        }
    }
    let mut checked = series.tally.checked();
    if series.takes_a_word_for_a_pile() {
        let note = "The program takes `ab` for pile A, since it looks only at the first letter.";
        checked.notes.push(format!(
            "{note} The samples do not say what a word should do."
        ));
    }
    checked
}

struct Series<'a> {
    launch: Launch<'a>,
    options: &'a Options,
    tally: Tally,
    voice: Voice,
    /// How many games each goal has had.
    played: BTreeMap<Goal, usize>,
    /// `None` once each game is known to throw its dice afresh.
    clock: Option<ClockDice>,
    is_seeded: bool,
    /// The longest that the program has taken over an answer that it did give.
    slowest: Duration,
    /// How many games in a row have played no probe.
    fruitless: usize,
}

impl Series<'_> {
    fn next_goal(&self) -> Option<Goal> {
        let tally = &self.tally;
        let has_moved = tally.games.iter().any(|game| game.record.player_moves > 0);
        let has_started = tally.games.iter().any(|game| game.record.start.is_some());
        let patience = if has_started { 8 } else { 2 };
        if tally.games.len() >= MOST_GAMES.max(self.options.games + 60)
            || self.time_outs() >= MOST_TIME_OUTS
            || !has_moved && (tally.games.len() >= patience || self.time_outs() >= 2)
        {
            return None;
        }
        let played = |goal| self.played.get(&goal).copied().unwrap_or(0);
        let want = |goal, most, is_wanted: &dyn Fn() -> bool| {
            (played(goal) < most && is_wanted()).then_some(goal)
        };
        let ending = |goal, probe| {
            want(
                goal,
                if tally.has_failed(Rule::Ending) {
                    2
                } else {
                    12
                },
                &|| played(goal) < 2 || !tally.kept.contains(&probe),
            )
        };
        let endgame = |endgame| {
            let most = if tally.tries_strategy() { 6 } else { 2 };
            want(Goal::Endgame(endgame), most, &|| {
                tally.times_computer_faced(|board| Endgame::of(board) == Some(endgame)) == 0
            })
        };
        let finish = |finish: Finish| {
            let is_wanted = || {
                let tries = match tally.tries_strategy() {
                    // It never ends a game with several objects, nor lets us, and it varies little.
                    true if finish.is_many => 0,
                    true => FINISH_TRIES / 4,
                    false => FINISH_TRIES,
                };
                played(Goal::Finish(finish)) < tries
            };
            let is_unseen = !tally.kept.contains(&Probe::Finish(finish));
            let ends_well = tally.kept.contains(&Probe::Stops) && !tally.has_failed(Rule::Ending);
            (is_unseen && ends_well && self.time_outs() == 0 && is_wanted())
                .then_some(Goal::Finish(finish))
        };
        want(Goal::SameOpening, 4, &|| self.clock.is_some())
            .or_else(|| {
                want(Goal::Probes, 150, &|| {
                    self.fruitless < MOST_FRUITLESS && !pending_probes(tally).is_empty()
                })
            })
            .or_else(|| ending(Goal::Win, Probe::PlayerWins))
            .or_else(|| ending(Goal::Lose, Probe::PlayerLoses))
            .or_else(|| {
                want(Goal::Win, 20, &|| {
                    tally.times_computer_faced(Board::is_lost) < LOST_POSITIONS
                        && !tally.has_failed(Rule::Computer)
                })
            })
            .or_else(|| Finish::all().find_map(finish))
            .or_else(|| {
                want(Goal::Wander, 60, &|| {
                    tally.computer_moves() < COMPUTER_MOVES || tally.wants_more_won_positions()
                })
            })
            .or_else(|| Endgame::all().into_iter().find_map(endgame))
            .or_else(|| {
                tally
                    .untested_habits()
                    .into_iter()
                    .find_map(|empty| want(Goal::Watch(empty), 120, &|| true))
            })
            .or_else(|| want(Goal::Start, 60, &|| tally.wants_more_starts()))
            .or_else(|| {
                (tally.games.len() - played(Goal::Start) < self.options.games)
                    .then_some(Goal::Wander)
            })
    }

    fn play(&mut self, goal: Goal) -> Result<(), Problem> {
        *self.played.entry(goal).or_default() += 1;
        let seed = self
            .options
            .seed
            .wrapping_mul(1000)
            .wrapping_add(self.tally.games.len() as u64);
        let is_about_dice =
            goal == Goal::Start || matches!(goal, Goal::Watch(_)) && self.played[&goal] > 3;
        let began = match &self.clock {
            Some(clock) if is_about_dice => clock.next_second(),
            _ => Second::now(),
        };
        let is_independent = self
            .clock
            .as_ref()
            .is_none_or(|clock| clock.is_fresh(began));

        // A hang that has been proved need not be waited for in full again.
        let has_hung = self.time_outs() > 0;
        let mut limits = self.options.limits;
        if has_hung {
            limits.time = limits
                .time
                .min(Duration::from_millis(500).max(3 * self.slowest));
        }
        let needs_the_end = matches!(goal, Goal::Win | Goal::Lose) && self.played[&goal] <= 2
            || matches!(goal, Goal::Endgame(_));
        let mut steering = Steering::new(goal, seed, has_hung && !needs_the_end);
        let mut game = Game::new(Start::Assignment, std::mem::take(&mut self.voice));
        let mut talk = (self.launch)(seed, limits)?;
        for _ in 0..MOST_INPUTS {
            game.follow(talk.transcript());
            let Some(line) = talk
                .is_waiting()
                .then(|| steering.next(&game, &mut self.tally))
                .flatten()
            else {
                break;
            };
            let sent = Instant::now();
            talk.send(Input::Line(line))?;
            if talk.is_waiting() {
                self.slowest = self.slowest.max(sent.elapsed());
            }
        }
        if goal == Goal::Probes {
            self.fruitless = if steering.has_probed {
                0
            } else {
                self.fruitless + 1
            };
        }
        let transcript = talk.finish();
        let opening = (goal == Goal::SameOpening).then_some(&transcript);
        if self
            .clock
            .take_if(|clock| clock.is_disproved_by(began, opening))
            .is_some()
        {
            for game in &mut self.tally.games {
                game.is_independent = true;
            }
        }
        self.voice = game.voice;
        self.tally.add(Played {
            transcript,
            record: game.record,
            seed: self.is_seeded.then_some(seed),
            is_independent,
        });
        Ok(())
    }

    /// Plays one game apart, which decides no rule: `charAt(0)` is how many courses teach it.
    fn takes_a_word_for_a_pile(&self) -> bool {
        let play = || -> Result<bool, Problem> {
            let mut game = Game::new(Start::Assignment, self.voice.clone());
            let mut talk = (self.launch)(self.options.seed, self.options.limits)?;
            let mut word = Some("ab");
            for _ in 0..MOST_ASIDES + 3 {
                game.follow(talk.transcript());
                let line = match &game.asked {
                    Asked::Aside(answer) => Some(answer.as_str()),
                    Asked::Pile => word.take(),
                    Asked::Count(_) => Some("1"),
                    _ => None,
                };
                let Some(line) = line else { break };
                talk.send(Input::Line(line.to_owned()))?;
            }
            Ok(game.record.player_moves > 0)
        };
        let is_sound = self.tally.kept.contains(&Probe::Letter('a'))
            && !self.tally.has_failed(Rule::Letters)
            && self.time_outs() == 0;
        is_sound && play() == Ok(true)
    }

    fn time_outs(&self) -> usize {
        self.tally
            .games
            .iter()
            .filter(|game| game.transcript.state == State::TimedOut)
            .count()
    }
}
