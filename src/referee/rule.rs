//! The rules that the referee judges.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
    pub const ALL: [Self; 12] = [
        Self::Start,
        Self::Letters,
        Self::Count,
        Self::Empty,
        Self::Move,
        Self::Computer,
        Self::Random,
        Self::Ending,
        Self::Exits,
        Self::Wording,
        Self::BonusPiles,
        Self::BonusStrategy,
    ];

    pub fn id(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Letters => "letters",
            Self::Count => "count",
            Self::Empty => "empty",
            Self::Move => "move",
            Self::Computer => "computer",
            Self::Random => "random",
            Self::Ending => "ending",
            Self::Exits => "exits",
            Self::Wording => "wording",
            Self::BonusPiles => "bonus-piles",
            Self::BonusStrategy => "bonus-strategy",
        }
    }

    /// Completes "The program …".
    pub fn summary(self) -> &'static str {
        match self {
            Self::Start => "starts with three piles of 10, or of 10 to 20 each",
            Self::Letters => "takes a, b, c, A, B, C as piles, and nothing else",
            Self::Count => "takes every count from 1 to the pile's size, and no other",
            Self::Empty => "refuses an empty pile, and does not trap the player there",
            Self::Move => "applies the player's move and shows the new board",
            Self::Computer => "makes one legal move a turn, and announces that move",
            Self::Random => "varies the computer's pile and count",
            Self::Ending => "ends when the piles are empty and names the right winner",
            Self::Exits => "does not crash or hang, and stops after the verdict",
            Self::Wording => "uses the samples' words",
            Self::BonusPiles => "starts each pile at a random size from 10 to 20",
            Self::BonusStrategy => "makes a winning move whenever there is one",
        }
    }

    /// Wording and the bonuses are reported apart, and never fail a program.
    pub fn is_required(self) -> bool {
        !matches!(self, Self::Wording | Self::BonusPiles | Self::BonusStrategy)
    }
}
