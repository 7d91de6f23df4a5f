//! Judges whether the program applied the player's legal move.

use super::{Asked, Choice, Effect, Exchange, Game};
use crate::nim::referee::Rule;
use crate::nim::referee::board::{Board, Side, Take};
use crate::nim::referee::probe::{Probe, Slip};
use crate::nim::referee::read::{Announcement, At, Event};
use crate::transcript::State;

impl Game {
    pub(super) fn player(&mut self, exchange: &Exchange, choice: &Choice, take: Take) {
        self.effect = Effect::Accepted;
        self.record.player_moves += 1;
        let (before, after) = (self.board, self.board.after(take));
        let events = without_echo(&exchange.reading.events, before, take);
        let boards: Vec<(usize, At<Board>)> = events
            .iter()
            .enumerate()
            .filter_map(|(at, event)| Some((at, event.board()?)))
            .collect();
        // Some programs show the old board once more before they change it.
        let shown = boards
            .iter()
            .find(|(_, shown)| shown.what != before)
            .filter(|(_, shown)| shown.what == after);
        let mut rest = events.clone();
        match (shown, &boards[..]) {
            (Some(&(at, _)), _) => {
                self.record.kept.push(Probe::Move(take.pile));
                rest = events
                    .iter()
                    .enumerate()
                    .filter(|(index, event)| *index > at || event.board().is_none())
                    .map(|(_, event)| *event)
                    .collect();
            }
            // The last board of a game is often left out.
            (None, []) if after.total() == 0 || !exchange.is_waiting() => {}
            (None, [])
                if exchange.reading.has_unread_figures || exchange.state == State::Unrecorded =>
            {
                return self.lose_track(
                    Rule::Move,
                    exchange.reading.last_line,
                    &format!("it found no board after the player took {take}"),
                );
            }
            (None, []) => self.fault(
                Rule::Move,
                exchange.line,
                format!("The player took {take}, but the program did not show the new board."),
            ),
            (None, &[(at, shown)])
                if shows_whole_round(&events[..at], before, take, shown.what) =>
            {
                self.record.kept.push(Probe::Move(take.pile))
            }
            (None, &[(at, shown), ..]) => {
                self.wrong_board(choice, take, shown);
                let is_after_computer = events[..at]
                    .iter()
                    .any(|event| event.announcement().is_some());
                let is_final = boards.len() == 1
                    && events[at..]
                        .iter()
                        .all(|event| event.announcement().is_none());
                if is_after_computer
                    && is_final
                    && shown.what.is_playable()
                    && shown.what.total() > 0
                    && exchange.is_waiting()
                {
                    self.board = shown.what;
                    return self.next_turn(exchange);
                }
                if is_after_computer || !shown.what.is_playable() {
                    self.asked = Asked::Nothing;
                    return;
                }
                // A program may make the move, and only show it too late.
                let later = &events[at + 1..];
                let next = later
                    .iter()
                    .find_map(At::board)
                    .map_or(Board::EMPTY, |next| next.what);
                let is_stale = shown.what == before && by_announcements(later, after) == next;
                return self.go_on_from(
                    exchange,
                    if is_stale { after } else { shown.what },
                    later,
                    take,
                );
            }
        }
        self.go_on_from(exchange, after, &rest, take);
    }

    fn go_on_from(&mut self, exchange: &Exchange, board: Board, events: &[At<Event>], take: Take) {
        (self.board, self.is_inferred) = (board, false);
        if board.total() == 0 {
            self.ending(exchange, Side::Player, Some(take), events);
        } else {
            self.computer(exchange, events, Some(take));
        }
    }

