//! Test a console program that talks to a person.
//!
//! Data flows one way: plan → run → transcript → outcome → report. docs/architecture.md has the map.

mod archive;
mod audit;
mod class;
mod cli;
mod driver;
mod excerpt;
mod files;
#[cfg(fuzzing)]
pub mod fuzzing;
pub mod games;
mod handshake;
pub mod harness;
mod java;
mod plan;
mod problem;
mod program;
mod record;
mod referee;
mod report;
mod runner;
mod status;
mod threads;
mod transcript;
mod typography;

pub use cli::main;
