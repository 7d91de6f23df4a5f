//! What `grade` and `review` write about a marked class: the folder of results, and a summary.

mod folder;
mod gradescope;
mod groups;
mod marks_sheet;
mod summary;

pub(crate) use folder::{write, write_pages, write_totals};
pub(crate) use summary::summary;
