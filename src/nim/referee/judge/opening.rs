//! Judges what a program prints before the first move.

use super::{Asked, Exchange, Game, Phase, Start};
use crate::nim::referee::Rule;
use crate::nim::referee::board::Side;
use crate::nim::referee::probe::Probe;
use crate::nim::referee::read::{At, Event, Layout, Topic, aside};
use crate::transcript::State;

/// How many questions, such as for a name, may come before the game.
pub(in crate::nim::referee) const MOST_ASIDES: usize = 4;

impl Game {
    /// `has_chosen` says that one of our answers may have chosen how the game begins.
    pub(super) fn opening(&mut self, exchange: &Exchange, has_chosen: bool) {
        let reading = &exchange.reading;
        let topic = reading.question.topic;
        let may_go_on = exchange.state == State::Waiting && self.turns < Some(MOST_ASIDES);
        let answer = aside::before_game(&exchange.output, topic).filter(|_| may_go_on);
        if let Some(breakdown) = exchange.breakdown() {
            let (line, what) = (
                exchange.last_line(),
                format!("{breakdown} before the first move"),
            );
            self.asked = Asked::Nothing;
            return match has_chosen && reading.crash.is_some() {
                true => self.lose_track(
                    Rule::Exits,
                    line,
                    &format!("after its answer the program {what}"),
                ),
                false => self.fault(Rule::Exits, line, format!("The program {what}.")),
            };
        }
        // The rules may show an example, so the last board counts, unless the computer has opened.
        let opened = computers_opening(&reading.events);
        let first = opened.map_or(reading.boards().next_back(), |at| {
            reading.events[at].board()
        });
        let Some(first) = first else {
            let from_menu = || {
                aside::from_menu(&exchange.output)
                    .filter(|_| may_go_on && topic != Some(Topic::Pile))
            };
            if let Some(answer) = answer {
                self.ask_aside(answer, has_chosen || topic != Some(Topic::Name));
            } else if self.record.start.is_some() && exchange.is_waiting() {
                self.begin_play(exchange);
            } else if let Some(choice) = from_menu() {
                self.record.notes.push(format!(
                    "The program starts with a menu. Only its choice {choice} was tested."
                ));
                self.ask_aside(choice, true);
            } else {
                self.lose_track(Rule::Start, reading.last_line, "it found no board of three piles before the first question. Start with the board, as the samples do");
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
        } else if let Some(answer) = answer {
            self.ask_aside(answer, has_chosen || topic != Some(Topic::Name));
        } else if let Some(at) = opened {
            if !has_chosen {
                let mut said = reading.events[at..].iter().filter_map(At::announcement);
                let line = said.next().map_or(first.line, |said| said.line);
                let sentence = "The computer made the first move. The player must move first.";
                self.fault(Rule::Computer, line, sentence.to_owned());
            }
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

    fn ask_aside(&mut self, answer: String, has_chosen: bool) {
        self.phase = Phase::Opening { has_chosen };
        self.asked = Asked::Aside(answer);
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
        self.miscounted = None;
        (self.is_guess, self.had_unclear_prompt) = (false, false);
        self.asked = Asked::Pile;
        self.voice
            .prompts
            .learn(&exchange.reading.question, Topic::Pile);
    }
}

/// The index of the board from which the computer moved before any question, if it did. A move in
/// an example is followed by a board that is not its result.
fn computers_opening(events: &[At<Event>]) -> Option<usize> {
    let is_move = |event: &At<Event>| {
        event
            .announcement()
            .is_some_and(|it| it.what.is_complete() && it.what.side != Some(Side::Player))
    };
    let said = events.iter().rposition(is_move)?;
    let at = (0..said).rfind(|&at| events[at].board().is_some())?;
    let has_opened = match events[said..].iter().filter_map(At::board).next_back() {
        Some(last) => events[at]
            .board()?
            .what
            .change_to(last.what)
            .is_some_and(|change| change.count > 0),
        None => events[said].announcement()?.what.is_computers_move(),
    };
    has_opened.then_some(at)
}
