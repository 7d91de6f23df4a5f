//! The `testplan` command, run as a user would run it: a module for each sub-command.

#[path = "../common/mod.rs"]
mod common;

mod accept;
mod audit;
mod cli;
mod export;
mod init;
mod run;
#[cfg(unix)]
mod run_others;
