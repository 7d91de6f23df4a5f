//! Who wrote a case: the student, or the starter plan that `init` gave them.

/// In the order in which a plan lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Authorship {
    Own,
    /// Under a name and a title of its own, it does just what a starter case does.
    Repeated,
    /// It has a starter case's name or title, and other steps.
    Changed,
    Starter,
}

impl Authorship {
    pub fn is_own(self) -> bool {
        matches!(self, Self::Own | Self::Repeated)
    }

    /// Beside a test's number.
    pub(super) fn tag(self) -> &'static str {
        match self {
            Self::Own => "own",
            Self::Repeated => "own, as in the starter",
            Self::Changed => "starter, changed",
            Self::Starter => "starter",
        }
    }

    /// Above its tests in the overview.
    pub(super) fn heading(self) -> &'static str {
        match self {
            Self::Own => "The student's own tests",
            Self::Repeated => "The student's own tests with the same steps as a starter case",
            Self::Changed => "Starter cases that the student changed",
            Self::Starter => "Cases from testplan's starter plan",
        }
    }

    /// How many of a plan's tests are the student's own.
    pub(super) fn summary(all: &[Self]) -> String {
        let of = |authorship| all.iter().filter(|&&it| it == authorship).count();
        let own = all.iter().filter(|it| it.is_own()).count();
        let verb = if own == 1 { "is" } else { "are" };
        let mut text = format!("{own} of the {} {verb} the student's own", all.len());
        if of(Self::Repeated) > 0 {
            text += &format!(
                ", {} with the same steps as a starter case",
                of(Self::Repeated)
            );
        }
        if own < all.len() {
            text += &format!("; {} came with the starter plan", all.len() - own);
        }
        if of(Self::Changed) > 0 {
            text += &format!(", {} changed since", of(Self::Changed));
        }
        text
    }
}
