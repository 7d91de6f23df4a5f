//! What one answer of the program shows, before any rule is applied to it.

use crate::nim::referee::board::Board;
use crate::nim::referee::read::question::Topic;
use crate::nim::referee::read::reading::Reading;
use crate::transcript::State;

/// How many lines into a flood the marked line stands.
const FLOOD_MARK: usize = 6;

/// One input and the program's answer to it.
pub(crate) struct Exchange {
    pub typed: String,
    /// The line of the typed text.
    pub line: usize,
    pub output: String,
    pub reading: Reading,
    pub state: State,
    /// Whether the transcript has more inputs after this one.
    pub has_more: bool,
    pub is_pasted: bool,
}

impl Exchange {
    pub fn number(&self) -> Option<i64> {
        Some(self.typed.parse::<i64>().ok()?.clamp(-1 << 40, 1 << 40))
    }

    /// Whether a question follows. A pasted game may stop at one.
    pub fn is_waiting(&self) -> bool {
        let reading = &self.reading;
        // "Congratulations!", and no question after it.
        let ends_in_a_cheer = !(reading.complains || reading.ends_in_prompt)
            && (reading.winner_by_tone).is_some_and(|cheer| cheer.line == reading.last_line);
        let has_ended = reading.crash.is_some() || reading.has_verdict() || ends_in_a_cheer;
        self.state == State::Waiting
            || self.state == State::Unrecorded && !has_ended && !self.output.trim().is_empty()
    }

    /// Whether a question follows, and it is not "Play again?".
    pub fn asks_for_a_move(&self) -> bool {
        let is_yes_or_no = self.reading.question.topic == Some(Topic::YesOrNo);
        self.is_waiting() && !(is_yes_or_no && self.reading.has_verdict())
    }

    /// How the program broke down, as in "The program crashed". An exit code alone is no crash:
    /// beginners end a game with `System.exit(1)`.
    pub fn breakdown(&self) -> Option<&'static str> {
        match self.state {
            State::Waiting => None,
            State::TimedOut => Some("hung (it neither asked for input nor ended in time)"),
            State::Flooded => Some("printed without end"),
            State::Killed(_) => Some("crashed"),
            State::Exited(_) | State::Unrecorded => self.reading.crash.map(|_| "crashed"),
        }
    }

    /// The line that best shows how the answer ended.
    pub fn last_line(&self) -> usize {
        match self.state {
            State::Flooded => self.reading.last_line.min(self.line + FLOOD_MARK),
            _ => self.reading.crash.unwrap_or(self.reading.last_line),
        }
    }

    /// The line that shows that play went on from `board`, if it did.
    pub fn sign_of_play(&self, board: Board) -> Option<usize> {
        let reading = &self.reading;
        let changed = reading.boards().find(|shown| shown.what != board);
        let answered = reading
            .announcements()
            .find(|it| it.what.is_computers_move());
        let may_end = self.state != State::Waiting || board.open_piles().count() < 2;
        let winner = reading.winners().find(|_| may_end).map(|it| it.line);
        let moved = changed.map(|it| it.line).or(answered.map(|it| it.line));
        moved.or(winner)
    }
}
