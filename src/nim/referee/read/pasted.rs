//! Finds the typed text in a conversation that was copied from a console or a handout.

use std::collections::BTreeSet;

use super::lexicon::CURSOR;
use super::question::{self, Topic};
use super::sentence::{complains, has_any, sides};
use super::{boards, tokens};
use crate::nim::referee::board::Side;
use crate::text::typography::straighten;
use crate::transcript::{Input, State, Transcript, Turn};

pub(crate) fn read_pasted(text: &str) -> Transcript {
    let text = straighten(text);
    let lines: Vec<&str> = text.trim_end().lines().collect();
    let all = tokens::tokenize(&text, 0);
    let in_boards = boards::labelled(&all).into_iter().flat_map(|it| it.tokens);
    let board_lines = in_boards.map(|at| all[at].line).collect();
    let mut splitter = Splitter {
        board_lines,
        ..Splitter::default()
    };
    splitter.transcript.state = State::Unrecorded;
    for (number, line) in lines.iter().enumerate() {
        splitter.add(number, line, number + 1 == lines.len());
    }
    splitter.transcript
}

/// The words, numbers and signs from the first board on, each with the index of its line.
pub(crate) fn words_from_first_board(text: &str) -> Vec<(impl PartialEq + use<>, usize)> {
    let all = tokens::tokenize(text, 0);
    let start = boards::labelled(&all)
        .first()
        .map_or(0, |it| it.tokens.start);
    let words = all.into_iter().skip(start).filter(|it| !it.is_newline());
    words.map(|token| (token.kind, token.line)).collect()
}

#[derive(Default)]
struct Splitter<'a> {
    transcript: Transcript,
    board_lines: BTreeSet<usize>,
    /// The prompts that had an answer on their own line.
    answered: BTreeSet<&'a str>,
    /// The last line that is not blank, if it was printed and is no board.
    above: Option<&'a str>,
    /// Whether the last answer was a letter, so that a number is due.
    after_letter: bool,
    /// Whether a board was shown since the last answer.
    after_board: bool,
    /// How many prompts the computer is about to answer itself, as some programs show its move.
    computers_answers: usize,
}

impl<'a> Splitter<'a> {
    fn add(&mut self, number: usize, line: &'a str, is_last: bool) {
        let is_board = self.board_lines.contains(&number);
        let line_end = line.trim_end();
        let start = line_end.rfind(|c: char| c.is_whitespace() || CURSOR.contains(&c));
        let (prompt, word) =
            line_end.split_at(start.map_or(0, |at| line_end.ceil_char_boundary(at + 1)));
        let ends_in_cursor = prompt.trim_end().ends_with(CURSOR);
        let is_answer = if word.is_empty() {
            // Only where answers stand beside this prompt does a bare one mean Enter.
            !is_last && self.answered.contains(prompt.trim())
        } else if prompt.trim().trim_matches(CURSOR).is_empty() {
            !is_board && self.answers(self.above.unwrap_or_default(), word)
        } else {
            let asks = topic_of(prompt);
            let is_bare_prompt = asks.is_some() && prompt.trim_end().ends_with([')', ']', '=']);
            (ends_in_cursor || is_bare_prompt)
                && (!is_board || asks == Some(Topic::Pile) && word.parse::<i64>().is_err())
                && self.answers(prompt, word)
        };
        let is_answer = !self.is_computers(line, is_answer, is_board) && is_answer;
        self.after_board |= is_board;
        let output = self.transcript.last_output_mut();
        if is_answer {
            output.push_str(if word.is_empty() { line } else { prompt });
            self.transcript.turns.push(Turn {
                input: Input::Line(word.to_owned()),
                output: String::new(),
            });
            self.answered
                .extend(Some(prompt.trim()).filter(|prompt| !prompt.is_empty()));
            self.after_letter = word.parse::<i64>().is_err();
            (self.above, self.after_board) = (None, false);
        } else {
            output.push_str(line);
            output.push('\n');
            if !line_end.is_empty() {
                self.above = (!is_board).then_some(line);
            }
        }
    }

    /// Whether `line` is one of the two answered prompts straight under "Computer's turn".
    fn is_computers(&mut self, line: &str, is_answer: bool, is_board: bool) -> bool {
        let words = tokens::tokenize(line, 0);
        let tells_a_move = words
            .iter()
            .any(|it| it.number().is_some() || it.letter().is_some());
        let was_due = self.computers_answers > 0;
        self.computers_answers = match sides(&words).next_back() {
            _ if is_answer => self.computers_answers.saturating_sub(1),
            _ if is_board || tells_a_move => 0,
            Some(Side::Computer) if has_any(&words, &["turn"]) => 2,
            Some(_) => 0,
            None => self.computers_answers,
        };
        is_answer && was_due
    }

    /// Whether `word` was typed in answer to `prompt`, and is not the end of a line such as "Turn: 3".
    fn answers(&self, prompt: &str, word: &str) -> bool {
        let words = tokens::tokenize(prompt, 0);
        let topic = topic_of(prompt);
        let is_computers = sides(&words).next() == Some(Side::Computer);
        if is_computers && (topic.is_none() || !prompt.contains(['?', '.', '!'])) {
            false
        } else if self.answered.contains(prompt.trim()) {
            true
        } else if word.parse::<i64>().is_ok() {
            let asks_again =
                !self.after_board && (topic.is_some() || complains(&words) || prompt.is_empty());
            self.after_letter || topic == Some(Topic::Pile) || asks_again
        } else {
            let is_one_letter = word.chars().count() == 1 && word.chars().all(char::is_alphabetic);
            is_one_letter
                || topic.is_some() && !complains(&words) && word.chars().any(char::is_alphanumeric)
        }
    }
}

fn topic_of(prompt: &str) -> Option<Topic> {
    question::topic(&tokens::tokenize(prompt, 0))
}
