//! A test plan as it is written: the cases, each folder's settings, and the way to find them.

mod braces;
mod case;
mod defaults;
mod discover;
mod listing;
mod pair;
mod parse;
mod paths;
mod phrase;
mod settings;

pub(crate) use braces::{key_name, read_dice};
pub(crate) use case::{
    Action, Case, DiceLine, Exit, Expectation, Kind, Matching, PROGRAM, Pair, Run, Step, Want,
    arguments_in,
};
pub(crate) use defaults::{Defaults, Sources};
pub(crate) use discover::{Folder, Plan, Row, new_case_file};
pub(crate) use listing::Depth;
pub(crate) use listing::{SNAPSHOT_SOURCE, is_of_another_test, snapshot_source};
pub(crate) use paths::{CASES, SNAPSHOTS, find_root, shown};
pub(crate) use phrase::Phrase;
pub(crate) use settings::Settings;
