//! What every step of the judge works with, and how it logs what it finds.

use super::exchange::Exchange;
use super::learned::LearnedWords;
use super::log::{GameLog, LetterUse, Place, Remark};
use super::state::{Asked, Certainty, PlayersTurn, Reaction};
use crate::nim::referee::board::Pile;
use crate::nim::referee::probe::{Mistake, Probe};
use crate::nim::referee::read::question::{Question, Topic};
use crate::nim::referee::read::reading::Reading;
use crate::nim::referee::rule::Rule;
use crate::transcript::State;

pub(super) const LOST_TRACK: &str = "The referee lost track here";

/// The judging of one exchange.
pub(super) struct Step<'a> {
    pub exchange: &'a Exchange,
    pub reading: &'a Reading,
    /// The prompt at which the exchange's input was typed.
    pub answered: &'a Question,
    /// How many inputs there have been, this one included.
    pub inputs: usize,
    pub turn: &'a mut PlayersTurn,
    pub log: &'a mut GameLog,
    pub words: &'a mut LearnedWords,
}

impl Step<'_> {
    pub fn place(&self, line: usize) -> Place {
        let inputs = self.inputs;
        Place { inputs, line }
    }

    pub fn keep(&mut self, probe: impl Into<Option<Probe>>) {
        self.log.kept.extend(probe.into());
    }

    pub fn fault(&mut self, rule: Rule, line: usize, sentence: impl Into<String>) {
        self.fault_unless(None, rule, line, sentence.into());
    }

    /// A fault that a breach of the `other` rule would explain.
    pub fn fault_unless(&mut self, other: Option<Rule>, rule: Rule, line: usize, sentence: String) {
        let mut fault = self.remark(rule, line, sentence);
        fault.unless.extend(other);
        self.log.faults.push(fault);
    }

    pub fn doubt(&mut self, rule: Rule, line: usize, sentence: String) {
        let doubt = self.remark(rule, line, sentence);
        self.log.doubts.push(doubt);
    }

    /// Gives up on this game, since what follows could only be guessed.
    pub fn lose_track(&mut self, rule: Rule, line: usize, why: &str) -> Asked {
        self.doubt(rule, line, format!("{LOST_TRACK}: {why}."));
        Asked::Nothing
    }

    /// A number that answered an unclear prompt may have been taken as a pile, and a letter typed
    /// on a guess may have followed a count that was wrongly refused.
    fn remark(&self, rule: Rule, line: usize, sentence: String) -> Remark {
        let mut remark = Remark::new(rule, self.place(line), sentence);
        remark.unless = match self.turn.certainty {
            Certainty::Guessing => vec![Rule::Letters, Rule::Count],
            Certainty::HadUnclearPrompt => vec![Rule::Letters],
            Certainty::Sure => Vec::new(),
        };
        remark.unless.retain(|&other| other != rule);
        let is_about_move = matches!(rule, Rule::Letters | Rule::Count | Rule::Empty | Rule::Move);
        remark.letter = self.letter().filter(|_| is_about_move);
        remark
    }

    /// The letter that chose this turn's pile.
    fn letter(&self) -> Option<char> {
        self.log.last_pile.as_ref()?.0.parse().ok()
    }

    pub fn note_letter(&mut self, taken: LetterUse) {
        let letter = self.letter();
        self.log.letters.extend(letter.map(|it| (it, taken)));
    }

    /// Says that a fault came after another bad answer, since that is often why.
    pub fn context(&self) -> String {
        let hint = |it| format!(" This came after {it}: check every answer, not only the first.");
        self.turn.last_mistake().map(hint).unwrap_or_default()
    }

    /// The board has changed, and it is the player's turn.
    pub fn next_turn(&mut self) -> Asked {
        *self.turn = PlayersTurn::at(self.turn.board, self.turn.is_inferred);
        self.words
            .prompts
            .learn(&self.reading.question, Topic::Pile);
        Asked::Pile
    }

    /// Logs a bad answer that the program refused.
    pub fn refused(&mut self, mistake: Mistake, typed: &str) {
        self.log.reaction = Reaction::Refused;
        let last = self.turn.refused.last().cloned();
        let pair = last.as_ref().map(|(first, _)| Probe::Pair(*first, mistake));
        if let (Some((Mistake::Empty, letter)), Mistake::Letter) = (last, mistake) {
            self.keep(Pile::named(&letter).map(Probe::LetterAfterEmpty));
            self.keep(pair);
        // A program that takes a bad letter for some pile refuses it too, if that pile is empty.
        } else if mistake != Mistake::Letter || self.turn.board.empty_pile().is_none() {
            let letter = typed.parse().ok().filter(|_| mistake == Mistake::Letter);
            let is_third =
                matches!(self.turn.refused[..], [.., (a, _), (b, _)] if [a, b] == [mistake; 2]);
            self.keep(letter.map(Probe::BadLetter));
            self.keep(pair);
            self.keep(is_third.then_some(Probe::Thrice(mistake)));
        }
        self.turn.refused.push((mistake, typed.to_owned()));
    }

    /// Judges an answer after which the program no longer waits, though objects are left.
    /// `is_fair` says whether the assignment names this kind of input.
    pub fn stopped(&mut self, is_fair: bool, mistake: Option<Mistake>) -> Asked {
        let (exchange, board) = (self.exchange, self.turn.board);
        let stopped = (exchange.state != State::Unrecorded).then_some("stopped");
        let Some(breakdown) = exchange.breakdown().or(stopped) else {
            return Asked::Nothing;
        };
        self.log.reaction = Reaction::Stopped;
        let (typed, line) = (&exchange.typed, exchange.last_line());
        let what = format!(
            "The program {breakdown} after `{typed}` was typed, with the board at {board}."
        );
        if !is_fair {
            let note = format!("{what} The assignment does not ask it to cope with that input.");
            self.log.notes.push(note);
        } else if self.turn.certainty == Certainty::Guessing {
            let sentence = format!("{what} It was not clear whether it wanted a pile or a count.");
            self.doubt(Rule::Exits, line, sentence);
        } else {
            self.fault(Rule::Exits, line, what);
            let earlier = self.turn.refused.iter().map(|(mistake, _)| *mistake);
            self.log.fatal_mistakes = mistake.map(|last| earlier.chain([last]).collect());
        }
        Asked::Nothing
    }

    /// What the program shows does not follow from a board that rests on the computer's word.
    pub fn contradicts_computer(&mut self, line: usize) {
        let board = self.turn.board;
        let sentence = format!(
            "The computer's announcement leaves {board}, but this does not follow from there."
        );
        self.fault_unless(Some(Rule::Move), Rule::Computer, line, sentence);
    }
}
