//! Handing in and marking.
//!
//! download → submission → record → marks. A record holds what was found and knows no rubric, so
//! that a changed rubric needs no replay.

mod code;
mod copies;
mod download;
mod examine;
mod handin;
mod import;
mod item;
mod marks;
mod name;
mod older_results;
mod pack;
mod pattern;
mod record;
mod roster;
mod rubric;
mod store;

pub(crate) use download::Download;
#[cfg(fuzzing)]
pub(crate) use download::label::Label;
pub(crate) use examine::{Progress, examine};
pub(crate) use import::{Import, Marked};
pub(crate) use item::{Item, Points};
pub(crate) use marks::{Line, Marks, Row};

pub(crate) use pack::{Owner, pack};
pub(crate) use record::{Exhibit, Record};
pub(crate) use roster::Roster;
pub(crate) use rubric::Rubric;
pub(crate) use store::Store;
