//! Moves, expectations and values that a case names by their meaning, as in `> {whole pile}`.

use super::Rule;
use super::board::{Board, Pile, Side, Take};
use super::judge::{Asked, Effect, Game, MOST_ASIDES, Remark, Start};
use super::steer::{aside, way_out};
use crate::driver::Conversation;
use crate::problem::Problem;
use crate::transcript::{Input, Transcript};

/// More inputs than any game needs: a program that takes longer is refusing our moves.
const MOST_INPUTS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    APile,
    AnEmptyPile,
    WholePile,
    PileSizePlusOne,
    PlayUntilAPileIsEmpty,
    PlayToWin,
    PlayToLose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Refused,
    Accepted,
    PlayerWins,
    PlayerLoses,
    FairStart,
    ComputerMoves,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    PileSize,
    Pile,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Holds {
    Yes,
    No(String),
    Unknown(String),
}

/// Why a move could not be played.
#[derive(Debug)]
pub(crate) enum Stuck {
    /// The program broke a rule, or the game does not allow this move now.
    Impossible(String),
    /// The referee cannot tell what the program wants.
    Unreadable(String),
    Trouble(Problem),
}

/// Gives a kind of meaning its names in a case, and its plain English.
macro_rules! vocabulary {
    ($kind:ident: $($variant:ident, $name:literal, $english:literal;)+) => {
        impl $kind {
            /// The names without their braces.
            pub const NAMES: &[&str] = &[$($name),+];

            /// Letter case and spacing are free.
            pub fn parse(name: &str) -> Option<Self> {
                let squeeze = |name: &str| name.to_lowercase().replace(char::is_whitespace, "");
                [$(($name, Self::$variant)),+].into_iter().find(|(known, _)| squeeze(known) == squeeze(name)).map(|(_, meaning)| meaning)
            }

            pub fn describe(self) -> &'static str {
                match self {
                    $(Self::$variant => $english),+
                }
            }
        }
    };
}

vocabulary! { Move:
    APile, "a pile", "a pile that has objects";
    AnEmptyPile, "an empty pile", "an empty pile";
    WholePile, "whole pile", "the whole pile";
    PileSizePlusOne, "pile size + 1", "one more than the pile has";
    PlayUntilAPileIsEmpty, "play until a pile is empty", "moves until a pile is empty";
    PlayToWin, "play to win", "moves that leave the last object to the computer";
    PlayToLose, "play to lose", "moves that end by taking the last object";
}

vocabulary! { Claim:
    Refused, "refused", "The answer is refused, and the board stays the same";
    Accepted, "accepted", "The answer is accepted";
    PlayerWins, "player wins", "The game ends, and the player wins";
    PlayerLoses, "player loses", "The game ends, and the player loses";
    FairStart, "fair start", "The game starts with three piles of 10, or of 10 to 20 each";
    ComputerMoves, "computer moves", "The computer makes one legal move, and announces it";
}

vocabulary! { Value:
    PileSize, "pile size", "the size of the pile";
    Pile, "pile", "the letter of the pile";
}

/// Types as many lines as the move needs. `{a pile}` needs none where the program, after a bad
/// count, asks only for the count again.
pub(crate) fn play(meaning: Move, talk: &mut Conversation) -> Result<(), Stuck> {
    let mut game = Game::of(talk.transcript(), Start::Given);
    let faults = game.record.faults.len();
    for typed in 0..MOST_INPUTS {
        let Some(line) = next_line(meaning, &game, typed)? else {
            return Ok(());
        };
        talk.send(Input::Line(line)).map_err(Stuck::Trouble)?;
        game.follow(talk.transcript());
        let is_long = matches!(
            meaning,
            Move::PlayUntilAPileIsEmpty | Move::PlayToWin | Move::PlayToLose
        );
        if is_long && game.effect == Effect::Refused && game.record.faults.len() > faults {
            break;
        }
    }
    Err(stuck(&game, "The program does not take the moves."))
}

/// Answers what a program asks before its first board, such as the player's name.
pub(crate) fn begin(talk: &mut Conversation) -> Result<(), Problem> {
    let mut game = Game::of(talk.transcript(), Start::Given);
    while let Asked::Aside(topic @ Some(_)) = game.asked
        && talk.is_waiting()
        && talk.transcript().turns.len() < MOST_ASIDES
    {
        talk.send(Input::Line(aside(topic, false).to_owned()))?;
        game.follow(talk.transcript());
    }
    Ok(())
}

