//! The mistakes that the audit plants, one to a game. Most were seen in real students' programs.

use crate::nim::referee::Rule;

pub(super) struct Planted {
    pub fault: Fault,
    pub id: &'static str,
    pub rule: Rule,
    /// Completes "The game …".
    pub summary: &'static str,
    /// The case that would catch it.
    pub hint: &'static str,
}

/// Makes the enum and its table from one list.
macro_rules! faults {
    ($($fault:ident, $id:literal, $rule:ident, $summary:literal, $hint:literal;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Fault { $($fault),+ }

        pub(super) static FAULTS: &[Planted] = &[$(
            Planted { fault: Fault::$fault, id: $id, rule: Rule::$rule, summary: $summary, hint: $hint }
        ),+];
    };
}

faults! {
    ShortStart, "short-start", Start,
        "starts pile C at 9",
        "Expect the board 10 10 10 before anything is typed.";
    CapitalRefused, "capital-refused", Letters,
        "refuses a capital B",
        "Type each of A, B and C, and expect {accepted}.";
    SmallLetterRefused, "small-letter-refused", Letters,
        "refuses a small c",
        "Type each of a, b and c, and expect {accepted}.";
    OtherLetterIsC, "other-letter-is-c", Letters,
        "takes any other letter for pile C",
        "Type d, and expect {refused}.";
    OtherLetterLosesTurn, "other-letter-loses-turn", Letters,
        "lets the computer move after a wrong letter",
        "Type d, and expect {refused} or the same board again.";
    FirstLetterOnly, "first-letter-only", Letters,
        "takes ab for pile A",
        "Type ab, and expect the message about an invalid letter.";
    SecondBadLetter, "second-bad-letter", Letters,
        "checks only the first wrong letter in a row",
        "Type two wrong letters in a row, and expect {refused} after each.";
    TakesZero, "takes-zero", Count,
        "accepts a count of 0",
        "Choose a pile, type 0, and expect {refused}.";
    TakesNegative, "takes-negative", Count,
        "accepts a negative count",
        "Choose a pile, type -1, and expect {refused}.";
    TakesOneTooMany, "takes-one-too-many", Count,
        "accepts one more than the pile holds",
        "Choose a pile, type {pile size + 1}, and expect {refused}.";
    RefusesOne, "refuses-one", Count,
        "refuses a count of 1",
        "Choose a pile, type 1, and expect {accepted}.";
    RefusesWholePile, "refuses-whole-pile", Count,
        "refuses to take a whole pile",
        "Choose a pile, type {whole pile}, and expect {accepted}.";
    LimitOfPileA, "limit-of-pile-a", Count,
        "checks every count against the size of pile A",
        "Try the whole pile, and one more, on B or C while its size differs from A's.";
    SecondBadCount, "second-bad-count", Count,
        "checks only the first wrong count in a row",
        "Give two wrong counts in a row, and expect {refused} after each.";
    EmptyPileAccepted, "empty-pile-accepted", Empty,
        "asks for a count from an empty pile, and traps the player there",
        "Type {play until a pile is empty}, then {an empty pile}, and expect {refused}.";
    EmptyAfterBadLetter, "empty-after-bad-letter", Empty,
        "accepts an empty pile after a wrong letter",
        "With a pile empty, type a wrong letter and then {an empty pile}, and expect {refused}.";
    PileCTakesFromB, "pile-c-takes-from-b", Move,
        "takes from B when the player chose C",
        "Make a move on each pile, and expect the new board.";
    MovesTwice, "moves-twice", Computer,
        "lets the computer move twice when the nim-sum is zero",
        "Take a whole pile from 10 10 10, and expect the computer's move and the board after it.";
    AnnouncesWrongPile, "announces-wrong-pile", Computer,
        "announces another pile than the computer took from",
        "Fix the seed with a Run line, and expect the computer's move word for word.";
    PicksEmptyPile, "picks-empty-pile", Computer,
        "lets the computer take 0 from an empty pile",
        "Start from --piles 0,0,9, make a move, and expect the computer to take from pile C.";
    PassesWhenLost, "passes-when-lost", Computer,
        "lets the bonus computer take 0 when it has no winning move",
        "With --computer perfect, leave two equal piles, and expect the computer's move.";
    AlwaysFirstPile, "always-first-pile", Random,
        "has a computer that always picks the first pile with objects",
        "Find a seed with which the computer picks B or C while A has objects, and expect that move.";
    AlwaysTakesOne, "always-takes-one", Random,
        "has a computer that always takes 1",
        "Find a seed with which the computer takes more than 1, and expect that move.";
    AlwaysWins, "always-wins", Ending,
        "congratulates a player who took the last object",
        "Type {play to lose}, and expect {player loses}.";
    AlwaysLoses, "always-loses", Ending,
        "tells the player that they lost when the computer took the last object",
        "Type {play to win}, and expect {player wins}.";
    PlaysOn, "plays-on", Ending,
        "asks for a pile after the computer took the last object",
        "Type {play to win}, and expect {player wins}.";
    NeverStops, "never-stops", Exits,
        "names the winner and then loops for ever",
        "Play one game to its end.";
    BonusUpTo19, "bonus-up-to-19", BonusPiles,
        "draws the bonus piles from 10 to 19",
        "With --bonus, find a seed that gives a pile of 20, and expect that board.";
    NoMisereEnding, "no-misere-ending", BonusStrategy,
        "keeps to the nim-sum in the ending, where that loses",
        "With --computer perfect, leave it 1 1 5, and expect it to take 4.";
}
