//! Turns results into text, pages and documents. Nothing here decides a verdict.

pub(crate) mod json;

pub(crate) mod style;

pub(crate) mod audit;
pub(crate) mod docx;
pub(crate) mod export;
pub(crate) mod junit;
pub(crate) mod rulings;
pub(crate) mod terminal;
pub(crate) mod text;
mod xml;

pub(crate) mod class;
mod csv;
mod gradescope;
pub(crate) mod html;
