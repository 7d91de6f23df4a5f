//! `testplan audit`: say which faulty games a plan catches.

use std::path::PathBuf;

use super::finish::Finish;
use super::output;
use crate::nim::audit;
use crate::plan::{Depth, Plan};
use crate::problem::Problem;
use crate::report::command::RerunCommand;
use crate::report::terminal;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  testplan audit    Try the cases in testplan/ on each faulty game"
)]
pub(super) struct Args {
    /// The folder of cases, without its sub-folders [default: testplan/]
    folder: Option<PathBuf>,
    /// Print the results as one JSON value
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<Finish, Problem> {
    let plan = Plan::find(
        args.folder.as_slice(),
        Depth::OneFolder,
        &crate::nim::assignment().defaults,
    )?;
    let audit = audit::audit(&plan.cases)?;
    for note in terminal::leftovers(&plan, &RerunCommand::new(None)) {
        output::note(&note);
    }
    if args.json {
        output::json(&audit::report::json(&audit));
    } else {
        output::print(&audit::report::terminal(&audit));
    }
    Ok(Finish::passed_if(audit.is_pass()))
}