    fn wrong_board(&mut self, choice: &Choice, take: Take, shown: At<Board>) {
        if self.is_inferred {
            return self.board_contradicts_computer(shown.line);
        }
        let sentence = format!(
            "The player took {take} at {}, which leaves {}. The program showed {}.",
            self.board,
            self.board.after(take),
            shown.what
        );
        let change = self.board.change_to(shown.what);
        let is_elsewhere =
            change.is_some_and(|change| change.pile != take.pile && change.count == take.count);
        // A retry by recursion often forgets the new answer, and plays the one that it refused.
        let replayed = self.slips.iter().rfind(|(slip, typed)| match slip {
            Slip::Zero | Slip::Negative | Slip::TooMany => {
                typed.parse::<i32>().is_ok_and(|count| {
                    self.board.after(Take {
                        count: count.into(),
                        ..take
                    }) == shown.what
                })
            }
            Slip::Letter | Slip::Empty => is_elsewhere || shown.what == self.board,
        });
        if let Some((slip, typed)) = replayed {
            let sentence =
                format!("{sentence} It seems to have used `{typed}`, which it had refused.");
            self.fault_unless(&[Rule::Move], slip.rule(), shown.line, sentence);
        } else if let Some(capital) = choice
            .letter()
            .filter(|letter| letter.is_uppercase() && is_elsewhere)
        {
            self.record.refused_letters.push(capital);
            self.fault_unless(
                &[Rule::Move],
                Rule::Letters,
                shown.line,
                format!("{sentence} `{capital}` must mean pile {}.", take.pile),
            );
        } else {
            self.fault(Rule::Move, shown.line, sentence);
        }
    }
}

/// Leaves out "You take 3 from pile A", also where it does not say who takes.
fn without_echo(events: &[At<Event>], before: Board, take: Take) -> Vec<At<Event>> {
    let said: Vec<usize> = (0..events.len())
        .filter(|&at| {
            events[at]
                .announcement()
                .is_some_and(|said| said.what.side != Some(Side::Player))
        })
        .collect();
    let echo = said.first().copied().filter(|&at| {
        let repeats = events[at].announcement().is_some_and(|said| {
            let names_no_other_pile = said.what.pile.is_none_or(|pile| pile == take.pile);
            let named = Announcement {
                pile: Some(take.pile),
                ..said.what
            };
            said.what.side.is_none()
                && names_no_other_pile
                && named.take(before).is_none_or(|said| said == take)
        });
        let precedes_new_board = events[at..]
            .iter()
            .filter_map(At::board)
            .any(|shown| shown.what == before.after(take));
        repeats && (said.len() > 1 || precedes_new_board || before.after(take).total() == 0)
    });
    let is_kept = |&(at, event): &(usize, &At<Event>)| {
        event.announcement().is_none() || said.contains(&at) && echo != Some(at)
    };
    events
        .iter()
        .enumerate()
        .filter(is_kept)
        .map(|(_, event)| *event)
        .collect()
}

/// The board that the announced moves leave.
fn by_announcements(events: &[At<Event>], board: Board) -> Board {
    let said = events.iter().filter_map(At::announcement);
    said.filter_map(|said| said.what.take(board))
        .fold(board, Board::after)
}

/// Whether the one board of an answer comes after the computer's move and fits the player's.
fn shows_whole_round(earlier: &[At<Event>], before: Board, take: Take, shown: Board) -> bool {
    let after = before.after(take);
    let said: Vec<Take> = earlier
        .iter()
        .filter_map(At::announcement)
        .filter_map(|said| said.what.take(after))
        .collect();

    // Where the word and the board disagree, undoing the computer's move shows whose is wrong.
    let undone = said.iter().fold(shown, |board, take| {
        board.after(Take {
            count: -take.count,
            ..*take
        })
    });
    let was_misapplied = undone == before
        || before
            .change_to(undone)
            .is_some_and(|change| change.pile == take.pile || change.count == take.count);
    let could_follow = after
        .change_to(shown)
        .is_some_and(|change| after.allows(change));
    let has_spoken = earlier.iter().any(|event| event.announcement().is_some());
    has_spoken && by_announcements(earlier, after) == shown
        || has_spoken && could_follow && (said.is_empty() || !was_misapplied)
}
