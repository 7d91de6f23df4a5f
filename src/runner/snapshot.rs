//! Snapshots, in insta's format: a header between two `---` lines, then the conversation.
//!
//! insta's own macro needs cargo, so the installed command reads and writes the files itself.

use std::fs;
use std::path::{Path, PathBuf};

use super::difference::{first_difference, quoted};
use super::outcome::{CaseVerdict, Compared, Finding, Outcome};
use crate::files;
use crate::plan::{CaseFile, SNAPSHOT_SOURCE, is_of_another_test, snapshot_source};
use crate::problem::Problem;
use crate::text::decode;

/// Compares a case that is right so far with its snapshot.
pub(super) fn compare(case_file: &CaseFile, outcome: &mut Outcome) -> Result<CaseVerdict, Problem> {
    let printed = outcome.transcript.text();
    let (verdict, compared) = match read(&case_file.snapshot)? {
        // insta does not keep blank space at the end.
        Some(saved) if saved.trim_end() == printed.trim_end() => {
            (CaseVerdict::Pass, Compared::Same)
        }
        Some(saved) => {
            outcome.findings.push(first_change(
                &case_file.snapshot,
                saved.trim_end(),
                printed.trim_end(),
            ));
            (CaseVerdict::Fail, Compared::Changed(saved))
        }
        None => {
            let problem = Problem::new(
                "this case has no snapshot yet",
                "Read the conversation. If it is right, accept it.",
            );
            outcome
                .findings
                .push(problem.in_file(&case_file.file).into());
            (CaseVerdict::New, Compared::Missing)
        }
    };
    outcome.snapshot = Some(compared);
    Ok(verdict)
}

/// Saves the conversation as the case's snapshot, in place of any that awaits `cargo insta review`.
/// Returns where the earlier file is kept, if it was not one of ours.
pub(crate) fn write(file: &Path, conversation: &str) -> Result<Option<PathBuf>, Problem> {
    let text = format!(
        "---\nsource: {SNAPSHOT_SOURCE}\n---\n{}\n",
        conversation.trim_end()
    );
    if text.len() as u64 > files::MAX_TEXT_BYTES || text.contains('\0') {
        let what = format!(
            "a snapshot must be text, of at most {} MB",
            files::MAX_TEXT_BYTES >> 20
        );
        return Err(Problem::new(
            what,
            "Split the case, or make the program print less and no NUL character.",
        )
        .in_file(file));
    }
    let kept = files::replace(file, Some(text.as_bytes()), is_ours)?;
    let pending = file.with_extension("snap.new");
    if !is_of_another_test(&pending) {
        // Usually there is none.
        let _ = fs::remove_file(pending);
    }
    Ok(kept)
}

/// insta writes these files too, and adds no checksum, so only the header can tell.
fn is_ours(snapshot: &[u8]) -> bool {
    snapshot.is_empty() || snapshot_source(&decode(snapshot)) == Some(SNAPSHOT_SOURCE)
}

fn read(file: &Path) -> Result<Option<String>, Problem> {
    let text = match files::read_text(file) {
        Ok(text) => text,
        Err(_) if matches!(file.try_exists(), Ok(false)) => return Ok(None),
        Err(problem) => return Err(problem),
    };
    let body = text
        .strip_prefix("---")
        .filter(|rest| rest.starts_with('\n'))
        .and_then(|rest| {
            let after = rest.split_once("\n---\n").map(|(_, body)| body);
            after.or_else(|| rest.ends_with("\n---").then_some(""))
        });
    let damaged = || {
        let next = "Delete it, then accept the case again.";
        Problem::new(
            "this snapshot is damaged: it has no header between two --- lines",
            next,
        )
        .in_file(file)
    };
    body.map(|body| Some(body.to_owned())).ok_or_else(damaged)
}

fn first_change(file: &Path, saved: &str, printed: &str) -> Finding {
    let same = saved
        .lines()
        .zip(printed.lines())
        .take_while(|(a, b)| a == b)
        .count();
    let lines = (saved.lines().nth(same), printed.lines().nth(same));
    let show = |line: Option<&str>| line.map_or("(ends here)".to_owned(), quoted);
    let mut what = format!(
        "the conversation differs from its snapshot at line {}\n  snapshot: {}\n  this run: {}",
        same + 1,
        show(lines.0),
        show(lines.1),
    );
    if let (Some(saved), Some(printed)) = lines {
        what += &format!("\n  {}", first_difference(saved, printed));
    }
    let problem = Problem::new(what, "Fix the program. If the change is meant, accept it.");
    Finding::from(problem.in_file(file)).marking(Some(same))
}
