//! Turns one answer of a program into events: boards, moves, a winner, and the next question.
//!
//! It reads a stream of tokens and not lines, since a missing newline glues anything to anything.

pub(super) mod aside;
mod boards;
mod moves;
mod names;
mod pasted;
mod question;
mod sentence;
#[cfg(test)]
mod tests;
mod tokens;
mod winner;

use super::board::{Board, Side};
pub(super) use moves::Announcement;
pub(super) use names::Names;
pub(crate) use pasted::read_pasted;
pub(super) use question::{Question, Topic};
use tokens::Token;

/// How the runtimes of Java, Python, Rust, Node and the shell begin to report a crash.
const CRASHES: &[&str] = &[
    "Exception in thread",
    "Traceback (most recent call last)",
    "panicked at",
    "Unhandled exception",
    "Segmentation fault",
];

/// What a prompt ends with.
const CURSOR: [char; 3] = [':', '?', '>'];

/// Something, and the line of the transcript where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct At<T> {
    pub line: usize,
    pub what: T,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    Board(Board),
    Move(Announcement),
    Winner(Side),
}

/// How a game showed its first board. If that had labels, three bare numbers count as a board only
/// on a line with no words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    Labelled,
    Any,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Reading {
    pub events: Vec<At<Event>>,
    pub question: Question,
    /// The winner by tone alone: "Congratulations!".
    pub implied_winner: Option<At<Side>>,
    /// The winners that a sentence names and does nothing else: "Sorry: you lose".
    pub plain_winners: Vec<Side>,
    /// Whether a winner rests on a figure of speech, which may mean the opposite.
    pub is_figurative: bool,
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
    /// Whether its boards name their piles.
    pub has_labels: bool,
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
        let mut found = boards::labelled(&tokens);
        let has_labels = !found.is_empty();
        if !has_labels {
            found = boards::bare(&tokens, layout);
        }
        let last_line = match output.trim_end().len() {
            0 => first_line.saturating_sub(1),
            end => line_of(end),
        };
        let mut reading = Self {
            crash: crash.map(line_of),
            last_line,
            has_labels,
            ends_in_prompt,
            ..Self::default()
        };
        let mut from = 0;
        // In "Select a pile (A=3, B=4, C=5): " the question stands before the board.
        let mut around_board = None;
        for board in found {
            let before = &tokens[from..board.tokens.start];
            reading.add_text(before, false, names);
            let shares_line = before
                .iter()
                .rfind(|token| token.word().is_some())
                .is_some_and(|word| word.line == board.line);
            around_board = shares_line.then(|| reading.question.clone());
            reading.events.push(At {
                line: board.line,
                what: Event::Board(board.board),
            });
            from = board.tokens.end;
        }
        reading.add_text(&tokens[from..], ends_in_prompt, names);
        if let Some(question) =
            around_board.filter(|_| ends_in_prompt && reading.question.shape.is_empty())
        {
            reading.question = question;
        }
        reading
    }

    /// Goes on with what the program printed after a "press Enter".
    pub fn followed_by(mut self, mut next: Self) -> Self {
        self.events.append(&mut next.events);
        Self {
            events: self.events,
            plain_winners: [self.plain_winners, next.plain_winners].concat(),
            movers: [self.movers, next.movers].concat(),
            implied_winner: self.implied_winner.or(next.implied_winner),
            is_figurative: self.is_figurative || next.is_figurative,
            has_labels: self.has_labels || next.has_labels,
            complains: self.complains || next.complains,
            has_unread_words: self.has_unread_words || next.has_unread_words,
            has_unread_figures: self.has_unread_figures || next.has_unread_figures,
            ..next
        }
    }

    pub fn boards(&self) -> impl DoubleEndedIterator<Item = At<Board>> {
        self.events.iter().filter_map(|event| event.board())
    }

    pub fn winners(&self) -> impl Iterator<Item = At<Side>> {
        self.events.iter().filter_map(|event| match event.what {
            Event::Winner(what) => Some(At {
                line: event.line,
                what,
            }),
            _ => None,
        })
    }

    /// Notes what the sentence at `index` suggests of the winner, and returns those that it states.
    fn add_verdict(&mut self, sentences: &[&[Token]], index: usize) -> Vec<Side> {
        let (sentence, line) = (sentences[index], sentences[index][0].line);
        let implied =
            winner::implied(sentence).or_else(|| winner::bare(sentence, &sentences[index + 1..]));
        self.implied_winner = self
            .implied_winner
            .or(implied.map(|what| At { line, what }));
        let mut lately = sentences[index.saturating_sub(1)..=index].iter();
        let winners = winner::stated(sentence, lately.any(|it| winner::addresses_computer(it)));
        self.is_figurative |= !winners.is_empty() && winner::is_figurative(sentence);
        if let [side] = winners[..]
            && winner::is_plain(sentence)
        {
            self.plain_winners.push(side);
        }
        winners
    }

    /// Reads the text between two boards.
    fn add_text(&mut self, tokens: &[Token], ends_in_prompt: bool, names: &Names) {
        let sentences: Vec<&[Token]> = sentence::sentences(tokens).collect();
        self.question = Question::from_sentences(&sentences);
        let renamed = names.plain(tokens);
        let renamed: Vec<&[Token]> = sentence::sentences(&renamed).collect();
        let mut side = None;
        for (index, &sentence) in sentences.iter().enumerate() {
            let line = sentence[0].line;
            let moves = moves::announcements(sentence, &mut side);
            let winners = self.add_verdict(&renamed, index);
            let mover = names::mover(sentence).filter(|_| moves.iter().any(|said| said.is_plain()));
            self.movers.extend(mover.map(|name| At {
                line,
                what: name.to_owned(),
            }));
            let topic = question::topic(sentence);
            let is_at_cursor = ends_in_prompt && index + 1 == sentences.len();
            let is_move = moves.iter().any(|said| said.is_plain());
            self.complains |= sentence::complains(sentence);
            // A verdict may speak of piles and sticks, and so look like a question for a move.
            let is_aside = is_at_cursor || matches!(topic, Some(Topic::YesOrNo | Topic::Enter));
            self.has_unread_words |=
                !is_aside && winners.is_empty() && says_more(sentence, is_move);
            let is_read = is_at_cursor || topic.is_some() || !winners.is_empty() || is_move;
            self.has_unread_figures |= !is_read && sentence.iter().any(is_figure);
            for said in moves {
                let absorbed = match self.events.last_mut() {
                    Some(At {
                        what: Event::Move(earlier),
                        ..
                    }) => earlier.absorb(said),
                    _ => false,
                };
                if !absorbed {
                    self.events.push(At {
                        line,
                        what: Event::Move(said),
                    });
                }
            }
            // After the player's whole move, "HAL takes 2 from B" is no longer about the player.
            let last = self.events.last().and_then(At::announcement);
            if side == Some(Side::Player) && last.is_some_and(|said| said.what.is_complete()) {
                side = None;
            }
            self.events.extend(winners.into_iter().map(|side| At {
                line,
                what: Event::Winner(side),
            }));
        }
    }
}

impl At<Event> {
    pub fn board(&self) -> Option<At<Board>> {
        match self.what {
            Event::Board(what) => Some(At {
                line: self.line,
                what,
            }),
            _ => None,
        }
    }

    pub fn announcement(&self) -> Option<At<Announcement>> {
        match self.what {
            Event::Move(what) => Some(At {
                line: self.line,
                what,
            }),
            _ => None,
        }
    }
}

fn is_figure(token: &Token) -> bool {
    token.number().is_some() || token.is_symbol_in("*|") || token.is_any(&moves::NUMBER_WORDS)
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
        let frames = output
            .find("\n\tat ")
            .or_else(|| output.find("\n    at "))?;
        let is_frame = |line: &str| {
            line.trim_start().starts_with("at ") || line.trim_start().starts_with("Node.js v")
        };
        // A program that prints a trace and asks again has not crashed.
        let is_last = output
            .lines()
            .rfind(|line| !line.trim().is_empty())
            .is_some_and(is_frame);
        is_last.then(|| output[..frames].rfind('\n').map_or(0, |end| end + 1))
    };
    CRASHES
        .iter()
        .filter_map(|sign| output.find(sign))
        .min()
        .or_else(caught)
}
