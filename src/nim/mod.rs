//! All that testplan knows of one assignment, three-pile misère Nim: its assignment.toml, its
//! starter plan, its referee, the faulty games of `audit`, and the search for a pasted game's seed.
//!
//! Only `cli` and `harness` use this module. The game itself is `games::nim`.

pub(crate) mod audit;
pub(crate) mod pasted;
#[cfg(test)]
mod random_cases;
pub(crate) mod referee;
pub(crate) mod starter;

use crate::plan::Defaults;
pub(crate) use referee::NimReferee;

/// The command of the reference game.
pub(crate) const GAME: &str = "assign2";

/// What a case gets in a project that has no assignment.toml.
pub(crate) fn defaults() -> Defaults {
    Defaults {
        game: Some(GAME.to_owned()),
        referee: Some(&NimReferee),
    }
}
