//! Judges an expectation that is named by its meaning.

use super::vocabulary::Claim;
use crate::nim::referee::board::Side;
use crate::nim::referee::judge::game::GameJudge;
use crate::nim::referee::judge::log::{ComputerTurn, GameLog, Remark};
use crate::nim::referee::judge::state::{Asked, Reaction};
use crate::nim::referee::rule::Rule;
use crate::referee::Holds;

/// Whether the claim is true of the program's answer to the last of its `inputs`.
pub(super) fn judge(claim: Claim, game: &GameJudge, inputs: usize) -> Holds {
    let log = &game.log;
    let has_moved = |turn: &ComputerTurn| turn.place.inputs == inputs && turn.take.is_some();
    let (rule, is_seen) = match claim {
        Claim::WinningMoves => return winning_moves(log),
        Claim::FairStart | Claim::RandomStart => (Some(Rule::Start), log.start.is_some()),
        Claim::Accepted => (Some(Rule::Move), log.reaction == Reaction::Accepted),
        Claim::Refused => (None, log.reaction == Reaction::Refused),
        Claim::ComputerMoves => (
            Some(Rule::Computer),
            log.computer_turns.iter().any(has_moved),
        ),
        Claim::PlayerWins => (Some(Rule::Ending), log.named_winner == Some(Side::Player)),
        Claim::PlayerLoses => (Some(Rule::Ending), log.named_winner == Some(Side::Computer)),
    };
    let concerns = |it: &&Remark| {
        Some(it.rule) == rule && (it.place.inputs == inputs || it.rule == Rule::Start)
    };
    let is_doubted = log.doubts.iter().any(|doubt| concerns(&doubt));
    let last_fault = log.faults.iter().rfind(|fault| fault.rule.is_required());
    if let Some(fault) = log.faults.iter().find(concerns) {
        Holds::No(fault.sentence.clone())
    } else if is_seen && !is_doubted {
        Holds::Yes
    } else if let Some(why) = instead(claim, game).filter(|_| !is_doubted) {
        Holds::No(why)
    } else if let Some(doubt) = log.doubts.last() {
        Holds::Unknown(doubt.sentence.clone())
    } else if let (Some(fault), Asked::Nothing) = (last_fault, &game.asked) {
        Holds::No(fault.sentence.clone())
    } else {
        Holds::Unknown("It is not clear what the program did with this answer.".to_owned())
    }
}

/// What the program did in place of what is claimed, if that is clear.
fn instead(claim: Claim, game: &GameJudge) -> Option<String> {
    let is_verdict = matches!(claim, Claim::PlayerWins | Claim::PlayerLoses);
    Some(match (game.log.named_winner, game.log.reaction) {
        (Some(named), _) if is_verdict => format!("The program says that {named} wins."),
        (_, Reaction::Stopped) => "The program stopped.".to_owned(),
        (_, Reaction::Unclear) => return None,
        _ if is_verdict => format!("The program named no winner at {}.", game.turn.board),
        (_, Reaction::Refused) => "The program refused the answer.".to_owned(),
        _ if claim == Claim::Refused => "The program accepted the answer and went on.".to_owned(),
        (_, Reaction::Accepted) => "The computer made no move here.".to_owned(),
    })
}

/// Whether the computer has made a winning move wherever it had one in this game.
fn winning_moves(log: &GameLog) -> Holds {
    let mut turns = log.computer_turns.iter();
    if !turns.clone().any(ComputerTurn::could_win) {
        let why = "The computer has had no winning move yet. Put `> {play badly}` above this line.";
        return Holds::Unknown(why.to_owned());
    }
    turns
        .find_map(ComputerTurn::missed_win)
        .map_or(Holds::Yes, Holds::No)
}
