//! The exit codes.

/// How a command that could do its job ended. One that could not returns a `Problem`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Finish {
    Passed = 0,
    /// A case or a rule failed, or has no verdict.
    Failed = 1,
    /// Part of the job could not be done, and the command's own report has said why.
    Incomplete = 2,
}

impl Finish {
    pub fn passed_if(passed: bool) -> Self {
        if passed { Self::Passed } else { Self::Failed }
    }
}
