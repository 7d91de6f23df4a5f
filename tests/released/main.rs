//! What users of a release rely on: the words and layout of every report, and their stored files.
//!
//! These tests go through the built commands only, so moving code about cannot change them.
//!
//! ```sh
//! INSTA_OUTPUT=diff cargo test --test released -- --include-ignored     # shows what changed
//! INSTA_UPDATE=always cargo test --test released -- --include-ignored   # accepts it
//! ```
//!
//! The ignored tests need a JDK or Python. Accept a change only if users are meant to see it.

#[path = "../common/mod.rs"]
mod common;
mod shown;

mod check;
mod class;
mod export;
mod help;
mod run;
mod stored;
