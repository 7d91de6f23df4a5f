//! Test a console program that talks to a person.
//!
//! Data flows one way: assignment → plan → run → transcript → outcome → marks → report.
//! docs/architecture.md has the map.

mod archive;
mod assignment;
mod class;
mod cli;
mod dictation;
mod driver;
mod exported;
mod files;
pub mod games;
mod handshake;
pub mod harness;
mod kit;
mod language;
mod nim;
mod plan;
mod problem;
mod program;
mod recording;
mod referee;
mod report;
mod review;
mod runner;
mod sandbox;
mod sheet;
mod status;
mod suggest;
mod text;
mod threads;
mod toml_file;
mod transcript;

pub use cli::main;
#[cfg(fuzzing)]
pub use harness::fuzzing;
