//! Turns a case into an outcome: play it, then judge its expectations, its rules and its snapshot.
//!
//! `trial` runs one case on a given program, and `batch` a whole plan. A new kind of expectation is
//! read in `plan::parse`, judged in `expect`, and put into words in `english`.

mod batch;
mod dice;
mod difference;
mod ending;
mod english;
mod expect;
mod hints;
mod left_files;
mod lenient;
mod matching;
mod number;
mod outcome;
mod pair;
mod patience;
mod play;
mod programs;
mod question;
mod rules;
pub(crate) mod snapshot;
mod trial;

pub(crate) use batch::Runner;
pub(crate) use outcome::{
    CaseVerdict, Compared, Finding, Mismatch, Outcome, PlayedStep, Playthrough, Tested, Totals,
};
pub(crate) use patience::Pace;
pub(crate) use play::play;
pub(crate) use programs::open_program;
pub(crate) use trial::{DEFAULT_SEED, allow_reversed_dice, run_on};
