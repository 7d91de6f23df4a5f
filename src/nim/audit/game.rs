//! A Nim game with room for one fault, played in memory.
//!
//! Without a fault it says just what `assign2` says, with the same dice, so that a case with a seed
//! means the same here. It is written apart from `games::nim`, which stays a model answer.

use super::fault::Fault;
use crate::driver::{Limits, Reply, Session};
use crate::games::Dice;
use crate::games::nim::{Computer, Setup};
use crate::problem::Problem;
use crate::transcript::{Input, State};

/// Signed, since a fault can take a pile below zero.
type Piles = [i64; 3];

pub(super) struct FaultyGame {
    fault: Option<Fault>,
    piles: Piles,
    is_perfect: bool,
    dice: Dice,
    /// The pile whose count is being asked for.
    chosen: Option<usize>,
    /// The last answer that was refused since the last move.
    refused: Option<Refused>,
    printed: String,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Refused {
    Letter,
    Empty,
    Count,
}

impl Session for FaultyGame {
    fn exchange(&mut self, input: Option<&Input>, _: Limits) -> Result<Reply, Problem> {
        match (input, self.chosen) {
            (None, _) => {
                self.say("Welcome to the NIM game\nWe play by the misère rules");
                self.ask_pile();
            }
            (Some(Input::End), _) => {
                self.say("\nThe input ended before the game was over.");
                self.state = State::Exited(1);
            }
            (Some(Input::Line(letter) | Input::Key(letter)), None) => {
                self.choose_pile(letter.trim())
            }
            (Some(Input::Line(count) | Input::Key(count)), Some(pile)) => {
                self.take(pile, count.trim())
            }
        }
        Ok(Reply {
            bytes: std::mem::take(&mut self.printed).into_bytes(),
            state: self.state,
        })
    }
}

impl FaultyGame {
    pub fn new(setup: Setup, seed: u64, fault: Option<Fault>) -> Self {
        let mut dice = Dice::new(seed);
        let most = 20 - u32::from(fault == Some(Fault::BonusUpTo19));
        let piles = match setup.piles {
            Some(piles) => piles,
            // The same roll as the sound game's, so that only a case with a pile of 20 can tell.
            None if setup.bonus => [(); 3].map(|()| dice.roll(10, 20).min(most)),
            None if fault == Some(Fault::ShortStart) => [10, 10, 9],
            None => [10; 3],
        };
        Self {
            fault,
            piles: piles.map(i64::from),
            is_perfect: setup
                .computer
                .map_or(setup.bonus, |computer| computer == Computer::Perfect),
            dice,
            chosen: None,
            refused: None,
            printed: String::new(),
            state: State::Waiting,
        }
    }

    fn has(&self, fault: Fault) -> bool {
        self.fault == Some(fault)
    }

    fn choose_pile(&mut self, answer: &str) {
        let after_bad_letter = self.refused == Some(Refused::Letter);
        let index = |letter: &str| {
            ["a", "b", "c"]
                .iter()
                .position(|name| name.eq_ignore_ascii_case(letter))
        };
        let pile = match (self.fault, index(answer)) {
            (Some(Fault::CapitalRefused), _) if answer == "B" => None,
            (Some(Fault::SmallLetterRefused), _) if answer == "c" => None,
            (Some(Fault::FirstLetterOnly), None) => answer.get(..1).and_then(index),
            (Some(Fault::OtherLetterIsC), None) => Some(2),
            (Some(Fault::SecondBadLetter), None) if after_bad_letter => Some(2),
            (_, pile) => pile,
        };
        let overlooks_empty = self.has(Fault::EmptyPileAccepted)
            || self.has(Fault::EmptyAfterBadLetter) && after_bad_letter;
        match pile {
            None if self.has(Fault::OtherLetterLosesTurn) => {
                self.say(INVALID);
                self.computers_turn();
            }
            None => self.refuse(Refused::Letter, INVALID),
            Some(pile) if self.piles[pile] <= 0 && !overlooks_empty => {
                self.refuse(
                    Refused::Empty,
                    &format!("Pile {answer} is empty, pick another"),
                );
            }
            Some(pile) => self.ask_count(pile),
        }
    }

