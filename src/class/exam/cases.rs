//! Runs the cases on one program, and turns each outcome into a result for its record.

use std::time::{Duration, Instant};

use crate::class::record::ItemResult;
use crate::plan::{Case, CaseFile};
use crate::problem::Problem;
use crate::program::Program;
use crate::referee::{Proof, Verdict};
use crate::runner::{self, CaseVerdict, Outcome, Pace};
use crate::text;
use crate::transcript::State;

/// Whether other submissions are being played at the same time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Company {
    Shared,
    Alone,
}

/// The program ran out of time, which the others on the machine may have caused.
pub(crate) struct TryAlone;

/// `full_time` is the limit for one answer, until the program has hung.
pub(super) fn outcomes(
    cases: &[(&CaseFile, &Case)],
    program: &Program,
    full_time: Duration,
    company: Company,
) -> Result<Vec<Outcome>, TryAlone> {
    let (mut outcomes, mut pace) = (Vec::new(), Pace::default());
    for (file, case) in cases {
        let started = Instant::now();
        let outcome = runner::run_on(file, case, program, pace.limit(full_time));
        match (outcome.transcript.state, company) {
            (State::TimedOut, Company::Shared) => return Err(TryAlone),
            (State::TimedOut, Company::Alone) => pace.hangs = true,
            _ => pace.slowest = pace.slowest.max(started.elapsed()),
        }
        outcomes.push(outcome);
    }
    runner::allow_reversed_dice(cases, &mut outcomes, program, full_time);
    Ok(outcomes)
}

pub(super) fn case_result(definition: &str, outcome: Outcome) -> ItemResult {
    let (verdict, is_our_fault) = match outcome.verdict {
        CaseVerdict::Pass => return ItemResult::new(definition, Verdict::Pass, ""),
        CaseVerdict::Fail => (Verdict::Fail, false),
        CaseVerdict::Unknown => (Verdict::Unknown, false),
        CaseVerdict::New | CaseVerdict::Skipped | CaseVerdict::Error => (Verdict::Unknown, true),
    };
    let answer = outcome.answer();
    let marked = outcome.findings.iter().find_map(|it| it.mark);
    let line = marked.unwrap_or_else(|| outcome.transcript.lines().len().saturating_sub(1));
    // The case's file is the instructor's, so its place on their machine means nothing to a student.
    // Its line stays, unless the message quotes it already.
    let unplaced = |finding: runner::Finding| {
        let Problem { what, line, .. } = finding.problem;
        Problem {
            line: line.filter(|it| !outcome.is_pair && !what.contains(it.text.trim())),
            ..Problem::new(what, finding.for_marked_student)
        }
    };
    let problems: Vec<Problem> = outcome.findings.into_iter().map(unplaced).collect();
    ItemResult {
        definition: definition.to_owned(),
        verdict,
        evidence: problems
            .first()
            .map(|it| text::capitalised(&it.brief()))
            .unwrap_or_default(),
        problems,
        proof: (!is_our_fault).then_some(Proof {
            transcript: outcome.transcript,
            line,
            seed: None,
            first_line: 0,
        }),
        answer,
        mismatches: outcome.mismatches,
        is_our_fault,
    }
}
