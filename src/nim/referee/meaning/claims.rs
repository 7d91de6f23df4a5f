//! Judges an expectation that is named by its meaning.

use super::{Claim, Follower};
use crate::nim::referee::Rule;
use crate::nim::referee::board::Side;
use crate::nim::referee::judge::{Asked, Effect, Remark};
use crate::referee::Holds;
use crate::transcript::Transcript;

impl Follower {
    /// Whether the claim is true of the program's answer to the last input.
    pub(super) fn judge(&mut self, claim: Claim, transcript: &Transcript) -> Holds {
        if claim == Claim::RandomStart {
            let flaw = self.flaw_in_starts.clone();
            return flaw.map_or_else(|| self.judge(Claim::FairStart, transcript), Holds::No);
        }
        let game = self.caught_up(transcript);
        let record = &game.record;
        let now = transcript.turns.len();
        let rules: &[Rule] = match claim {
            Claim::WinningMoves => return super::bonus::winning_moves(record),
            Claim::FairStart | Claim::RandomStart => &[Rule::Start],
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
        let unclear = "It is not clear what the program did with this answer.";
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
}
