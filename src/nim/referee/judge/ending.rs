//! Judges how a game ends: when, with which winner, and whether the program then stops.

use super::{Asked, Exchange, Game, Phase};
use crate::nim::referee::Rule;
use crate::nim::referee::board::{Side, Take};
use crate::nim::referee::probe::{Finish, Probe};
use crate::nim::referee::read::{At, Event, Topic, aside};
use crate::transcript::State;

/// How many answers a program may want after the verdict: "Play again?", then "Press Enter".
const MOST_ANSWERS: usize = 2;

/// What has passed since the verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Epilogue {
    answers: usize,
    /// Whether the verdict came with a question.
    has_asked: bool,
}

impl Game {
    /// `taker` has taken the last object, with `last_move` if that is known. `later` is what the
    /// program showed after that.
    pub(super) fn ending(
        &mut self,
        exchange: &Exchange,
        taker: Side,
        last_move: Option<Take>,
        later: &[At<Event>],
    ) {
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
                    format!("{took}. The referee could not read who the program says has won. It understands \
                         words such as \"You win\" and \"You lose\"."),
                );
                self.after_the_end(exchange);
            } else {
                self.fault(
                    Rule::Ending,
                    line,
                    format!("{took}, but the program did not say who won."),
                );
                self.after_the_end(exchange);
            }
            return;
        };
        let plain = &reading.plain_winners;
        if plain.contains(&Side::Player) && plain.contains(&Side::Computer) {
            self.fault(
                Rule::Ending,
                last.line,
                format!("{took}, but the program names both sides as the winner."),
            );
        } else if named.iter().any(|other| other.what != last.what) {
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

            let finish = last_move.map(|take| Finish {
                taker,
                pile: take.pile,
                is_many: take.count > 1,
            });
            self.record.kept.extend(finish.map(Probe::Finish));
            self.winner_words(exchange, winner, last.line);
        } else if named.is_empty() || reading.is_figurative {
            self.doubt(Rule::Ending, last.line, format!("{took}, so {winner} wins. The program seems to mean that {} wins, but does not say so plainly.", last.what));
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
        self.after_the_end(exchange);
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
        self.after_the_end(exchange);
    }

    pub(super) fn offers_another_game(&self, exchange: &Exchange) -> bool {
        exchange.reading.question.topic == Some(Topic::YesOrNo)
            && exchange.reading.winners().next().is_some()
    }

    /// Judges what follows the verdict, and each answer since.
    pub(super) fn after_the_end(&mut self, exchange: &Exchange) {
        let epilogue = match self.phase {
            Phase::Over(so_far) => Epilogue {
                answers: so_far.answers + 1,
                ..so_far
            },
            _ => Epilogue {
                answers: 0,
                has_asked: exchange.reading.ends_in_prompt,
            },
        };
        let Epilogue { answers, has_asked } = epilogue;
        self.phase = Phase::Over(epilogue);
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
                self.opening(exchange, true);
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
            _ if answers < MOST_ANSWERS => {
                // A program that reads words does not notice Enter alone.
                let otherwise = if answers > 0 && exchange.output.is_empty() {
                    "n"
                } else {
                    ""
                };
                let answer = aside::after_game(&exchange.output, asks);
                self.asked = Asked::Aside(answer.unwrap_or(otherwise.to_owned()));
            }
            _ if reading.question.shape.is_empty() && !has_asked => self.fault(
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
