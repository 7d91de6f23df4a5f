//! All that one answer of a program says: its events, and the next question.

use super::boards::{self, Layout};
use super::lexicon::{CRASHES, CURSOR, NUMBERED, NUMBERS};
use super::moves::{self, Announcement};
use super::names::{self, Names};
use super::question::{self, Question, Topic};
use super::tokens::{self, Token};
use super::{sentence, winner};
use crate::nim::referee::board::{Board, Side};

/// Something, and the line of the transcript where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct At<T> {
    pub line: usize,
    pub what: T,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Board(Board),
    Move(Announcement),
    Winner(Side),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Reading {
    pub events: Vec<At<Event>>,
    pub question: Question,
    /// The winner by tone alone: "Congratulations!".
    pub winner_by_tone: Option<At<Side>>,
    /// The winners that a sentence names and does nothing else: "Sorry: you lose".
    pub brief_winners: Vec<Side>,
    /// Whether it speaks of winning or losing in a clause that is not understood.
    pub has_unclear_verdict: bool,
    /// The unknown names that stand as the subject of a move.
    pub movers: Vec<At<String>>,
    /// Whether it ends in a colon, a question mark or the like.
    pub ends_in_prompt: bool,
    /// Whether it says that something was wrong.
    pub complains: bool,
    /// Whether it holds a sentence that may name the winner in words that we do not know.
    pub has_unread_words: bool,
    /// Whether it holds numbers or stars that may be a board or a move in a form that we do not know.
    pub has_unread_figures: bool,
    /// How the program shows its boards, as far as is known after this answer.
    pub layout: Layout,
    /// The line where a stack trace begins.
    pub crash: Option<usize>,
    /// The last line that holds anything.
    pub last_line: usize,
}

impl Reading {
    pub fn of(output: &str, first_line: usize, layout: Layout, names: &Names) -> Self {
        let crash = crash_in(output);
        let line_of = |offset| first_line + output[..offset].matches('\n').count();
        let tokens = tokens::tokenize(&output[..crash.unwrap_or(output.len())], first_line);

        let ends_in_prompt = output.trim_end().ends_with(CURSOR);
        let (found, layout) = boards::find(&tokens, layout);
        let last_line = match output.trim_end().len() {
            0 => first_line.saturating_sub(1),
            end => line_of(end),
        };
        let mut reading = Self {
            crash: crash.map(line_of),
            last_line,
            layout,
            ends_in_prompt,
            ..Self::default()
        };
        let mut from = 0;
        // In "Select a pile (A=3, B=4, C=5): " the question stands before the board.
        let mut around_board = None;
        for board in found {
            let before = &tokens[from..board.tokens.start];
            reading.add_text(before, false, names);
            let last_word = before.iter().rfind(|token| token.word().is_some());
            let shares_line = last_word.is_some_and(|word| word.line == board.line);
            around_board = shares_line.then(|| reading.question.clone());
            reading.add(board.line, Event::Board(board.board));
            from = board.tokens.end;
        }
        reading.add_text(&tokens[from..], ends_in_prompt, names);
        if ends_in_prompt && reading.question.shape.is_empty() {
            reading.question = around_board.unwrap_or(reading.question);
        }
        reading
    }

    /// Goes on with what the program printed after a "press Enter".
    pub fn followed_by(self, next: Self) -> Self {
        Self {
            events: [self.events, next.events].concat(),
            brief_winners: [self.brief_winners, next.brief_winners].concat(),
            movers: [self.movers, next.movers].concat(),
            winner_by_tone: self.winner_by_tone.or(next.winner_by_tone),
            has_unclear_verdict: self.has_unclear_verdict || next.has_unclear_verdict,
            complains: self.complains || next.complains,
            has_unread_words: self.has_unread_words || next.has_unread_words,
            has_unread_figures: self.has_unread_figures || next.has_unread_figures,
            ..next
        }
    }

    pub fn boards(&self) -> impl DoubleEndedIterator<Item = At<Board>> {
        self.events.iter().filter_map(At::board)
    }

    pub fn announcements(&self) -> impl DoubleEndedIterator<Item = At<Announcement>> {
        self.events.iter().filter_map(At::announcement)
    }

    pub fn winners(&self) -> impl Iterator<Item = At<Side>> {
        self.events.iter().filter_map(|event| match event.what {
            Event::Winner(side) => Some(event.with(side)),
            _ => None,
        })
    }

    /// Whether it speaks of winning or losing, clearly or not.
    pub fn has_verdict(&self) -> bool {
        self.has_unclear_verdict || self.winners().next().is_some()
    }

    fn add(&mut self, line: usize, what: Event) {
        self.events.push(At { line, what });
    }

