//! Judges what a program does with the answer to its question for a count.

use super::{Asked, Choice, Effect, Exchange, Game};
use crate::nim::referee::Rule;
use crate::nim::referee::board::{Pile, Take};
use crate::nim::referee::probe::{Edge, Probe, Retry, Slip, Switch};
use crate::nim::referee::read::Topic;
use crate::transcript::State;

impl Game {
    /// `is_sure` is false when the program may have been asking for a pile.
    pub(super) fn count(&mut self, exchange: &Exchange, mut choice: Choice, is_sure: bool) {
        let take = choice
            .pile
            .zip(exchange.number())
            .map(|(pile, count)| Take { pile, count });
        let legal = take.filter(|&take| self.board.allows(take));
        let played = exchange.sign_of_play(self.board);
        if let Some(take) = legal
            && (played.is_some() || !exchange.is_waiting() && self.board.after(take).total() == 0)
        {
            let is_shown = exchange
                .reading
                .boards()
                .any(|shown| shown.what == self.board.after(take));
            if choice.refused_counts.is_empty() {
                self.voice.prompts.learn(&self.question, Topic::Count);
            } else if is_shown {
                self.voice.retries.learn(&self.question, Topic::Count);
            }
            self.record.kept.extend(choice.letter().map(Probe::Letter));
            if let (Some((slip, _)), Some(letter), []) = (
                self.slips.last(),
                choice.letter(),
                &choice.refused_counts[..],
            ) {
                self.record.kept.push(Probe::LetterAfter(*slip, letter));
            }
            self.record.kept.push(Probe::Exactly(take.count));
            self.keep_count(take);
            return self.player(exchange, &choice, take);
        }
        if let Some(line) = played {
            return self.bad_move_played(exchange, &choice, line);
        }
        if !exchange.is_waiting() {
            if let Some(take) = legal.filter(|_| {
                exchange.reading.boards().next().is_none()
                    && exchange.breakdown().is_none()
                    && exchange.reading.has_unread_words
            }) {
                return self.lose_track(
                    Rule::Move,
                    exchange.last_line(),
                    &format!("it found no board after the player took {take}"),
                );
            }
            return self.stopped(exchange, exchange.typed.parse::<i32>().is_ok());
        }
        let known = self.voice.after_a_refused_count(&exchange.reading.question);
        choice.refused_counts.extend(exchange.number());
        if choice.slip.is_some() {
            return self.bad_pile_goes_on(exchange, choice, known, is_sure);
        }
        match (legal, take) {
            (Some(_), _) if !is_sure => return self.pile_was_asked(exchange, &choice),
            (Some(take), _) if !self.legal_count_refused(exchange, take) => return,
            (Some(_), _) => {}
            (None, Some(take)) => {
                self.keep_count(take);
                let slip = match take.count {
                    0 => Slip::Zero,
                    ..0 => Slip::Negative,
                    _ => Slip::TooMany,
                };
                self.refused(slip, &exchange.typed);
                self.miscounted = Some(take.pile);
                self.range_words(exchange, self.board[take.pile]);
            }
            (None, None) => self.effect = Effect::Refused,
        }
        self.asked = match known {
            Some(Topic::Pile) => Asked::Pile,
            Some(_) => Asked::Count(choice),
            None => Asked::Either(choice),
        };
    }

    fn keep_count(&mut self, Take { pile, count }: Take) {
        let size = self.board[pile];
        let edge = Edge::of(count, size);
        self.record.kept.push(Probe::Count(pile, edge));
        let retry = self
            .slips
            .last()
            .map(|&(after, _)| Retry { after, pile, edge });
        self.record.kept.extend(
            retry
                .filter(|retry| retry.is_telling(self.board))
                .map(Probe::Retry),
        );
        let switch = self.miscounted.map(|from| Switch {
            from,
            to: pile,
            edge,
        });
        self.record.kept.extend(
            switch
                .filter(|switch| switch.from != pile && switch.is_telling(self.board))
                .map(Probe::Switch),
        );
        let telling = |other: &Pile| {
            edge == Edge::Whole && self.board[*other] < size
                || edge == Edge::Over && self.board[*other] > size
        };
        let unequal: Vec<Probe> = pile
            .others()
            .filter(telling)
            .map(|other| Probe::Unequal { pile, other, edge })
            .collect();
        self.record.kept.extend(unequal);
    }

