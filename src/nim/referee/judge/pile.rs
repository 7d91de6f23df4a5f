//! Judges what a program does with the answer to its question for a pile.

use super::log::LetterUse;
use super::state::{Asked, Certainty, PileAnswer, Reaction};
use super::step::Step;
use super::{player, wording};
use crate::nim::referee::board::Pile;
use crate::nim::referee::probe::{Mistake, Probe};
use crate::nim::referee::read::question::Topic;
use crate::nim::referee::rule::Rule;

pub(super) fn judge(step: &mut Step) -> Asked {
    let (exchange, board) = (step.exchange, step.turn.board);
    let pile = Pile::named(&exchange.typed);
    let answer = PileAnswer {
        typed: exchange.typed.clone(),
        pile,
        mistake: match pile {
            None => Some(Mistake::Letter),
            Some(pile) => (board[pile] == 0).then_some(Mistake::Empty),
        },
        line: exchange.line,
        refused_counts: Vec::new(),
    };
    step.log.last_pile = pile.map(|pile| (answer.typed.clone(), board[pile]));
    let is_letter = answer.letter().is_some();
    match (exchange.sign_of_play(board), pile) {
        // Skipping the question for a count is fair when only one answer is possible.
        (Some(_), Some(pile)) if board[pile] == 1 && is_letter => player::judge(step, pile.take(1)),
        (Some(line), _) => played_without_a_count(step, &answer, line),
        (None, _) if exchange.is_waiting() => asked_on(step, answer),
        (None, _) => step.stopped(is_letter, answer.mistake),
    }
}

fn asked_on(step: &mut Step, answer: PileAnswer) -> Asked {
    let was_a_guess = step.turn.certainty == Certainty::Guessing;
    step.turn.certainty = step.turn.certainty.max(Certainty::HadUnclearPrompt);
    match asks_next(step, &answer) {
        Some(Topic::Pile) => refused(step, &answer),
        Some(_) => {
            if was_a_guess && step.reading.question != *step.answered {
                step.words.retries.learn(step.answered, Topic::Pile);
            }
            step.log.reaction = Reaction::Accepted;
            wording::count_question(step);
            Asked::Count(answer)
        }
        None => Asked::Either(answer),
    }
}

/// What the question after a pile asks for, if that can be told.
fn asks_next(step: &Step, answer: &PileAnswer) -> Option<Topic> {
    let (question, complains) = (&step.reading.question, step.reading.complains);
    let prompts = &step.words.prompts;
    let is_good = answer.mistake.is_none() && !answer.is_debatable();
    let known = match prompts.has_seen_a_count {
        true => prompts.roughly(question),
        false => prompts.exactly(question),
    };
    match (known, question.topic) {
        _ if prompts.is_ambiguous(question) => None,
        // Until a move has been made, this may be a program with one prompt for both answers.
        (Some(Topic::Pile), None) if is_good && !complains && !prompts.has_seen_a_count => None,
        (Some(known), _) => Some(known),
        (None, Some(Topic::Count)) => (is_good || !complains).then_some(Topic::Count),
        (None, _) if is_good => prompts
            .likely(question)
            .filter(|&it| it == Topic::Pile && complains),
        (None, topic) => {
            let is_refusal = complains || topic == Some(Topic::Pile) || prompts.has_seen_a_count;
            let refusal = is_refusal.then_some(Topic::Pile);
            prompts.roughly(question).or(refusal)
        }
    }
}

/// The program asks for a pile again, with the board unchanged.
pub(super) fn refused(step: &mut Step, answer: &PileAnswer) -> Asked {
    step.log.reaction = Reaction::Refused;
    match (answer.mistake, answer.pile.zip(answer.letter())) {
        (None, Some((pile, letter))) => {
            let (board, context) = (step.turn.board, step.context());
            let size = board[pile];
            let sentence =
                format!("The program refused `{letter}`, though pile {pile} has {size}.{context}");
            let has_worked =
                step.turn.refused.is_empty() && step.log.kept.contains(&Probe::Letter(letter));
            let says_empty = step.exchange.output.to_lowercase().contains("empty");
            if says_empty || has_worked && board.empty_pile().is_some() {
                step.fault_unless(Some(Rule::Letters), Rule::Empty, answer.line, sentence);
            } else {
                step.note_letter(LetterUse::Refused);
                step.fault(Rule::Letters, answer.line, sentence);
            }
        }
        (Some(Mistake::Empty), Some((pile, letter))) => {
            step.keep(Probe::Empty(letter));
            step.refused(Mistake::Empty, &answer.typed);
            wording::empty_pile(step, pile);
        }
        _ => {
            step.refused(Mistake::Letter, &answer.typed);
            wording::bad_letter(step);
        }
    }
    Asked::Pile
}

fn played_without_a_count(step: &mut Step, answer: &PileAnswer, line: usize) -> Asked {
    step.log.reaction = Reaction::Accepted;
    let (typed, context) = (&answer.typed, step.context());
    if answer.is_debatable() {
        step.lose_track(
            Rule::Letters,
            line,
            &format!("play went on after `{typed}`"),
        );
    } else if step.turn.is_inferred {
        step.contradicts_computer(line);
    } else if let Some(mistake) = answer.mistake {
        let rule =
            format!("`{typed}` is {mistake}, so the program must ask again with the same board.");
        step.fault(
            mistake.rule(),
            line,
            format!("{rule} Instead play went on.{context}"),
        );
    } else {
        step.note_letter(LetterUse::Refused);
        let sentence = format!(
            "`{typed}` names a pile, but play went on with no question for the count.{context}"
        );
        step.fault(Rule::Letters, line, sentence);
    }
    Asked::Nothing
}
