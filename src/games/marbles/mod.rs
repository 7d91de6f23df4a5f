//! One-pile Nim with pluggable players: take up to half the marbles, and avoid the last one.
//!
//! The dependencies are the point of this exercise. [`Game`] knows [`Player`] and [`Pile`] alone.
//! The players and the pile know neither each other nor the game. So a new kind of player needs no
//! change to the game:
//!
//! ```
//! use nim_testplan::games::marbles::{Game, Pile, Player, SmartComputer};
//!
//! struct Greedy;
//!
//! impl Player for Greedy {
//!     fn name(&self) -> &str {
//!         "Greedy"
//!     }
//!
//!     fn choose(&mut self, _marbles: u32, most: u32) -> std::io::Result<u32> {
//!         Ok(most)
//!     }
//! }
//!
//! let mut smart = SmartComputer::new("Smart");
//! let winner = Game::new(Pile::new(20), &mut smart, &mut Greedy).play(|_turn| Ok(()))?;
//! assert_eq!(winner, "Smart");
//! # std::io::Result::Ok(())
//! ```

mod below_average;
mod command;
mod dialogue;
mod game;
mod human;
mod pile;
mod player;
mod smart;

pub use below_average::BelowAverageComputer;
pub use command::main;
pub(super) use command::run;
pub use game::{Game, Turn};
pub use pile::Pile;
pub use player::Player;
pub use smart::SmartComputer;
