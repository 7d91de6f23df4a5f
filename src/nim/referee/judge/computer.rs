//! Judges the computer's move by the boards, and then its announcement by the move.

use super::{Asked, ComputerTurn, Exchange, Game};
use crate::nim::referee::Rule;
use crate::nim::referee::board::{Board, Side, Take};
use crate::nim::referee::read::{Announcement, At, Event};
use crate::transcript::State;

const UNREAD_MOVE: &str = "it could not read the computer's move. It understands words such as \
                           \"Computer takes 2 from pile B\"";

impl Game {
    /// `events` are those after the player's move, which left `self.board`.
    pub(super) fn computer(
        &mut self,
        exchange: &Exchange,
        events: &[At<Event>],
        answering: Option<Take>,
    ) {
        let before = self.board;
        let mut boards: Vec<At<Board>> = events.iter().filter_map(At::board).collect();
        boards.dedup_by_key(|shown| shown.what);
        let changes: Vec<At<Board>> = boards
            .iter()
            .copied()
            .skip_while(|shown| shown.what == before)
            .collect();
        let said = announced(events);
        let line = said
            .first()
            .map(|said| said.line)
            .or(changes.first().map(|shown| shown.line))
            .unwrap_or(exchange.last_line());
        let mut turn = ComputerTurn {
            board: before,
            take: None,
            answering,
            place: self.place(line),
        };
        let is_empty = |board: Board| board.total() == 0;

        let after = match (changes.last(), said.first()) {
            _ if exchange.state == State::Flooded
                && exchange.reading.winners().next().is_none() =>
            {
                None
            }
            // Play that goes on at 0 0 0 is the ending's fault.
            _ if changes.len() > 1 && is_empty(changes[0].what) => Some(Board::EMPTY),
            (Some(&last), _) => {
                turn.take = self.shown_move(exchange, &changes, &said);
                Some(last.what)
            }
            (None, Some(&first)) => {
                let is_reshown = events
                    .iter()
                    .filter_map(At::board)
                    .any(|shown| shown.line > first.line);
                turn.take = self.unshown_move(exchange, &said, is_reshown);
                let is_last_pile =
                    before.open_piles().count() == 1 && exchange.reading.winners().next().is_some();
                match turn.take {
                    Some(take) => Some(before.after(take)),
                    None if is_reshown => Some(before),
                    None => is_last_pile.then_some(Board::EMPTY),
                }
            }
            (None, None)
                if exchange.breakdown().is_some()
                    && exchange.reading.winners().next().is_none() =>
            {
                None
            }
            (None, None) => return self.no_move(exchange, turn),
        };
        let is_doubted = self
            .record
            .doubts
            .iter()
            .any(|doubt| doubt.place.turns == turn.place.turns);
        if turn.take.is_some() || !is_doubted {
            self.record.computer_turns.push(turn);
        }
        if let Some(take) = turn.take {
            self.computer_words(exchange, take, line);
            let mover = exchange
                .reading
                .movers
                .iter()
                .rfind(|name| name.line == line);
            if let (Some(name), None) = (mover, &self.voice.names.computer) {
                self.voice.names.computer = Some(name.what.clone());
            }
        }
        self.is_inferred = changes.is_empty() && turn.take.is_some();
        self.asked = Asked::Nothing;
        match after {
            None if exchange.breakdown().is_some() => self.stopped(exchange, true),
            Some(board) if board.is_playable() => {
                self.board = board;
                if is_empty(board) {
                    self.ending(exchange, Side::Computer, turn.take, &[]);
                } else if exchange.is_waiting() && !self.offers_another_game(exchange) {
                    self.next_turn(exchange);
                } else {
                    self.early_end(exchange, self.is_inferred);
                }
            }
            _ => {}
        }
    }

