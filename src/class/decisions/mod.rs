//! decisions.csv: the one place where a person's marks live.
//!
//! `file` reads and writes its lines as text, `meaning` finds what a line is about, `apply` puts
//! the lines into the marks, and `save` changes one of them.

mod apply;
mod file;
mod meaning;
mod save;

pub(super) use apply::apply;
pub(crate) use apply::check_decisions;
pub(crate) use file::DECISIONS;
pub(crate) use meaning::{About, Who};
pub(super) use save::save;
pub(crate) use save::{Change, Said, offer_decisions};
