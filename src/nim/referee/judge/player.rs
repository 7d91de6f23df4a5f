//! Judges whether the program applied the player's legal move.

use super::log::LetterUse;
use super::state::{Asked, Reaction};
use super::step::Step;
use super::{computer, ending};
use crate::nim::referee::board::{Board, Side, Take};
use crate::nim::referee::probe::{Mistake, Probe};
use crate::nim::referee::read::reading::{At, Event};
use crate::nim::referee::rule::Rule;
use crate::transcript::State;

pub(super) fn judge(step: &mut Step, take: Take) -> Asked {
    step.log.reaction = Reaction::Accepted;
    step.log.player_moves += 1;
    let (exchange, before) = (step.exchange, step.turn.board);
    let after = before.after(take);
    let mut events = without_echo(&step.reading.events, before, take);
    let placed = |(at, event): (usize, &At<Event>)| Some((at, event.board()?));
    let boards: Vec<(usize, At<Board>)> = events.iter().enumerate().filter_map(placed).collect();
    // Some programs show the old board once more before they change it.
    let changed = boards.iter().find(|(_, shown)| shown.what != before);
    let (is_ambiguous, known_faults) = (may_be_computers(step, before), step.log.faults.len());
    match (changed, &boards[..]) {
        (Some(&(at, shown)), _) if shown.what == after => {
            if !is_ambiguous {
                keep_move(step, take);
            }
            let later = events.split_off(at + 1);
            events.retain(|event| event.board().is_none());
            events.extend(later);
        }
        // The last board of a game is often left out.
        (_, []) if after.total() == 0 || !exchange.is_waiting() => {}
        (_, []) if step.reading.has_unread_figures || exchange.state == State::Unrecorded => {
            return no_board(step, take);
        }
        (_, []) => {
            let sentence =
                format!("The player took {take}, but the program did not show the new board.");
            step.fault(Rule::Move, exchange.line, sentence);
        }
        (_, &[(at, shown)]) if shows_whole_round(&events[..at], before, take, shown.what) => {
            keep_move(step, take)
        }
        (_, &[(at, shown), ..]) => {
            wrong_board(step, take, shown, undone(&events[..at], after, shown.what));
            return go_on_from_wrong_board(
                step,
                take,
                shown.what,
                &events[..at],
                &events[at + 1..],
            );
        }
    }
    let asked = go_on(step, after, &events, take);
    for fault in step.log.faults[known_faults..]
        .iter_mut()
        .filter(|_| is_ambiguous)
    {
        fault.unless.extend([Rule::Letters, Rule::Move]);
    }
    asked
}

/// Whether the answer is only the old board, a move and one new board. The program may then have
/// ignored the player, and the computer have made the same move by chance.
fn may_be_computers(step: &Step, before: Board) -> bool {
    let events = step.reading.events.iter().map(|it| it.what);
    let events = Vec::from_iter(events.filter(|it| !matches!(it, Event::Winner(_))));
    matches!(events[..], [Event::Board(old), Event::Move(said), Event::Board(_)]
        if old == before && said.side != Some(Side::Player))
}

pub(super) fn no_board(step: &mut Step, take: Take) -> Asked {
    let why = format!("it found no board after the player took {take}");
    step.lose_track(Rule::Move, step.reading.last_line, &why)
}

fn keep_move(step: &mut Step, take: Take) {
    step.keep(Probe::Move(take.pile));
    step.note_letter(LetterUse::Worked);
}

fn go_on(step: &mut Step, board: Board, events: &[At<Event>], take: Take) -> Asked {
    (step.turn.board, step.turn.is_inferred) = (board, false);
    match board.total() {
        0 => ending::judge(step, Side::Player, Some(take), events),
        _ => computer::judge(step, events, Some(take)),
    }
}

