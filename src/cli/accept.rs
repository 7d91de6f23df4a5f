//! `testplan accept`: save conversations as snapshots.

use std::mem;
use std::path::{Path, PathBuf};

use super::finish::Finish;
use super::output;
use super::run::How;
use super::which::Which;
use crate::files;
use crate::plan::{CaseFile, Depth, Plan};
use crate::problem::Problem;
use crate::report::command::RerunCommand;
use crate::report::style::{BAD, GOOD, STRONG, count, harmless, paint};
use crate::report::terminal;
use crate::runner::{Compared, snapshot};
use crate::runner::{Outcome, Totals};

/// The folder, among the snapshots, to which `--prune` moves them.
const PRUNED: &str = "pruned";

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  testplan accept testplan/my-case.txt   One case
  testplan accept --prune                Every case, and remove the snapshots that have none")]
pub(super) struct Args {
    /// Case files or folders [default: testplan/, here or in a folder above]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also remove snapshots that have no case
    #[arg(long)]
    prune: bool,
    /// How many cases run at once [default: two for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<std::num::NonZero<usize>>,
    #[command(flatten)]
    which: Which,
}

pub(super) fn run(args: Args) -> Result<Finish, Problem> {
    let assignment = args.which.find_for(&args.paths)?;
    let mut plan = match &args.paths[..] {
        [] if assignment.folder.is_some() => assignment.plan()?,
        paths => Plan::find(paths, Depth::SubFolders, &assignment.defaults)?,
    };
    if args.prune {
        mem::take(&mut plan.orphans)
            .iter()
            .try_for_each(|it| prune(it))?;
    }
    let found = plan.cases.len();
    plan.cases
        .retain(|case| assignment.folder.is_none() && case.folder.settings.program.is_none());
    if plan.cases.len() < found {
        let why = match assignment.folder {
            Some(_) => "an assignment's cases say all that they expect, and need no snapshots",
            None => "plan.toml names your own program, which is tested without snapshots",
        };
        let cases = count(found - plan.cases.len(), "case");
        output::note(&format!("there is nothing to accept for {cases}: {why}."));
    }

    let outcomes = How {
        program: None,
        jobs: args.jobs,
    }
    .run(&plan, |_| {})?;
    let again = RerunCommand::new(None);
    let (mut written, mut unchanged, mut refused, mut unwritten) = (0, 0, 0, 0);
    for (case, outcome) in plan.cases.iter().zip(&outcomes) {
        match &outcome.snapshot {
            Some(Compared::Same) => unchanged += 1,
            Some(compared) => match save(case, outcome, compared) {
                Ok(()) => written += 1,
                Err(problem) => {
                    output::problem(&problem);
                    unwritten += 1;
                }
            },
            None => {
                output::print(&format!("{}\n", terminal::explanation(outcome, &again)));
                refused += 1;
            }
        }
    }
    let mut summary = paint(
        GOOD,
        &format!(
            "{} written, {unchanged} unchanged",
            count(written, "snapshot")
        ),
    );
    if refused > 0 {
        summary += &paint(
            BAD,
            &format!(", {refused} refused: a case must pass its own checks first"),
        );
    }
    if unwritten > 0 {
        summary += &paint(BAD, &format!(", {unwritten} could not be written"));
    }
    output::print(&format!("{summary}\n"));
    Ok(match Totals::of(&outcomes).errors + unwritten {
        0 => Finish::passed_if(refused == 0),
        _ => Finish::Incomplete,
    })
}

/// A snapshot has no checksum to show that nobody has written in it, so none is deleted.
fn prune(file: &Path) -> Result<(), Problem> {
    let kept = files::set_aside(file, &file.with_file_name(PRUNED))?;
    let name = paint(STRONG, &file.to_string_lossy());
    let (word, kept) = (paint(GOOD, "removed"), kept.to_string_lossy());
    output::print(&format!("{word} {name} (kept as {})\n", harmless(&kept)));
    Ok(())
}

/// Writes the case's snapshot, and shows what it now holds or what changed.
fn save(case: &CaseFile, outcome: &Outcome, compared: &Compared) -> Result<(), Problem> {
    let conversation = outcome.transcript.text();
    output::note_kept(snapshot::write(&case.snapshot, &conversation)?);
    let (word, shown) = match compared {
        Compared::Changed(old) => ("changed", terminal::changes(old, &conversation)),
        _ => ("new", terminal::conversation(&outcome.transcript, None)),
    };
    let file = paint(STRONG, &case.snapshot.to_string_lossy());
    output::print(&format!("{} {file}\n{shown}\n", paint(GOOD, word)));
    Ok(())
}
