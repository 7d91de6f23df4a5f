//! Compares a program's words with the samples', once the boards have shown what happened.

use super::{Exchange, Game};
use crate::nim::referee::Rule;
use crate::nim::referee::board::{Pile, Side, Take};

impl Game {
    pub(super) fn opening_words(&mut self, exchange: &Exchange) {
        self.expect(exchange, 0, &["Welcome to the NIM game"]);
        // A Windows console makes any of these of the è.
        let rules = ["è", "e", "?", "\u{fffd}", "Ã¨", "Þ", "Š"]
            .map(|accent| format!("We play by the mis{accent}re rules"));
        self.expect(exchange, 0, &rules);
        self.expect(exchange, exchange.reading.last_line, &["Select a pile:"]);
    }

    pub(super) fn count_question_words(&mut self, exchange: &Exchange) {
        self.expect(
            exchange,
            exchange.reading.last_line,
            &["How many do you want to remove?"],
        );
    }

    pub(super) fn bad_letter_words(&mut self, exchange: &Exchange) {
        self.expect(
            exchange,
            exchange.line + 1,
            &["Invalid pile letter, select a, b or c"],
        );
    }

    pub(super) fn empty_pile_words(&mut self, exchange: &Exchange, pile: Pile) {
        let letters = [pile.to_string(), pile.letter().to_string()];
        self.expect(
            exchange,
            exchange.line + 1,
            &letters.map(|letter| format!("Pile {letter} is empty, pick another")),
        );
    }

    pub(super) fn range_words(&mut self, exchange: &Exchange, size: i64) {
        self.expect(
            exchange,
            exchange.line + 1,
            &[format!("Pick a number between 1 and {size}")],
        );
    }

    pub(super) fn computer_words(&mut self, exchange: &Exchange, take: Take, line: usize) {
        // A wrong announcement is the computer's fault, and not a matter of words.
        if !self
            .record
            .faults
            .iter()
            .any(|fault| fault.rule == Rule::Computer)
        {
            self.expect(exchange, line, &[format!("Computer takes {take}")]);
        }
    }

    pub(super) fn winner_words(&mut self, exchange: &Exchange, winner: Side, line: usize) {
        self.expect(
            exchange,
            line,
            &[if winner == Side::Player {
                "Congrats: you win"
            } else {
                "Sorry: you lose"
            }],
        );
    }

    /// The first of `phrases` is the samples' own. Spacing is free.
    fn expect(&mut self, exchange: &Exchange, line: usize, phrases: &[impl AsRef<str>]) {
        let is_reported = self
            .record
            .faults
            .iter()
            .any(|fault| fault.rule == Rule::Wording);
        if is_reported {
            return;
        }
        let output = exchange
            .output
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        if !phrases
            .iter()
            .any(|phrase| output.contains(phrase.as_ref()))
        {
            self.fault(
                Rule::Wording,
                line,
                format!("Here the samples say \"{}\".", phrases[0].as_ref()),
            );
        }
    }
}
