//! Turns a submission's sources into a program that can be started. One folder for each language.

pub(crate) mod java;
