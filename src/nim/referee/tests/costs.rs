//! A faulty program costs about what a correct one does, counted in games and in stalls.

use std::cell::Cell;
use std::rc::Rc;

use super::{Fault, Style, with};
use crate::driver::{Conversation, Limits, Reply, Session};
use crate::nim::referee::check::check_with;
use crate::nim::referee::rule::Rule;
use crate::problem::Problem;
use crate::referee::{Checked, Options, Verdict};
use crate::transcript::{Input, State};

/// Counts the hangs and floods of the program in it.
struct Counted(Box<dyn Session>, Rc<Cell<usize>>);

impl Session for Counted {
    fn exchange(&mut self, input: Option<&Input>, limits: Limits) -> Result<Reply, Problem> {
        let reply = self.0.exchange(input, limits)?;
        let is_stall = matches!(reply.state, State::TimedOut | State::Flooded);
        self.1.set(self.1.get() + usize::from(is_stall));
        Ok(reply)
    }
}

/// The verdicts, and how often the program stalled.
fn check(fault: Fault, seed: u64) -> (Checked, usize) {
    let stalls = Rc::new(Cell::new(0));
    let style = Style {
        random_piles: false,
        ..Style::drawn(seed, Some(fault))
    };
    let launch = |seed, limits| {
        let counted = Counted(style.session(seed), stalls.clone());
        Conversation::begin(Box::new(counted), limits)
    };
    let checked = check_with(&launch, true, &Options::default());
    assert_eq!(with(&checked, Verdict::Fail), [Rule::Exits], "{style:?}");
    (checked, stalls.get())
}

#[test]
fn a_breakdown_in_every_game_ends_the_check_early() {
    for seed in 0..3 {
        let (flooded, stalls) = check(Fault::FloodsAfterMove, seed);
        assert!(stalls <= 4 && flooded.games <= 6, "{stalls} {flooded:?}");
        let (crashed, _) = check(Fault::CrashesAfterMove, seed);
        assert!(crashed.games < 120, "{} games", crashed.games);
    }
}

#[test]
fn what_makes_a_program_stall_is_avoided_and_the_rest_is_judged() {
    use Rule::*;
    for (fault, most, judged) in [
        (
            Fault::FloodsOnBadCount,
            3,
            &[Letters, Empty, Move, Computer, Random, Ending][..],
        ),
        (
            Fault::LoopsAfterVerdict,
            5,
            &[Letters, Count, Empty, Move, Computer, Random, Ending],
        ),
        (Fault::HangsWhenLost, 8, &[Letters, Move, Computer, Random]),
        (Fault::HangsBesideEmptyPile, 8, &[Letters, Move, Computer]),
    ] {
        let (checked, stalls) = check(fault, 1);
        let passed = with(&checked, Verdict::Pass);
        assert!(stalls <= most, "{fault:?}: {stalls} stalls");
        assert!(
            judged.iter().all(|rule| passed.contains(rule)),
            "{fault:?}: {passed:?}"
        );
    }
}
