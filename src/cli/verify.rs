//! `testplan verify`: referee a game that was pasted into a file.

use std::path::PathBuf;

use super::finish::Finish;
use super::output;
use crate::files;
use crate::nim::referee::verify_pasted;
use crate::problem::Problem;
use crate::report::{json, rulings};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  testplan verify my-game.txt")]
pub(super) struct Args {
    /// A text file with one whole game, prompts and answers, as the console showed it
    file: PathBuf,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<Finish, Problem> {
    let checked = verify_pasted(&files::read_text(&args.file)?);
    if args.json {
        output::json(&json::checked(&checked, |_| None));
    } else {
        output::print(&rulings::render(
            &args.file.to_string_lossy(),
            &checked,
            |_| None,
        ));
    }
    Ok(Finish::passed_if(checked.passed()))
}
