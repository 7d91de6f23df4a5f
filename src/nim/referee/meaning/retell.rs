//! Retells a recorded game so that it holds whatever the dice do.
//!
//! Until the computer has moved, the player's lines mean the same in every game. After that, a legal
//! move may be illegal or end the game next time. So those are left out, and the mistakes and the
//! ending are told by their meanings.

use super::Follower;
use super::vocabulary::{Claim, Move, Value};
use crate::referee::{Holds, Judge, Meaning, Retold, Typed};
use crate::transcript::{Input, State, Transcript};

/// No pile starts smaller, with or without the bonus.
const SMALLEST_START: i64 = 10;

/// One input of the recorded game, and what came of it.
struct Observed {
    input: Input,
    claims: Vec<Claim>,
    /// That of the pile which was chosen last.
    pile_size: Option<i64>,
}

pub(super) fn retell(follower: &mut Follower, game: &Transcript) -> Vec<Retold> {
    let seen = observe(follower, game);
    let mut steps = Vec::new();
    let (mut has_rolled, mut is_over) = (false, false);
    // Whether the recorded game, and the retold one, are waiting for a count.
    let (mut was_at_count, mut is_at_count) = (false, false);
    for (index, turn) in seen.iter().enumerate() {
        let count = turn.line().and_then(|line| line.trim().parse::<i64>().ok());
        let is_letter = turn
            .line()
            .is_some_and(|line| ["a", "b", "c"].contains(&&*line.trim().to_lowercase()));
        let is_too_many = count
            .zip(turn.pile_size)
            .is_some_and(|(count, size)| count > size && size > 0);
        let (is_refused, is_taken) = (
            turn.has(Claim::Refused),
            turn.has(Claim::Accepted) && count.is_some(),
        );
        let same = || Typed::Input(turn.input.clone());
        let a_count = || match count == turn.pile_size {
            true => by(Move::WholePile),
            false => Typed::Input(Input::Line("1".to_owned())),
        };
        let mut tell = |typed, claims: &[Claim]| {
            let claims = claims.iter().map(|&it| Claim::ALL[it as usize]).collect();
            steps.push(Retold { typed, claims });
        };
        let ending = [
            (Claim::PlayerWins, Move::PlayToWin),
            (Claim::PlayerLoses, Move::PlayToLose),
        ];
        if let Some((claim, play)) = ending
            .into_iter()
            .find(|(it, _)| has_rolled && !is_over && turn.has(*it))
        {
            tell(by(play), &[claim]);
            is_over = true;
        } else if is_over || turn.input == Input::End {
            tell(same(), &[]);
        } else if !has_rolled {
            let typed = match count {
                _ if is_refused && is_too_many => by(Move::PileSizePlusOne),
                Some(count) if is_taken && count > SMALLEST_START => a_count(),
                _ => same(),
            };
            tell(typed, &turn.claims);
        } else if is_refused
            && (is_letter && !was_at_count || count.is_some() && turn.pile_size == Some(0))
        {
            tell(by(Move::PlayUntilAPileIsEmpty), &[]);
            tell(by(Move::AnEmptyPile), &[Claim::Refused]);
        } else if is_refused {
            is_at_count |= was_at_count;
            if was_at_count {
                tell(by(Move::APile), &[]);
            }
            tell(
                if was_at_count && is_too_many {
                    by(Move::PileSizePlusOne)
                } else {
                    same()
                },
                &[Claim::Refused],
            );
        } else if is_taken && (is_at_count || index + 1 == seen.len()) {
            tell(by(Move::APile), &[]);
            tell(a_count(), &[Claim::Accepted]);
            is_at_count = false;
        }
        was_at_count = is_letter && !is_refused || was_at_count && is_refused && count.is_some();
        has_rolled |= turn.has(Claim::ComputerMoves);
    }
    steps
}

fn by(meaning: Move) -> Typed {
    Typed::Move(Move::ALL[meaning as usize])
}

fn observe(follower: &mut Follower, game: &Transcript) -> Vec<Observed> {
    use Claim::{Accepted, ComputerMoves, PlayerLoses, PlayerWins, Refused};
    let pile_size: Meaning = Value::ALL[Value::PileSize as usize];
    let mut so_far = Transcript {
        opening: game.opening.clone(),
        ..Transcript::default()
    };
    let seen = game.turns.iter().map(|turn| {
        so_far.turns.push(turn.clone());
        let is_last = so_far.turns.len() == game.turns.len();
        so_far.state = if is_last { game.state } else { State::Waiting };
        let mut claims = vec![Refused, Accepted, ComputerMoves, PlayerWins, PlayerLoses];
        claims.retain(|&claim| follower.judge(claim, &so_far) == Holds::Yes);
        let size = follower.value(pile_size, &so_far).ok();
        Observed {
            input: turn.input.clone(),
            claims,
            pile_size: size.and_then(|size| size.parse().ok()),
        }
    });
    seen.collect()
}

impl Observed {
    fn line(&self) -> Option<&str> {
        match &self.input {
            Input::Line(line) => Some(line),
            Input::Key(_) | Input::End => None,
        }
    }

    fn has(&self, claim: Claim) -> bool {
        self.claims.contains(&claim)
    }
}
