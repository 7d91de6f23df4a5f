//! Copies of an assignment that leave the instructor's machine: one for students to check
//! themselves with, and one for Gradescope. Neither holds the model answer.

mod gradescope;
mod students;

pub(crate) use gradescope::{AUTOGRADER, autograder};
pub(crate) use students::for_students;
