//! The `testplan` command: one file for each sub-command.

use std::process::ExitCode;

use clap::Parser;

/// Test a console program that talks to a person
#[derive(Parser)]
#[command(name = "testplan", version)]
struct Cli {}

/// Runs `testplan` with this process's arguments.
pub fn main() -> ExitCode {
    Cli::parse();
    ExitCode::SUCCESS
}
