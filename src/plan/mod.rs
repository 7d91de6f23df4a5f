//! A test plan as it is written: the cases, each folder's settings, and the way to find them.

mod braces;
mod case;
mod case_file;
mod defaults;
mod discover;
mod folder;
mod heading;
mod listing;
mod pair;
mod parse;
mod paths;
mod phrase;
mod settings;

pub(crate) use braces::{key_name, read_dice};
pub(crate) use case::{
    Action, Case, DiceLine, Exit, Expectation, Kind, Matching, Origin, PROGRAM, Pair, Run, Step,
    Want, arguments_in,
};
pub(crate) use case_file::CaseFile;
pub(crate) use defaults::{Defaults, Sources};
pub(crate) use discover::{Plan, new_case_file};
pub(crate) use folder::Folder;
pub(crate) use listing::{Depth, SNAPSHOT_SOURCE, is_of_another_test, snapshot_source};
pub(crate) use paths::{CASES, SNAPSHOTS, find_root, shown};
pub(crate) use phrase::Phrase;
pub(crate) use settings::Settings;
