//! Judges the computer's move by the boards, and then its announcement by the move.

use super::log::ComputerTurn;
use super::state::Asked;
use super::step::Step;
use super::{ending, wording};
use crate::nim::referee::board::{Board, Side, Take};
use crate::nim::referee::read::moves::Announcement;
use crate::nim::referee::read::reading::{At, Event};
use crate::nim::referee::rule::Rule;
use crate::transcript::State;

const UNREAD_MOVE: &str = "it could not read the computer's move. It understands words such as \
                           \"Computer takes 2 from pile B\"";

/// `events` are those after the player's move, which the computer is `answering`.
pub(super) fn judge(step: &mut Step, events: &[At<Event>], answering: Option<Take>) -> Asked {
    let (exchange, board) = (step.exchange, step.turn.board);
    let boards = events.iter().filter_map(At::board);
    let mut changes: Vec<At<Board>> = boards.skip_while(|it| it.what == board).collect();
    changes.dedup_by_key(|shown| shown.what);
    let said = announced(events);
    let line = said
        .first()
        .map(|it| it.line)
        .or(changes.first().map(|it| it.line));
    let place = step.place(line.unwrap_or(exchange.last_line()));
    let mut turn = ComputerTurn {
        board,
        take: None,
        answering,
        place,
    };
    let is_cut_off = exchange.breakdown().is_some() && !step.reading.has_verdict();
    let after;
    (turn.take, after) = match (&changes[..], &said[..]) {
        _ if is_cut_off && (exchange.state == State::Flooded || line.is_none()) => (None, None),
        ([], []) => return no_move(step, turn),
        // Play that goes on at 0 0 0 is the ending's fault.
        ([first, _, ..], _) if first.what.total() == 0 => (None, Some(Board::EMPTY)),
        (&[.., last], _) => (
            shown_move(step, last, changes.len(), &said),
            Some(last.what),
        ),
        ([], _) => unshown_move(step, events, &said),
    };
    log_turn(step, turn);
    step.turn.is_inferred = changes.is_empty() && turn.take.is_some();
    match after {
        None if exchange.breakdown().is_some() => step.stopped(true, None),
        Some(after) if after.is_playable() => {
            step.turn.board = after;
            match after.total() {
                0 => ending::judge(step, Side::Computer, turn.take, &[]),
                _ if exchange.asks_for_a_move() => step.next_turn(),
                _ => ending::too_early(step, step.turn.is_inferred),
            }
        }
        _ => Asked::Nothing,
    }
}

fn log_turn(step: &mut Step, turn: ComputerTurn) {
    let last_doubt = step.log.doubts.last();
    if turn.take.is_some() || last_doubt.is_none_or(|it| it.place.inputs < step.inputs) {
        step.log.computer_turns.push(turn);
    }
    if let Some(take) = turn.take {
        wording::computers_move(step, take, turn.place.line);
        let mover = step
            .reading
            .movers
            .iter()
            .rfind(|it| it.line == turn.place.line);
        let name = &mut step.words.names.computer;
        *name = name.take().or(mover.map(|it| it.what.clone()));
    }
}

/// The move that the `last` of some `changes` of the board shows, if it is one legal move.
fn shown_move(
    step: &mut Step,
    last: At<Board>,
    changes: usize,
    said: &[At<Announcement>],
) -> Option<Take> {
    let (before, after) = (step.turn.board, last.what);
    let plain = said.iter().filter(|said| said.what.is_plain());
    let plain: Vec<Take> = plain.filter_map(|said| said.what.take(before)).collect();
    let adds_up = plain.len() > 1 && plain.into_iter().fold(before, Board::after) == after;
    let sentence = match before.change_to(after).filter(|_| changes == 1 && !adds_up) {
        Some(take) if before.allows(take) => {
            judge_announcement(step, take, last.line, said);
            return Some(take);
        }
        Some(take) => illegal(before, take),
        None => format!(
            "In one turn of the computer the board went from {before} to {after}, in more than one move."
        ),
    };
    step.fault(Rule::Computer, last.line, sentence);
    None
}

