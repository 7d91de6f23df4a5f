//! Follows one game turn by turn, and records each rule that it sees kept or broken.
//!
//! A turn is a pile (`pile.rs`) and a count (`count.rs`). A legal count leads to the player's move
//! (`player.rs`), the computer's (`computer.rs`), and in the end to a winner (`ending.rs`).

mod computer;
mod count;
mod ending;
mod exchange;
mod opening;
mod pile;
mod player;
mod prompts;
mod record;
mod wording;

use super::Rule;
use super::board::{Board, Pile, Side};
use super::probe::{Probe, Slip};
use super::read::{Layout, Question, Reading, Topic};
use crate::transcript::{Input, State, Transcript};
use ending::Epilogue;
use exchange::Exchange;
pub(super) use opening::MOST_ASIDES;
pub(super) use prompts::Voice;
pub(super) use record::{ComputerTurn, Place, Record, Remark};

/// Where a game's first board comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Start {
    Assignment,
    /// The case chose it, so it is not judged.
    Given,
}

/// What the program is waiting for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Asked {
    Pile,
    Count(Choice),
    /// A count, or else a pile again. A number is the safe answer: as a pile it is merely
    /// refused, while a letter as a count crashes most programs.
    Either(Choice),
    /// Something beside the game, such as a name, with the answer to give.
    Aside(String),
    /// The game is over, or cannot be followed any further.
    Nothing,
}

/// The answer to the question for a pile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Choice {
    pub typed: String,
    pub pile: Option<Pile>,
    /// Why the program should refuse it. Some do so only after they have asked for the count.
    pub slip: Option<Slip>,
    pub place: Place,
    pub refused_counts: Vec<i64>,
}

/// What the program did with the last input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    Refused,
    Accepted,
    /// It crashed, hung or quit.
    Stopped,
    Unclear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Opening {
        /// Whether one of our answers may have chosen how the game begins.
        has_chosen: bool,
    },
    Playing,
    Over(Epilogue),
}

pub(super) struct Game {
    pub record: Record,
    pub voice: Voice,
    pub board: Board,
    pub asked: Asked,
    pub effect: Effect,
    /// The last pile that was typed, and its size then.
    pub chosen: Option<(Choice, i64)>,
    /// Who the program said has won, once the piles are empty.
    pub named_winner: Option<Side>,
    start: Start,
    phase: Phase,
    layout: Layout,
    /// The prompt that the next input answers.
    question: Question,
    /// The bad answers refused since the board last changed.
    slips: Vec<(Slip, String)>,
    /// The pile of the last bad count among them.
    miscounted: Option<Pile>,
    /// Whether `asked` is a guess, so that a crash may be our own doing.
    is_guess: bool,
    /// Whether a number was typed in this turn at a prompt that may have asked for a pile.
    had_unclear_prompt: bool,
    /// Whether `board` rests on the computer's word, with no board shown since.
    is_inferred: bool,
    /// An answer that a "press Enter" has cut in two, and what was asked before it.
    paused: Option<(Exchange, Asked)>,
    /// How many inputs have been judged, or `None` before the opening.
    turns: Option<usize>,
    next_line: usize,
}

impl Game {
    pub fn new(start: Start, voice: Voice) -> Self {
        Self {
            record: Record::default(),
            voice,
            board: Board::EMPTY,
            asked: Asked::Aside(String::new()),
            effect: Effect::Unclear,
            chosen: None,
            named_winner: None,
            start,
            phase: Phase::Opening { has_chosen: false },
            layout: Layout::Any,
            question: Question::default(),
            slips: Vec::new(),
            miscounted: None,
            is_guess: false,
            had_unclear_prompt: false,
            is_inferred: false,
            paused: None,
            turns: None,
            next_line: 0,
        }
    }