    /// The move that the boards show, if it is one legal move.
    fn shown_move(
        &mut self,
        exchange: &Exchange,
        changes: &[At<Board>],
        said: &[At<Announcement>],
    ) -> Option<Take> {
        let (before, last) = (self.board, *changes.last()?);
        let take = before.change_to(last.what).filter(|_| changes.len() == 1);
        let plain: Vec<Take> = said
            .iter()
            .filter(|said| said.what.is_plain())
            .filter_map(|said| said.what.take(before))
            .collect();
        let adds_up = plain.len() > 1
            && plain.iter().fold(before, |board, &take| board.after(take)) == last.what;
        let Some(take) = take.filter(|_| !adds_up) else {
            self.fault(
                Rule::Computer,
                last.line,
                format!(
                    "In one turn of the computer the board went from {before} to {}, in more than \
                     one move.",
                    last.what
                ),
            );
            return None;
        };
        if !before.allows(take) {
            self.illegal(take, last.line);
            return None;
        }
        let fits = |said: &&At<Announcement>| said.what.take(before) == Some(take);
        let contradicts = |said: &&At<Announcement>| said.what.contradicts(before, take);
        let did = format!("The computer took {take} ({before} became {})", last.what);
        if let Some(wrong) = said.iter().find(contradicts) {
            let claim = wrong
                .what
                .take(before)
                .map_or("another move".to_owned(), |claim| claim.to_string());
            self.fault(
                Rule::Computer,
                wrong.line,
                format!("{did}, but it announced {claim}."),
            );
        } else if said.is_empty() && !exchange.reading.has_unread_figures {
            self.fault(
                Rule::Computer,
                last.line,
                format!("{did}, but it did not announce that move."),
            );
        } else if !said.iter().any(|said| fits(&said)) {
            let line = said.first().map_or(last.line, |said| said.line);
            self.doubt(
                Rule::Computer,
                line,
                format!(
                    "{did}. The referee could not read both the pile and the \
                     count in its announcement."
                ),
            );
        }
        Some(take)
    }

    /// The move that only the computer's word shows, if it is one legal move.
    fn unshown_move(
        &mut self,
        exchange: &Exchange,
        said: &[At<Announcement>],
        is_reshown: bool,
    ) -> Option<Take> {
        let (before, line) = (self.board, said.first()?.line);
        let mut takes: Vec<Take> = said
            .iter()
            .filter_map(|said| said.what.take(before))
            .collect();
        // "The computer must take the last object. It takes 1 from pile A."
        takes.dedup_by(|later, earlier| later == earlier && before.after(*earlier).total() == 0);
        let is_plain = said.iter().any(|said| said.what.is_plain());
        match takes[..] {
            [take]
                if before.allows(take)
                    && !is_reshown
                    && (is_plain || before.after(take).total() == 0) =>
            {
                return Some(take);
            }
            [take] if is_plain && before.allows(take) => {
                self.fault(
                    Rule::Computer,
                    line,
                    format!("The computer announced {take}, but the board stayed at {before}."),
                );
            }
            [take] if is_plain => self.illegal(take, line),
            [first, _, ..] if is_plain && before.after(first).total() > 0 => {
                self.fault(
                    Rule::Computer,
                    line,
                    "The computer announced more than one move in one turn.".to_owned(),
                );
            }
            _ if is_reshown && exchange.is_waiting() => self.fault(
                Rule::Computer,
                line,
                format!("The computer made no move at {before}."),
            ),
            _ => self.lose_track(Rule::Computer, line, UNREAD_MOVE),
        }
        None
    }

    fn illegal(&mut self, take: Take, line: usize) {
        let size = self.board[take.pile];
        let allowed = if size == 0 {
            "That pile is empty.".to_owned()
        } else {
            format!("It must take from 1 to {size}.")
        };
        self.fault(
            Rule::Computer,
            line,
            format!("At {} the computer took {take}. {allowed}", self.board),
        );
    }

    /// Neither a board nor a word shows a move.
    fn no_move(&mut self, exchange: &Exchange, turn: ComputerTurn) {
        let (board, line) = (self.board, exchange.reading.last_line);
        if exchange.reading.has_unread_figures {
            self.lose_track(Rule::Computer, line, UNREAD_MOVE);
        } else if !exchange.is_waiting() || self.offers_another_game(exchange) {
            self.early_end(exchange, true);
        } else if exchange.state == State::Waiting {
            self.fault(
                Rule::Computer,
                line,
                format!("At {board} it was the computer's turn, but it made no move."),
            );
            self.record.computer_turns.push(turn);
            self.next_turn(exchange);
        } else {
            self.asked = Asked::Nothing;
        }
    }

    pub(super) fn board_contradicts_computer(&mut self, line: usize) {
        let sentence = format!(
            "The computer's announcement leaves {}, but this does not follow from there.",
            self.board
        );
        self.fault_unless(&[Rule::Move], Rule::Computer, line, sentence);
    }
}

/// The announcements that can be the computer's. Beside a complete one, fragments are remarks.
fn announced(events: &[At<Event>]) -> Vec<At<Announcement>> {
    let all = events
        .iter()
        .filter_map(At::announcement)
        .filter(|said| said.what.side != Some(Side::Player));

    let is_telling = |said: &At<Announcement>| {
        said.what.is_plain()
            || said.what.pile.is_some() && (said.what.amount.is_some() || said.what.side.is_some())
    };
    let has_complete = all.clone().any(|said| said.what.is_complete());
    all.filter(|said| {
        if has_complete {
            said.what.is_complete()
        } else {
            is_telling(said)
        }
    })
    .collect()
}
