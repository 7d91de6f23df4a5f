//! Plays a move that is named by its meaning.

use super::{Follower, Move};
use crate::driver::Conversation;
use crate::nim::referee::Rule;
use crate::nim::referee::board::{Board, Pile, Take};
use crate::nim::referee::judge::{Asked, Effect, Game, MOST_ASIDES};
use crate::nim::referee::steer::way_out;
use crate::problem::Problem;
use crate::referee::Stuck;
use crate::transcript::Input;

/// More inputs than any game needs: a program that takes longer is refusing our moves.
const MOST_INPUTS: usize = 200;

impl Follower {
    /// Types as many lines as the move needs. `{a pile}` needs none where the program, after a bad
    /// count, asks only for the count again.
    pub fn play(&mut self, meaning: Move, talk: &mut Conversation) -> Result<(), Stuck> {
        let game = self.caught_up(talk.transcript());
        let faults = game.record.faults.len();
        for typed in 0..MOST_INPUTS {
            let Some(line) = next_line(meaning, game, typed)? else {
                return Ok(());
            };
            talk.send(Input::Line(line)).map_err(Stuck::Trouble)?;
            game.follow(talk.transcript());
            let is_long = matches!(
                meaning,
                Move::PlayUntilAPileIsEmpty | Move::PlayToWin | Move::PlayToLose | Move::PlayBadly
            );
            if is_long && game.effect == Effect::Refused && game.record.faults.len() > faults {
                break;
            }
        }
        Err(stuck(game, "The program does not take the moves."))
    }

    /// Answers what a program asks before its first board, such as the player's name.
    pub(super) fn answer_opening(&mut self, talk: &mut Conversation) -> Result<(), Problem> {
        let game = self.caught_up(talk.transcript());
        while let Asked::Aside(answer) = &game.asked
            && talk.is_waiting()
            && talk.transcript().turns.len() < MOST_ASIDES
        {
            talk.send(Input::Line(answer.clone()))?;
            game.follow(talk.transcript());
        }
        Ok(())
    }

    /// Types a count if the program asks for one after a bad pile: some refuse only once they have both.
    pub fn settle(&mut self, talk: &mut Conversation) -> Result<(), Problem> {
        match &self.caught_up(talk.transcript()).asked {
            Asked::Count(choice) | Asked::Either(choice) if choice.slip.is_some() => {
                talk.send(Input::Line(way_out(choice).to_string()))
            }
            _ => Ok(()),
        }
    }
}

/// `typed` is how many lines this move has typed so far.
fn next_line(meaning: Move, game: &Game, typed: usize) -> Result<Option<String>, Stuck> {
    let board = game.board;
    let say = |line: &dyn ToString| Ok(Some(line.to_string()));
    let choice = match &game.asked {
        Asked::Count(choice) | Asked::Either(choice) => Some(choice),
        _ => None,
    };
    let chosen = choice
        .filter(|choice| choice.slip.is_none())
        .and_then(|choice| choice.pile);
    let is_count = matches!(meaning, Move::WholePile | Move::PileSizePlusOne);
    match (meaning, &game.asked) {
        (Move::PlayToWin | Move::PlayToLose | Move::PlayBadly, _)
            if game.is_over() && typed > 0 =>
        {
            Ok(None)
        }
        (_, Asked::Aside(answer)) if !game.is_over() => say(answer),
        (Move::APile, _) if chosen.is_some() || typed > 0 && game.effect != Effect::Unclear => {
            Ok(None)
        }
        // Some programs refuse a pile only once they have the count too.
        (Move::AnEmptyPile, _) if typed > 0 && game.chosen.is_some() => match choice {
            Some(choice) => say(&way_out(choice)),
            None => Ok(None),
        },
        _ if is_count
            && typed > 0
            && (chosen.is_none()
                || choice.is_some_and(|choice| !choice.refused_counts.is_empty())) =>
        {
            Ok(None)
        }
        (_, Asked::Nothing | Asked::Aside(_)) => Err(stuck(
            game,
            "The game is over, so there is no move to make.",
        )),
        _ if chosen.is_none() && choice.is_some() => say(&choice.map_or(1, way_out)),
        (Move::APile, _) => say(&board.largest().letter()),
        (Move::AnEmptyPile, _) => match board.empty_pile() {
            _ if chosen.is_some() => Err(Stuck::Impossible(
                "The program is asking for a count, so no pile can be typed here.".to_owned(),
            )),
            Some(pile) => say(&pile.letter()),
            None => Err(Stuck::Impossible(format!(
                "No pile is empty at {board}. Put `> {{play until a pile is empty}}` before \
                 this line."
            ))),
        },
        (Move::WholePile | Move::PileSizePlusOne, _) => match chosen {
            Some(pile) => say(&(board[pile] + i64::from(meaning == Move::PileSizePlusOne))),
            // After a bad count this program asks for the pile again.
            None => say(&game
                .chosen
                .as_ref()
                .and_then(|(choice, _)| choice.pile)
                .filter(|&pile| board[pile] > 0)
                .unwrap_or(board.largest())
                .letter()),
        },
        (Move::PlayUntilAPileIsEmpty, _) if chosen.is_none() && board.empty_pile().is_some() => {
            Ok(None)
        }
        _ => {
            let take = best(meaning, board, chosen);
            if chosen.is_some() {
                say(&take.count)
            } else {
                say(&take.pile.letter())
            }
        }
    }
}

/// The move for one of the long meanings, on the `chosen` pile if there is one.
fn best(meaning: Move, board: Board, chosen: Option<Pile>) -> Take {
    let is_good = |take: &Take| match meaning {
        Move::PlayToWin => board.after(*take).is_lost(),
        Move::PlayToLose => board.after(*take).nim_sum() == 0,
        Move::PlayBadly => take.pile == board.largest() && !board.after(*take).is_lost(),
        _ => take.count == board[take.pile],
    };
    let mut moves = board
        .moves()
        .filter(|take| chosen.is_none_or(|pile| pile == take.pile));
    moves.find(is_good).unwrap_or(Take {
        pile: chosen.unwrap_or(board.largest()),
        count: 1,
    })
}

fn stuck(game: &Game, otherwise: &str) -> Stuck {
    let fault = game
        .record
        .faults
        .iter()
        .rfind(|fault| fault.rule.is_required() && fault.rule != Rule::Start);
    match (game.record.doubts.last(), fault) {
        (Some(doubt), _) if !game.is_over() => Stuck::Unreadable(doubt.sentence.clone()),
        (_, Some(fault)) => Stuck::Impossible(fault.sentence.clone()),
        _ => Stuck::Impossible(otherwise.to_owned()),
    }
}
