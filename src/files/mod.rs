//! Reading people's files, and writing ours without losing theirs.
//!
//! The rule: testplan replaces or removes only a file that it wrote itself and that nobody has
//! changed since. Any other file is kept under another name, or the command refuses.
//!
//! | To write | Use | How we know our own |
//! |---|---|---|
//! | One report, plan or zip | [`Output`] | It ends in a checksum of the rest |
//! | A folder of them | [`Ledger`] | A list of checksums |
//! | A file that a person will go on with, such as a case | [`create`] | Nothing is replaced |
//! | What only testplan reads | [`write_whole`] | By its place |

mod ledger;
mod output;
mod read;
mod rule;
mod whole;

pub(crate) use ledger::Ledger;
pub(crate) use output::{Format, Output};
pub(crate) use read::{MAX_TEXT_BYTES, read_text};
pub(crate) use rule::{checksum, replace, set_aside};
pub(crate) use whole::{DRAFT_PREFIX, create, stop_writing, write_durably, write_whole};
