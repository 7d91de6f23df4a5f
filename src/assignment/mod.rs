//! An assignment as plain data, read from its assignment.toml: how its programs are built and
//! matched, what is handed in, and what earns marks.
//!
//! A new hand-in rule gets its key and its item in `submission`, and its check in `class::handin`.

mod deadline;
mod hidden;
mod item;
mod pattern;
mod points;
mod read;
mod rubric;
mod start;
mod structure;
mod submission;
#[cfg(test)]
mod tests;
mod weights;

pub(crate) use hidden::is_hidden;
pub(crate) use item::{Item, Source};
pub(crate) use points::Points;
pub(crate) use read::{Assignment, FILE, FILES, MODEL};
pub(crate) use rubric::Rubric;
pub(crate) use start::Model;
pub(crate) use structure::StructureItem;
pub(crate) use submission::{Detail, Requirement, SubmissionRules};
