//! Turns a case into an outcome: play it, then judge its expectations, its rules and its snapshot.

mod difference;
mod ending;
mod expect;
mod matching;
mod outcome;
mod play;
mod programs;
mod rules;
pub(crate) mod snapshot;

use std::num::NonZero;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, RwLock};
use std::time::{Duration, Instant};

pub(crate) use outcome::{Finding, Mismatch, Outcome, Played, Tally, Tested, Verdict};
pub(crate) use play::{Game, play};
use programs::{Choice, Programs};

use crate::driver::Limits;
use crate::plan::{Case, Folder, Row};
use crate::problem::Problem;
use crate::program::Program;
use crate::threads::{self, lock};
use crate::transcript::State;

/// The seed of a case that gives none.
pub(crate) const DEFAULT_SEED: u64 = 1;
/// Once this many rows have run out of time alone too, a busy machine is not the cause.
const HANGS_TO_BELIEVE: usize = 3;

pub(crate) struct Runner {
    programs: Programs,
    jobs: usize,
    /// Shared while rows run side by side, and held alone to try one again.
    floor: RwLock<()>,
    hangs: AtomicUsize,
}

/// Runs one case on a student's program. `time` is the limit for an answer, unless the case has its own.
pub(crate) fn run_on(row: &Row, case: &Case, program: &Program, time: Duration) -> Outcome {
    let mut outcome = Outcome::unplayed(row);
    let limits = Limits {
        time: case.timeout.unwrap_or(time),
        ..Limits::default()
    };
    let talk = program.start(DEFAULT_SEED, limits);
    match talk.and_then(|talk| play(case, talk, limits, row.folder.defaults.referee)) {
        Ok(game) => {
            outcome.verdict = if game.findings.is_empty() {
                Verdict::Pass
            } else {
                Verdict::Fail
            };
            (outcome.transcript, outcome.steps, outcome.findings) =
                (game.transcript, game.steps, game.findings);
        }
        Err(problem) => outcome.findings.push(problem.into()),
    }
    outcome
}

impl Runner {
    /// Prepares to run `rows`, which compiles the user's own `program` if there is one.
    pub fn new(
        rows: &[Row],
        testplan_exe: &Path,
        program: Option<&str>,
        jobs: Option<NonZero<usize>>,
    ) -> Result<Self, Problem> {
        // A row spends much of its time being woken for the next turn, so two share a core.
        let usual = 2 * threads::cores();
        Ok(Self {
            programs: Programs::new(rows, testplan_exe, program)?,
            jobs: jobs.map_or(usual, NonZero::get).min(rows.len()),
            floor: RwLock::new(()),
            hangs: AtomicUsize::new(0),
        })
    }

    /// What the user should know about their own programs.
    pub fn notes(&self) -> Vec<String> {
        self.programs.notes()
    }

    /// Runs the rows side by side. `show` sees each outcome as soon as all before it are known.
    pub fn run_all(&self, rows: &[Row], show: impl Fn(&Outcome) + Sync) -> Vec<Outcome> {
        let results = Mutex::new((0, rows.iter().map(|_| None).collect::<Vec<_>>()));
        threads::share_out(rows, self.jobs, |index, row| {
            let outcome = self.run(row);
            let (shown, outcomes) = &mut *lock(&results);
            outcomes[index] = Some(outcome);
            while let Some(Some(outcome)) = outcomes.get(*shown) {
                show(outcome);
                *shown += 1;
            }
        });
        lock(&results).1.drain(..).flatten().collect()
    }

    /// Runs one row. Several threads may call this at once.
    pub fn run(&self, row: &Row) -> Outcome {
        let shared = self.floor.read();
        let outcome = self.attempt(row);
        drop(shared);
        if outcome.transcript.state != State::TimedOut || self.jobs == 1 {
            return outcome;
        }
        let _alone = self.floor.write();
        if self.hangs.load(Relaxed) >= HANGS_TO_BELIEVE {
            return outcome;
        }
        let outcome = self.attempt(row);
        if outcome.transcript.state == State::TimedOut {
            self.hangs.fetch_add(1, Relaxed);
        }
        outcome
    }

    fn attempt(&self, row: &Row) -> Outcome {
        let started = Instant::now();
        let mut outcome = Outcome::unplayed(row);
        let verdict = row
            .read()
            .and_then(|case| self.judge(row, &case, &mut outcome));
        outcome.verdict = verdict.unwrap_or_else(|mut problem| {
            problem.file.get_or_insert_with(|| row.file.clone());
            outcome.findings = vec![problem.into()];
            Verdict::Error
        });
        outcome.time = started.elapsed();
        outcome
    }

    fn judge(&self, row: &Row, case: &Case, outcome: &mut Outcome) -> Result<Verdict, Problem> {
        if let Some(title) = &case.title {
            outcome.title.clone_from(title);
        }
        outcome.kind = case.kind;
        let (program, tested) = match self.programs.choose(row, case)? {
            Choice::Play(program, tested) => (program, tested),
            Choice::Skip(reason) => {
                outcome.findings.push(reason.into());
                return Ok(Verdict::Skipped);
            }
        };
        let is_own = matches!(tested, Tested::Own { .. });
        let mut limits = Limits::default();
        limits.time = case.timeout.unwrap_or(limits.time);
        let Folder {
            settings, defaults, ..
        } = &*row.folder;
        let talk = program.start(DEFAULT_SEED, limits)?;
        let mut game = play(case, talk, limits, defaults.referee)?;
        if let Some(referee) = settings.referee(defaults)? {
            rules::apply(referee, case, &tested, &mut game);
        }
        let run = case.run.as_ref().or(row.folder.settings.run.as_ref());
        if let (Tested::Game(_), Some(run), None) = (&tested, run, case.exit)
            && game.transcript.state == State::Exited(2)
        {
            let next =
                "Correct it as the game's message says. If that message is the test, add: Exit: 2";
            game.findings = vec![
                run.at(Problem::new("the game refuses this command", next))
                    .into(),
            ];
        }
        outcome.tested = Some(tested);
        (outcome.transcript, outcome.steps, outcome.findings) =
            (game.transcript, game.steps, game.findings);

        let verdict = if !outcome.findings.is_empty() {
            Verdict::Fail
        } else if !is_own {
            snapshot::compare(row, outcome)?
        } else if case.expects_something() || row.folder.settings.rules.is_some() {
            Verdict::Pass
        } else {
            let reason = Problem::new(
                "the case expects nothing, and no snapshot is used for your own program",
                "Add a line that says what must be printed.",
            );
            outcome.findings.push(reason.in_file(&row.file).into());
            Verdict::Skipped
        };
        if verdict == Verdict::Fail && program.turns_are_guessed() {
            let caution = Problem::new(
                "on this system testplan has to guess when this program is waiting, so it \
                 may have typed too soon",
                "Check that each typed line follows its question. If not, make the program \
                 flush its output, and not pause in the middle of it.",
            );
            outcome.findings.push(caution.into());
        }
        Ok(verdict)
    }
}