    /// Reads the text between two boards.
    fn add_text(&mut self, tokens: &[Token], ends_in_prompt: bool, names: &Names) {
        let sentences: Vec<&[Token]> = sentence::sentences(tokens).collect();
        self.question = Question::from_sentences(&sentences);
        let renamed = names.replaced(tokens);
        let renamed: Vec<&[Token]> = sentence::sentences(&renamed).collect();
        let mut side = None;
        for (index, &sentence) in sentences.iter().enumerate() {
            let is_move = self.add_moves(sentence, &mut side, names);
            let names_winner = self.add_verdict(&renamed, index);
            let topic = question::topic(sentence);
            let is_at_cursor = ends_in_prompt && index + 1 == sentences.len();
            self.complains |= sentence::complains(sentence);
            // A verdict may speak of piles and sticks, and so look like a question for a move.
            let is_question = is_at_cursor || matches!(topic, Some(Topic::YesOrNo | Topic::Enter));
            self.has_unread_words |= !is_question && !names_winner && says_more(sentence, is_move);
            let is_read = is_at_cursor || topic.is_some() || names_winner || is_move;
            self.has_unread_figures |= !is_read && has_figure(sentence);
        }
    }

    /// True if the sentence plainly tells of a move. `side` is whom the text has been about.
    fn add_moves(&mut self, sentence: &[Token], side: &mut Option<Side>, names: &Names) -> bool {
        // "HAL takes 2 from B" is not about the player, whatever came before it.
        let mover = names::mover(sentence);
        side.take_if(|it| {
            *it == Side::Player && mover.is_some() && mover != names.player.as_deref()
        });
        let (line, moves) = (sentence[0].line, moves::announcements(sentence, side));
        let is_move = moves.iter().any(|said| said.is_plain());
        if let Some(name) = mover.filter(|_| is_move) {
            let what = name.to_owned();
            self.movers.push(At { line, what });
        }
        for said in moves {
            let last = self.events.last_mut().map(|event| &mut event.what);
            let is_absorbed = match last {
                Some(Event::Move(earlier)) => earlier.absorb(said),
                _ => false,
            };
            if !is_absorbed {
                self.add(line, Event::Move(said));
            }
        }
        // Nor is anything after the player's whole move.
        let last = self.events.last().and_then(At::announcement);
        side.take_if(|side| *side == Side::Player && last.is_some_and(|it| it.what.is_complete()));
        is_move
    }

    /// True if the sentence at `index` names a winner.
    fn add_verdict(&mut self, sentences: &[&[Token]], index: usize) -> bool {
        let (sentence, line) = (sentences[index], sentences[index][0].line);
        let tone = winner::by_tone(sentence, sentences.get(index + 1).copied());
        self.winner_by_tone = self.winner_by_tone.or(tone.map(|what| At { line, what }));
        let mut lately = sentences[index.saturating_sub(1)..=index].iter();
        let stated = winner::stated(sentence, lately.any(|it| winner::addresses_computer(it)));
        self.has_unclear_verdict |= stated.contains(&None) && tone.is_none();
        if let [Some(side)] = stated[..]
            && winner::is_brief(sentence)
        {
            self.brief_winners.push(side);
        }
        for &side in stated.iter().flatten() {
            self.add(line, Event::Winner(side));
        }
        stated.iter().any(Option::is_some)
    }
}

impl At<Event> {
    pub fn board(&self) -> Option<At<Board>> {
        match self.what {
            Event::Board(board) => Some(self.with(board)),
            _ => None,
        }
    }

    pub fn announcement(&self) -> Option<At<Announcement>> {
        match self.what {
            Event::Move(said) => Some(self.with(said)),
            _ => None,
        }
    }

    fn with<T>(&self, what: T) -> At<T> {
        let line = self.line;
        At { line, what }
    }
}

/// Whether it holds a number or a drawing, other than the number of a turn or of a player.
fn has_figure(sentence: &[Token]) -> bool {
    let is_figure =
        |it: &Token| it.number().is_some() || it.is_symbol_in("*|") || it.is_any(NUMBERS);
    let is_name = |at: usize| at > 0 && sentence[at - 1].is_any(NUMBERED);
    (0..sentence.len()).any(|at| is_figure(&sentence[at]) && !is_name(at))
}

/// Whether the sentence says anything beside a farewell and, if it `is_move`, that move.
fn says_more(sentence: &[Token], is_move: bool) -> bool {
    let joins = |token: &Token| token.is_symbol_in(",;-") || token.is_any(&["and", "so", "but"]);
    sentence.split(joins).any(|part| {
        !winner::is_farewell(part) && (!is_move || moves::announcements(part, &mut None).is_empty())
    })
}

/// Where a stack trace begins. One that was caught and printed has only its frames to show for it.
fn crash_in(output: &str) -> Option<usize> {
    let caught = || {
        let frames = output.find("\n\tat ").or(output.find("\n    at "))?;
        // A program that prints a trace and asks again has not crashed.
        let last = output.trim_end().lines().next_back()?.trim_start();
        let is_last = last.starts_with("at ") || last.starts_with("Node.js v");
        is_last.then(|| output[..frames].rfind('\n').map_or(0, |end| end + 1))
    };
    let reported = CRASHES.iter().filter_map(|sign| output.find(sign));
    reported.min().or_else(caught)
}
