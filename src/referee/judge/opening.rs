//! Judges what a program prints before the first move.

use super::{Asked, Exchange, Game, Phase, Start};
use crate::referee::Rule;
use crate::referee::probe::Probe;
use crate::referee::read::{Layout, Topic};
use crate::transcript::State;

/// How many questions, such as for a name, may come before the game.
pub(in crate::referee) const MOST_ASIDES: usize = 4;

impl Game {
    pub(super) fn opening(&mut self, exchange: &Exchange) {
        let reading = &exchange.reading;
        let topic = reading.question.topic;
        let may_go_on = exchange.state == State::Waiting && self.turns < Some(MOST_ASIDES);
        let is_aside = matches!(topic, Some(Topic::Name | Topic::YesOrNo));
        if let Some(breakdown) = exchange.breakdown() {
            self.fault(
                Rule::Exits,
                exchange.last_line(),
                format!("The program {breakdown} before the first move."),
            );
            self.asked = Asked::Nothing;
            return;
        }
        // The rules may show an example, so the last board counts, unless the computer has opened.
        let said = reading.events.iter().position(|event| {
            event
                .announcement()
                .is_some_and(|said| said.what.is_computers_move())
        });
        let before_move =
            said.and_then(|said| (0..said).rfind(|&at| reading.events[at].board().is_some()));
        let Some(first) = before_move.map_or(reading.boards().next_back(), |at| {
            reading.events[at].board()
        }) else {
            if is_aside && may_go_on {
                self.asked = Asked::Aside(topic);
            } else if self.record.start.is_some() && exchange.is_waiting() {
                self.begin_play(exchange);
            } else {
                self.lose_track(
                    Rule::Start,
                    reading.last_line,
                    "it found no board of three piles before the first question",
                );
            }
            return;
        };
        if reading.has_labels {
            self.layout = Layout::Labelled;
        }
        self.board = first.what;
        self.record.start = Some((first.what, self.place(first.line)));
        self.judge_start(first.line);
        self.opening_words(exchange);
        if !first.what.is_playable() || first.what.total() == 0 {
            self.asked = Asked::Nothing;
        } else if is_aside && may_go_on {
            self.asked = Asked::Aside(topic);
        } else if let Some(at) = before_move {
            self.phase = Phase::Playing;
            self.computer(exchange, &reading.events[at + 1..], None);
        } else if exchange.is_waiting() || exchange.state == State::Unrecorded {
            self.begin_play(exchange);
        } else {
            self.fault(
                Rule::Exits,
                exchange.last_line(),
                "The program ended without asking for a move.".to_owned(),
            );
            self.asked = Asked::Nothing;
        }
    }

    fn judge_start(&mut self, line: usize) {
        if self.start == Start::Given {
            return;
        }
        if self.board.0.iter().all(|size| (10..=20).contains(size)) {
            self.record.kept.push(Probe::Start);
        } else {
            self.fault(
                Rule::Start,
                line,
                format!(
                    "The game started at {}. Each pile must start at 10, or \
                     for the bonus at 10 to 20.",
                    self.board
                ),
            );
        }
    }

    fn begin_play(&mut self, exchange: &Exchange) {
        self.phase = Phase::Playing;
        if exchange.reading.question.topic == Some(Topic::Count) && exchange.state == State::Waiting
        {
            self.lose_track(
                Rule::Letters,
                exchange.reading.last_line,
                "the first question seems to ask for a count, and not for a pile",
            );
        } else {
            self.next_turn(exchange);
        }
    }

    /// The board has changed, and it is the player's turn.
    pub(super) fn next_turn(&mut self, exchange: &Exchange) {
        self.slips.clear();
        (self.is_guess, self.had_unclear_prompt) = (false, false);
        self.asked = Asked::Pile;
        self.voice
            .prompts
            .learn(&exchange.reading.question, Topic::Pile);
    }
}
