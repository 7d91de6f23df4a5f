//! Finds cases that a plan lacks. It only advises: nothing counts until a person moves it into the plan.
//!
//! `vary` moves the plan's own inputs towards the boundaries, `candidate` asks the model for each
//! answer, `trial` runs them on the programs that pass the plan, and `choose` keeps the fewest.

mod boundary;
mod candidate;
mod choose;
mod input;
mod novelty;
mod original;
mod trial;
mod vary;

pub(crate) use candidate::candidates;
pub(crate) use choose::{Suggestion, Suggestions, for_class, for_plan};
pub(crate) use original::Originals;
pub(crate) use trial::try_class;
