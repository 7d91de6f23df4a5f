//! `testplan accept`: save conversations as snapshots.

use std::fs;
use std::mem;
use std::path::PathBuf;

use super::run::How;
use super::{Finish, output};
use crate::plan::{Depth, Plan, Row};
use crate::problem::Problem;
use crate::report::command::Again;
use crate::report::style::{BAD, GOOD, STRONG, count, paint};
use crate::report::terminal;
use crate::runner::snapshot::{self, Compared};
use crate::runner::{Outcome, Tally};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  testplan accept testplan/my-row.txt    One case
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
}

pub(super) fn run(args: Args) -> Result<Finish, Problem> {
    let mut plan = Plan::find(
        &args.paths,
        Depth::SubFolders,
        &crate::nim::assignment().defaults,
    )?;
    if args.prune {
        for file in mem::take(&mut plan.orphans) {
            fs::remove_file(&file).map_err(|error| Problem::io("remove", &file, &error))?;
            output::print(&format!(
                "{} {}\n",
                paint(GOOD, "removed"),
                paint(STRONG, &file.to_string_lossy())
            ));
        }
    }
    let found = plan.rows.len();
    plan.rows
        .retain(|row| row.folder.settings.program.is_none());
    let own = found - plan.rows.len();
    if own > 0 {
        output::note(&format!(
            "there is nothing to accept for {}: plan.toml names your own program, which is \
             tested without snapshots.",
            count(own, "row"),
        ));
    }

    let outcomes = How {
        program: None,
        jobs: args.jobs,
    }
    .run(&plan, |_| {})?;
    let again = Again::new(None);
    let (mut written, mut unchanged, mut refused) = (0, 0, 0);
    for (row, outcome) in plan.rows.iter().zip(&outcomes) {
        match &outcome.snapshot {
            Some(Compared::Same) => unchanged += 1,
            Some(compared) => {
                save(row, outcome, compared)?;
                written += 1;
            }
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
            &format!(", {refused} refused: a row must pass its own checks first"),
        );
    }
    output::print(&format!("{summary}\n"));
    Ok(match Tally::of(&outcomes).errors {
        0 => Finish::passed_if(refused == 0),
        _ => Finish::Incomplete,
    })
}

/// Writes the row's snapshot, and shows what it now holds or what changed.
pub(super) fn save(row: &Row, outcome: &Outcome, compared: &Compared) -> Result<(), Problem> {
    let conversation = outcome.transcript.text();
    snapshot::write(&row.snapshot, &conversation)?;
    let (word, shown) = match compared {
        Compared::Changed(old) => ("changed", terminal::changes(old, &conversation)),
        _ => ("new", terminal::conversation(&outcome.transcript, None)),
    };
    let file = paint(STRONG, &row.snapshot.to_string_lossy());
    output::print(&format!("{} {file}\n{shown}\n", paint(GOOD, word)));
    Ok(())
}
