//! Judges what a program does with the answer to its question for a pile.

use super::{Asked, Choice, Effect, Exchange, Game};
use crate::nim::referee::Rule;
use crate::nim::referee::board::{Pile, Take};
use crate::nim::referee::probe::{Probe, Slip};
use crate::nim::referee::read::Topic;

impl Choice {
    /// Its one character. Longer answers are read in many ways, and the assignment names none.
    pub(super) fn letter(&self) -> Option<char> {
        self.typed.parse().ok()
    }

    /// "apple" or "a 3": to take it as pile A is as fair as to refuse it.
    pub(super) fn is_debatable(&self) -> bool {
        self.letter().is_none() && (self.pile.is_some() || self.typed.is_empty())
    }
}

impl Game {
    pub(super) fn pile(&mut self, exchange: &Exchange) {
        let pile = exchange.typed.chars().next().and_then(Pile::from_letter);
        let slip = match pile {
            None => Some(Slip::Letter),
            Some(pile) => (self.board[pile] == 0).then_some(Slip::Empty),
        };
        let choice = Choice {
            typed: exchange.typed.clone(),
            pile,
            slip,
            place: self.place(exchange.line),
            refused_counts: Vec::new(),
        };
        self.chosen = pile.map(|pile| (choice.clone(), self.board[pile]));
        let played = exchange.sign_of_play(self.board);
        if let Some(pile) = pile
            .filter(|&pile| self.board[pile] == 1 && played.is_some() && choice.letter().is_some())
        {
            // Skipping the question for a count is fair when only one answer is possible.
            self.player(exchange, &choice, Take { pile, count: 1 });
        } else if let Some(line) = played {
            self.played_without_a_count(&choice, line);
        } else if !exchange.is_waiting() {
            self.stopped(exchange, choice.letter().is_some());
        } else {
            let was_a_guess = std::mem::take(&mut self.is_guess);
            match self.asks_after_pile(exchange, &choice) {
                Some(Topic::Pile) => self.pile_refused(exchange, &choice),
                Some(_) => {
                    if was_a_guess && exchange.reading.question != self.question {
                        self.voice.retries.learn(&self.question, Topic::Pile);
                    }
                    self.effect = Effect::Accepted;
                    self.count_question_words(exchange);
                    self.asked = Asked::Count(choice);
                }
                None => self.asked = Asked::Either(choice),
            }
        }
    }

    fn asks_after_pile(&self, exchange: &Exchange, choice: &Choice) -> Option<Topic> {
        let (question, complains) = (&exchange.reading.question, exchange.reading.complains);
        if self.voice.prompts.is_ambiguous(question) {
            return None;
        }
        let is_good = choice.slip.is_none() && !choice.is_debatable();
        let known = match self.voice.prompts.has_seen_a_count() {
            true => self.voice.prompts.roughly(question),
            false => self.voice.prompts.exactly(question),
        };
        match (known, question.topic) {
            // Until a move has been made, this may be a program with one prompt for both answers.
            (Some(Topic::Pile), None)
                if is_good && !complains && !self.voice.prompts.has_seen_a_count() =>
            {
                None
            }
            (Some(known), _) => Some(known),
            (None, Some(Topic::Count)) if is_good || !complains => Some(Topic::Count),
            (None, Some(Topic::Count)) => None,
            (None, topic) if is_good => self
                .voice
                .prompts
                .roughly(question)
                .or(topic)
                .filter(|&topic| topic == Topic::Pile && complains),
            (None, topic) => {
                let is_refusal = complains
                    || topic == Some(Topic::Pile)
                    || self.voice.prompts.has_seen_a_count();
                self.voice
                    .prompts
                    .roughly(question)
                    .or(is_refusal.then_some(Topic::Pile))
            }
        }
    }

    /// The program asks for a pile again, with the board unchanged.
    pub(super) fn pile_refused(&mut self, exchange: &Exchange, choice: &Choice) {
        self.asked = Asked::Pile;
        self.effect = Effect::Refused;
        match (choice.slip, choice.pile, choice.letter()) {
            (None, Some(pile), Some(letter)) => {
                let sentence = format!(
                    "The program refused `{letter}`, though pile {pile} has {}.{}",
                    self.board[pile],
                    self.context()
                );
                let place = choice.place;
                let is_taken_for_empty = exchange.output.to_lowercase().contains("empty")
                    || self.board.empty_pile().is_some()
                        && self.slips.is_empty()
                        && self.record.kept.contains(&Probe::Letter(letter));
                if is_taken_for_empty {
                    self.fault_unless(&[Rule::Letters], Rule::Empty, place.line, sentence);
                } else {
                    self.record.refused_letters.push(letter);
                    self.fault(Rule::Letters, place.line, sentence);
                }
            }
            (Some(Slip::Empty), Some(pile), Some(letter)) => {
                self.record.kept.push(Probe::Empty(letter));
                self.refused(Slip::Empty, &choice.typed);
                self.empty_pile_words(exchange, pile);
            }
            _ => {
                self.refused(Slip::Letter, &choice.typed);
                self.bad_letter_words(exchange);
            }
        }
    }

    fn played_without_a_count(&mut self, choice: &Choice, line: usize) {
        self.effect = Effect::Accepted;
        self.asked = Asked::Nothing;
        let (typed, context) = (&choice.typed, self.context());
        match choice.slip {
            _ if choice.is_debatable() => self.lose_track(
                Rule::Letters,
                line,
                &format!("play went on after `{typed}`"),
            ),
            _ if self.is_inferred => self.board_contradicts_computer(line),
            Some(slip) => self.fault(
                slip.rule(),
                line,
                format!(
                    "`{typed}` is {slip}, so the program must ask again with the same board. \
                     Instead play went on.{context}"
                ),
            ),
            None => {
                self.record.refused_letters.extend(choice.letter());
                self.fault(
                    Rule::Letters,
                    line,
                    format!(
                        "`{typed}` names a pile, but play went on with no \
                         question for the count.{context}"
                    ),
                );
            }
        }
    }
}
