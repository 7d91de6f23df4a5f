//! How long to wait for a program. One that has hung is likely to hang in most cases, and waiting
//! the full time in each would take minutes.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use super::outcome::Tested;
use crate::driver::Limits;
use crate::threads::lock;

/// After a hang, one answer may still take this many times as long as the slowest whole case did.
const MARGIN: u32 = 3;

#[derive(Default)]
pub(super) struct Patience(Mutex<HashMap<Tested, Pace>>);

/// What one program's cases have shown so far.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pace {
    pub hangs: bool,
    pub slowest: Duration,
}

impl Pace {
    /// The time for one answer, in a case that has no limit of its own.
    pub fn limit(self, usual: Duration) -> Duration {
        match self.hangs {
            true => usual.min(Duration::from_secs((self.slowest * MARGIN).as_secs() + 1)),
            false => usual,
        }
    }
}

impl Patience {
    pub fn limit(&self, program: &Tested) -> Duration {
        self.seen(program).limit(Limits::default().time)
    }

    /// Whether it has run out of time with the machine to itself.
    pub fn hangs(&self, program: &Tested) -> bool {
        self.seen(program).hangs
    }

    pub fn saw_hang(&self, program: &Tested) {
        lock(&self.0).entry(program.clone()).or_default().hangs = true;
    }

    pub fn saw_finish(&self, program: &Tested, time: Duration) {
        let mut all = lock(&self.0);
        let seen = all.entry(program.clone()).or_default();
        seen.slowest = seen.slowest.max(time);
    }

    fn seen(&self, program: &Tested) -> Pace {
        lock(&self.0).get(program).copied().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_program_that_has_hung_gets_less_time() {
        let [spins, sound] = ["a", "b"].map(|name| Tested::Command(vec![name.to_owned()]));
        let patience = Patience::default();
        patience.saw_finish(&spins, Duration::from_millis(100));
        assert_eq!(patience.limit(&spins).as_secs(), 10);
        patience.saw_hang(&spins);
        assert_eq!(patience.limit(&spins).as_secs(), 1);
        assert_eq!(patience.limit(&sound).as_secs(), 10);
        patience.saw_finish(&spins, Duration::from_secs(2));
        assert_eq!(patience.limit(&spins).as_secs(), 7);
    }
}
