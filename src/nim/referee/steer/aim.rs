//! Chooses the moves that lead to a wanted end of the game.

use super::turn_plan::best;
use crate::nim::referee::board::{Board, Side, Take};
use crate::nim::referee::probe::Finish;
use crate::nim::referee::tally::strategy::Endgame;

/// The moves that hand the computer the `wanted` position, or else those that lead toward it.
pub(super) fn at_endgame(wanted: Endgame, board: Board, moves: &[Take]) -> Vec<Take> {
    let is_wanted = |board: Board| Endgame::of(board) == Some(wanted);
    let is_near = |board: Board| board.moves().any(|take| is_wanted(board.after(take)));
    // A winning reply is what a strategy would play, and as likely as any other from a random computer.
    let score = |take: Take| {
        let next = board.after(take);
        let replies: Vec<Board> = next.winning_moves().map(|it| next.after(it)).collect();
        let leads_near = !replies.is_empty() && replies.into_iter().all(is_near);
        let keeps_it_open = next.total() > 0 && next[take.pile] > 0;
        (
            is_wanted(next),
            leads_near,
            keeps_it_open && take.count <= 3,
        )
    };
    best(moves, score)
}

/// The moves that lead toward the `wanted` last move: empty the other piles, then leave it little
/// choice. A computer that `plays_to_win` takes the last object only if it is beaten.
pub(super) fn at_finish(
    wanted: Finish,
    board: Board,
    moves: &[Take],
    plays_to_win: bool,
) -> Vec<Take> {
    let by_computer = wanted.taker == Side::Computer;
    let score = |take: Take| {
        let next = board.after(take);
        let is_wanted = Finish::by(Side::Player, take) == wanted;
        let left = next[wanted.pile];
        let is_ready = next.total() == left
            && match (by_computer, wanted.is_many) {
                (true, false) => left == 1,
                (false, true) => left > 2,
                _ => left == 2,
            };
        (
            next.total() == 0 && is_wanted,
            by_computer && plays_to_win && next.is_lost(),
            is_ready,
            left > 0 && take.pile != wanted.pile && next[take.pile] == 0,
            left > 0,
        )
    };
    best(moves, score)
}
