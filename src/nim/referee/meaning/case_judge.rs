//! The judge that gives a case's meanings their sense.

use super::vocabulary::{Claim, NamedMove, Value};
use super::{bonus, claims, moves, retell};
use crate::driver::Conversation;
use crate::nim::referee::judge::game::{GameJudge, MAX_SIDE_ANSWERS};
use crate::nim::referee::judge::state::Asked;
use crate::problem::Problem;
use crate::referee::{Holds, Judge, Meaning, Restart, Retold, Stuck, Verdict};
use crate::transcript::{Input, Transcript};

/// Follows one conversation for a case. It reads each answer once, and none until it is asked.
#[derive(Default)]
pub(crate) struct CaseJudge {
    game: GameJudge,
    /// What is wrong with the first boards of other games, once they have been looked at.
    flaw_in_starts: Option<String>,
}

impl CaseJudge {
    fn caught_up(&mut self, transcript: &Transcript) -> &GameJudge {
        self.game.follow(transcript);
        &self.game
    }

    /// What the count that was typed last must do, if it is a legal one.
    fn move_in_english(&mut self, transcript: &Transcript) -> Option<String> {
        let Input::Line(count) = &transcript.turns.last()?.input else {
            return None;
        };
        let (typed, size) = self.caught_up(transcript).log.last_pile.as_ref()?;
        let count = count.parse().ok().filter(|it| (1..=*size).contains(it))?;
        let (pile, left) = (typed.to_uppercase(), size - count);
        Some(format!(
            "The move is accepted: pile {pile} goes from {size} to {left}"
        ))
    }
}

impl Judge for CaseJudge {
    fn not_attempted(
        &mut self,
        claim: Meaning,
        restart: Restart,
    ) -> Result<Option<String>, Problem> {
        let claim = Claim::of(claim);
        if claim == Claim::RandomStart {
            let starts = bonus::starts(restart)?;
            let reason = format!(
                "The game does not attempt random piles. {}",
                starts.evidence
            );
            self.flaw_in_starts = (starts.verdict == Verdict::Fail).then_some(starts.evidence);
            return Ok((starts.verdict == Verdict::NotAttempted).then_some(reason));
        }
        let is_skipped = claim == Claim::WinningMoves && !bonus::tries_strategy(restart)?;
        let reason = "The computer was not seen to attempt the winning strategy.";
        Ok(is_skipped.then(|| reason.to_owned()))
    }

    fn begin(&mut self, first_line: Option<&str>, talk: &mut Conversation) -> Result<(), Problem> {
        let is_a_pile = |text: &str| text.chars().count() == 1 && !"yYnN".contains(text);
        match first_line.is_none_or(is_a_pile) {
            true => self.game.answer_side_questions(talk),
            false => Ok(()),
        }
    }

    fn make(&mut self, wanted: Meaning, talk: &mut Conversation) -> Result<(), Stuck> {
        moves::play(NamedMove::of(wanted), &mut self.game, talk)
    }

    fn skip_pauses(&mut self, talk: &mut Conversation) -> Result<(), Problem> {
        for _ in 0..MAX_SIDE_ANSWERS {
            if let Asked::Enter(_) = self.caught_up(talk.transcript()).asked {
                self.game.send("", talk)?;
            }
        }
        Ok(())
    }

    /// Types a count if the program asks for one after a bad pile: some refuse only once they have both.
    fn prepare_for(&mut self, claim: Meaning, talk: &mut Conversation) -> Result<(), Problem> {
        if Claim::of(claim) == Claim::Refused
            && let Some(answer) = self.caught_up(talk.transcript()).asked.pile_answer()
            && answer.mistake.is_some()
        {
            talk.send(Input::Line(answer.way_out().to_string()))?;
        }
        Ok(())
    }

    fn is_implied(&self, claim: Meaning) -> bool {
        Claim::of(claim) == Claim::Accepted
    }

    fn holds(&mut self, claim: Meaning, transcript: &Transcript) -> Holds {
        match (Claim::of(claim), self.flaw_in_starts.clone()) {
            (Claim::RandomStart, Some(flaw)) => Holds::No(flaw),
            (claim, _) => claims::judge(claim, self.caught_up(transcript), transcript.turns.len()),
        }
    }

    fn retell(&mut self, game: &Transcript) -> Vec<Retold> {
        retell::retell(&mut self.game, game)
    }

    fn in_english(&mut self, claim: Meaning, transcript: &Transcript) -> String {
        let is_accepted = Claim::of(claim) == Claim::Accepted;
        let made = is_accepted.then(|| self.move_in_english(transcript));
        made.flatten().unwrap_or_else(|| claim.english.to_owned())
    }

    fn value(&mut self, value: Meaning, transcript: &Transcript) -> Result<String, Problem> {
        match (Value::of(value), &self.caught_up(transcript).log.last_pile) {
            (Value::PileSize, Some((_, size))) => Ok(size.to_string()),
            (Value::Pile, Some((typed, _))) => Ok(typed.clone()),
            (_, None) => Err(Problem::new(
                "the referee cannot tell which pile this line is about",
                "Put it below the line that chooses a pile.",
            )),
        }
    }
}
