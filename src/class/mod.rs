//! A class of students: how each hands in, and how they are marked.
//!
//! download → enrol → examine → record → marks, with a person's decisions on top. A record holds
//! what was found and knows no marks, so that a changed rubric needs no replay. Records and
//! decisions live in the folder of results, which is the `store`.
//!
//! A new hand-in rule is checked in `handin`.

mod code;
mod copies;
mod decisions;
mod digest;
mod download;
mod enrol;
mod exam;
mod examine;
mod groups;
mod handin;
mod import;
mod lateness;
mod marked;
mod marks;
mod name;
mod older_results;
mod pack;
mod pattern;
mod record;
mod roster;
mod row;
mod setup;
mod store;

pub(crate) use decisions::{About, Change, DECISIONS, Said, Who, check_decisions, offer_decisions};
#[cfg(fuzzing)]
pub(crate) use download::label::Label;
pub(crate) use download::{Download, Student};
pub(crate) use enrol::{Candidate, enrol, not_among};
pub(crate) use exam::Exam;
pub(crate) use examine::{Examiner, Progress};
pub(crate) use groups::{Group, ModelWords};
pub(crate) use import::Import;
pub(crate) use marked::Class;
pub(crate) use marks::{Line, Marks};
pub(crate) use pack::{Owner, pack};
pub(crate) use record::{Exhibit, Record};
pub(crate) use roster::Roster;
pub(crate) use row::Row;
pub(crate) use setup::Setup;
pub(crate) use store::Store;
