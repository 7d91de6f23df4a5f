//! Plays a program until every rule has a verdict.

use std::time::{Duration, Instant};

use super::clock::{ClockDice, Second};
use super::judge::game::GameJudge;
use super::judge::learned::LearnedWords;
use super::judge::log::GameLog;
use super::judge::opening::FirstBoard;
use super::judge::state::Asked;
use super::probe::Probe;
use super::rule::Rule;
use super::schedule::Schedule;
use super::steer::goal::Goal;
use super::steer::steering::Steering;
use super::tally::games::{JudgedGame, Tally};
use crate::driver::{Conversation, Limits};
use crate::problem::Problem;
use crate::program::Program;
use crate::referee::{Checked, Options};
use crate::status::Status;
use crate::transcript::{State, Transcript};

/// No game of at most 60 objects needs more, whatever the program refuses.
const MAX_INPUTS: usize = 400;
/// How many runs of opening answers are tried for one that leads to the game.
const MAX_DEAD_ENDS: usize = 12;
/// A hang that has been proved need not be waited for in full again.
const SHORT_WAIT: Duration = Duration::from_millis(500);

pub(super) fn check(program: &Program, options: &Options) -> Checked {
    let launch = |seed, limits| program.start(seed, limits);
    let mut checked = check_with(&launch, program.is_seeded(), options);
    if let Program::Command(_) = program {
        let note = "This program cannot be seeded, so another run may play other games. The \
                    transcripts are the record.";
        checked.notes.push(note.to_owned());
    }
    checked.notes.extend(program.notes());
    checked
}

type Launch<'a> = &'a dyn Fn(u64, Limits) -> Result<Conversation, Problem>;

pub(super) fn check_with(launch: Launch, is_seeded: bool, options: &Options) -> Checked {
    let mut series = Series {
        launch,
        options,
        is_seeded,
        tally: Tally::default(),
        schedule: Schedule::default(),
        words: LearnedWords::default(),
        clock: (!is_seeded).then(ClockDice::default),
        slowest: Duration::ZERO,
    };
    series.words.given_opening = options.opening.clone();
    let unplayed = |problem| Checked::unplayed(Rule::definitions(), Status::NotChecked, problem);
    series.run().unwrap_or_else(unplayed)
}

/// The games of one check.
struct Series<'a> {
    launch: Launch<'a>,
    options: &'a Options,
    is_seeded: bool,
    tally: Tally,
    schedule: Schedule,
    words: LearnedWords,
    /// `None` once each game is known to throw its dice afresh.
    clock: Option<ClockDice>,
    /// The longest that the program has taken over an answer that it did give.
    slowest: Duration,
}

