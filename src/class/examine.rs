//! Gives every student of a download a record, several at a time.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, OnceLock};

use super::digest::digest_files;
use super::download::Download;
use super::enrol::Candidate;
use super::exam::{Company, Exam, TryAlone};
use super::record::{Played, Record};
use super::store::Store;
use crate::problem::Problem;
use crate::status::Status;
use crate::threads::{self, lock};

/// What has become of one student.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Examined,
    /// An earlier run played these same files, on the same cases.
    Unchanged,
    /// The program ran out of time, so the student comes again at the end, alone.
    Postponed,
}

pub(crate) struct Examiner<'a> {
    pub exam: &'a Exam<'a>,
    pub download: &'a Download,
    pub store: &'a Store,
}

impl Examiner<'_> {
    /// Saves each record as soon as it is complete. An `Err` means that the store cannot be written.
    pub fn examine(
        &self,
        candidates: &[Candidate],
        jobs: usize,
        tell: &(dyn Fn(Progress) + Sync),
    ) -> Result<(), Problem> {
        in_turns(candidates, jobs, &|candidate, company| {
            self.one(candidate, company).inspect(|&it| tell(it))
        })
    }

    fn one(&self, candidate: &Candidate, company: Company) -> Result<Progress, Problem> {
        let old = self.store.load(&candidate.known_as.slug).ok();
        // A fault of ours that one submission brings out must not cost the class its marks.
        let made = panic::catch_unwind(AssertUnwindSafe(|| {
            self.record(candidate, old.as_ref(), company)
        }));
        let ours = || {
            Problem::new(
                "testplan itself failed on this submission",
                "Mark it by hand, and report the fault.",
            )
        };
        let Ok((record, progress)) = made.unwrap_or_else(|_| Ok(unopened(candidate, ours())))
        else {
            return Ok(Progress::Postponed);
        };
        if old.as_ref() != Some(&record) {
            self.store.save(&record)?;
        }
        Ok(progress)
    }

    fn record(
        &self,
        candidate: &Candidate,
        old: Option<&Record>,
        company: Company,
    ) -> Result<(Record, Progress), TryAlone> {
        let submission = match self.download.load(candidate.in_download) {
            Ok(submission) => submission,
            Err(problem) => return Ok(unopened(candidate, problem)),
        };
        let work = digest_files(&submission.files);
        let kept = self.exam.still_valid(&work, old.map(|it| &it.played));
        let (played, progress) = match self.exam.is_complete(&kept) {
            true => (kept, Progress::Unchanged),
            false => (
                self.exam.complete(kept, &submission.files, company)?,
                Progress::Examined,
            ),
        };
        let record = Record {
            student: candidate.known_as.clone(),
            work,
            played,
            hand_in: Some(
                self.exam
                    .hand_in(&submission, &candidate.known_as.own_name()),
            ),
            lacking: self
                .download
                .lacking(candidate.in_download, &submission.files),
        };
        Ok((record, progress))
    }
}

fn unopened(candidate: &Candidate, problem: Problem) -> (Record, Progress) {
    let record = Record {
        student: candidate.known_as.clone(),
        work: String::new(),
        played: Played::not(Status::NotChecked, problem),
        hand_in: None,
        lacking: Vec::new(),
    };
    (record, Progress::Examined)
}

/// Does `jobs` items at a time, and then, one by one, those that were postponed.
fn in_turns<T: Sync>(
    items: &[T],
    jobs: usize,
    one: &(dyn Fn(&T, Company) -> Result<Progress, Problem> + Sync),
) -> Result<(), Problem> {
    let (postponed, failure) = (Mutex::new(Vec::new()), OnceLock::new());
    let company = if jobs.min(items.len()) > 1 {
        Company::Shared
    } else {
        Company::Alone
    };
    threads::share_out(items, jobs, |_, item| {
        if failure.get().is_none() {
            match one(item, company) {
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
            .try_for_each(|item| one(item, Company::Alone).map(drop)),
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    #[test]
    fn a_time_out_comes_again_when_all_others_have_ended() {
        let log = Mutex::new(Vec::new());
        let one = |&item: &u32, company| {
            log.lock()
                .unwrap()
                .push((company, item, thread::current().id()));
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
        assert_eq!(
            again,
            [(Company::Alone, 0, this), (Company::Alone, 10, this)]
        );
    }
}
