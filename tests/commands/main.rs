//! The `testplan` command, run as a user would run it: a module for each sub-command.

#[path = "../classes/mod.rs"]
pub mod classes;
#[path = "../common/mod.rs"]
mod common;
#[path = "../programs/mod.rs"]
pub mod programs;

mod accept;
mod audit;
#[cfg(unix)]
mod browser;
mod cli;
mod decisions;
mod dice;
mod each_language;
mod examples;
mod export;
mod grade;
mod harness;
mod init;
mod kept;
mod layout;
mod marking;
mod meanings;
mod native;
mod new;
mod pack;
mod python;
mod readme;
mod review;
mod run;
#[cfg(unix)]
mod run_assignment;
#[cfg(unix)]
mod run_others;
mod run_reports;
mod suggest;
