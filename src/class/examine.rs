//! Gives every student of a download a record, several at a time.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, OnceLock};
use std::{env, fs};

use super::download::{Download, Student};
use super::record::{HandIn, Played, Record};
use super::store::{self, Store};
use crate::archive::Entry;
use crate::language::java;
use crate::problem::Problem;
use crate::program::Program;
use crate::referee::{Options, Referee};
use crate::status::Status;
use crate::threads::{self, lock};

/// What has become of one student.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Examined,
    /// An earlier run played these same files.
    Unchanged,
    /// A game ran out of time, so the student comes again at the end, alone.
    Postponed,
}

struct Examiner<'a> {
    download: &'a Download,
    store: &'a Store,
    options: Options,
}

/// Saves each record as soon as it is complete. An `Err` means that the store cannot be written.
pub(crate) fn examine(
    download: &Download,
    store: &Store,
    options: Options,
    jobs: usize,
    tell: &(dyn Fn(Progress) + Sync),
) -> Result<(), Problem> {
    let examiner = Examiner {
        download,
        store,
        options,
    };
    in_turns(&download.students, jobs, &|student, alone| {
        examiner.one(student, alone).inspect(|&it| tell(it))
    })
}

/// Does `jobs` items at a time, and then, one by one, those that were postponed.
fn in_turns<T: Sync>(
    items: &[T],
    jobs: usize,
    one: &(dyn Fn(&T, bool) -> Result<Progress, Problem> + Sync),
) -> Result<(), Problem> {
    let (postponed, failure) = (Mutex::new(Vec::new()), OnceLock::new());
    threads::share_out(items, jobs, |_, item| {
        if failure.get().is_none() {
            match one(item, false) {
                Ok(Progress::Postponed) => lock(&postponed).push(item),
                Ok(_) => {}
                Err(problem) => drop(failure.set(problem)),
            }
        }
    });
    match failure.into_inner() {
        Some(problem) => Err(problem),
        None => lock(&postponed)
            .iter()
            .try_for_each(|item| one(item, true).map(drop)),
    }
}

impl Examiner<'_> {
    fn one(&self, student: &Student, alone: bool) -> Result<Progress, Problem> {
        let old = self.store.load(&student.slug).ok();
        // A fault of ours that one submission brings out must not cost the class its marks.
        let made = panic::catch_unwind(AssertUnwindSafe(|| self.record(student, old.as_ref())));
        let (record, progress) = made.unwrap_or_else(|_| {
            unopened(Problem::new(
                "testplan itself failed on this submission",
                "Mark it by hand, and report the fault.",
            ))
        });
        if progress == Progress::Examined && record.played.checked.timed_out && !alone {
            return Ok(Progress::Postponed);
        }
        if old.as_ref() != Some(&record) {
            self.store.save(&student.slug, &record)?;
        }
        Ok(progress)
    }

    fn record(&self, student: &Student, old: Option<&Record>) -> (Record, Progress) {
        let submission = match self.download.load(student) {
            Ok(submission) => submission,
            Err(problem) => return unopened(problem),
        };
        let fingerprint = self.fingerprint(&submission.files);
        // What was not checked may have been the machine's fault, such as a missing JDK.
        let finished = old.map(|old| &old.played).filter(|old| {
            old.fingerprint == fingerprint && old.checked.status != Status::NotChecked
        });
        let (played, progress) = match finished {
            Some(played) => (played.clone(), Progress::Unchanged),
            None => (
                Played {
                    fingerprint,
                    ..self.play(&submission.files)
                },
                Progress::Examined,
            ),
        };
        let record = Record {
            played,
            hand_in: Some(HandIn::of(&submission, &student.own_name())),
            lacking: self.download.lacking(student, &submission.files),
        };
        (record, progress)
    }

    fn fingerprint(&self, files: &[Entry]) -> String {
        let Options {
            seed,
            games,
            limits,
        } = self.options;
        let settings = format!("{} {seed} {games} {limits:?}", this_build());
        let files = files.iter().flat_map(|it| [it.path.as_bytes(), &it.bytes]);
        store::digest(files.chain([settings.as_bytes()]))
    }

    fn play(&self, files: &[Entry]) -> Played {
        if !files.iter().any(|file| file.is("java")) {
            let what = match files {
                [] => "the submission is empty",
                _ => "the submission holds no Java file",
            };
            let problem = Problem::new(what, "Ask the student for the three .java files.");
            return Played::not(Status::NotChecked, problem);
        }
        match java::build(files, &Default::default()) {
            Ok(build) => Played {
                fingerprint: String::new(),
                structure: Some(
                    crate::nim::assignment().structure[0]
                        .rules
                        .iter()
                        .flat_map(|it| build.check_structure(it))
                        .collect(),
                ),
                checked: crate::nim::NimReferee.check(
                    &Program::Built(crate::language::Build::Java(build)),
                    &self.options,
                ),
            },
            Err(unplayable) => Played::not(unplayable.status, unplayable.problem),
        }
    }
}

/// Tells this testplan from another, also of the same version, whose referee may judge otherwise.
fn this_build() -> String {
    let file = env::current_exe().and_then(fs::metadata);
    let stamp = file.ok().map(|file| (file.len(), file.modified().ok()));
    format!("{} {stamp:?}", env!("CARGO_PKG_VERSION"))
}

fn unopened(problem: Problem) -> (Record, Progress) {
    let record = Record {
        played: Played::not(Status::NotChecked, problem),
        hand_in: None,
        lacking: Vec::new(),
    };
    (record, Progress::Examined)
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    #[test]
    fn a_time_out_comes_again_when_all_others_have_ended() {
        let log = Mutex::new(Vec::new());
        let one = |&item: &u32, alone| {
            log.lock()
                .unwrap()
                .push((alone, item, thread::current().id()));
            Ok(if item % 10 == 0 {
                Progress::Postponed
            } else {
                Progress::Examined
            })
        };
        in_turns(&Vec::from_iter(0..20), 8, &one).unwrap();
        let mut again = log.into_inner().unwrap().split_off(20);
        again.sort_by_key(|it| it.1);
        let this = thread::current().id();
        assert_eq!(again, [(true, 0, this), (true, 10, this)]);
    }
}
