//! Turns results into text, pages and documents. Nothing here decides a verdict.
//!
//! A new report is a file here that a command in `cli` calls. A page goes in `html`, and a file of
//! the folder of results in `class`.

pub(crate) mod class;
pub(crate) mod command;
pub(crate) mod export;
pub(crate) mod html;
pub(crate) mod json;
pub(crate) mod junit;
pub(crate) mod names;
pub(crate) mod rulings;
pub(crate) mod style;
pub(crate) mod suggestions;
pub(crate) mod terminal;
mod xml;
