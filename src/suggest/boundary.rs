//! The kinds of input on which first-year programs go wrong.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Boundary {
    Tie,
    AllEqual,
    Order,
    /// At or beside a number that is written in the model, or at 100 per cent.
    Limit,
    /// Some times such a number.
    Multiple,
    /// At or beside a number that the model printed, or that the others add up to.
    JustEnough,
    OneMoreOrLess,
    Zero,
    One,
    Negative,
    AllNegative,
    Single,
    Empty,
    OneLetter,
    LetterCase,
    Spacing,
    Punctuation,
    Repeat,
}

impl Boundary {
    /// The start of a suggested case's name, and of its title.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Tie => ("tie", "A tie"),
            Self::AllEqual => ("all-equal", "All equal"),
            Self::Order => ("order", "Another order"),
            Self::Limit => ("limit", "At a limit"),
            Self::Multiple => ("multiple", "At a multiple"),
            Self::JustEnough => ("just-enough", "Just enough, or not quite"),
            Self::OneMoreOrLess => ("off-by-one", "One more or one less"),
            Self::Zero => ("zero", "Zero"),
            Self::One => ("one", "One"),
            Self::Negative => ("negative", "A negative number"),
            Self::AllNegative => ("all-negative", "All negative"),
            Self::Single => ("single", "Only one"),
            Self::Empty => ("empty", "Empty"),
            Self::OneLetter => ("one-letter", "One other letter"),
            Self::LetterCase => ("letter-case", "Other capitals"),
            Self::Spacing => ("spacing", "Other spacing"),
            Self::Punctuation => ("punctuation", "With punctuation"),
            Self::Repeat => ("repeat", "The same again"),
        }
    }
}
