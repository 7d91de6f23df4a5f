//! The things that a rubric can give marks to, and the unit that marks are counted in.

use std::fmt;
use std::iter::Sum;

use super::handin::Requirement;
use crate::nim::referee::Rule;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Item {
    Rule(Rule),
    Structure,
    HandIn(Requirement),
}

impl Item {
    /// In the order of every report's columns.
    pub fn all() -> impl Iterator<Item = Self> {
        let rules = Rule::ALL.into_iter().map(Self::Rule);
        rules
            .chain([Self::Structure])
            .chain(Requirement::ALL.map(Self::HandIn))
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Rule(rule) => rule.id(),
            Self::Structure => "structure",
            Self::HandIn(requirement) => requirement.id(),
        }
    }

    /// A sentence that says what earns the marks.
    pub fn summary(self) -> String {
        match self {
            Self::Rule(rule) => format!("The program {}", rule.definition().summary),
            Self::Structure => "The main method uses only Nim, and Nim holds Piles".to_owned(),
            Self::HandIn(requirement) => format!("The hand-in {}", requirement.summary()),
        }
    }

    /// What went wrong, in a few words.
    pub fn fault(self) -> &'static str {
        match self {
            Self::Rule(Rule::Start) => "Wrong starting piles",
            Self::Rule(Rule::Letters) => "Pile letters handled wrongly",
            Self::Rule(Rule::Count) => "Counts checked wrongly",
            Self::Rule(Rule::Empty) => "Empty pile handled wrongly",
            Self::Rule(Rule::Move) => "Player's move applied wrongly",
            Self::Rule(Rule::Computer) => "Computer's move illegal or misreported",
            Self::Rule(Rule::Random) => "Computer not random",
            Self::Rule(Rule::Ending) => "Wrong ending or winner",
            Self::Rule(Rule::Exits) => "Crashes or hangs",
            Self::Rule(Rule::Wording) => "Other words than the samples'",
            Self::Rule(Rule::BonusPiles) => "Random piles flawed",
            Self::Rule(Rule::BonusStrategy) => "Strategy flawed",
            Self::Structure => "Not the prescribed classes",
            Self::HandIn(Requirement::Zip) => "No zip, or a wrongly named one",
            Self::HandIn(Requirement::Files) => "Files missing, extra or misnamed",
            Self::HandIn(Requirement::Headers) => "Header comments incomplete",
            Self::HandIn(Requirement::Plan) => "Plan missing, unsigned or not from their game",
        }
    }

    pub fn is_bonus(self) -> bool {
        matches!(self, Self::Rule(Rule::BonusPiles | Rule::BonusStrategy))
    }
}

/// Marks, kept in hundredths so that sums are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Points(u32);

impl Points {
    pub const ZERO: Self = Self(0);

    /// A number from 0 to 10,000 with at most two decimals.
    pub fn new(number: f64) -> Option<Self> {
        let hundredths = (number * 100.0).round();
        let fits = (0.0..=10_000.0).contains(&number) && (number * 100.0 - hundredths).abs() < 1e-6;
        fits.then_some(Self(hundredths as u32))
    }

    pub fn number(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        Self(points.map(|it| it.0).sum())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.number().fmt(f)
    }
}
