//! The meanings, with their names in a case and their plain English.

use crate::referee::{Meaning, Meanings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NamedMove {
    APile,
    AnEmptyPile,
    WholePile,
    PileSizePlusOne,
    PlayUntilAPileIsEmpty,
    PlayToWin,
    PlayToLose,
    PlayBadly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    Refused,
    Accepted,
    PlayerWins,
    PlayerLoses,
    FairStart,
    ComputerMoves,
    RandomStart,
    WinningMoves,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    PileSize,
    Pile,
}

pub(crate) const MEANINGS: Meanings = Meanings {
    moves: NamedMove::ALL,
    claims: Claim::ALL,
    values: Value::ALL,
};

/// Gives each variant its name in a case and its plain English.
macro_rules! vocabulary {
    ($kind:ident: $($variant:ident, $name:literal, $english:literal;)+) => {
        impl $kind {
            pub const ALL: &[Meaning] = &[$(Meaning { name: $name, english: $english }),+];

            pub fn of(meaning: Meaning) -> Self {
                match meaning.name {
                    $($name => Self::$variant,)+
                    other => unreachable!("cases are read with these meanings, and {other} is none"),
                }
            }
        }
    };
}

vocabulary! { NamedMove:
    APile, "a pile", "a pile that has objects";
    AnEmptyPile, "an empty pile", "an empty pile";
    WholePile, "whole pile", "the whole pile";
    PileSizePlusOne, "pile size + 1", "one more than the pile has";
    PlayUntilAPileIsEmpty, "play until a pile is empty", "moves until a pile is empty";
    PlayToWin, "play to win", "moves that leave the last object to the computer";
    PlayToLose, "play to lose", "moves that end by taking the last object";
    PlayBadly, "play badly", "small moves that always leave the computer a winning move";
}

vocabulary! { Claim:
    Refused, "refused", "The answer is refused, and the board stays the same";
    Accepted, "accepted", "The answer is accepted";
    PlayerWins, "player wins", "The game ends, and the player wins";
    PlayerLoses, "player loses", "The game ends, and the player loses";
    FairStart, "fair start", "The game starts with three piles of 10, or of 10 to 20 each";
    ComputerMoves, "computer moves", "The computer makes one legal move, and announces it";
    RandomStart, "random start", "Each pile starts at a random size from 10 to 20";
    WinningMoves, "winning moves", "The computer makes a winning move whenever it has one";
}

vocabulary! { Value:
    PileSize, "pile size", "the size of the pile";
    Pile, "pile", "the letter of the pile";
}

pub(crate) fn is_about_a_bonus(claim: Meaning) -> bool {
    matches!(Claim::of(claim), Claim::RandomStart | Claim::WinningMoves)
}
