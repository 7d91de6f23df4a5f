//! What one answer of the program shows, before any rule is applied to it.

use crate::nim::referee::board::Board;
use crate::nim::referee::read::Reading;
use crate::transcript::State;

/// One input and the program's answer to it.
pub(super) struct Exchange {
    pub typed: String,
    /// The line of the typed text.
    pub line: usize,
    pub output: String,
    pub reading: Reading,
    pub state: State,
}

impl Exchange {
    pub fn number(&self) -> Option<i64> {
        self.typed
            .parse()
            .ok()
            .map(|number: i64| number.clamp(-1 << 40, 1 << 40))
    }

    /// Whether a question follows. A pasted game may stop at one.
    pub fn is_waiting(&self) -> bool {
        self.state == State::Waiting
            || self.state == State::Unrecorded
                && self.reading.crash.is_none()
                && self.reading.winners().next().is_none()
                && !self.output.trim().is_empty()
                && !self.ends_in_a_cheer()
    }

    /// "Congratulations!", and no question after it.
    fn ends_in_a_cheer(&self) -> bool {
        let reading = &self.reading;
        reading
            .implied_winner
            .is_some_and(|cheer| cheer.line == reading.last_line)
            && !reading.complains
            && !reading.ends_in_prompt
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
            State::Flooded => self.reading.last_line.min(self.line + 6),
            _ => self.reading.crash.unwrap_or(self.reading.last_line),
        }
    }

    /// The line that shows that play went on from `board`, if it did.
    pub fn sign_of_play(&self, board: Board) -> Option<usize> {
        let changed = self
            .reading
            .boards()
            .find(|shown| shown.what != board)
            .map(|shown| shown.line);
        let mut said = self
            .reading
            .events
            .iter()
            .filter_map(|event| event.announcement());
        let answered = said.find(|said| said.what.is_computers_move());
        let winner = self
            .reading
            .winners()
            .next()
            .filter(|_| self.state != State::Waiting || board.open_piles().count() < 2);
        changed
            .or(answered.map(|said| said.line))
            .or(winner.map(|winner| winner.line))
    }
}
