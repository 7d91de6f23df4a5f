//! The `testplan` command, run as a user would run it: a module for each sub-command.

#[path = "../common/mod.rs"]
mod common;

mod cli;
