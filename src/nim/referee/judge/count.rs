//! Judges what a program does with the answer to its question for a count.

use super::log::LetterUse;
use super::state::{Asked, Certainty, PileAnswer, Reaction};
use super::step::Step;
use super::{pile, player, wording};
use crate::nim::referee::board::Take;
use crate::nim::referee::probe::{Edge, Mistake, Probe, Retry, Switch};
use crate::nim::referee::read::question::Topic;
use crate::nim::referee::rule::Rule;
use crate::transcript::State;

/// `is_sure` is false when the program may have been asking for a pile.
pub(super) fn judge(step: &mut Step, answer: PileAnswer, is_sure: bool) -> Asked {
    let (exchange, board) = (step.exchange, step.turn.board);
    let take = answer
        .pile
        .zip(exchange.number())
        .map(|(pile, count)| pile.take(count));
    let legal = take.filter(|&take| board.allows(take));
    match (legal, exchange.sign_of_play(board)) {
        (Some(take), Some(_)) => accepted(step, &answer, take),
        (None, Some(line)) => bad_move_played(step, &answer, line),
        _ if exchange.is_waiting() => asked_on(step, answer, take, is_sure),
        (Some(take), _) if board.after(take).total() == 0 => accepted(step, &answer, take),
        (Some(take), _) => stopped_at_a_move(step, take),
        (None, None) => {
            let mistake = take.and_then(|it| Edge::of(it.count, board[it.pile]).mistake());
            step.stopped(
                exchange.typed.parse::<i32>().is_ok(),
                answer.mistake.or(mistake),
            )
        }
    }
}

fn accepted(step: &mut Step, answer: &PileAnswer, take: Take) -> Asked {
    let after = step.turn.board.after(take);
    if answer.refused_counts.is_empty() {
        step.words.prompts.learn(step.answered, Topic::Count);
        let retry = step.turn.last_mistake().zip(answer.letter());
        step.keep(retry.map(|(mistake, letter)| Probe::LetterAfter(mistake, letter)));
    } else if step.reading.boards().any(|shown| shown.what == after) {
        step.words.retries.learn(step.answered, Topic::Count);
    }
    step.keep(answer.letter().map(Probe::Letter));
    step.keep(Probe::Exactly(take.count));
    keep_count(step, take);
    player::judge(step, take)
}

/// Logs the probes that the right handling of this count, legal or not, has passed.
fn keep_count(step: &mut Step, Take { pile, count }: Take) {
    let board = step.turn.board;
    let edge = Edge::of(count, board[pile]);
    step.keep(Probe::Count(pile, edge));
    let retry = step
        .turn
        .last_mistake()
        .map(|after| Retry { after, pile, edge });
    step.keep(retry.filter(|it| it.fits(board)).map(Probe::Retry));
    for other in pile.others() {
        let switch = Switch {
            from: other,
            to: pile,
            edge,
        };
        if switch.fits(board) && step.turn.miscounted == Some(other) {
            step.keep(Probe::Switch(switch));
        }
        if switch.fits(board) && matches!(edge, Edge::Whole | Edge::Over) {
            step.keep(Probe::Unequal { pile, other, edge });
        }
    }
}

fn stopped_at_a_move(step: &mut Step, take: Take) -> Asked {
    let (exchange, reading) = (step.exchange, step.reading);
    if reading.has_unread_words
        && reading.boards().next().is_none()
        && exchange.breakdown().is_none()
    {
        return player::no_board(step, take);
    }
    let asked = step.stopped(true, None);
    // Most likely it has made the move, and broke down on the board that this leaves.
    step.turn.board = step.turn.board.after(take);
    asked
}

fn bad_move_played(step: &mut Step, answer: &PileAnswer, line: usize) -> Asked {
    step.log.reaction = Reaction::Accepted;
    let exchange = step.exchange;
    let (letter, count, context) = (&answer.typed, &exchange.typed, step.context());
    // Some ways of reading a number take the 2 of "2.5" or of "2 3".
    let is_debatable = exchange.number().is_none() && count.starts_with(char::is_numeric);
    match (answer.mistake, answer.pile) {
        _ if step.turn.is_inferred => step.contradicts_computer(line),
        (Some(Mistake::Empty), Some(pile)) => {
            let sentence = format!(
                "Pile {pile} is empty, but the program let the player move there.{context}"
            );
            step.fault(Rule::Empty, answer.line, sentence);
        }
        _ if is_debatable || answer.is_debatable() => {
            let why = format!("play went on after `{letter}` and `{count}`");
            step.lose_track(Rule::Count, line, &why);
        }
        (_, Some(pile)) => {
            let size = step.turn.board[pile];
            let rule = format!("Pile {pile} has {size}, so the count must be from 1 to {size}.");
            let sentence = format!("{rule} Play went on after `{count}`.{context}");
            step.fault(Rule::Count, exchange.line, sentence);
        }
        (_, None) => {
            let sentence = format!(
                "`{letter}` is not a pile, but the program went on to play a move.{context}"
            );
            step.fault(Rule::Letters, answer.line, sentence);
        }
    }
    Asked::Nothing
}

