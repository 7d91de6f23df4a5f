//! Judges how a game ends: when, with which winner, and whether the program then stops.

use super::{Asked, Exchange, Game, Phase};
use crate::referee::Rule;
use crate::referee::board::Side;
use crate::referee::probe::Probe;
use crate::referee::read::{At, Event, Topic};
use crate::transcript::State;

/// How many answers a program may want after the verdict: "Play again?", then "Press Enter".
const MOST_ANSWERS: usize = 2;

impl Game {
    /// `taker` has taken the last object. `later` is what the program showed after that.
    pub(super) fn ending(&mut self, exchange: &Exchange, taker: Side, later: &[At<Event>]) {
        self.asked = Asked::Nothing;
        let reading = &exchange.reading;
        let winner = taker.other();
        let took = format!("The piles are empty, and {taker} took the last object");
        let mut moves = later.iter().filter_map(At::announcement);
        if let Some(said) = moves.find(|said| said.what.is_computers_move()) {
            return self.fault(
                Rule::Ending,
                said.line,
                format!("{took}, but the computer made another move."),
            );
        }
        let named: Vec<At<Side>> = reading.winners().collect();
        let Some(last) = named.last().copied().or(reading.implied_winner) else {
            let line = exchange.last_line();
            let asks = self
                .voice
                .prompts
                .roughly(&reading.question)
                .or(reading.question.topic);
            if let Some(breakdown) = exchange.breakdown() {
                let sentence = format!(
                    "{took}, but the program {breakdown} and named no winner. \
                     It must check for the end after each move."
                );
                self.fault(Rule::Ending, line, sentence);
            } else if asks == Some(Topic::Pile) && exchange.is_waiting() {
                self.fault(
                    Rule::Ending,
                    line,
                    format!("{took}, but the program asked for another move."),
                );
            } else if reading.has_unread_words || exchange.state == State::Unrecorded {
                self.doubt(
                    Rule::Ending,
                    line,
                    format!("{took}. The referee could not read who the program says has won."),
                );
                self.after_the_end(exchange, 0);
            } else {
                self.fault(
                    Rule::Ending,
                    line,
                    format!("{took}, but the program did not say who won."),
                );
                self.after_the_end(exchange, 0);
            }
            return;
        };
        if named.iter().any(|other| other.what != last.what) {
            self.doubt(
                Rule::Ending,
                last.line,
                format!("{took}. The program seems to name both sides as the winner."),
            );
        } else if last.what == winner {
            self.named_winner = Some(winner);
            self.record.kept.push(if winner == Side::Player {
                Probe::PlayerWins
            } else {
                Probe::PlayerLoses
            });
            self.winner_words(exchange, winner, last.line);
        } else {
            self.named_winner = Some(last.what);
            self.fault(
                Rule::Ending,
                last.line,
                format!(
                    "{took}, so {winner} wins. The program says that {} wins.",
                    last.what
                ),
            );
        }
        self.after_the_end(exchange, 0);
    }

    /// The program has finished, though by the last board objects are left. `is_unshown` says that
    /// no board came after the computer's turn, so it may have taken more than it said.
    pub(super) fn early_end(&mut self, exchange: &Exchange, is_unshown: bool) {
        let named = exchange.reading.winners().last();
        if named.is_none() && (exchange.breakdown().is_some() || exchange.state != State::Exited(0))
        {
            return self.stopped(exchange, true);
        }
        let line = named.map_or(exchange.last_line(), |named| named.line);
        let may_have_won = is_unshown
            && self.board.open_piles().count() == 1
            && named.is_some_and(|named| named.what == Side::Player);
        if may_have_won {
            self.record.kept.push(Probe::PlayerWins);
        }
        let sentence = format!(
            "The game ended at {}. It must go on until every pile is empty, and the \
             computer must announce its last move too.",
            self.board
        );
        self.fault_unless(
            may_have_won.then_some(Rule::Computer).as_slice(),
            Rule::Ending,
            line,
            sentence,
        );
        self.after_the_end(exchange, 0);
    }

    pub(super) fn offers_another_game(&self, exchange: &Exchange) -> bool {
        exchange.reading.question.topic == Some(Topic::YesOrNo)
            && exchange.reading.winners().next().is_some()
    }

    /// `answers` is how many inputs have come since the verdict.
    pub(super) fn after_the_end(&mut self, exchange: &Exchange, answers: usize) {
        self.phase = Phase::Over { answers };
        self.asked = Asked::Nothing;
        let (reading, line) = (&exchange.reading, exchange.last_line());
        let asks = self
            .voice
            .prompts
            .roughly(&reading.question)
            .or(reading.question.topic);
        let shows_new_game = reading.boards().next_back().is_some_and(|shown| {
            shown.what.0.iter().all(|&size| size >= 10)
                && reading.winners().all(|named| named.line < shown.line)
        });
        if let Some(breakdown) = exchange.breakdown() {
            return self.fault(
                Rule::Exits,
                line,
                format!("The game was over, and then the program {breakdown}."),
            );
        }
        match exchange.state {
            State::Exited(code) => {
                self.record.kept.push(Probe::Stops);
                self.record.notes.extend((code != 0).then(|| {
                    format!(
                        "After the verdict the program exits with code {code}, where 0 is usual."
                    )
                }));
            }
            _ if shows_new_game && answers > 0 && !exchange.typed.starts_with(['n', 'N']) => {
                self.named_winner = None;
                self.opening(exchange);
            }
            _ if shows_new_game => self.fault(
                Rule::Exits,
                line,
                "The game was over, but the program began another instead of stopping.".to_owned(),
            ),
            State::Unrecorded if self.voice.prompts.roughly(&reading.question).is_none() => {
                self.record.kept.push(Probe::Stops)
            }
            _ if asks == Some(Topic::Pile) => self.fault(
                Rule::Exits,
                line,
                "The game was over, but the program asked for another move.".to_owned(),
            ),
            _ if answers < MOST_ANSWERS => self.asked = Asked::Aside(asks),
            _ if reading.question.shape.is_empty() => self.fault(
                Rule::Exits,
                line,
                "The game was over, but the program kept waiting for input.".to_owned(),
            ),
            _ => self.lose_track(
                Rule::Exits,
                line,
                "after the verdict the program asks something that it could not answer",
            ),
        }
    }
}
