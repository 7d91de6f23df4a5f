//! Turns results into text, pages and documents. Nothing here decides a verdict.

pub(crate) mod json;

pub(crate) mod style;
