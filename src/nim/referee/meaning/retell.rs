//! Retells a recorded game so that it holds whatever the dice do.
//!
//! Until the computer has moved, the player's lines mean the same in every game. After that, a legal
//! move may be illegal or end the game next time. So those are left out, and the mistakes and the
//! ending are told by their meanings.

use super::claims;
use super::vocabulary::Claim::{self, *};
use super::vocabulary::NamedMove::{self, *};
use crate::nim::referee::board::{Board, Pile};
use crate::nim::referee::judge::game::GameJudge;
use crate::referee::{Holds, Retold, Typed};
use crate::transcript::{Input, State, Transcript};

/// One input of the recorded game, and what came of it.
struct SeenInput {
    input: Input,
    claims: Vec<Claim>,
    count: Option<i64>,
    is_pile: bool,
    /// That of the pile which was chosen last.
    pile_size: Option<i64>,
    /// Whether the program was waiting for a count.
    was_at_count: bool,
}

type Told = Vec<(Typed, Vec<Claim>)>;

pub(super) fn retell(judge: &mut GameJudge, game: &Transcript) -> Vec<Retold> {
    let seen = observe(judge, game);
    let mut told = Told::new();
    // `owes_count` says whether the retold game is waiting for a count.
    let (mut has_rolled, mut is_over, mut owes_count) = (false, false, false);
    for (index, turn) in seen.iter().enumerate() {
        let endings = [(PlayerWins, PlayToWin), (PlayerLoses, PlayToLose)];
        let ending = endings.into_iter().find(|(it, _)| turn.has(*it));
        if is_over || turn.input == Input::End {
            told.push((turn.as_typed(), vec![]));
        } else if !has_rolled {
            told.push((turn.before_dice(), turn.claims.clone()));
        } else if let Some((claim, play)) = ending {
            told.push((by(play), vec![claim]));
            is_over = true;
        } else if turn.has(Refused) && turn.is_on_empty_pile() {
            told.push((by(PlayUntilAPileIsEmpty), vec![]));
            told.push((by(AnEmptyPile), vec![Refused]));
        } else if turn.has(Refused) {
            owes_count |= turn.was_at_count;
            told.extend(turn.was_at_count.then(|| (by(APile), vec![])));
            told.push(match turn.was_at_count && turn.is_too_many() {
                true => (by(PileSizePlusOne), vec![Refused]),
                false => (turn.as_typed(), vec![Refused]),
            });
        } else if turn.is_taken() && (owes_count || index + 1 == seen.len()) {
            told.extend([(by(APile), vec![]), (turn.safe_count(), vec![Accepted])]);
            owes_count = false;
        }
        has_rolled |= turn.has(ComputerMoves);
    }
    let named = |(typed, claims): (Typed, Vec<Claim>)| {
        let claims = claims.iter().map(|&it| Claim::ALL[it as usize]).collect();
        Retold { typed, claims }
    };
    told.into_iter().map(named).collect()
}

fn by(meaning: NamedMove) -> Typed {
    Typed::Move(NamedMove::ALL[meaning as usize])
}

fn observe(judge: &mut GameJudge, game: &Transcript) -> Vec<SeenInput> {
    let mut so_far = game.clone();
    so_far.turns.clear();
    let mut is_at_count = false;
    let seen = game.turns.iter().zip(1..).map(|(turn, inputs)| {
        so_far.turns.push(turn.clone());
        so_far.state = [State::Waiting, game.state][usize::from(inputs == game.turns.len())];
        judge.follow(&so_far);
        let mut claims = vec![Refused, Accepted, ComputerMoves, PlayerWins, PlayerLoses];
        claims.retain(|&claim| claims::judge(claim, judge, inputs) == Holds::Yes);
        let typed = turn.input.typed();
        let seen = SeenInput {
            input: turn.input.clone(),
            claims,
            count: typed.trim().parse().ok(),
            is_pile: typed
                .trim()
                .parse()
                .ok()
                .and_then(Pile::from_letter)
                .is_some(),
            pile_size: judge.log.last_pile.as_ref().map(|(_, size)| *size),
            was_at_count: is_at_count,
        };
        is_at_count = match seen.has(Refused) {
            true => is_at_count && seen.count.is_some(),
            false => seen.is_pile,
        };
        seen
    });
    seen.collect()
}

impl SeenInput {
    fn has(&self, claim: Claim) -> bool {
        self.claims.contains(&claim)
    }

    fn is_taken(&self) -> bool {
        self.has(Accepted) && self.count.is_some()
    }

    fn is_too_many(&self) -> bool {
        self.pile_size > Some(0) && self.count > self.pile_size
    }

    fn is_on_empty_pile(&self) -> bool {
        self.is_pile && !self.was_at_count || self.count.is_some() && self.pile_size == Some(0)
    }

    fn as_typed(&self) -> Typed {
        Typed::Input(self.input.clone())
    }

    /// A count that is legal on any pile that has objects.
    fn safe_count(&self) -> Typed {
        match self.count == self.pile_size {
            true => by(WholePile),
            false => Typed::Input(Input::Line("1".to_owned())),
        }
    }

    /// Before the computer has moved, only the piles' sizes may differ from game to game.
    fn before_dice(&self) -> Typed {
        match self.count > Some(*Board::START_SIZES.start()) {
            _ if self.has(Refused) && self.is_too_many() => by(PileSizePlusOne),
            true if self.is_taken() => self.safe_count(),
            _ => self.as_typed(),
        }
    }
}
