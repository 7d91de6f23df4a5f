//! What can be seen of a position without searching: sure bounds, and a guess at the best picks.

use super::board::{Board, Cells, Lanes, UNBOUNDED};
use super::table::Replies;

const ZERO: Lanes = Lanes::splat(0);

/// For each cell, how it pairs with the free ones.
pub(super) struct Outlook {
    /// Its best pair.
    best: Lanes,
    /// Its second best pair.
    second: Lanes,
    /// How much the other cells' best pairs lose once it is gone.
    loss: Lanes,
    /// The best reply to it, less the best answer to that reply.
    reply: Lanes,
    /// The sum of `best` over the free cells.
    total: i16,
}

impl Outlook {
    pub fn new(board: &Board, free: Cells) -> Self {
        let (mut best, mut second) = (ZERO, ZERO);
        for cell in free.iter() {
            second = second.max(best.min(board.pairs[cell]));
            best = best.max(board.pairs[cell]);
        }
        let (mut loss, mut reply, mut total) = (ZERO, Lanes::splat(-UNBOUNDED), 0);
        let (bests, seconds) = (best.to_array(), second.to_array());
        for cell in free.iter() {
            let (pairs, its_best) = (board.pairs[cell], Lanes::splat(bests[cell]));
            let its_loss = pairs.simd_eq(its_best) & Lanes::splat(bests[cell] - seconds[cell]);
            loss += its_loss;
            reply = reply.max(pairs + its_loss - its_best);
            total += bests[cell];
        }
        Self {
            best,
            second,
            loss,
            reply,
            total,
        }
    }

    /// Bounds that hold whatever is played.
    ///
    /// The pairs that one side scores have no cell in common, and none is worth more than the mean
    /// of its two cells' best pairs. So a side gains at most half the total.
    pub fn bounds(&self, board: &Board, free: Cells) -> Replies {
        let mover = board.mover(free);
        let (mine, theirs) = (board.factor(mover), board.factor(1 - mover));
        let total_after = Lanes::splat(self.total) - self.best - self.loss;
        let at_least = self.best * theirs - (total_after >> 1) * mine;
        let at_most = Lanes::splat(self.total / 2 * theirs);

        let mut is_pick = [0; 32];
        for cell in free.iter() {
            is_pick[cell] = -i16::from(!board.has_earlier_twin(free, cell));
        }
        let (is_pick, no_pick) = (Lanes::from(is_pick), Lanes::splat(UNBOUNDED));
        Replies {
            at_least: is_pick.select(at_least, no_pick),
            at_most: is_pick.select(at_most, no_pick),
        }
    }

    /// How good each pick looks, if it is `worth` this much now. Only the speed depends on it.
    ///
    /// The weights were fitted to make the search small, on boards that the benchmark does not use.
    pub fn promise(&self, mover: usize, worth: Lanes, history: Lanes) -> Lanes {
        let Self {
            best,
            second,
            loss,
            reply,
            ..
        } = *self;
        if mover == 0 {
            worth * 4 - (best - second + reply) * 2 - loss + (history >> 8)
        } else {
            worth * 4 - best * 3 - second - reply + loss + (history >> 7)
        }
    }
}