/// Types a count if the program asks for one after a bad pile: some refuse only once they have both.
pub(crate) fn settle(talk: &mut Conversation) -> Result<(), Problem> {
    match Game::of(talk.transcript(), Start::Given).asked {
        Asked::Count(choice) | Asked::Either(choice) if choice.slip.is_some() => {
            talk.send(Input::Line(way_out(&choice).to_string()))
        }
        _ => Ok(()),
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
        (Move::PlayToWin | Move::PlayToLose, _) if game.is_over() && typed > 0 => Ok(None),
        (_, Asked::Aside(topic)) if !game.is_over() => say(&aside(*topic, false)),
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
                "No pile is empty at {board}. Put `> {{play until a pile is empty}}` before this line."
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

/// The move for one of the three long meanings, on the `chosen` pile if there is one.
fn best(meaning: Move, board: Board, chosen: Option<Pile>) -> Take {
    let is_good = |take: &Take| match meaning {
        Move::PlayToWin => board.after(*take).is_lost(),
        Move::PlayToLose => board.after(*take).nim_sum() == 0,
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
        .rfind(|fault| fault.rule.is_required());
    match (game.record.doubts.last(), fault) {
        (Some(doubt), _) if !game.is_over() => Stuck::Unreadable(doubt.sentence.clone()),
        (_, Some(fault)) => Stuck::Impossible(fault.sentence.clone()),
        _ => Stuck::Impossible(otherwise.to_owned()),
    }
}

/// Whether the claim is true of the program's answer to the last input.
pub(crate) fn judge(claim: Claim, transcript: &Transcript) -> Holds {
    let game = Game::of(transcript, Start::Assignment);
    let record = &game.record;
    let now = transcript.turns.len();
    let rules: &[Rule] = match claim {
        Claim::FairStart => &[Rule::Start],
        Claim::Accepted => &[Rule::Move],
        Claim::ComputerMoves => &[Rule::Computer],
        Claim::PlayerWins | Claim::PlayerLoses => &[Rule::Ending],
        Claim::Refused => &[],
    };
    let concerns = |remark: &&Remark| {
        rules.contains(&remark.rule) && (remark.place.turns == now || claim == Claim::FairStart)
    };
    if let Some(fault) = record.faults.iter().find(concerns) {
        return Holds::No(fault.sentence.clone());
    }
    let otherwise = match (claim, game.effect, game.named_winner) {
        _ if record.doubts.iter().any(|doubt| concerns(&doubt)) => None,
        (Claim::Refused, Effect::Refused, _)
        | (Claim::Accepted, Effect::Accepted, _)
        | (Claim::PlayerWins, _, Some(Side::Player))
        | (Claim::PlayerLoses, _, Some(Side::Computer)) => return Holds::Yes,
        (Claim::FairStart, ..) if record.start.is_some() => return Holds::Yes,
        (Claim::ComputerMoves, ..)
            if record
                .computer_turns
                .iter()
                .any(|turn| turn.place.turns == now && turn.take.is_some()) =>
        {
            return Holds::Yes;
        }
        (Claim::PlayerWins | Claim::PlayerLoses, _, Some(named)) => {
            Some(format!("The program says that {named} wins."))
        }
        (_, Effect::Stopped, _) => Some("The program stopped.".to_owned()),
        (_, Effect::Unclear, _) => None,
        (Claim::PlayerWins | Claim::PlayerLoses, ..) => {
            Some(format!("The program named no winner at {}.", game.board))
        }
        (_, Effect::Refused, _) => Some("The program refused the answer.".to_owned()),
        (Claim::Refused, ..) => Some("The program accepted the answer and went on.".to_owned()),
        _ => Some("The computer made no move here.".to_owned()),
    };
    let unclear = "The referee cannot tell what the program did with this answer. Type the next one, and expect the result there.";
    match (
        otherwise,
        record.doubts.last(),
        record.faults.iter().rfind(|fault| fault.rule.is_required()),
    ) {
        (Some(why), ..) => Holds::No(why),
        (None, Some(doubt), _) => Holds::Unknown(doubt.sentence.clone()),
        (None, None, Some(fault)) if game.asked == Asked::Nothing => {
            Holds::No(fault.sentence.clone())
        }
        _ => Holds::Unknown(unclear.to_owned()),
    }
}

/// The value for the pile that was typed last, or `None` if none was.
pub(crate) fn value(value: Value, transcript: &Transcript) -> Option<String> {
    let (choice, size) = Game::of(transcript, Start::Given).chosen?;
    Some(match value {
        Value::PileSize => size.to_string(),
        Value::Pile => choice.typed,
    })
}
