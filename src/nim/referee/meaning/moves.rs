//! Plays a move that is named by its meaning.

use super::vocabulary::NamedMove::{self, *};
use crate::driver::Conversation;
use crate::nim::referee::board::{Board, Pile, Take};
use crate::nim::referee::judge::game::GameJudge;
use crate::nim::referee::judge::state::{Asked, Reaction};
use crate::nim::referee::rule::Rule;
use crate::referee::Stuck;

/// More inputs than any game needs: a program that takes longer is refusing our moves.
const MAX_INPUTS: usize = 200;

/// Types as many lines as the move needs. `{a pile}` needs none where the program, after a bad
/// count, asks only for the count again.
pub(crate) fn play(
    wanted: NamedMove,
    game: &mut GameJudge,
    talk: &mut Conversation,
) -> Result<(), Stuck> {
    game.follow(talk.transcript());
    let faults = game.log.faults.len();
    let is_long = matches!(
        wanted,
        PlayUntilAPileIsEmpty | PlayToWin | PlayToLose | PlayBadly
    );
    for typed in 0..MAX_INPUTS {
        let line = match game.asked.side_answer().filter(|_| !game.log.is_over) {
            Some(answer) => answer.to_owned(),
            None if is_made(wanted, game, typed > 0) => return Ok(()),
            None => next_line(wanted, game)?,
        };
        game.send(line, talk).map_err(Stuck::Trouble)?;
        if is_long && game.log.reaction == Reaction::Refused && game.log.faults.len() > faults {
            break;
        }
    }
    Err(stuck(game, "The program does not take the moves."))
}

/// The pile for which the program wants a count, if it is a legal one.
fn chosen(game: &GameJudge) -> Option<Pile> {
    let answer = game.asked.pile_answer()?;
    answer.pile.filter(|_| answer.mistake.is_none())
}

fn is_made(wanted: NamedMove, game: &GameJudge, has_typed: bool) -> bool {
    let (answer, has_pile) = (game.asked.pile_answer(), chosen(game).is_some());
    match wanted {
        APile => has_pile || has_typed && game.log.reaction != Reaction::Unclear,
        // Some programs refuse a pile only once they have the count too.
        AnEmptyPile => has_typed && game.log.last_pile.is_some() && answer.is_none(),
        WholePile | PileSizePlusOne => {
            has_typed && !(has_pile && answer.is_some_and(|it| it.refused_counts.is_empty()))
        }
        PlayUntilAPileIsEmpty => {
            matches!(game.asked, Asked::Pile) && game.turn.board.empty_pile().is_some()
        }
        PlayToWin | PlayToLose | PlayBadly => has_typed && game.log.is_over,
    }
}

fn next_line(wanted: NamedMove, game: &GameJudge) -> Result<String, Stuck> {
    let (board, chosen) = (game.turn.board, chosen(game));
    let impossible = |why: &str| Err(Stuck::Impossible(why.to_owned()));
    match (game.asked.pile_answer(), &game.asked) {
        (Some(answer), _) if chosen.is_none() => return Ok(answer.way_out().to_string()),
        (Some(_), _) | (_, Asked::Pile) => {}
        _ => {
            return Err(stuck(
                game,
                "The game is over, so there is no move to make.",
            ));
        }
    }
    let pile = match (wanted, chosen, board.empty_pile()) {
        (AnEmptyPile, Some(_), _) => {
            return impossible("The program is asking for a count, so no pile can be typed here.");
        }
        (AnEmptyPile, _, None) => {
            return impossible(&format!(
                "No pile is empty at {board}. Put `> {{play until a pile is empty}}` before this line."
            ));
        }
        (WholePile, Some(pile), _) => return Ok(board[pile].to_string()),
        (PileSizePlusOne, Some(pile), _) => return Ok((board[pile] + 1).to_string()),
        (_, Some(_), _) => return Ok(best(wanted, board, chosen).count.to_string()),
        (APile, ..) => board.largest(),
        (AnEmptyPile, _, Some(empty)) => empty,
        // After a bad count this program asks for the pile again.
        (WholePile | PileSizePlusOne, ..) => {
            let last = game
                .log
                .last_pile
                .as_ref()
                .and_then(|it| Pile::named(&it.0));
            last.filter(|&it| board[it] > 0).unwrap_or(board.largest())
        }
        _ => best(wanted, board, None).pile,
    };
    Ok(pile.letter().to_string())
}

/// The move for one of the long meanings, on the `chosen` pile if there is one.
fn best(wanted: NamedMove, board: Board, chosen: Option<Pile>) -> Take {
    let is_good = |take: &Take| match wanted {
        PlayToWin => board.after(*take).is_lost(),
        PlayToLose => board.after(*take).nim_sum() == 0,
        PlayBadly => take.pile == board.largest() && !board.after(*take).is_lost(),
        _ => take.count == board[take.pile],
    };
    let mut moves = board
        .moves()
        .filter(|it| chosen.is_none_or(|pile| pile == it.pile));
    moves
        .find(is_good)
        .unwrap_or(chosen.unwrap_or(board.largest()).take(1))
}

fn stuck(game: &GameJudge, otherwise: &str) -> Stuck {
    let mut faults = game.log.faults.iter();
    let fault = faults.rfind(|fault| fault.rule.is_required() && fault.rule != Rule::Start);
    match (game.log.doubts.last(), fault) {
        (Some(doubt), _) if !game.log.is_over => Stuck::Unreadable(doubt.sentence.clone()),
        (_, Some(fault)) => Stuck::Impossible(fault.sentence.clone()),
        _ => Stuck::Impossible(otherwise.to_owned()),
    }
}
