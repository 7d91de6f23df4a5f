//! `testplan check`: play against a program until every rule has a verdict.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::finish::Finish;
use super::output;
use super::own_exe::own_exe;
use super::run::report_file;
use crate::nim::{self, NimReferee};
use crate::problem::{PYTHON, Problem};
use crate::program::Program;
use crate::referee::{Checked, Options, Proof, Referee};
use crate::report::{command, html, json, rulings, style};
use crate::status::Status;
use crate::transcript::Input;

#[derive(clap::Args)]
#[command(after_help = format!("\
Examples:
  testplan check src                     A folder of Java files
  testplan check ByronAdaAssign2.zip     A zip of them
  testplan check {:24}Any other program", format!("\"{PYTHON} nim.py\"")))]
pub(super) struct Args {
    /// A folder or zip of Java sources, an executable, or a quoted command
    program: String,
    /// Fixes the moves that are tried, and a Java program's random choices
    #[arg(long, value_name = "N", default_value_t = Options::default().seed)]
    seed: u64,
    /// Play at least this many games
    #[arg(long, value_name = "N", default_value_t = 20)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=5000))]
    games: u16,
    /// How long the program may take over one answer
    #[arg(long, value_name = "SECONDS", default_value_t = Options::default().limits.time.as_secs())]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=600))]
    timeout: u64,
    /// What to answer to the questions before the game, with commas between
    #[arg(long, value_name = "ANSWERS", value_delimiter = ',')]
    #[arg(allow_hyphen_values = true, conflicts_with = "replay")]
    opening: Vec<String>,
    /// Play only one game, with these answers between commas, and show it
    #[arg(
        long,
        value_name = "ANSWERS",
        allow_hyphen_values = true,
        conflicts_with = "games"
    )]
    replay: Option<String>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Also write the results as a web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<Finish, Problem> {
    let page = report_file(&args.html)?;
    let mut options = Options {
        seed: args.seed,
        games: args.games.into(),
        opening: args.opening,
        ..Options::default()
    };
    options.limits.time = Duration::from_secs(args.timeout);
    let recipe = nim::assignment().defaults.recipe;
    let program = Program::open(&args.program, Path::new(""), &own_exe()?, &recipe);
    let checked = match (program, &args.replay) {
        (Err(unplayable), _) => {
            Checked::unplayed(NimReferee.rules(), unplayable.status, unplayable.problem)
        }
        (Ok(program), None) => NimReferee.check(&program, &options),
        (Ok(program), Some(answers)) => {
            let mut talk = program.start(args.seed, options.limits)?;
            for answer in answers.split(',').filter(|_| !answers.is_empty()) {
                talk.send(Input::Line(answer.to_owned()))?;
            }
            let transcript = talk.finish();
            if !args.json {
                output::print(&format!("{}\n", style::harmless(&transcript.text())));
            }
            let mut checked = NimReferee.verify(&transcript, &[]);
            checked.notes.extend(program.notes());
            checked
        }
    };
    if let Some(file) = &page {
        output::save(
            file,
            html::check_page(&checked, NimReferee.name(), &args.program).as_bytes(),
        )?;
    }
    let replay = |proof: &Proof| command::replay_command(&args.program, proof);
    match &checked.problem {
        _ if args.json => output::json(&json::checked(&checked, replay)),
        Some(problem) => output::problem(problem),
        None => output::print(&rulings::render(&args.program, &checked, replay)),
    }
    Ok(match checked.status {
        Status::NotChecked => Finish::Incomplete,
        _ => Finish::passed_if(checked.passed()),
    })
}