    fn take(&mut self, pile: usize, answer: &str) {
        let size = match self.fault {
            Some(Fault::LimitOfPileA) => self.piles[0],
            _ => self.piles[pile],
        };
        let is_allowed = |&count: &i64| match self.fault {
            Some(Fault::TakesZero) => (0..=size).contains(&count),
            Some(Fault::TakesNegative) => count != 0 && count <= size,
            Some(Fault::TakesOneTooMany) => (1..=size + 1).contains(&count),
            Some(Fault::RefusesOne) => (2..=size).contains(&count),
            Some(Fault::RefusesWholePile) => (1..size).contains(&count),
            Some(Fault::SecondBadCount) if self.refused == Some(Refused::Count) => true,
            _ => (1..=size).contains(&count),
        };
        let number = answer
            .parse::<i64>()
            .ok()
            .filter(|count| count.unsigned_abs() <= u32::MAX.into());
        let Some(count) = number.filter(is_allowed) else {
            let message = format!("Pick a number between 1 and {size}");
            if self.piles[pile] == 0 {
                self.say(&message);
                return self.ask_count(pile);
            }
            return self.refuse(Refused::Count, &message);
        };
        let slip = usize::from(self.has(Fault::PileCTakesFromB) && pile == 2);
        self.piles[pile - slip] -= count;
        if self.is_over() {
            return self.end(self.has(Fault::AlwaysWins));
        }
        self.show();
        self.computers_turn();
    }

    fn computers_turn(&mut self) {
        self.refused = None;
        let twice = self.has(Fault::MovesTwice) && nim_sum(self.piles) == 0;
        self.computer_moves();
        if twice && !self.is_over() {
            self.computer_moves();
        }
        if self.is_over() && !self.has(Fault::PlaysOn) {
            return self.end(!self.has(Fault::AlwaysLoses));
        }
        self.ask_pile();
    }

    fn computer_moves(&mut self) {
        let (pile, count) = if self.is_perfect {
            self.best_move()
        } else {
            self.random_move()
        };
        self.piles[pile] -= count;
        let slip = usize::from(self.has(Fault::AnnouncesWrongPile));
        let name = ["A", "B", "C"][(pile + slip) % 3];
        self.say(&format!("Computer takes {count} from pile {name}"));
    }

    fn random_move(&mut self) -> (usize, i64) {
        let open: Vec<usize> = (0..3).filter(|&pile| self.piles[pile] > 0).collect();
        let rolled = self.dice.pick(&open);
        let pile = match self.fault {
            Some(Fault::AlwaysFirstPile) => open[0],
            Some(Fault::PicksEmptyPile) => {
                (0..3).find(|pile| !open.contains(pile)).unwrap_or(rolled)
            }
            _ => rolled,
        };
        match u32::try_from(self.piles[pile]).unwrap_or(u32::MAX) {
            0 => (pile, 0),
            _ if self.has(Fault::AlwaysTakesOne) => (pile, 1),
            size => (pile, self.dice.roll(1, size).into()),
        }
    }

    fn best_move(&self) -> (usize, i64) {
        let piles = self.piles.map(|size| size.max(0));
        let loses = |piles: Piles| match piles.iter().all(|&size| size <= 1)
            && !self.has(Fault::NoMisereEnding)
        {
            true => nim_sum(piles) == 1,
            false => nim_sum(piles) == 0,
        };
        let tries =
            (0..3).flat_map(|pile| [nim_sum(piles) ^ piles[pile], 0, 1].map(|left| (pile, left)));
        let winning = tries
            .filter(|&(pile, left)| left < piles[pile])
            .find(|&(pile, left)| {
                let mut after = piles;
                after[pile] = left;
                loses(after)
            });
        let largest = (0..3).min_by_key(|&pile| -piles[pile]).unwrap_or(0);
        match winning {
            Some((pile, left)) => (pile, piles[pile] - left),
            None => (largest, i64::from(!self.has(Fault::PassesWhenLost))),
        }
    }

