//! All that one start of a program is given.

use crate::archive::Entry;
use crate::dictation::Dictated;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Launch<'a> {
    /// Fixes the draws that are not dictated.
    pub seed: u64,
    pub arguments: &'a [String],
    /// What a program that is built from sources finds in its fresh folder.
    pub files: &'a [Entry],
    /// The files that the case will look at. A submission's own copies of them are left out, since
    /// one from an earlier run would pass for the program's work.
    pub judged_files: &'a [String],
    /// The dice that hold from the start.
    pub dice: Option<&'a Dictated>,
    /// The whole input, where there are no turns. These exact bytes are sent and the input is
    /// closed. The opening then runs to the program's end, and holds its standard output alone.
    pub whole_input: Option<&'a [u8]>,
}
