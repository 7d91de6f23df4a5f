//! Runs the candidates on each program of a class that passes the plan.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::candidate::{Candidates, TIME};
use super::input::Input;
use super::original::outputs;
use crate::class::{Download, Exam, Student};
use crate::runner::{self, CaseVerdict};
use crate::threads::{self, lock};
use crate::transcript::State;

/// A program that has hung so often has shown enough.
const MAX_HANGS: usize = 3;

/// One program that passes the plan.
pub(crate) struct Trial {
    pub(super) student: String,
    /// For the candidates in their order, as far as it got.
    pub(super) answers: Vec<Answer>,
    pub(super) was_cut_short: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    Agrees,
    Differs,
    /// It differs in words that the model never uses, as a program does that refuses the input.
    Refuses,
}

/// Each program gets its share of `time`. `done` is called once for each student.
pub(crate) fn try_class(
    exam: &Exam,
    download: &Download,
    candidates: &Candidates,
    jobs: usize,
    time: Duration,
    done: &(dyn Fn() + Sync),
) -> Vec<Trial> {
    let students = &download.students;
    let share = time.div_f64(students.len().div_ceil(jobs).max(1) as f64);
    let model_words: BTreeSet<String> = candidates
        .all
        .iter()
        .flat_map(|it| [&it.printed, &it.input])
        .flat_map(|it| words(it))
        .collect();
    let try_one = |student: &Student| {
        let deadline = Instant::now() + share;
        let (program, games) = exam.if_it_passes(&download.load(student).ok()?.files)?;
        let own_words: BTreeSet<String> = games.iter().flat_map(outputs).flat_map(words).collect();
        let mut trial = Trial {
            student: student.name.clone(),
            answers: Vec::new(),
            was_cut_short: false,
        };
        let mut hangs = 0;
        for candidate in &candidates.all {
            trial.was_cut_short = Instant::now() > deadline;
            if trial.was_cut_short || hangs == MAX_HANGS {
                break;
            }
            let outcome = runner::run_on(candidate.row, &candidate.case, &program, TIME);
            hangs += usize::from(outcome.transcript.state == State::TimedOut);
            let is_new = |word: String| !own_words.contains(&word) && !model_words.contains(&word);
            let printed = || outputs(&outcome.transcript).chain([outcome.error_output.as_str()]);
            // A crash has words of its own too.
            let has_trace = ["Traceback", "Exception in thread"]
                .iter()
                .any(|it| printed().any(|text| text.contains(it)));
            let is_calm =
                matches!(outcome.transcript.state, State::Waiting | State::Exited(_)) && !has_trace;
            trial.answers.push(match outcome.verdict {
                CaseVerdict::Fail if is_calm && printed().flat_map(words).any(is_new) => {
                    Answer::Refuses
                }
                CaseVerdict::Fail => Answer::Differs,
                _ => Answer::Agrees,
            });
        }
        Some(trial)
    };
    let trials = Mutex::new(Vec::new());
    threads::share_out(students, jobs, |at, student| {
        let trial = try_one(student);
        lock(&trials).extend(trial.map(|it| (at, it)));
        done();
    });
    let mut trials = std::mem::take(&mut *lock(&trials));
    trials.sort_by_key(|it| it.0);
    trials.into_iter().map(|it| it.1).collect()
}

/// The longer words only: `nan` and `inf` are numbers gone wrong.
fn words(text: &str) -> Vec<String> {
    let pieces = Input::new(&text.to_lowercase()).pieces.into_iter();
    pieces
        .filter(|it| it.starts_with(char::is_alphabetic) && it.len() > 3)
        .collect()
}
