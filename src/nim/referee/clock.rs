//! `srand(time(0))` gives all games that start within one second the same dice. Until a program
//! shows otherwise, only the first game of each second counts as evidence against its randomness.

use std::thread;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::transcript::Transcript;

/// A second of the system's clock.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Second(u64);

/// The suspicion that a program seeds its dice from the clock.
#[derive(Default)]
pub(super) struct ClockDice {
    last_ended: Second,
    /// The last game, if it had the set opening and fell within one second.
    last_opening: Option<Transcript>,
}

impl Second {
    pub fn now() -> Self {
        let time = SystemTime::now().duration_since(UNIX_EPOCH);
        Self(time.map_or(0, |time| time.as_secs()))
    }

    /// Waits until this second is over.
    pub fn wait_out(self) {
        while Self::now() == self {
            thread::sleep(Duration::from_millis(20));
        }
    }
}

impl ClockDice {
    /// Whether a game that `began` then has dice of its own.
    pub fn is_fresh(&self, began: Second) -> bool {
        began != self.last_ended
    }

    /// Waits for a second in which no game has been played.
    pub fn next_second(&self) -> Second {
        self.last_ended.wait_out();
        Second::now()
    }

    /// Notes that a game has just ended, with its transcript if it had the set `opening`. True if
    /// two such games in one second went different ways.
    pub fn is_disproved_by(&mut self, began: Second, opening: Option<&Transcript>) -> bool {
        let ended = Second::now();
        let opening = opening.filter(|_| ended == began);
        let earlier = self.last_opening.take().filter(|_| !self.is_fresh(began));
        (self.last_ended, self.last_opening) = (ended, opening.cloned());
        let inputs = |it: &Transcript| Vec::from_iter(it.turns.iter().map(|it| it.input.clone()));
        let both = earlier.as_ref().zip(opening);
        both.is_some_and(|(earlier, later)| earlier != later && inputs(earlier) == inputs(later))
    }
}