/// `made` is the `shown` board without the computer's move, if that came first.
fn wrong_board(step: &mut Step, take: Take, shown: At<Board>, made: Board) {
    let before = step.turn.board;
    if step.turn.is_inferred {
        return step.contradicts_computer(shown.line);
    }
    let (after, wrong) = (before.after(take), shown.what);
    let sentence = format!(
        "The player took {take} at {before}, which leaves {after}. The program showed {wrong}."
    );
    let is_another_pile = made == before
        || before
            .change_to(made)
            .is_some_and(|it| it.count == take.count);
    if is_another_pile {
        step.note_letter(LetterUse::Suspect);
    }
    // A retry by recursion often forgets the new answer, and plays the one that it refused.
    let replayed = step
        .turn
        .refused
        .iter()
        .rfind(|(mistake, typed)| match mistake {
            Mistake::Letter | Mistake::Empty => is_another_pile,
            _ => (typed.parse::<i32>())
                .is_ok_and(|it| before.after(take.pile.take(it.into())) == made),
        });
    if let Some((mistake, typed)) = replayed {
        let sentence = format!("{sentence} It seems to have used `{typed}`, which it had refused.");
        return step.fault_unless(Some(Rule::Move), mistake.rule(), shown.line, sentence);
    }
    step.fault(Rule::Move, shown.line, sentence);
}

/// Follows the program's own board where that is possible. The events are those around it.
fn go_on_from_wrong_board(
    step: &mut Step,
    take: Take,
    shown: Board,
    earlier: &[At<Event>],
    later: &[At<Event>],
) -> Asked {
    let (before, after) = (step.turn.board, step.turn.board.after(take));
    if !shown.is_playable() {
        return Asked::Nothing;
    } else if earlier.iter().any(|it| it.announcement().is_some()) {
        let is_final = later.iter().all(|it| matches!(it.what, Event::Winner(_)));
        if !(is_final && shown.total() > 0 && step.exchange.is_waiting()) {
            return Asked::Nothing;
        }
        step.turn.board = shown;
        return step.next_turn();
    }
    // A program may make the move, and only show it too late.
    let next = later
        .iter()
        .find_map(At::board)
        .map_or(Board::EMPTY, |it| it.what);
    let is_stale = shown == before && announced(later, after).fold(after, Board::after) == next;
    go_on(step, if is_stale { after } else { shown }, later, take)
}

/// Leaves out "You take 3 from pile A", also where it says "Player 2", or not who takes.
fn without_echo(events: &[At<Event>], before: Board, take: Take) -> Vec<At<Event>> {
    let mut events = events.to_vec();
    events.retain(|it| {
        it.announcement()
            .is_none_or(|it| it.what.side != Some(Side::Player))
    });
    let all = events.iter().enumerate();
    let mut said = all.filter_map(|(at, event)| Some((at, event.announcement()?.what)));
    let Some((at, mut first)) = said.next() else {
        return events;
    };
    let after = before.after(take);
    let mut later_boards = events[at..].iter().filter_map(At::board);
    let precedes_new_board = later_boards.any(|shown| shown.what == after);
    let pile = *first.pile.get_or_insert(take.pile);
    let is_echo = match (first.side, first.take(before)) {
        (Some(_), told) => told == Some(take) && precedes_new_board,
        (None, told) if pile != take.pile || told.is_some_and(|it| it != take) => false,
        (None, _) => said.next().is_some() || precedes_new_board || after.total() == 0,
    };
    if is_echo {
        events.remove(at);
    }
    events
}

/// The moves that `events` announce on `board`.
fn announced(events: &[At<Event>], board: Board) -> impl Iterator<Item = Take> {
    let said = events.iter().filter_map(At::announcement);
    said.filter_map(move |said| said.what.take(board))
}

/// The `shown` board without the moves that `events` announce on `board`.
fn undone(events: &[At<Event>], board: Board, shown: Board) -> Board {
    announced(events, board).fold(shown, |board, it| board.after(it.pile.take(-it.count)))
}

/// Whether the one board of an answer comes after the computer's move and fits the player's.
fn shows_whole_round(earlier: &[At<Event>], before: Board, take: Take, shown: Board) -> bool {
    let after = before.after(take);
    // Where the word and the board disagree, undoing the computer's move shows whose is wrong.
    let made = undone(earlier, after, shown);
    let is_alike = |it: Take| it.pile == take.pile || it.count == take.count;
    let was_misapplied = announced(earlier, after).next().is_some()
        && (made == before || before.change_to(made).is_some_and(is_alike));
    let could_follow = after.change_to(shown).is_some_and(|it| after.allows(it));
    let has_spoken = earlier.iter().any(|event| event.announcement().is_some());
    has_spoken && (made == after || could_follow && !was_misapplied)
}
