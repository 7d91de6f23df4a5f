//! Moves, expectations and values that a case names by their meaning, as in `> {whole pile}`.

mod bonus;
mod claims;
mod moves;
mod retell;
mod vocabulary;

use super::judge::{Game, MOST_ASIDES, Start, Voice};
use crate::driver::Conversation;
use crate::problem::Problem;
use crate::referee::{Holds, Judge, Meaning, Restart, Retold, Ruling, Stuck, Verdict};
use crate::transcript::{Input, Transcript};
use vocabulary::{Claim, Value};
pub(super) use vocabulary::{MEANINGS, Move, is_about_a_bonus};

/// Follows one conversation for a case. It reads each answer once, and none until it is asked.
pub(super) struct Follower {
    game: Game,
    /// What is wrong with the first boards of other games, once they have been looked at.
    flaw_in_starts: Option<String>,
}

impl Follower {
    pub fn new() -> Self {
        Self {
            game: Game::new(Start::Assignment, Voice::default()),
            flaw_in_starts: None,
        }
    }

    fn caught_up(&mut self, transcript: &Transcript) -> &mut Game {
        self.game.follow(transcript);
        &mut self.game
    }

    /// What the count that was typed last must do, if it is a legal one.
    fn move_in_english(&mut self, transcript: &Transcript) -> Option<String> {
        let Input::Line(count) = &transcript.turns.last()?.input else {
            return None;
        };
        let (choice, size) = self.caught_up(transcript).chosen.as_ref()?;
        let count = count.parse().ok().filter(|it| (1..=*size).contains(it))?;
        let (pile, left) = (choice.typed.to_uppercase(), size - count);
        Some(format!(
            "The move is accepted: pile {pile} goes from {size} to {left}"
        ))
    }
}

impl Judge for Follower {
    fn not_attempted(
        &mut self,
        claim: Meaning,
        restart: Restart,
    ) -> Result<Option<String>, Problem> {
        let claim = Claim::of(claim);
        if claim == Claim::RandomStart {
            let Ruling {
                verdict, evidence, ..
            } = bonus::starts(restart)?;
            self.flaw_in_starts = (verdict == Verdict::Fail).then(|| evidence.clone());
            let reason = format!("The game does not attempt random piles. {evidence}");
            return Ok((verdict == Verdict::NotAttempted).then_some(reason));
        }
        let is_skipped = claim == Claim::WinningMoves && !bonus::tries_strategy(restart)?;
        Ok(is_skipped
            .then(|| "The computer was not seen to attempt the winning strategy.".to_owned()))
    }

    fn begin(&mut self, first_line: Option<&str>, talk: &mut Conversation) -> Result<(), Problem> {
        let is_a_pile = |text: &str| text.chars().count() == 1 && !"yYnN".contains(text);
        match first_line.is_none_or(is_a_pile) {
            true => self.answer_opening(talk),
            false => Ok(()),
        }
    }

    fn make(&mut self, wanted: Meaning, talk: &mut Conversation) -> Result<(), Stuck> {
        self.play(Move::of(wanted), talk)
    }

    fn skip_pauses(&mut self, talk: &mut Conversation) -> Result<(), Problem> {
        for _ in 0..MOST_ASIDES {
            if self.caught_up(talk.transcript()).is_paused() {
                talk.send(Input::Line(String::new()))?;
            }
        }
        Ok(())
    }

    fn prepare_for(&mut self, claim: Meaning, talk: &mut Conversation) -> Result<(), Problem> {
        match Claim::of(claim) {
            Claim::Refused => self.settle(talk),
            _ => Ok(()),
        }
    }

    fn is_implied(&self, claim: Meaning) -> bool {
        Claim::of(claim) == Claim::Accepted
    }

    fn holds(&mut self, claim: Meaning, transcript: &Transcript) -> Holds {
        self.judge(Claim::of(claim), transcript)
    }

    fn retell(&mut self, game: &Transcript) -> Vec<Retold> {
        retell::retell(self, game)
    }

    fn in_english(&mut self, claim: Meaning, transcript: &Transcript) -> String {
        let is_accepted = Claim::of(claim) == Claim::Accepted;
        let made = is_accepted.then(|| self.move_in_english(transcript));
        made.flatten().unwrap_or_else(|| claim.english.to_owned())
    }

    fn value(&mut self, value: Meaning, transcript: &Transcript) -> Result<String, Problem> {
        match (Value::of(value), &self.caught_up(transcript).chosen) {
            (Value::PileSize, Some((_, size))) => Ok(size.to_string()),
            (Value::Pile, Some((choice, _))) => Ok(choice.typed.clone()),
            (_, None) => Err(Problem::new(
                "the referee cannot tell which pile this line is about",
                "Put it below the line that chooses a pile.",
            )),
        }
    }
}
