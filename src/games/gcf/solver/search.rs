//! Null-window alpha-beta search, on one thread of several that share a table.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::board::{Board, Cells, Lanes, NO_PICK};
use super::outlook::Outlook;
use super::table::{self, Replies, Room, Table};

/// From this many free cells up, threads keep out of each other's way and compare notes.
const SHARING_CELLS: usize = 11;

/// Below this many free cells, which pick worked says little about the board.
const LEARNING_CELLS: usize = 7;

const BUSY_BITS: usize = 10;

/// The rank of a pick that need not be tried.
const SETTLED: i16 = i16::MIN;

/// Plus its cell, the rank of a pick that another thread is on: it comes after all the others.
const PUT_OFF: i16 = SETTLED + 32;

/// What all the threads work from.
pub(super) struct Shared {
    pub board: Board,
    table: Table,
    /// The positions that some thread is inside. It is a hint, so a lost mark only costs time.
    busy: Vec<AtomicU32>,
}

impl Shared {
    pub fn new(board: Board) -> Self {
        Self {
            table: Table::new(board.cells()),
            busy: (0..1 << BUSY_BITS).map(|_| AtomicU32::new(0)).collect(),
            board,
        }
    }
}

/// One thread's search.
pub(super) struct Searcher {
    /// For each side and last pick, how well each pick has done lately.
    history: [[Lanes; NO_PICK + 1]; 2],
    room: Room,
}

impl Searcher {
    pub fn new() -> Self {
        Self {
            room: 0..0,
            history: [[Lanes::splat(0); NO_PICK + 1]; 2],
        }
    }

    /// Whether the mover can gain `target` on the opponent from the cells `free`, after the pick
    /// `last`: a lower bound that reaches `target`, or an upper bound that does not.
    ///
    /// It gives up, with `None`, once another thread has found the whole `answer`.
    pub fn search(
        &mut self,
        shared: &Shared,
        answer: &OnceLock<i16>,
        free: Cells,
        last: usize,
        target: i16,
    ) -> Option<i16> {
        let Shared { board, table, busy } = shared;
        let count = free.len();
        if count == 0 {
            return Some(0);
        }
        let worth = board.worth(free, last);
        let known = table.get(free);
        if let Some(bound) = known.and_then(|known| decide(worth, &known, target)) {
            return Some(bound);
        }
        let outlook = Outlook::new(board, free);
        let mut replies = known.unwrap_or_else(|| outlook.bounds(board, free));
        if let Some(bound) = decide(worth, &replies, target) {
            return Some(bound);
        }

        let mover = board.mover(free);
        let promise = outlook.promise(mover, worth, self.history[mover][last]);
        let mut ranks = rank(promise, board);
        let (sharing, mut failed, mut put_off) = (count >= SHARING_CELLS, Cells(0), Cells(0));
        loop {
            let hopeless = worth
                .saturating_sub(replies.at_least)
                .simd_lt(Lanes::splat(target));
            let cell = hopeless.select(Lanes::splat(SETTLED), ranks).reduce_max() as usize % 32;

            let key = free.0 << 5 | cell as u32;
            let mark = &busy[table::hash(key, BUSY_BITS)];
            if sharing {
                if answer.get().is_some() {
                    return None;
                }
                // The first pick most often settles the question, so all threads join in on it.
                if failed != Cells(0) && !put_off.contains(cell) && mark.load(Relaxed) == key {
                    put_off = put_off.with(cell);
                    ranks.as_mut_array()[cell] = PUT_OFF + cell as i16;
                    continue;
                }
                mark.store(key, Relaxed);
            }
            // The pick reaches the target unless the opponent gains this much after it.
            let too_much = worth.as_array()[cell] - target + 1;
            let reply = self.search(shared, answer, free.without(cell), cell, too_much);
            if sharing {
                mark.store(0, Relaxed);
            }

            let reply = reply?;
            if reply < too_much {
                replies.at_most.as_mut_array()[cell] = reply;
                if count >= LEARNING_CELLS {
                    self.learn(mover, last, cell, failed);
                }
            } else {
                replies.at_least.as_mut_array()[cell] = reply;
                failed = failed.with(cell);
            }
            if sharing {
                replies = table.add(free, replies, &mut self.room);
            }
            if let Some(bound) = decide(worth, &replies, target) {
                if !sharing {
                    table.add(free, replies, &mut self.room);
                }
                return Some(bound);
            }
        }
    }

    /// Moves the pick that `worked` up the order, and those that `failed` before it down.
    fn learn(&mut self, mover: usize, last: usize, worked: usize, failed: Cells) {
        let history = self.history[mover][last].as_mut_array();
        history[worked] += (16_000 - history[worked]) >> 5;
        for cell in failed.iter() {
            history[cell] += (-16_000 - history[cell]) >> 5;
        }
    }
}

/// Puts each cell's number below its promise, so that the largest rank names the pick to try.
fn rank(promise: Lanes, board: &Board) -> Lanes {
    let promise = promise.max(Lanes::splat(-1000)).min(Lanes::splat(1000));
    promise << 5 | board.cell_numbers
}

/// The search's result, if the bounds on the replies already give it.
fn decide(worth: Lanes, replies: &Replies, target: i16) -> Option<i16> {
    let at_least = worth.saturating_sub(replies.at_most).reduce_max();
    if at_least >= target {
        return Some(at_least);
    }
    let at_most = worth.saturating_sub(replies.at_least).reduce_max();
    (at_most < target).then_some(at_most)
}
