//! The yardstick for the levels: a player who takes whatever scores most right now.

use std::cmp::Reverse;

use nim_testplan::games::gcf::{Computer, Game, Level};

/// The computer's final lead over the greedy player, with equal points, on the board of `seed`.
pub fn computers_lead(level: Level, size: u8, seed: u64) -> i32 {
    let mut game = Game::random(size, 1, seed).unwrap();
    let mut computer = Computer::new(level, seed);
    while let Some(number) = greediest(&game) {
        game.take(number).unwrap();
        if let Some(reply) = computer.choose(&game) {
            game.take(reply).unwrap();
        }
    }
    -game.lead()
}

/// Of several picks that score as much, the first in board order.
fn greediest(game: &Game) -> Option<u32> {
    let points = |&number: &u32| Reverse(game.clone().take(number).unwrap());
    game.free().into_iter().min_by_key(points)
}
