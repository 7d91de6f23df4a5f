//! `testplan review`: the class's pages, served to the grader's own browser, with forms to decide.
//!
//! `guard` refuses everybody else, `server` turns a request into a call on the [`Review`], `desk`
//! holds the class and changes decisions.csv, and `shared` keeps the folder of results up to date.

mod desk;
mod guard;
mod server;
mod shared;

pub(crate) use server::serve;
pub(crate) use shared::Review;