    pub fn of(transcript: &Transcript, start: Start) -> Self {
        let mut game = Self::new(start, Voice::default());
        game.follow(transcript);
        game
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over(_))
    }

    /// Whether the program waits for Enter in the middle of an answer.
    pub fn is_paused(&self) -> bool {
        self.paused.is_some()
    }

    /// Judges the part of `transcript` that is new since the last call.
    pub fn follow(&mut self, transcript: &Transcript) {
        let last = transcript.turns.len();
        for turns in self.turns.map_or(0, |done| done + 1)..=last {
            self.turns = Some(turns);
            let state = if turns == last {
                transcript.state
            } else {
                State::Waiting
            };
            let (typed, output) = match turns.checked_sub(1).map(|index| &transcript.turns[index]) {
                None => ("", &transcript.opening),
                Some(turn) => match &turn.input {
                    Input::Line(typed) | Input::Key(typed) => (typed.trim(), &turn.output),
                    // The assignment does not say what happens at the end of input.
                    Input::End => {
                        (self.asked, self.effect) = (Asked::Nothing, Effect::Unclear);
                        return;
                    }
                },
            };
            let line = self.next_line.saturating_sub(1);
            if self.question.topic == Some(Topic::Name) && typed != "Computer" {
                self.voice.names.player = typed.split(' ').next().map(str::to_lowercase);
            }
            let reading = Reading::of(output, self.next_line, self.layout, &self.voice.names);
            self.next_line += output.matches('\n').count() + 1;
            self.step(Exchange {
                typed: typed.to_owned(),
                line,
                output: output.clone(),
                reading,
                state,
            });
        }
    }

    fn step(&mut self, mut exchange: Exchange) {
        if let Some((first, asked)) = self.paused.take() {
            self.asked = asked;
            let (output, reading) = (
                first.output + &exchange.output,
                first.reading.followed_by(exchange.reading),
            );
            exchange = Exchange {
                output,
                reading,
                state: exchange.state,
                ..first
            };
        }
        self.effect = Effect::Unclear;
        if self.asked == Asked::Nothing {
            return;
        }
        if !self.is_over()
            && exchange.state == State::Waiting
            && exchange.reading.question.topic == Some(Topic::Enter)
        {
            let asked = std::mem::replace(&mut self.asked, Asked::Aside(String::new()));
            self.paused = Some((exchange, asked));
            return;
        }
        match (self.phase, self.asked.clone()) {
            (Phase::Opening { has_chosen }, _) => self.opening(&exchange, has_chosen),
            (Phase::Over(_), _) => self.after_the_end(&exchange),
            // Most programs read words, and wait on in silence after a blank line.
            _ if exchange.typed.is_empty()
                && exchange.output.trim().is_empty()
                && exchange.is_waiting() =>
            {
                return;
            }
            (_, Asked::Count(choice)) => self.count(&exchange, choice, true),
            (_, Asked::Either(choice)) if exchange.number().is_some() => {
                self.had_unclear_prompt = true;
                self.count(&exchange, choice, false);
            }
            (_, Asked::Either(_)) => {
                self.is_guess = true;
                self.pile(&exchange);
            }
            _ => self.pile(&exchange),
        }
        self.question = exchange.reading.question;
    }

    /// Judges an answer after which the program no longer waits, though objects are left.
    /// `is_named` says whether the assignment names this kind of input.
    fn stopped(&mut self, exchange: &Exchange, is_named: bool) {
        self.asked = Asked::Nothing;
        let Some(breakdown) = exchange
            .breakdown()
            .or((exchange.state != State::Unrecorded).then_some("stopped"))
        else {
            return;
        };
        self.effect = Effect::Stopped;
        let sentence = format!(
            "The program {breakdown} after `{}` was typed, with the board at {}.",
            exchange.typed, self.board
        );
        if !is_named {
            self.record.notes.push(format!(
                "{sentence} The assignment does not ask it to cope with that input."
            ));
        } else if self.is_guess {
            self.doubt(
                Rule::Exits,
                exchange.last_line(),
                format!("{sentence} It was not clear whether it wanted a pile or a count."),
            );
        } else {
            self.fault(Rule::Exits, exchange.last_line(), sentence);
        }
    }

    /// Records a bad answer that the program refused.
    fn refused(&mut self, slip: Slip, typed: &str) {
        self.effect = Effect::Refused;
        let mut earlier = self
            .slips
            .iter()
            .rev()
            .map(|(slip, typed)| (*slip, typed.parse().ok().and_then(Pile::from_letter)));
        match (earlier.next(), slip) {
            (Some((Slip::Empty, Some(pile))), Slip::Letter) => {
                self.record.kept.extend([
                    Probe::LetterAfterEmpty(pile),
                    Probe::Pair(Slip::Empty, slip),
                ]);
            }
            // A program that takes a bad letter for some pile refuses it too, if that pile is empty.
            (_, Slip::Letter) if self.board.empty_pile().is_some() => {}
            (last, _) => {
                let last = last.map(|(slip, _)| slip);
                let is_third =
                    last == Some(slip) && earlier.next().is_some_and(|(first, _)| first == slip);
                self.record.kept.extend(
                    typed
                        .parse()
                        .ok()
                        .filter(|_| slip == Slip::Letter)
                        .map(Probe::BadLetter),
                );
                self.record
                    .kept
                    .extend(last.map(|first| Probe::Pair(first, slip)));
                self.record
                    .kept
                    .extend(is_third.then_some(Probe::Thrice(slip)));
            }
        }
        self.slips.push((slip, typed.to_owned()));
    }

    /// Says that a fault came after another bad answer, since that is often why.
    fn context(&self) -> String {
        self.slips.last().map_or(String::new(), |(slip, _)| {
            format!(" This came after {slip}: check every answer, not only the first.")
        })
    }

    fn place(&self, line: usize) -> Place {
        Place {
            turns: self.turns.unwrap_or(0),
            line,
        }
    }

    fn fault(&mut self, rule: Rule, line: usize, sentence: String) {
        self.fault_unless(&[], rule, line, sentence);
    }

    fn fault_unless(&mut self, unless: &[Rule], rule: Rule, line: usize, sentence: String) {
        let fault = self.remark(unless, rule, line, sentence);
        self.record.faults.push(fault);
    }

    fn doubt(&mut self, rule: Rule, line: usize, sentence: String) {
        let doubt = self.remark(&[], rule, line, sentence);
        self.record.doubts.push(doubt);
    }

    /// A number that answered an unclear prompt may have been taken as a pile, and a letter typed
    /// on a guess may have followed a count that was wrongly refused.
    fn remark(&self, unless: &[Rule], rule: Rule, line: usize, sentence: String) -> Remark {
        let mut unless = unless.to_vec();
        unless.extend((self.had_unclear_prompt || self.is_guess).then_some(Rule::Letters));
        unless.extend(self.is_guess.then_some(Rule::Count));
        unless.retain(|&other| other != rule);
        Remark {
            rule,
            place: self.place(line),
            sentence,
            unless,
        }
    }

    /// Gives up on this game, since what follows could only be guessed.
    fn lose_track(&mut self, rule: Rule, line: usize, why: &str) {
        self.doubt(rule, line, format!("The referee lost track here: {why}."));
        self.asked = Asked::Nothing;
    }
}