impl Series<'_> {
    fn run(&mut self) -> Result<Checked, Problem> {
        let min_games = self.options.games;
        while let Some(goal) = self
            .schedule
            .next_goal(&self.tally, min_games, self.clock.is_some())
        {
            let mut game = self.play(goal)?;
            if self.tally.games.is_empty() && is_dead_end(&game) {
                game = self.search_openings(goal, game)?;
            }
            let has_news = game.log.kept.iter().any(|it| !self.tally.kept.contains(it));
            let is_fruitless = !has_news && !game.log.has_computer_moves() && goal != Goal::Start;
            count_streak(&mut self.schedule.without_news, is_fruitless);
            self.tally.add(game);
        }
        let mut checked = self.tally.checked();
        if self.takes_a_word_for_a_pile()? {
            let note = "The program takes `ab` for pile A, since it looks only at the first letter. \
                        The samples do not say what a word should do.";
            checked.notes.push(note.to_owned());
        }
        Ok(checked)
    }

    /// Tries other answers to the questions before the game. If none is better, the `first` game stands.
    fn search_openings(&mut self, goal: Goal, first: JudgedGame) -> Result<JudgedGame, Problem> {
        let answers = |log: &GameLog| log.opening.iter().map(|(_, it)| it.typed.clone()).collect();
        let mut run: Vec<String> = answers(&first.log);
        let (given, tries) = (self.options.opening.len(), self.tally.tries.clone());
        while run.len() > given
            && self.words.dead_ends.len() < MAX_DEAD_ENDS
            && self.schedule.stalls < 2
        {
            self.words.dead_ends.push(run);
            self.tally.tries.clear();
            let game = self.play(goal)?;
            if game.log.start.is_some() && !is_dead_end(&game) {
                return Ok(game);
            }
            run = answers(&game.log);
        }
        (self.words.dead_ends, self.tally.tries) = (Vec::new(), tries);
        Ok(first)
    }

    fn play(&mut self, goal: Goal) -> Result<JudgedGame, Problem> {
        let seed = self.options.seed.wrapping_mul(1000);
        let seed = seed.wrapping_add(self.tally.games.len() as u64);
        let is_long_watch = matches!(goal, Goal::Watch(_)) && self.schedule.played(goal) > 3;
        let began = match &self.clock {
            Some(clock) if goal == Goal::Start || is_long_watch => clock.next_second(),
            _ => Second::now(),
        };
        let (judge, transcript) = self.converse(goal, seed)?;
        if matches!(transcript.state, State::TimedOut | State::Flooded) {
            let is_unexplained = judge.log.fatal_mistakes.is_none();
            self.schedule
                .stalled(goal, is_unexplained.then_some(judge.turn.board));
        }
        let is_independent = self.clock.as_ref().is_none_or(|it| it.is_fresh(began));
        let opening = (goal == Goal::SameOpening).then_some(&transcript);
        if self
            .clock
            .take_if(|it| it.is_disproved_by(began, opening))
            .is_some()
        {
            self.tally
                .games
                .iter_mut()
                .for_each(|it| it.is_independent = true);
        }
        self.words = judge.words;
        Ok(JudgedGame {
            seed: self.is_seeded.then_some(seed),
            is_independent,
            ..JudgedGame::new(transcript, judge.log)
        })
    }

    fn converse(&mut self, goal: Goal, seed: u64) -> Result<(GameJudge, Transcript), Problem> {
        let mut limits = self.options.limits;
        if self.tally.has_timed_out() {
            limits.time = limits.time.min(SHORT_WAIT.max(3 * self.slowest));
        }
        let hazard = self.schedule.hazard_for(goal, &self.tally);
        let mut steering = Steering::new(goal, seed, hazard);
        let (mut judge, mut talk) = self.begin(seed, limits)?;
        while talk.is_waiting()
            && talk.transcript().turns.len() < MAX_INPUTS
            && let Some(line) = steering.next(&judge, &mut self.tally)
        {
            let sent = Instant::now();
            judge.send(line, &mut talk)?;
            if talk.is_waiting() {
                self.slowest = self.slowest.max(sent.elapsed());
            }
        }
        if goal == Goal::Probes {
            count_streak(&mut self.schedule.without_probes, !steering.has_probed);
        }
        Ok((judge, talk.finish()))
    }

    fn begin(&self, seed: u64, limits: Limits) -> Result<(GameJudge, Conversation), Problem> {
        let mut judge = GameJudge::new(FirstBoard::Assignment, self.words.clone());
        let talk = (self.launch)(seed, limits)?;
        judge.follow(talk.transcript());
        Ok((judge, talk))
    }

    /// Plays one game apart, which decides no rule: `charAt(0)` is how many courses teach it.
    fn takes_a_word_for_a_pile(&self) -> Result<bool, Problem> {
        let is_sound =
            self.tally.kept.contains(&Probe::Letter('a')) && !self.tally.has_failed(Rule::Letters);
        if !is_sound || self.schedule.stalls > 0 {
            return Ok(false);
        }
        let (mut judge, mut talk) = self.begin(self.options.seed, self.options.limits)?;
        judge.answer_side_questions(&mut talk)?;
        if let Asked::Pile = judge.asked {
            judge.send("ab", &mut talk)?;
        }
        if let Asked::Count(_) = judge.asked {
            judge.send(1, &mut talk)?;
            judge.answer_side_questions(&mut talk)?;
        }
        Ok(judge.log.player_moves > 0)
    }
}

/// Whether other opening answers might do better. A fault of the program's own is no such case.
fn is_dead_end(game: &JudgedGame) -> bool {
    game.log.doubts.iter().any(|it| it.rule == Rule::Start) || game.log.lacks_computer()
}

fn count_streak(streak: &mut usize, goes_on: bool) {
    *streak = if goes_on { *streak + 1 } else { 0 };
}
