//! Runs the cases of a plan side by side, each on its program, with its rules and its snapshot.

use std::num::NonZero;
use std::path::Path;
use std::sync::{Mutex, RwLock};
use std::time::{Duration, Instant};

use super::outcome::{CaseVerdict, Outcome, Playthrough, Tested};
use super::patience::Patience;
use super::programs::{Chosen, Programs};
use super::trial::{allow_reversed_dice, play_on};
use super::{rules, snapshot};
use crate::driver::Limits;
use crate::plan::{Case, CaseFile, Want};
use crate::problem::Problem;
use crate::program::Program;
use crate::threads::{self, lock};
use crate::transcript::State;

pub(crate) struct Runner {
    programs: Programs,
    jobs: usize,
    /// Shared while cases run side by side, and held alone by one that needs the machine to itself.
    machine: RwLock<()>,
    patience: Patience,
}

impl Runner {
    /// Prepares to run `cases`, which compiles the user's own `program` if there is one.
    pub fn new(
        case_files: &[CaseFile],
        testplan_exe: &Path,
        program: Option<&str>,
        jobs: Option<NonZero<usize>>,
    ) -> Result<Self, Problem> {
        // A case spends much of its time being woken for the next turn, so two share a core.
        let usual = 2 * threads::cores();
        Ok(Self {
            programs: Programs::new(case_files, testplan_exe, program)?,
            jobs: jobs.map_or(usual, NonZero::get).min(case_files.len()),
            machine: RwLock::new(()),
            patience: Patience::default(),
        })
    }

    /// What the user should know about their own programs.
    pub fn notes(&self) -> Vec<String> {
        self.programs.notes()
    }

    /// Runs the cases side by side. `show` sees each outcome as soon as it is final and all before
    /// it are, and `ended` is called whenever a case has run.
    pub fn run_all(
        &self,
        case_files: &[CaseFile],
        show: impl Fn(&Outcome) + Sync,
        ended: impl Fn() + Sync,
    ) -> Vec<Outcome> {
        let results = Mutex::new((0, case_files.iter().map(|_| None).collect::<Vec<_>>()));
        let may_yet_pass =
            |outcome: &Outcome| outcome.has_dice && outcome.verdict == CaseVerdict::Fail;
        threads::share_out(case_files, self.jobs, |index, case_file| {
            let outcome = self.run(case_file);
            ended();
            let (shown, outcomes) = &mut *lock(&results);
            outcomes[index] = Some(outcome);
            while let Some(Some(outcome)) = outcomes.get(*shown)
                && !may_yet_pass(outcome)
            {
                show(outcome);
                *shown += 1;
            }
        });
        let (shown, outcomes) = &mut *lock(&results);
        let mut outcomes: Vec<Outcome> = outcomes.drain(..).flatten().collect();
        if *shown < outcomes.len() {
            self.reconsider_dice(case_files, &mut outcomes);
            outcomes[*shown..].iter().for_each(show);
        }
        outcomes
    }

    fn reconsider_dice(&self, case_files: &[CaseFile], outcomes: &mut [Outcome]) {
        for (program, tested) in self.programs.own() {
            // A case without dice is left alone, so an empty one stands in for all the others.
            let is_its = |it: &Outcome| it.has_dice && it.tested.as_ref() == Some(tested);
            let read = case_files
                .iter()
                .zip(&*outcomes)
                .map(|(case_file, outcome)| match is_its(outcome) {
                    true => case_file.read().unwrap_or_default(),
                    false => Case::default(),
                });
            let cases: Vec<Case> = read.collect();
            let cases = Vec::from_iter(case_files.iter().zip(&cases));
            allow_reversed_dice(&cases, outcomes, program, Limits::default().time);
        }
    }

    /// Runs one case. Several threads may call this at once.
    pub fn run(&self, case_file: &CaseFile) -> Outcome {
        let started = Instant::now();
        let mut outcome = match case_file.read() {
            Ok(case) => self
                .judge(case_file, &case)
                .unwrap_or_else(|problem| Outcome::of(case_file, &case, Err(problem))),
            Err(problem) => Outcome::of(case_file, &Case::default(), Err(problem)),
        };
        outcome.time = started.elapsed();
        outcome
    }