    fn is_over(&self) -> bool {
        self.piles.iter().all(|&size| size <= 0)
    }

    fn end(&mut self, player_wins: bool) {
        self.say(if player_wins {
            "Congrats: you win"
        } else {
            "Sorry: you lose"
        });
        self.state = if self.has(Fault::NeverStops) {
            State::TimedOut
        } else {
            State::Exited(0)
        };
    }

    fn refuse(&mut self, answer: Refused, message: &str) {
        self.refused = Some(answer);
        self.say(message);
        self.ask_pile();
    }

    fn ask_pile(&mut self) {
        self.chosen = None;
        self.show();
        self.printed += "Select a pile: ";
    }

    fn ask_count(&mut self, pile: usize) {
        self.chosen = Some(pile);
        self.printed += "How many do you want to remove? ";
    }

    fn show(&mut self) {
        let [a, b, c] = self.piles;
        self.say(&format!("A B C\n{a} {b} {c}"));
    }

    fn say(&mut self, line: &str) {
        self.printed += line;
        self.printed.push('\n');
    }
}

const INVALID: &str = "Invalid pile letter, select a, b or c";

fn nim_sum([a, b, c]: Piles) -> i64 {
    a ^ b ^ c
}

#[cfg(test)]
mod tests {
    use super::super::fault::FAULTS;
    use super::*;
    use crate::driver::Conversation;
    use crate::transcript::Transcript;

    /// A game of random answers, most of them legal, and the lines that were typed.
    fn random_game(seed: u64, fault: Option<Fault>) -> (Setup, Transcript, Vec<&'static str>) {
        const LETTERS: [&str; 10] = ["a", "b", "c", "A", "B", " C", "d", "ab", "", "é"];
        let counts = Vec::from_iter("1 1 2 3 +4 5 10 11 0 -1 x 99999999999".split(' '));
        let mut dice = Dice::new(!seed);
        let setup = Setup {
            bonus: seed % 3 == 1,
            piles: (seed % 4 == 3).then(|| [dice.roll(0, 5), dice.roll(0, 5), dice.roll(1, 5)]),
            computer: dice.pick(&[None, None, Some(Computer::Random), Some(Computer::Perfect)]),
        };
        let mut talk = Conversation::begin(
            Box::new(FaultyGame::new(setup, seed, fault)),
            Limits::default(),
        )
        .unwrap();
        let mut typed = Vec::new();
        while talk.is_waiting() && typed.len() < 150 {
            let asks_count = talk.transcript().last_output().ends_with("? ");
            let answer = if asks_count {
                dice.pick(&counts)
            } else {
                dice.pick(&LETTERS)
            };
            typed.push(answer);
            talk.send(Input::Line(answer.to_owned())).unwrap();
        }
        (setup, talk.finish(), typed)
    }

    #[test]
    fn without_a_fault_it_is_assign2() {
        for seed in 0..300 {
            let (setup, transcript, typed) = random_game(seed, None);
            assert_eq!(
                transcript.text(),
                setup.transcript(seed, &typed),
                "{setup:?}, seed {seed}"
            );
        }
    }

    #[test]
    fn every_fault_shows_in_some_game_and_none_panics() {
        let sound: Vec<Transcript> = (0..40).map(|seed| random_game(seed, None).1).collect();
        for planted in FAULTS {
            let games = (0..).zip(&sound);
            let changed =
                games.filter(|(seed, sound)| random_game(*seed, Some(planted.fault)).1 != **sound);
            assert!(changed.count() > 0, "{}", planted.id);
        }
    }
}