/// `line` is that of the board which shows the move.
fn judge_announcement(step: &mut Step, take: Take, line: usize, said: &[At<Announcement>]) {
    let (before, after) = (step.turn.board, step.turn.board.after(take));
    let did = format!("The computer took {take} ({before} became {after})");
    if let Some(wrong) = said.iter().find(|it| it.what.contradicts(before, take)) {
        let claim = wrong.what.take(before).map(|claim| claim.to_string());
        let claim = claim.as_deref().unwrap_or("another move");
        let sentence = format!("{did}, but it announced {claim}.");
        step.fault(Rule::Computer, wrong.line, sentence);
    } else if said.is_empty() && !step.reading.has_unread_figures {
        let sentence = format!("{did}, but it did not announce that move.");
        step.fault(Rule::Computer, line, sentence);
    } else if !said.iter().any(|it| it.what.take(before) == Some(take)) {
        let why = "The referee could not read both the pile and the count in its announcement.";
        let line = said.first().map_or(line, |said| said.line);
        step.doubt(Rule::Computer, line, format!("{did}. {why}"));
    }
}

/// The move that only the computer's word shows, if it is one legal move, and the board after the
/// turn, if that is known.
fn unshown_move(
    step: &mut Step,
    events: &[At<Event>],
    said: &[At<Announcement>],
) -> (Option<Take>, Option<Board>) {
    let (before, line) = (step.turn.board, said[0].line);
    let is_reshown = events.iter().filter_map(At::board).any(|it| it.line > line);
    let is_last = |take| before.after(take).total() == 0;
    let mut takes: Vec<Take> = said.iter().filter_map(|it| it.what.take(before)).collect();
    // "The computer must take the last object. It takes 1 from pile A."
    takes.dedup_by(|later, earlier| later == earlier && is_last(*earlier));
    let is_plain = said.iter().any(|said| said.what.is_plain());
    let fault = match takes[..] {
        [take] if before.allows(take) && !is_reshown && (is_plain || is_last(take)) => {
            return (Some(take), Some(before.after(take)));
        }
        [take] if is_plain && before.allows(take) => Some(format!(
            "The computer announced {take}, but the board stayed at {before}."
        )),
        [take] if is_plain => Some(illegal(before, take)),
        [first, _, ..] if is_plain && before.after(first).total() > 0 => {
            Some("The computer announced more than one move in one turn.".to_owned())
        }
        _ => (is_reshown && step.exchange.is_waiting())
            .then(|| format!("The computer made no move at {before}.")),
    };
    match fault {
        Some(sentence) => step.fault(Rule::Computer, line, sentence),
        None => drop(step.lose_track(Rule::Computer, line, UNREAD_MOVE)),
    }
    let has_ended = before.open_piles().count() == 1 && step.reading.has_verdict();
    let unchanged = is_reshown.then_some(before);
    (None, unchanged.or(has_ended.then_some(Board::EMPTY)))
}

fn illegal(board: Board, take: Take) -> String {
    let did = format!("At {board} the computer took {take}.");
    match board[take.pile] {
        0 => format!("{did} That pile is empty."),
        size => format!("{did} It must take from 1 to {size}."),
    }
}

/// Neither a board nor a word shows a move.
fn no_move(step: &mut Step, turn: ComputerTurn) -> Asked {
    let (board, line) = (turn.board, step.reading.last_line);
    if step.reading.has_unread_figures {
        step.lose_track(Rule::Computer, line, UNREAD_MOVE)
    } else if !step.exchange.asks_for_a_move() {
        ending::too_early(step, true)
    } else if step.exchange.state == State::Waiting {
        let sentence = format!("At {board} it was the computer's turn, but it made no move.");
        step.fault(Rule::Computer, line, sentence);
        step.log.computer_turns.push(turn);
        step.log.skipped_turns += 1;
        step.next_turn()
    } else {
        Asked::Nothing
    }
}

/// The announcements that can be the computer's. If one names both pile and count, then those that
/// name less are only remarks, such as "Pile B now has 3".
fn announced(events: &[At<Event>]) -> Vec<At<Announcement>> {
    let mut all: Vec<At<Announcement>> = events.iter().filter_map(At::announcement).collect();
    all.retain(|said| said.what.side != Some(Side::Player));
    let has_complete = all.iter().any(|said| said.what.is_complete());
    all.retain(|At { what: it, .. }| match has_complete {
        true => it.is_complete(),
        false => it.is_plain() || it.pile.is_some() && (it.amount.is_some() || it.side.is_some()),
    });
    all
}
