//! Measures a plan: which deliberately faulty games do its cases catch?
//!
//! Only what the cases say counts. Snapshots and the referee would catch nearly every fault,
//! whatever the plan's author had thought of.

mod fault;
mod flags;
mod game;
pub(crate) mod report;
mod trial;

pub(crate) use trial::audit;
