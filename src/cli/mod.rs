//! The `testplan` command: one file for each sub-command.
//!
//! Each file has an `Args` and a `run(Args) -> Result<Finish, Problem>`, and prints through
//! [`output`]. Problems, exit codes and `--json` on failure are handled here, once.

mod accept;
mod audit;
mod check;
mod export;
mod finish;
mod grade;
mod help;
mod init;
mod kit;
mod new;
mod output;
mod own_exe;
mod pack;
mod review;
mod run;
mod suggest;
mod verify;
mod which;

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use serde_json::json;

use crate::problem::Problem;
use crate::{driver, games};
use finish::Finish;

/// Test a console program that talks to a person
///
/// With no command, testplan runs the cases under testplan/.
#[derive(Parser)]
#[command(name = "testplan", bin_name = "testplan", version, after_help = help::EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Replay the cases, and check each conversation
    Run(run::Args),
    /// Save new and changed conversations as snapshots
    Accept(accept::Args),
    /// Run the plan and write it as Assign2.txt or Assign2.docx
    Export(export::Args),
    /// Write Nim's starter plan, or start an assignment from a model answer
    Init(init::Args),
    /// Play the program, or read a pasted sample run, and save it as a case
    New(new::Args),
    /// Say which deliberately faulty games the plan catches
    Audit(audit::Args),
    /// Play against a Nim program, and judge it by the rules
    Check(check::Args),
    /// Judge a game of Nim that you pasted into a file
    Verify(verify::Args),
    /// Check the hand-in rules, and write the zip to hand in
    Pack(pack::Args),
    /// Mark a class: a mark sheet, a class page, and feedback for each student
    Grade(grade::Args),
    /// Open a marked class in your browser, to give marks and comments of your own
    Review(review::Args),
    /// Copy an assignment for students to check themselves with, or for Gradescope
    Kit(kit::Args),
    /// Write the boundary cases that an assignment's plan lacks
    Suggest(suggest::Args),
    /// Print a script that lets your shell complete testplan's commands
    #[command(after_help = "Example:\n  source <(testplan completions bash)")]
    Completions { shell: clap_complete::Shell },
}

impl Command {
    fn run(self) -> Result<Finish, Problem> {
        match self {
            Self::Run(args) => run::run(args),
            Self::Accept(args) => accept::run(args),
            Self::Export(args) => export::run(args),
            Self::Init(args) => init::run(args),
            Self::New(args) => new::run(args),
            Self::Audit(args) => audit::run(args),
            Self::Check(args) => check::run(args),
            Self::Verify(args) => verify::run(args),
            Self::Pack(args) => pack::run(args),
            Self::Grade(args) => grade::run(args),
            Self::Review(args) => review::run(args),
            Self::Kit(args) => kit::run(args),
            Self::Suggest(args) => suggest::run(args),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "testplan", &mut script);
                output::print(&String::from_utf8_lossy(&script));
                Ok(Finish::Passed)
            }
        }
    }
}

/// Runs `testplan` with this process's arguments.
pub fn main() -> ExitCode {
    let mut args: Vec<OsString> = env::args_os().collect();
    // The runner starts our games through this same file, so they are always of its own build.
    if args.get(1).is_some_and(|word| word == "__game") {
        return games::run_named(args.split_off(2));
    }
    driver::clean_up_on_interrupt();
    if cfg!(windows) {
        args = args.into_iter().flat_map(mend_quoted_folder).collect();
    }
    if implies_run(args.get(1)) {
        args.insert(args.len().min(1), "run".into());
    }
    let matches = help::grouped(Cli::command()).try_get_matches_from(&args);
    let result = match matches.and_then(|it| Cli::from_arg_matches(&it)) {
        Ok(cli) => cli.command.run(),
        Err(error) if error.use_stderr() && wants_json(&args) => Err(Problem::new(
            error
                .render()
                .to_string()
                .trim_start_matches("error: ")
                .trim_end(),
            "Run testplan --help.",
        )),
        Err(error) => error.exit(),
    };
    crate::language::stop_toolchains();
    let finish = result.and_then(|finish| output::check_written().map(|()| finish));
    ExitCode::from(finish.unwrap_or_else(|problem| report(&problem, &args)) as u8)
}

/// Tab in PowerShell completes a folder as `'.\My Game\'`. Windows takes that last backslash to
/// escape the closing quote, so we are given `.\My Game"` and the rest of the line as one word.
fn mend_quoted_folder(word: OsString) -> Vec<OsString> {
    match word.to_str().and_then(|word| word.split_once('"')) {
        Some((folder, rest)) if !folder.ends_with(' ') && Path::new(folder).is_dir() => {
            let words = [folder].into_iter().chain(rest.split_whitespace());
            words.map(OsString::from).collect()
        }
        _ => vec![word],
    }
}

/// `testplan` and `testplan --json` mean `testplan run`, but a mistyped command stays an error.
fn implies_run(first: Option<&OsString>) -> bool {
    first.is_none_or(|word| {
        let word = word.to_string_lossy();
        word.starts_with('-') && !matches!(&*word, "-h" | "--help" | "-V" | "--version")
    })
}

/// Goes by the raw words, so that bad flags are reported as JSON too.
fn wants_json(args: &[OsString]) -> bool {
    let mut flags = args.iter().take_while(|word| *word != "--");
    flags.any(|word| word == "--json")
}

fn report(problem: &Problem, args: &[OsString]) -> Finish {
    output::problem(problem);
    if wants_json(args) {
        // A script finds the keys that it expects, whatever went wrong.
        let mut value = match args.get(1).and_then(|word| word.to_str()) {
            Some("run") => json!({"cases": []}),
            Some("check" | "verify") => json!({"status": "not-checked", "games": 0, "rules": []}),
            Some("audit") => json!({"faults": []}),
            _ => json!({}),
        };
        value["error"] = crate::report::json::problem(problem);
        output::json(&value);
    }
    Finish::Incomplete
}
