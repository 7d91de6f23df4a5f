//! Perfect play, found exactly.
//!
//! The search only answers "can the mover gain at least this much?". Bisection turns those answers
//! into the exact gain, and board order decides between equal picks. A true answer is the same
//! whichever thread finds it and whatever the table holds, so neither can change a result.
//!
//! Inside the solver a pick is worth its GCF less one. Every pick but the first scores at least
//! that one, whatever is played, and without it most pairs are worth nothing, which makes for
//! tight bounds.

mod board;
mod outlook;
mod search;
mod table;

use std::sync::OnceLock;
use std::thread;

use super::Game;
use crate::threads;
use board::{Board, Cells, NO_PICK, UNBOUNDED};
use search::{Searcher, Shared};

/// With fewer cells than this, a search is over before another thread is of use.
const TEAM_CELLS: usize = 16;

/// More threads than this mostly repeat each other's work.
const MAX_THREADS: usize = 4;

/// The best pick for whoever is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Best {
    /// The first in board order, where several are as good.
    pub number: u32,
    /// The mover's final points less the other's, if both play perfectly from here.
    pub lead: i32,
}

/// Finds perfect play. It keeps what it has learnt of a board, so later moves come quickly.
pub struct Solver {
    threads: usize,
    /// For the board that was solved last.
    team: Option<(Shared, Vec<Searcher>)>,
}

impl Default for Solver {
    /// A solver with a thread for each core, up to four.
    fn default() -> Self {
        Self::with_threads(threads::cores().min(MAX_THREADS))
    }
}

impl Solver {
    /// A solver that uses this many threads, and at least one.
    pub fn with_threads(threads: usize) -> Self {
        Self {
            threads: threads.max(1),
            team: None,
        }
    }

    /// The best pick, or `None` once the game is over.
    pub fn best(&mut self, game: &Game) -> Option<Best> {
        let board = Board::new(game);
        self.team.take_if(|(shared, _)| shared.board != board);
        let (shared, searchers) = self.team.get_or_insert_with(|| {
            let searchers = (0..self.threads).map(|_| Searcher::new());
            (Shared::new(board), searchers.collect())
        });
        let mut bound = |free, last, target| race(searchers, shared, free, last, target);

        let free = Cells::free(game);
        let last = game.last_cell().unwrap_or(NO_PICK);

        let (mut gain, mut at_most) = (-UNBOUNDED, UNBOUNDED);
        while gain < at_most {
            let target = gain.midpoint(at_most).max(gain + 1);
            match bound(free, last, target) {
                reached if reached >= target => gain = reached,
                missed => at_most = missed,
            }
        }
        let worth = shared.board.worth(free, last).to_array();
        let cell = free.iter().find(|&cell| {
            let too_much = worth[cell].saturating_sub(gain - 1);
            !shared.board.has_earlier_twin(free, cell)
                && bound(free.without(cell), cell, too_much) < too_much
        })?;

        // The point that every pick but the first is sure of, as a lead for the player.
        let ones = (game.turn().max(1)..game.numbers().len())
            .map(|turn| [1, -1][turn % 2] * game.factor(turn) as i32);
        let mover = [1, -1][game.turn() % 2];
        Some(Best {
            number: game.numbers()[cell],
            lead: i32::from(gain) + mover * (game.lead() + ones.sum::<i32>()),
        })
    }
}

/// Gives one question to all the searchers. The first to answer it stops the others.
fn race(searchers: &mut [Searcher], shared: &Shared, free: Cells, last: usize, target: i16) -> i16 {
    let (leader, helpers) = searchers
        .split_first_mut()
        .expect("a solver has a searcher");
    let helpers = if free.len() < TEAM_CELLS {
        &mut []
    } else {
        helpers
    };
    let answer = OnceLock::new();
    let run = |searcher: &mut Searcher| {
        if let Some(bound) = searcher.search(shared, &answer, free, last, target) {
            answer.get_or_init(|| bound);
        }
    };
    thread::scope(|scope| {
        for helper in helpers {
            // If the system has no thread to spare, the leader gets there alone.
            let _ = thread::Builder::new().spawn_scoped(scope, || run(helper));
        }
        run(leader);
    });
    answer
        .into_inner()
        .expect("a searcher stops only once there is an answer")
}
