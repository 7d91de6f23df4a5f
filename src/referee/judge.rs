//! A judge follows one conversation for a case, and gives its meanings their sense.

use super::meaning::Meaning;
use crate::driver::Conversation;
use crate::problem::Problem;
use crate::transcript::{Input, Transcript};

/// Starts the program afresh, with this seed.
pub(crate) type Restart<'a> = &'a dyn Fn(u64) -> Result<Conversation, Problem>;

pub(crate) trait Judge {
    /// Why the case is to be skipped, if `claim` is about a bonus that the program does not attempt.
    /// One game could show that only by chance, so the judge plays some of its own. It is asked of
    /// each of a case's claims, before the case is played.
    fn not_attempted(
        &mut self,
        claim: Meaning,
        restart: Restart,
    ) -> Result<Option<String>, Problem>;

    /// Answers what a program asks before its game begins, such as the player's name. It leaves
    /// that to the case if `first_line`, which the case types first, may be such an answer.
    fn begin(&mut self, first_line: Option<&str>, talk: &mut Conversation) -> Result<(), Problem>;

    /// Types as many lines as the move needs, which can be none.
    fn make(&mut self, wanted: Meaning, talk: &mut Conversation) -> Result<(), Stuck>;

    /// Presses Enter wherever the program pauses for it in the middle of its answer.
    fn skip_pauses(&mut self, talk: &mut Conversation) -> Result<(), Problem>;

    /// Types what the program still needs before `claim` can be judged of a typed line.
    fn prepare_for(&mut self, claim: Meaning, talk: &mut Conversation) -> Result<(), Problem>;

    /// Whether `claim` goes without saying after a move that had nothing to type.
    fn is_implied(&self, claim: Meaning) -> bool;

    /// Whether `claim` is true of the program's answer to the last input.
    fn holds(&mut self, claim: Meaning, transcript: &Transcript) -> Holds;

    /// The steps of a case that tests what this recorded game did, whatever the program's dice.
    fn retell(&mut self, game: &Transcript) -> Vec<Retold>;

    /// `claim` in plain English, with this game's numbers where they help.
    fn in_english(&mut self, claim: Meaning, transcript: &Transcript) -> String;

    /// The text that `value` stands for now.
    fn value(&mut self, value: Meaning, transcript: &Transcript) -> Result<String, Problem>;
}

/// A `>` line of a recorded case, and the claims under it.
pub(crate) struct Retold {
    pub typed: Typed,
    pub claims: Vec<Meaning>,
}

pub(crate) enum Typed {
    Input(Input),
    Move(Meaning),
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
