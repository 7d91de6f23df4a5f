//! The rules that the referee judges.

use crate::referee::{Role, RuleDefinition, Ruling, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rule {
    Start,
    Letters,
    Count,
    Empty,
    Move,
    Computer,
    Random,
    Ending,
    Exits,
    Wording,
    BonusPiles,
    BonusStrategy,
}

impl Rule {
    #[rustfmt::skip]
    pub const ALL: [Self; 12] = [
        Self::Start, Self::Letters, Self::Count, Self::Empty, Self::Move, Self::Computer, Self::Random,
        Self::Ending, Self::Exits, Self::Wording, Self::BonusPiles, Self::BonusStrategy,
    ];

    pub fn id(self) -> &'static str {
        self.words()[0]
    }

    /// Its id, its summary and its fault.
    #[rustfmt::skip]
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Start => ["start", "starts with three piles of 10, or of 10 to 20 each", "Wrong starting piles"],
            Self::Letters => ["letters", "takes a, b, c, A, B, C as piles, and nothing else", "Pile letters handled wrongly"],
            Self::Count => ["count", "takes every count from 1 to the pile's size, and no other", "Counts checked wrongly"],
            Self::Empty => ["empty", "refuses an empty pile, and does not trap the player there", "Empty pile handled wrongly"],
            Self::Move => ["move", "applies the player's move and shows the new board", "Player's move applied wrongly"],
            Self::Computer => ["computer", "makes one legal move a turn, and announces that move", "Computer's move illegal or misreported"],
            Self::Random => ["random", "varies the computer's pile and count", "Computer not random"],
            Self::Ending => ["ending", "ends when the piles are empty and names the right winner", "Wrong ending or winner"],
            Self::Exits => ["exits", "does not crash or hang, and stops after the verdict", "Crashes or hangs"],
            Self::Wording => ["wording", "uses the samples' words", "Other words than the samples'"],
            Self::BonusPiles => ["bonus-piles", "starts each pile at a random size from 10 to 20", "Random piles flawed"],
            Self::BonusStrategy => ["bonus-strategy", "makes a winning move whenever there is one", "Strategy flawed"],
        }
    }

    /// Wording and the bonuses are reported apart, and never fail a program.
    fn role(self) -> Role {
        match self {
            Self::Wording => Role::Wording,
            Self::BonusPiles | Self::BonusStrategy => Role::Bonus,
            Self::Start | Self::Letters | Self::Count | Self::Empty | Self::Move => Role::Required,
            Self::Computer | Self::Random | Self::Ending | Self::Exits => Role::Required,
        }
    }

    pub fn is_required(self) -> bool {
        self.role() == Role::Required
    }

    pub(super) fn definitions() -> Vec<RuleDefinition> {
        Self::ALL.map(Self::definition).into()
    }

    pub(super) fn ruling(self, verdict: Verdict, evidence: &str) -> Ruling {
        Ruling {
            rule: self.definition(),
            verdict,
            evidence: evidence.to_owned(),
            proof: None,
        }
    }

    pub fn definition(self) -> RuleDefinition {
        let [id, summary, fault] = self.words().map(str::to_owned);
        RuleDefinition {
            id,
            summary,
            fault,
            role: self.role(),
        }
    }
}