    fn bad_move_played(&mut self, exchange: &Exchange, choice: &Choice, line: usize) {
        self.effect = Effect::Accepted;
        self.asked = Asked::Nothing;
        let (letter, count, context) = (&choice.typed, &exchange.typed, self.context());
        // Some ways of reading a number take the 2 of "2.5" or of "2 3".
        let is_debatable =
            exchange.number().is_none() && count.starts_with(|c: char| c.is_ascii_digit());
        match (choice.slip, choice.pile) {
            _ if self.is_inferred => self.board_contradicts_computer(line),
            (Some(Slip::Empty), Some(pile)) => self.fault(
                Rule::Empty,
                choice.place.line,
                format!(
                    "Pile {pile} is empty, but the program let the player move there.{context}"
                ),
            ),
            _ if is_debatable || choice.is_debatable() => self.lose_track(
                Rule::Count,
                line,
                &format!("play went on after `{letter}` and `{count}`"),
            ),
            (_, Some(pile)) => {
                let size = self.board[pile];
                self.fault(
                    Rule::Count,
                    exchange.line,
                    format!(
                        "Pile {pile} has {size}, so the count must be from 1 to {size}. Play went \
                         on after `{count}`.{context}"
                    ),
                );
            }
            (_, None) => self.fault(
                Rule::Letters,
                choice.place.line,
                format!(
                    "`{letter}` is not a pile, but the program went on to play a move.{context}"
                ),
            ),
        }
    }

    /// A count changed nothing after a pile that should have been refused: a late refusal, or a trap.
    fn bad_pile_goes_on(
        &mut self,
        exchange: &Exchange,
        choice: Choice,
        known: Option<Topic>,
        is_sure: bool,
    ) {
        let asks = known
            .or(exchange.reading.question.topic)
            .unwrap_or(if is_sure { Topic::Count } else { Topic::Pile });
        let tried = &choice.refused_counts;
        if asks == Topic::Pile {
            self.pile_refused(exchange, &choice);
        } else if let Some(slip) = choice
            .slip
            .filter(|_| tried.contains(&0) && tried.contains(&1))
        {
            let sentence = format!(
                "`{}` is {slip}, but the program asks for a count and refuses every answer, \
                 so the player is trapped.{}",
                choice.typed,
                self.context()
            );
            self.fault(slip.rule(), exchange.reading.last_line, sentence);
            (self.asked, self.effect) = (Asked::Nothing, Effect::Accepted);
        } else {
            self.asked = Asked::Count(choice);
        }
    }

    /// A legal count changed nothing, so the unclear prompt before it was not for a count.
    fn pile_was_asked(&mut self, exchange: &Exchange, choice: &Choice) {
        let reading = &exchange.reading;
        let follows_a_bad_count = choice.refused_counts.len() > 1;
        if follows_a_bad_count {
            // The same words again may also mean that the count was wrongly refused.
            if reading.question != self.question {
                self.voice.retries.learn(&self.question, Topic::Pile);
            }
            (self.asked, self.is_guess) = (Asked::Pile, true);
        } else if self.voice.prompts.has_seen_a_count()
            && (reading.complains || reading.question == self.question)
        {
            self.pile_refused(exchange, choice);
        } else {
            self.lose_track(
                Rule::Move,
                exchange.line,
                "a pile and a count were typed, and it found no new board",
            );
        }
    }

    /// Returns false if it is unclear what happened.
    fn legal_count_refused(&mut self, exchange: &Exchange, take: Take) -> bool {
        let reading = &exchange.reading;
        let shows_old_board = reading.boards().next().is_some();
        let asks_count = self
            .voice
            .prompts
            .roughly(&reading.question)
            .or(reading.question.topic)
            == Some(Topic::Count);
        let asks_pile = !reading.has_unread_figures
            && self.voice.prompts.has_seen_a_count()
            && self.voice.prompts.roughly(&reading.question) == Some(Topic::Pile);
        if !(reading.complains || shows_old_board || asks_count || asks_pile) {
            // A pasted game may simply be cut short here.
            if exchange.state == State::Waiting || reading.has_unread_figures {
                self.lose_track(
                    Rule::Move,
                    reading.last_line,
                    &format!("it found no board after the player took {take}"),
                );
            }
            self.asked = Asked::Nothing;
            return false;
        }
        self.effect = Effect::Refused;
        let sentence = format!(
            "Pile {} has {}, but the program did not let the player take {}.{}",
            take.pile,
            self.board[take.pile],
            take.count,
            self.context()
        );
        let unless = self.is_inferred.then_some(Rule::Computer);
        self.fault_unless(unless.as_slice(), Rule::Count, exchange.line, sentence);
        true
    }
}
