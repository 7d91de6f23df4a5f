//! What a referee is: code that knows one game's rules, and judges a program by them whatever its
//! words. Most assignments have none, and are judged by their cases alone.

mod judge;
mod meaning;
mod rule;
mod ruling;

use std::time::Duration;

use crate::driver::Limits;
use crate::program::Program;
use crate::transcript::Transcript;
pub(crate) use judge::{Holds, Judge, Restart, Retold, Stuck, Typed};
pub(crate) use meaning::{Meaning, Meanings};
pub(crate) use rule::{Role, RuleDefinition};
pub(crate) use ruling::{Checked, Proof, Ruling, Verdict};

pub(crate) trait Referee: std::fmt::Debug + Sync {
    /// The game's name. plan.toml gives it, in any letter case, after `rules =`.
    fn name(&self) -> &'static str;

    /// The game's name with what tells it from its relatives.
    fn full_name(&self) -> &'static str;

    /// In the order of every report.
    fn rules(&self) -> Vec<RuleDefinition>;

    /// What a case can name in braces.
    fn meanings(&self) -> Meanings;

    /// The flag without which our own game does not do what `claim` says, as for a bonus.
    fn flag_for(&self, claim: Meaning) -> Option<&'static str>;

    /// Plays `program` until every rule has a verdict.
    fn check(&self, program: &Program, options: &Options) -> Checked;

    /// Judges one game of a program that was started with `arguments`. A rule that the game does
    /// not reach is `not-attempted`.
    fn verify(&self, game: &Transcript, arguments: &[String]) -> Checked;

    /// A judge for one new conversation.
    fn judge(&self) -> Box<dyn Judge>;
}

/// How [`Referee::check`] plays.
#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub seed: u64,
    /// The fewest games to play.
    pub games: usize,
    pub limits: Limits,
    /// The answers to the first questions before the game, such as a menu's.
    pub opening: Vec<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: 1,
            games: 20,
            opening: Vec::new(),
            limits: Limits {
                time: Duration::from_secs(5),
                output: 64 << 10,
            },
        }
    }
}
