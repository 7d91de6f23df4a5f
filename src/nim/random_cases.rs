//! Random cases with Nim's meanings, and random plan.toml files, must be played or refused, and never cause a panic.

use std::path::Path;

use super::NimReferee;
use crate::driver::{Conversation, Limits, Reply, Session};
use crate::games::Dice;
use crate::plan::{Case, Settings};
use crate::problem::Problem;
use crate::runner::play;
use crate::transcript::{Input, State};

#[rustfmt::skip]
const PIECES: [&str; 59] = [
    "\n", "\n", "\n", "\n", "\n> ", "\n> ", "\n! ", "\n~ ", "\n#", "\\", " ", "\t", "\u{a0}", "\u{feff}", "\u{300}",
    "Title:", "Run:", "Exit:", "Timeout:", "Match: exact\n", "Kind:", "run =", "name=", "\"", "'", "“", "–", "…",
    "{", "}", "{pile}", "{pile size}", "{refused}", "{accepted}", "{whole pile}", "{play to win}", "{end of input}",
    "Match: lenient\n", "\n{asks again}\n", "\n{nothing else}\n", "\n{dice 1 of 1..6}\n", "{key a}", "$", ",5",
    "A B C\n", "10 10 10\n", "Select a pile: ", "a", "é", "İ", "赢", "1", "-", ".", "e9", "(", "[", "*", "\x1b",
];

fn text(dice: &mut Dice) -> String {
    (0..dice.roll(0, 14)).map(|_| dice.pick(&PIECES)).collect()
}

/// A program that prints the same sort of text, and ends in any way.
struct Babbler(Dice);

impl Session for Babbler {
    fn exchange(&mut self, _: Option<&Input>, _: Limits) -> Result<Reply, Problem> {
        let ending = self.0.pick(&[
            State::Exited(0),
            State::Exited(1),
            State::Flooded,
            State::TimedOut,
        ]);
        let state = if self.0.roll(0, 5) == 0 {
            ending
        } else {
            State::Waiting
        };
        Ok(Reply {
            bytes: text(&mut self.0).into_bytes(),
            state,
        })
    }
}

fn fuzz(rounds: u64) {
    let file = Path::new("fuzz");
    let defaults = super::assignment().defaults;
    let mut played = 0;
    for seed in 0..rounds {
        let mut dice = Dice::new(seed);
        let text = text(&mut dice);
        if let Err(problem) = Settings::parse(&text, file) {
            assert!(problem.line.is_some(), "{text:?}");
        }
        let Ok(case) = Case::parse(&text, file, &defaults) else {
            continue;
        };
        let talk = Conversation::begin(Box::new(Babbler(dice)), Limits::default()).unwrap();
        let game = play(&case, talk, Limits::default(), Some(&NimReferee)).unwrap();
        let lines = game.transcript.lines();
        for step in game.steps.iter().filter(|step| step.meaning.is_none()) {
            let typed = step.first_line.map(|line| lines[line].typed);
            assert_ne!(
                typed,
                Some(None),
                "seed {seed}: a step must begin where it was typed"
            );
        }
        played += 1;
    }
    assert!(played > rounds / 4);
}

#[test]
fn a_few_thousand_random_cases() {
    fuzz(3_000);
}

#[test]
#[ignore = "takes a minute or two"]
fn half_a_million_random_cases() {
    fuzz(500_000);
}