/// The count changed nothing, and another question follows.
fn asked_on(step: &mut Step, mut answer: PileAnswer, take: Option<Take>, is_sure: bool) -> Asked {
    let (board, question, words) = (step.turn.board, &step.reading.question, &step.words);
    let known = words
        .prompts
        .roughly(question)
        .filter(|_| !words.prompts.is_ambiguous(question));
    let known = known.or_else(|| words.retries.roughly(question));
    answer.refused_counts.extend(step.exchange.number());
    if let Some(mistake) = answer.mistake {
        let guess = if is_sure { Topic::Count } else { Topic::Pile };
        return match known.or(question.topic).unwrap_or(guess) {
            Topic::Pile => pile::refused(step, &answer),
            _ => bad_pile_goes_on(step, answer, mistake),
        };
    }
    match take.map(|take| (take, Edge::of(take.count, board[take.pile]).mistake())) {
        Some((_, None)) if !is_sure => return pile_was_asked(step, &answer),
        Some((take, None)) if !is_plainly_refused(step) => return unclear(step, take),
        Some((take, None)) => legal_count_refused(step, take),
        Some((take, Some(mistake))) => {
            keep_count(step, take);
            step.refused(mistake, &step.exchange.typed);
            step.turn.miscounted = Some(take.pile);
            wording::bad_count(step, board[take.pile]);
        }
        None => step.log.reaction = Reaction::Refused,
    }
    match known {
        Some(Topic::Pile) => Asked::Pile,
        Some(_) => Asked::Count(answer),
        None => Asked::Either(answer),
    }
}

/// The program still asks for a count, after a pile that it should have refused.
fn bad_pile_goes_on(step: &mut Step, answer: PileAnswer, mistake: Mistake) -> Asked {
    if ![1, 0].iter().all(|it| answer.refused_counts.contains(it)) {
        return Asked::Count(answer);
    }
    let (typed, context) = (&answer.typed, step.context());
    let sentence = format!(
        "`{typed}` is {mistake}, so the program must ask for a pile again. Instead it asked for a \
         count, and again after 1 and after 0.{context}"
    );
    step.fault(mistake.rule(), step.reading.last_line, sentence);
    step.log.reaction = Reaction::Accepted;
    Asked::Nothing
}

/// A legal count changed nothing, so the unclear prompt before it was not for a count.
fn pile_was_asked(step: &mut Step, answer: &PileAnswer) -> Asked {
    let is_repeated = step.reading.question == *step.answered;
    if answer.refused_counts.len() > 1 {
        // After a bad count, the same words again may also mean that this one was wrongly refused.
        if !is_repeated {
            step.words.retries.learn(step.answered, Topic::Pile);
        }
        step.turn.certainty = Certainty::Guessing;
        Asked::Pile
    } else if step.words.prompts.has_seen_a_count && (step.reading.complains || is_repeated) {
        pile::refused(step, answer)
    } else {
        let why = "a pile and a count were typed, and it found no new board";
        step.lose_track(Rule::Move, step.exchange.line, why)
    }
}

fn is_plainly_refused(step: &Step) -> bool {
    let (reading, prompts) = (step.reading, &step.words.prompts);
    let asks_count = prompts.likely(&reading.question) == Some(Topic::Count);
    let asks_pile = !reading.has_unread_figures
        && prompts.has_seen_a_count
        && prompts.roughly(&reading.question) == Some(Topic::Pile);
    reading.complains || reading.boards().next().is_some() || asks_count || asks_pile
}

fn unclear(step: &mut Step, take: Take) -> Asked {
    match step.exchange.state == State::Waiting || step.reading.has_unread_figures {
        true => player::no_board(step, take),
        // A pasted game is simply cut short here.
        false => Asked::Nothing,
    }
}

fn legal_count_refused(step: &mut Step, Take { pile, count }: Take) {
    step.log.reaction = Reaction::Refused;
    step.note_letter(LetterUse::Suspect);
    let (size, context) = (step.turn.board[pile], step.context());
    let sentence = format!(
        "Pile {pile} has {size}, but the program did not let the player take {count}.{context}"
    );
    let unless = step.turn.is_inferred.then_some(Rule::Computer);
    step.fault_unless(unless, Rule::Count, step.exchange.line, sentence);
}
