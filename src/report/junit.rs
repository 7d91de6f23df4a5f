//! The outcomes of a run as JUnit XML, which CI systems show.

use super::xml::escape;
use crate::problem::Problem;
use crate::runner::{CaseVerdict, Outcome, Totals};

pub(crate) fn report(outcomes: &[Outcome]) -> String {
    let totals = Totals::of(outcomes);
    let seconds: f64 = outcomes
        .iter()
        .map(|outcome| outcome.time.as_secs_f64())
        .sum();
    let counts = format!(
        r#"name="testplan" tests="{}" failures="{}" errors="{}" skipped="{}" time="{seconds:.3}""#,
        outcomes.len(),
        totals.failed + totals.new + totals.unknown,
        totals.errors,
        totals.skipped,
    );
    let cases: String = outcomes.iter().map(case).collect();
    suite(&counts, &cases)
}

/// One error, for a run that could not begin.
pub(crate) fn unrun(problem: &Problem) -> String {
    let case = format!(
        "    <testcase classname=\"testplan\" name=\"testplan\">\n      <error message=\"{}\">{}</error>\n    </testcase>\n",
        escape(&problem.brief()),
        escape(&problem.to_string()),
    );
    suite(
        r#"name="testplan" tests="1" failures="0" errors="1" skipped="0""#,
        &case,
    )
}

fn suite(counts: &str, cases: &str) -> String {
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n  <testsuite {counts}>\n{cases}  </testsuite>\n</testsuites>\n"
    )
}

/// Goes by the case's name, since titles can repeat and GitLab drops repeated names.
fn case(outcome: &Outcome) -> String {
    let open = format!(
        r#"    <testcase classname="testplan" name="{}" file="{}" time="{:.3}""#,
        escape(&outcome.name),
        escape(&outcome.file.to_string_lossy()),
        outcome.time.as_secs_f64(),
    );
    let tag = match outcome.verdict {
        CaseVerdict::Pass => return open + "/>\n",
        CaseVerdict::Fail | CaseVerdict::New | CaseVerdict::Unknown => "failure",
        CaseVerdict::Skipped => "skipped",
        CaseVerdict::Error => "error",
    };
    let first = outcome
        .findings
        .first()
        .and_then(|finding| finding.problem.what.lines().next());
    let reasons: String = outcome
        .findings
        .iter()
        .map(|finding| format!("{}\n", finding.problem))
        .collect();
    // GitLab shows this body and nothing else, so the conversation goes in it.
    let body = format!(
        "{}\n\n{reasons}\n{}",
        outcome.title,
        outcome.transcript.text()
    );
    format!(
        "{open}>\n      <{tag} message=\"{}\">{}</{tag}>\n    </testcase>\n",
        escape(first.unwrap_or_default()),
        escape(&body),
    )
}
