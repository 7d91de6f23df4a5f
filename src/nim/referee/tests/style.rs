//! The wordings, layouts and habits from which an imitation student's game is put together.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::fault::Fault;

const BOARDS: &[&str] = &[
    "A B C\n{a} {b} {c}\n",
    "\n\tA\tB\tC\n\t{a} \t{b} \t{c}\n\n",
    "A: {a}  B: {b}  C: {c}\n",
    "Pile A = {a}, Pile B = {b}, Pile C = {c}. ",
    "-----------\nPile A has {a}\nPile B has {b}\nPile C has {c}\n-----------\n",
    "A: {A}\nB: {B}\nC: {C}\n",
    "Current piles: {a} {b} {c}\n",
];
const PILE_PROMPTS: &[&str] = &[
    "Select a pile: ",
    "Choose a pile (A, B or C):\n",
    "Your move: ",
    "Player 1, which of the 3 piles? ",
    "Enter a letter\n> ",
];
const COUNT_PROMPTS: &[&str] = &[
    "How many do you want to remove? ",
    "Select a number:\n",
    "Take from pile {P} (1-{n}): ",
    "Remove: ",
    "Pile {P} has {n}. How many?\n> ",
];
const BAD_LETTERS: &[&str] = &[
    "Invalid pile letter, select a, b or c\n",
    "",
    "Nice try.\n",
    "That is not a pile: ",
    "Try again: ",
];
const EMPTY_PILES: &[&str] = &[
    "Pile {P} is empty, pick another\n",
    "",
    "There are 0 objects in pile {P}!\n",
    "Nothing there: ",
    "Try again: ",
];
const BAD_COUNTS: &[&str] = &[
    "Pick a number between 1 and {n}\n",
    "",
    "You can't take {k} from pile {P}.\n",
    "Try again: ",
    "That pile is too small or the count is: ",
];
const ECHOES: &[&str] = &[
    "",
    "",
    "You took {k} from pile {P}\n",
    "Removing {k} from {P}...\n",
];
const ANNOUNCEMENTS: &[&str] = &[
    "Computer takes {k} from pile {P}\n",
    "The computer removed {k} from pile {p}.\n",
    "Computer remove {k} from Pile {p}",
    "My turn!\nI choose pile {P}\nI take {k}\n",
    "HAL takes {k} object(s) from {P}\n",
];
const VERDICTS: &[[&str; 2]] = &[
    ["Congrats: you win\n", "Sorry: you lose\n"],
    ["You win!", "Sorry, you lose"],
    [
        "Game over. The computer lost.\n",
        "Game over. The computer won.\nThanks for playing\n",
    ],
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub board: &'static str,
    pub pile_prompt: &'static str,
    pub count_prompt: &'static str,
    pub bad_letter: &'static str,
    pub empty_pile: &'static str,
    pub bad_count: &'static str,
    pub echo: &'static str,
    pub announcement: &'static str,
    pub verdicts: [&'static str; 2],
    pub asks_pile_after_bad_count: bool,
    pub repeats_board: bool,
    /// Whether a message that ends in a colon stands for the prompt.
    pub error_is_prompt: bool,
    pub shows_last_board: bool,
    pub shows_players_board: bool,
    pub skips_forced_count: bool,
    pub random_piles: bool,
    pub strategy: bool,
    /// The questions before the game, each with the one answer that it takes, or "" for any.
    /// The answer `friend` is always taken, and sends the computer away.
    pub opening: &'static [(&'static str, &'static str)],
    pub fault: Option<Fault>,
}

impl Style {
    pub fn drawn(seed: u64, fault: Option<Fault>) -> Self {
        let dice = &mut Pcg32::seed_from_u64(seed);
        let needs_dice = matches!(
            fault,
            Some(
                Fault::NeverCWhileBIsEmpty
                    | Fault::AlwaysTakesOne
                    | Fault::ComputerStarts
                    | Fault::ComputerStartsUnseen
                    | Fault::WrongWinnerAfterManyFromC
            )
        );
        Self {
            board: BOARDS.choose(dice).unwrap(),
            pile_prompt: PILE_PROMPTS.choose(dice).unwrap(),
            count_prompt: COUNT_PROMPTS.choose(dice).unwrap(),
            bad_letter: BAD_LETTERS.choose(dice).unwrap(),
            empty_pile: EMPTY_PILES.choose(dice).unwrap(),
            bad_count: BAD_COUNTS.choose(dice).unwrap(),
            echo: ECHOES.choose(dice).unwrap(),
            announcement: ANNOUNCEMENTS.choose(dice).unwrap(),
            verdicts: *VERDICTS.choose(dice).unwrap(),
            asks_pile_after_bad_count: dice.random()
                || matches!(
                    fault,
                    Some(Fault::KeepsFirstPile | Fault::KeepsFirstPilesSize)
                ),
            repeats_board: dice.random(),
            // A known limit: where "Try again:" after a bad count means the pile, and any other answer
            // loses the turn, no answer is safe, and about one such check in ten blames more rules.
            error_is_prompt: dice.random() && fault != Some(Fault::OtherLetterLosesTurn),
            shows_last_board: dice.random(),
            random_piles: dice.random() && fault != Some(Fault::StartsAtNine),
            strategy: dice.random() && !needs_dice
                || matches!(
                    fault,
                    Some(Fault::StrategyIgnoresMisere | Fault::TwiceAtTwoSingles)
                ),
            // A fault would make these ambiguous: whose move went wrong?
            shows_players_board: dice.random_ratio(3, 4) || fault.is_some(),
            skips_forced_count: dice.random_ratio(1, 4) && fault.is_none(),
            opening: &[],
            fault,
        }
    }
}
