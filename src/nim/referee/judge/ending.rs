//! Judges how a game ends: when, with which winner, and whether the program then stops.

use super::exchange::Exchange;
use super::state::{AfterGame, Asked};
use super::step::Step;
use super::wording;
use crate::nim::referee::board::{Side, Take};
use crate::nim::referee::probe::{Finish, Probe};
use crate::nim::referee::read::question::Topic;
use crate::nim::referee::read::reading::{At, Event};
use crate::nim::referee::read::side_questions;
use crate::nim::referee::rule::Rule;
use crate::transcript::State;

/// How many answers a program may want after the verdict: "Play again?", then "Press Enter".
const MAX_ANSWERS: usize = 2;

/// `taker` has taken the last object, with `last_move` if that is known. `later` is what the
/// program showed after that.
pub(super) fn judge(
    step: &mut Step,
    taker: Side,
    last_move: Option<Take>,
    later: &[At<Event>],
) -> Asked {
    let (reading, winner) = (step.reading, taker.other());
    let took = format!("The piles are empty, and {taker} took the last object");
    let mut moves = later.iter().filter_map(At::announcement);
    if let Some(said) = moves.find(|said| said.what.is_computers_move()) {
        let sentence = format!("{took}, but the computer made another move.");
        step.fault(Rule::Ending, said.line, sentence);
        return Asked::Nothing;
    }
    let stated = reading.winners().last();
    let by_tone = reading
        .winner_by_tone
        .filter(|_| !reading.has_unclear_verdict);
    let Some(At { line, what: named }) = stated.or(by_tone) else {
        return no_winner(step, &took);
    };
    if [Side::Player, Side::Computer]
        .iter()
        .all(|side| reading.brief_winners.contains(side))
    {
        let sentence = format!("{took}, but the program names both sides as the winner.");
        step.fault(Rule::Ending, line, sentence);
    } else if reading.winners().any(|other| other.what != named) {
        let sentence = format!("{took}. The program seems to name both sides as the winner.");
        step.doubt(Rule::Ending, line, sentence);
    } else if named == winner {
        step.log.named_winner = Some(named);
        step.keep(Probe::Winner(winner));
        step.keep(last_move.map(|take| Probe::Finish(Finish::by(taker, take))));
        wording::verdict(step, winner, line);
    } else if stated.is_none() {
        let seems =
            format!("The program seems to mean that {named} wins, but does not say so plainly.");
        let sentence = format!("{took}, so {winner} wins. {seems}");
        step.doubt(Rule::Ending, line, sentence);
    } else {
        step.log.named_winner = Some(named);
        let sentence = format!("{took}, so {winner} wins. The program says that {named} wins.");
        step.fault(Rule::Ending, line, sentence);
    }
    after_game(step, None)
}

fn no_winner(step: &mut Step, took: &str) -> Asked {
    let (exchange, reading, line) = (step.exchange, step.reading, step.exchange.last_line());
    let asks_pile = step.words.prompts.likely(&reading.question) == Some(Topic::Pile);
    let goes_on = match exchange.breakdown() {
        Some(how) => Some(format!(
            "{how} and named no winner. It must check for the end after each move"
        )),
        None => (asks_pile && exchange.is_waiting()).then(|| "asked for another move".to_owned()),
    };
    if let Some(how) = goes_on.filter(|_| !reading.has_unclear_verdict) {
        step.fault(
            Rule::Ending,
            line,
            format!("{took}, but the program {how}."),
        );
        return Asked::Nothing;
    } else if reading.has_unread_words
        || reading.has_unclear_verdict
        || exchange.state == State::Unrecorded
    {
        let why = "The referee could not read who the program says has won. It understands words \
                   such as \"You win\" and \"You lose\".";
        step.doubt(Rule::Ending, line, format!("{took}. {why}"));
    } else {
        let sentence = format!("{took}, but the program did not say who won.");
        step.fault(Rule::Ending, line, sentence);
    }
    after_game(step, None)
}

/// The program has finished, though by the last board objects are left. `is_unshown` says that
/// no board came after the computer's turn, so it may have taken more than it said.
pub(super) fn too_early(step: &mut Step, is_unshown: bool) -> Asked {
    let (exchange, board) = (step.exchange, step.turn.board);
    let named = step.reading.winners().last();
    if named.is_none() && (exchange.breakdown().is_some() || exchange.state != State::Exited(0)) {
        return step.stopped(true, None);
    }
    let names_player = named.is_some_and(|named| named.what == Side::Player);
    let may_have_won = is_unshown && board.open_piles().count() == 1 && names_player;
    step.keep(may_have_won.then_some(Probe::Winner(Side::Player)));
    let sentence = format!(
        "The game ended at {board}. It must go on until every pile is empty, and the computer must \
         announce its last move too."
    );
    let line = named.map_or(exchange.last_line(), |named| named.line);
    let unless = may_have_won.then_some(Rule::Computer);
    step.fault_unless(unless, Rule::Ending, line, sentence);
    after_game(step, None)
}

fn shows_new_game(Exchange { reading, .. }: &Exchange) -> bool {
    reading.boards().next_back().is_some_and(|shown| {
        shown.what.sorted()[0] >= 10 && reading.winners().all(|named| named.line < shown.line)
    })
}

/// Whether an answer after the verdict has asked for another game, and got it.
pub(super) fn is_rematch(exchange: &Exchange) -> bool {
    let goes_on = matches!(exchange.state, State::Waiting | State::Unrecorded);
    goes_on && shows_new_game(exchange) && !exchange.typed.starts_with(['n', 'N'])
}

/// Judges what follows the verdict, or the answer to the `last` question after it.
pub(super) fn after_game(step: &mut Step, last: Option<AfterGame>) -> Asked {
    step.log.is_over = true;
    let (exchange, question) = (step.exchange, &step.reading.question);
    let (asks, line) = (step.words.prompts.likely(question), exchange.last_line());
    let (answered, had_prompt) = last.map_or((0, step.reading.ends_in_prompt), |it| {
        (it.answered + 1, it.had_prompt)
    });
    let fault = match (exchange.breakdown(), exchange.state) {
        (Some(how), _) => format!("and then the program {how}"),
        (_, State::Exited(code)) => return stops(step, code),
        _ if shows_new_game(exchange) => "but the program began another instead of stopping".into(),
        (_, State::Unrecorded) if step.words.prompts.roughly(question).is_none() => {
            return stops(step, 0);
        }
        _ if asks == Some(Topic::Pile) => "but the program asked for another move".into(),
        _ if answered < MAX_ANSWERS => {
            // A program that reads words does not notice Enter alone.
            let is_unnoticed = answered > 0 && exchange.output.is_empty();
            let answer = side_questions::after_game(&exchange.output, asks);
            let answer = answer.unwrap_or(if is_unnoticed { "n" } else { "" }.into());
            return Asked::AfterGame(AfterGame {
                answer,
                answered,
                had_prompt,
            });
        }
        _ if question.shape.is_empty() && !had_prompt => {
            "but the program kept waiting for input".into()
        }
        _ => {
            let why = "after the verdict the program asks something that it could not answer";
            return step.lose_track(Rule::Exits, line, why);
        }
    };
    step.fault(Rule::Exits, line, format!("The game was over, {fault}."));
    Asked::Nothing
}

fn stops(step: &mut Step, code: i32) -> Asked {
    step.keep(Probe::Stops);
    let note = format!("After the verdict the program exits with code {code}, where 0 is usual.");
    step.log.notes.extend((code != 0).then_some(note));
    Asked::Nothing
}
