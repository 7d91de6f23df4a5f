//! The web pages. Each is one file that needs no network, and all have the same look.

mod check;
mod class;
mod parts;
mod run;
mod student;

pub(crate) use check::check_page;
pub(super) use class::class_page;
pub(crate) use run::run_page;
pub(super) use student::{Reader, student_page};