    fn judge(&self, case_file: &CaseFile, case: &Case) -> Result<Outcome, Problem> {
        let (program, tested) = match self.programs.choose(case_file, case)? {
            Chosen::Play(program, tested) => (program, tested),
            Chosen::Skip(reason) => return Ok(Outcome::skipped(case_file, case, reason)),
        };
        let is_own = matches!(tested, Tested::Own { .. });
        if is_own && let Some(reason) = self.not_attempted(case_file, case, &program, &tested)? {
            return Ok(Outcome::skipped(case_file, case, reason));
        }
        let mut played = self.play(case_file, case, &program, &tested)?;
        let folder = &case_file.folder;
        if let Some(referee) = folder.settings.referee(&folder.defaults)? {
            rules::apply(referee, case, &program, &mut played);
        }
        let run = case.run.as_ref().or(folder.settings.run.as_ref());
        if let (Tested::Game(_), Some(run), None) = (&tested, run, case.exit)
            && played.transcript.state == State::Exited(2)
        {
            let next =
                "Correct it as the game's message says. If that message is the test, add: Exit: 2";
            let refusal = run.at(Problem::new("the game refuses this command", next));
            played.findings = vec![refusal.into()];
        }
        let mut outcome = Outcome::of(case_file, case, Ok(played));
        outcome.tested = Some(tested);
        if outcome.verdict == CaseVerdict::Pass && !is_own {
            outcome.verdict = snapshot::compare(case_file, &mut outcome)?;
        } else if outcome.verdict == CaseVerdict::Pass
            && !case.expects_something()
            && folder.settings.rules.is_none()
        {
            let reason = Problem::new(
                "the case expects nothing, and no snapshot is used for your own program",
                "Add a line that says what must be printed.",
            );
            outcome
                .findings
                .push(reason.in_file(&case_file.file).into());
            outcome.verdict = CaseVerdict::Skipped;
        }
        if outcome.verdict == CaseVerdict::Fail
            && case.pair.is_none()
            && program.turns_are_guessed()
        {
            let caution = Problem::new(
                "on this system testplan has to guess when this program is waiting, so it \
                 may have typed too soon",
                "Check that each typed line follows its question. If not, make the program \
                 flush its output, and not pause in the middle of it.",
            );
            outcome.findings.push(caution.into());
        }
        Ok(outcome)
    }

    /// Why the case is skipped, if it is about a bonus that the program does not attempt.
    fn not_attempted(
        &self,
        case_file: &CaseFile,
        case: &Case,
        program: &Program,
        tested: &Tested,
    ) -> Result<Option<Problem>, Problem> {
        let Some(referee) = case_file.folder.defaults.referee else {
            return Ok(None);
        };
        let _shared = self.machine.read();
        let restart = |seed| {
            let time = self.patience.limit(tested);
            program.start(
                seed,
                Limits {
                    time,
                    ..Limits::default()
                },
            )
        };
        for expectation in case.expectations() {
            if let Want::Claim(claim) = expectation.want
                && let Some(reason) = referee.judge().not_attempted(claim, &restart)?
            {
                let reason = Problem::new(reason, "The case runs once the program attempts it.");
                return Ok(Some(case.at(&expectation.line, reason)));
            }
        }
        Ok(None)
    }

    /// Plays the case. One that runs out of time beside others gets another try alone, until the
    /// program is known to hang.
    fn play(
        &self,
        case_file: &CaseFile,
        case: &Case,
        program: &Program,
        tested: &Tested,
    ) -> Result<Playthrough, Problem> {
        let attempt = |is_alone: bool| {
            let (time, started) = (self.patience.limit(tested), Instant::now());
            let mut played = play_on(case_file, case, program, time, &[])?;
            if played.transcript.state != State::TimedOut {
                self.patience.saw_finish(tested, started.elapsed());
            } else if case.timeout.is_none() && time < Limits::default().time {
                say_time_was_cut(&mut played, time);
            } else if is_alone {
                self.patience.saw_hang(tested);
            }
            Ok::<_, Problem>(played)
        };
        // The cases of a command share its folder, and would overwrite each other's files.
        let shares_files = !matches!(program, Program::Built(_)) && !case.judged_files().is_empty();
        if self.jobs == 1 || shares_files {
            let _alone = shares_files.then(|| self.machine.write());
            return attempt(true);
        }
        let shared = self.machine.read();
        let played = attempt(false)?;
        drop(shared);
        if played.transcript.state != State::TimedOut || self.patience.hangs(tested) {
            return Ok(played);
        }
        let _alone = self.machine.write();
        match self.patience.hangs(tested) {
            true => Ok(played),
            false => attempt(true),
        }
    }
}

fn say_time_was_cut(played: &mut Playthrough, time: Duration) {
    if let Some(hang) = played.findings.first_mut() {
        hang.problem.next += &format!(
            " It got only {} s here, since it had hung in another case. Run alone, this case gets its full time.",
            time.as_secs()
        );
    }
}
