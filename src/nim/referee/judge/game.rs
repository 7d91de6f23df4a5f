//! The judge of one game: it reads each answer of the program, and has the right step judge it.

use std::mem;

use super::exchange::Exchange;
use super::learned::LearnedWords;
use super::log::{GameLog, Place};
use super::opening::{self, FirstBoard};
use super::state::{Asked, Certainty, PlayersTurn, Reaction};
use super::step::Step;
use super::{count, ending, pile};
use crate::driver::Conversation;
use crate::nim::referee::board::Board;
use crate::nim::referee::read::question::{Question, Topic};
use crate::nim::referee::read::reading::Reading;
use crate::nim::referee::read::side_questions::AnswerKind;
use crate::problem::Problem;
use crate::transcript::{Input, State, Transcript};

/// A program that wants more in a row is pausing without end.
pub(crate) const MAX_SIDE_ANSWERS: usize = 16;

pub(crate) struct GameJudge {
    pub log: GameLog,
    pub words: LearnedWords,
    pub turn: PlayersTurn,
    pub asked: Asked,
    first_board: FirstBoard,
    /// The prompt that the next input answers.
    question: Question,
    /// How many answers of the program have been judged, and how many lines they hold.
    judged: usize,
    lines: usize,
}

impl Default for GameJudge {
    fn default() -> Self {
        Self::new(FirstBoard::Assignment, LearnedWords::default())
    }
}

impl GameJudge {
    pub fn new(first_board: FirstBoard, words: LearnedWords) -> Self {
        Self {
            log: GameLog::default(),
            words,
            turn: PlayersTurn::at(Board::EMPTY, false),
            asked: Asked::Opening(None),
            first_board,
            question: Question::default(),
            judged: 0,
            lines: 0,
        }
    }

    /// Types `line`, and judges the program's answer.
    pub fn send(&mut self, line: impl ToString, talk: &mut Conversation) -> Result<(), Problem> {
        talk.send(Input::Line(line.to_string()))?;
        self.follow(talk.transcript());
        Ok(())
    }

    /// Answers what the program asks before its first move, or in the middle of an answer.
    pub fn answer_side_questions(&mut self, talk: &mut Conversation) -> Result<(), Problem> {
        self.follow(talk.transcript());
        for _ in 0..MAX_SIDE_ANSWERS {
            match self.asked.side_answer().filter(|_| !self.log.is_over) {
                Some(answer) => self.send(answer.to_owned(), talk)?,
                None => break,
            }
        }
        Ok(())
    }

    /// Judges the part of `transcript` that is new since the last call.
    pub fn follow(&mut self, transcript: &Transcript) {
        while self.judged <= transcript.turns.len() {
            self.log.reaction = Reaction::Unclear;
            self.asked = match (
                mem::replace(&mut self.asked, Asked::Nothing),
                self.read(transcript),
            ) {
                // The assignment does not say what happens at the end of input.
                (Asked::Nothing, _) | (_, None) => Asked::Nothing,
                (Asked::Enter(paused), Some(rest)) => self.step(paused.1, joined(paused.0, rest)),
                (asked, Some(exchange)) => self.step(asked, exchange),
            };
            self.judged += 1;
        }
    }

    /// Ends a game that is still at a question before any board. A case may stop at a name or a
    /// numbered menu, but any other question is more likely to belong to another game.
    pub fn stop_guessing(&mut self) {
        if let (Asked::Opening(Some(answer)), None) = (&self.asked, self.log.start)
            && matches!(answer.kind, AnswerKind::Guess | AnswerKind::MenuItem)
            && (answer.kind == AnswerKind::Guess || answer.typed.parse::<i64>().is_err())
        {
            let (inputs, line) = (self.judged - 1, self.lines - 1);
            self.log
                .doubts
                .push(opening::no_board(Place { inputs, line }));
        }
    }

    /// The next exchange, or `None` if it is the end of input.
    fn read(&mut self, transcript: &Transcript) -> Option<Exchange> {
        let (typed, output) = match self.judged.checked_sub(1).map(|at| &transcript.turns[at]) {
            None => ("", &transcript.opening),
            Some(turn) => match &turn.input {
                Input::Line(typed) | Input::Key(typed) => (typed.trim(), &turn.output),
                Input::End => return None,
            },
        };
        let has_more = self.judged < transcript.turns.len();
        let exchange = Exchange {
            typed: typed.to_owned(),
            line: self.lines.saturating_sub(1),
            output: output.clone(),
            reading: Reading::of(output, self.lines, self.words.layout, &self.words.names),
            state: if has_more {
                State::Waiting
            } else {
                transcript.state
            },
            has_more,
            is_pasted: transcript.state == State::Unrecorded,
        };
        self.lines += output.matches('\n').count() + 1;
        Some(exchange)
    }

    fn step(&mut self, asked: Asked, exchange: Exchange) -> Asked {
        let wants_enter = exchange.reading.question.topic == Some(Topic::Enter);
        if wants_enter && exchange.state == State::Waiting && !self.log.is_over {
            return Asked::Enter(Box::new((exchange, asked)));
        }
        let is_silent = exchange.typed.is_empty() && exchange.output.trim().is_empty();
        let step = &mut Step {
            exchange: &exchange,
            reading: &exchange.reading,
            answered: &self.question,
            inputs: self.judged,
            turn: &mut self.turn,
            log: &mut self.log,
            words: &mut self.words,
        };
        let next = match asked {
            Asked::Opening(answer) => opening::judge(step, answer, self.first_board),
            Asked::AfterGame(_) if ending::is_rematch(&exchange) => {
                (step.log.is_over, step.log.named_winner) = (false, None);
                opening::judge(step, None, self.first_board)
            }
            Asked::AfterGame(question) => ending::after_game(step, Some(question)),
            // Most programs read words, and wait on in silence after a blank line.
            _ if is_silent && exchange.is_waiting() => return asked,
            Asked::Count(answer) => count::judge(step, answer, true),
            Asked::Either(answer) if exchange.number().is_some() => {
                step.turn.certainty = step.turn.certainty.min(Certainty::HadUnclearPrompt);
                count::judge(step, answer, false)
            }
            Asked::Either(_) => {
                step.turn.certainty = Certainty::Guessing;
                pile::judge(step)
            }
            Asked::Pile => pile::judge(step),
            Asked::Enter(_) | Asked::Nothing => asked,
        };
        self.question = exchange.reading.question;
        next
    }
}

/// One answer again, from the two parts into which a "press Enter" has cut it.
fn joined(first: Exchange, rest: Exchange) -> Exchange {
    Exchange {
        typed: first.typed,
        line: first.line,
        output: first.output + &rest.output,
        reading: first.reading.followed_by(rest.reading),
        ..rest
    }
}
