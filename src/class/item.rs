//! The things that a rubric can give marks to, and the unit that marks are counted in.

pub(crate) use crate::assignment::Points;
use crate::assignment::Requirement;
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
            Self::HandIn(requirement) => format!(
                "The hand-in {}",
                crate::nim::assignment().submission.summary(requirement)
            ),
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
