//! The web pages. Each is one file that needs no network, and all have the same look.
//!
//! `grade` and `review` make the class's pages with the same code. `review` adds [`Controls`].

mod check;
mod class;
mod controls;
mod evidence;
mod grid;
mod groups;
mod item;
mod parts;
mod run;
mod student;

pub(crate) use check::check_page;
pub(crate) use class::class_page;
pub(crate) use controls::Controls;
pub(crate) use item::Reader;
pub(crate) use parts::anchor;
pub(crate) use run::{run_page, unrun_page};
pub(crate) use student::student_page;
