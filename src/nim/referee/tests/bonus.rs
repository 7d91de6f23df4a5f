//! The claims about the bonuses, on programs that attempt them and on programs that do not.

use super::{Fault, Style};
use crate::driver::Limits;
use crate::nim::NimReferee;
use crate::referee::{Holds, Meaning, Referee};

/// `None` if the case is skipped.
fn holds(style: Style, claim: &str) -> Option<Holds> {
    let (mut judge, meanings) = (NimReferee.judge(), NimReferee.meanings());
    let claim = Meaning::find(meanings.claims, claim).unwrap();
    let restart = |seed| style.start(seed, Limits::default());
    if judge.not_attempted(claim, &restart).unwrap().is_some() {
        return None;
    }
    let mut talk = restart(1).unwrap();
    let badly = Meaning::find(meanings.moves, "play badly").unwrap();
    judge.make(badly, &mut talk).unwrap();
    Some(judge.holds(claim, talk.transcript()))
}

#[test]
fn a_bonus_holds_where_it_is_attempted_and_is_skipped_elsewhere() {
    for style in (0..24).map(|seed| Style::drawn(seed, None)) {
        let start = style.random_piles.then_some(Holds::Yes);
        assert_eq!(holds(style, "random start"), start, "{style:?}");
        let strategy = style.strategy.then_some(Holds::Yes);
        assert_eq!(holds(style, "winning moves"), strategy, "{style:?}");
    }
}

#[test]
fn a_strategy_for_the_wrong_ending_does_not_hold() {
    for seed in 0..6 {
        let style = Style::drawn(seed, Some(Fault::StrategyIgnoresMisere));
        let holds = holds(style, "winning moves");
        assert!(matches!(holds, Some(Holds::No(_))), "{holds:?} {style:?}");
    }
}
