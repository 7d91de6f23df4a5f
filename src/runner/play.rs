//! Plays a case's steps against a running program, and checks each answer as it comes.

use super::ending::{tidy_end, wrong_ending};
use super::expect::{Answer, in_english};
use super::{Finding, Played};
use crate::driver::{Conversation, Limits};
use crate::plan::{Action, Case, Expectation, Step, Want};
use crate::problem::Problem;
use crate::referee::{Judge, Referee, Stuck};
use crate::transcript::{Input, Transcript, Turn};

/// Later misses mostly follow from the first ones.
const MAX_FINDINGS: usize = 3;
/// In bytes. The driver limits only each answer.
const MAX_CONVERSATION: usize = 2 << 20;

pub(crate) struct Game {
    pub transcript: Transcript,
    pub steps: Vec<Played>,
    /// Empty if the program did all that the case asks.
    pub findings: Vec<Finding>,
    /// Whether it failed, and only because some expected text was not there.
    pub fails_on_words_alone: bool,
}

pub(crate) fn play(
    case: &Case,
    talk: Conversation,
    limits: Limits,
    referee: Option<&dyn Referee>,
) -> Result<Game, Problem> {
    let presses_enter = |step: &Step| step.action == Action::Type(String::new());
    let mut player = Player {
        case,
        talk,
        judge: referee.map(Referee::judge),
        skips_pauses: case.steps.iter().any(has_meaning) && !case.steps.iter().any(presses_enter),
        steps: Vec::new(),
        findings: Vec::new(),
        lines: LineCount::default(),
        is_stuck: false,
        misses_more_than_words: false,
    };
    if let Some(judge) = player
        .judge
        .as_mut()
        .filter(|_| leaves_the_opening_to_the_judge(case))
    {
        match case.steps.first().map(|step| &step.action) {
            Some(Action::Type(text)) => judge.begin(Some(text), &mut player.talk)?,
            Some(Action::Move(_)) | None => judge.begin(None, &mut player.talk)?,
            Some(Action::EndInput) => {}
        }
    }
    let start = Played {
        typed: String::new(),
        meaning: Some("start the program"),
        expected: Vec::new(),
        first_line: Some(0),
    };
    player.check(start, case.opening.iter());
    let mut steps = case.steps.iter();
    while player.talk.is_waiting()
        && !player.is_stuck
        && let Some(step) = steps.next()
    {
        player.take(step)?;
    }
    Ok(player.finish(steps.as_slice(), limits))
}

/// Whether the case goes by meanings, and expects no text of its own before the game begins.
fn leaves_the_opening_to_the_judge(case: &Case) -> bool {
    case.opening.iter().all(is_claim)
        && (!case.opening.is_empty() || case.steps.iter().any(has_meaning))
}

fn is_claim(expectation: &Expectation) -> bool {
    matches!(expectation.want, Want::Claim(_))
}

fn has_meaning(step: &Step) -> bool {
    matches!(step.action, Action::Move(_)) || step.expectations.iter().any(is_claim)
}

struct Player<'a> {
    case: &'a Case,
    talk: Conversation,
    /// A case can hold meanings only where there is one.
    judge: Option<Box<dyn Judge>>,
    /// Whether the row goes by meanings, and never presses Enter itself.
    skips_pauses: bool,
    steps: Vec<Played>,
    findings: Vec<Finding>,
    lines: LineCount,
    /// Whether the row cannot go on, as after a move that could not be made.
    is_stuck: bool,
    misses_more_than_words: bool,
}

impl Player<'_> {
    fn take(&mut self, step: &Step) -> Result<(), Problem> {
        let (first_line, first_turn) = (self.lines.prompt, self.talk.transcript().turns.len());
        match &step.action {
            Action::Type(text) => self.talk.send(Input::Line(text.clone()))?,
            Action::EndInput => self.talk.send(Input::End)?,
            Action::Move(wanted) => {
                if let Some(judge) = &mut self.judge
                    && let Err(stuck) = judge.make(*wanted, &mut self.talk)
                {
                    self.give_up(step, stuck)?;
                }
            }
        }
        self.complete(step)?;
        let turns = &self.talk.transcript().turns[first_turn..];
        let played = Played {
            first_line: Some(first_line),
            ..played(step, turns)
        };
        if self.is_stuck {
            self.steps.push(played);
            return Ok(());
        }
        // A move that had nothing to type was accepted earlier.
        let typed_nothing = turns.is_empty();
        if typed_nothing && step.expectations.is_empty() {
            return Ok(());
        }
        let is_due = |expectation: &&Expectation| match (&expectation.want, &self.judge) {
            (Want::Claim(claim), Some(judge)) if typed_nothing => !judge.is_implied(*claim),
            _ => true,
        };
        let due: Vec<&Expectation> = step.expectations.iter().filter(is_due).collect();
        self.check(played, due.into_iter());
        Ok(())
    }

    /// Types what a program needs before the meanings under `step` can be judged.
    fn complete(&mut self, step: &Step) -> Result<(), Problem> {
        let Some(judge) = &mut self.judge else {
            return Ok(());
        };
        if self.skips_pauses && step.expectations.iter().all(is_claim) {
            judge.skip_pauses(&mut self.talk)?;
        }
        for expectation in &step.expectations {
            if let (Action::Type(_), Want::Claim(claim)) = (&step.action, &expectation.want) {
                judge.prepare_for(*claim, &mut self.talk)?;
            }
        }
        Ok(())
    }

    fn give_up(&mut self, step: &Step, stuck: Stuck) -> Result<(), Problem> {
        let problem = match stuck {
            Stuck::Trouble(problem) => return Err(problem),
            Stuck::Impossible(why) => Problem::new(
                format!("this move cannot be made. {why}"),
                "Read the conversation to see whether the program or the row is wrong.",
            ),
            Stuck::Unreadable(why) => Problem::new(
                format!("the referee cannot tell how to make this move. {why}"),
                "Make the output more like the samples', or type the move itself.",
            ),
        };
        self.is_stuck = true;
        self.fail_at_the_end(self.case.at(&step.line, problem));
        Ok(())
    }

    fn fail_at_the_end(&mut self, problem: Problem) {
        let mark = self.talk.transcript().lines().len().checked_sub(1);
        self.findings.push(Finding { problem, mark });
        self.misses_more_than_words = true;
    }

    fn check<'a>(
        &mut self,
        mut played: Played,
        expectations: impl Iterator<Item = &'a Expectation>,
    ) {
        let transcript = self.talk.transcript();
        self.lines.catch_up(transcript);
        let mut answer = Answer::new(self.case, transcript, &mut self.judge, self.lines.answer);
        played.expected.clear();
        for expectation in expectations {
            played.expected.push(answer.in_english(&expectation.want));
            if self.findings.len() < MAX_FINDINGS
                && let Some(finding) = answer.check(expectation)
            {
                self.findings.push(finding);
                self.misses_more_than_words |= is_claim(expectation);
            }
        }
        self.steps.push(played);
        if self.lines.bytes > MAX_CONVERSATION {
            let what = format!(
                "the program printed more than {} MB in this row",
                MAX_CONVERSATION >> 20
            );
            let problem = Problem::new(what, "Split the case, or make the program print less.");
            self.is_stuck = true;
            self.fail_at_the_end(problem.in_file(&self.case.file));
        }
    }

    fn finish(mut self, unread: &[Step], limits: Limits) -> Game {
        self.steps
            .extend(unread.iter().map(|step| played(step, &[])));
        if let Some((code, last)) = self.case.exit.zip(self.steps.last_mut()) {
            last.expected
                .push(format!("The program ends with exit code {code}"));
        }
        let is_left_waiting = self.is_stuck && self.talk.is_waiting();
        self.talk.stop();
        if let Some(problem) =
            wrong_ending(self.case, self.talk.transcript(), limits).filter(|_| !is_left_waiting)
        {
            self.fail_at_the_end(problem.in_file(&self.case.file));
            // A crash or a hang explains the missing text, so it comes first.
            self.findings.rotate_right(1);
        } else if let Some(step) = unread.first().filter(|_| !self.is_stuck) {
            let problem = Problem::new(
                "the program ended before it read this line",
                "If it is right to end there, remove this line and the ones after it.",
            );
            self.fail_at_the_end(self.case.at(&step.line, problem));
        }
        let mut transcript = self.talk.finish();
        tidy_end(&mut transcript);
        Game {
            transcript,
            steps: self.steps,
            fails_on_words_alone: !self.findings.is_empty() && !self.misses_more_than_words,
            findings: self.findings,
        }
    }
}

/// A step in plain English, with the `turns` that it took, as if the program had not got that far.
fn played(step: &Step, turns: &[Turn]) -> Played {
    let (typed, meaning) = match &step.action {
        Action::Type(text) if text.is_empty() => (String::new(), Some("only Enter")),
        Action::Type(text) if text.trim() != text => (format!("\"{text}\""), None),
        Action::Type(text) if turns.len() < 2 => (text.clone(), None),
        Action::Type(text) => (
            text.clone(),
            Some("and what the program asks for before it goes on"),
        ),
        Action::EndInput => (String::new(), Some("end of input")),
        Action::Move(wanted) => {
            let lines = turns.iter().filter_map(|turn| match &turn.input {
                Input::Line(line) if line.is_empty() => Some("Enter"),
                Input::Line(line) | Input::Key(line) => Some(line.as_str()),
                Input::End => None,
            });
            (lines.collect::<Vec<_>>().join(", "), Some(wanted.english))
        }
    };
    let expected = step
        .expectations
        .iter()
        .map(|expectation| in_english(&expectation.want, |_| None));
    Played {
        typed,
        meaning,
        expected: expected.collect(),
        first_line: None,
    }
}

/// Follows the indices of [`Transcript::lines`] while the transcript grows.
#[derive(Default)]
struct LineCount {
    /// How many answers have been counted, the opening among them.
    answers: usize,
    /// The first line of the last answer.
    answer: usize,
    /// The line on which the next input will stand.
    prompt: usize,
    has_prompt: bool,
    bytes: usize,
}

impl LineCount {
    fn catch_up(&mut self, transcript: &Transcript) {
        while self.answers <= transcript.turns.len() {
            let output = match self
                .answers
                .checked_sub(1)
                .map(|index| &transcript.turns[index])
            {
                None => &transcript.opening,
                Some(turn) => {
                    let ends_prompt = turn.input != Input::End
                        || self.has_prompt && !turn.output.starts_with('\n');
                    self.answer = self.prompt + usize::from(ends_prompt);
                    &turn.output
                }
            };
            self.prompt = self.answer + output.bytes().filter(|&byte| byte == b'\n').count();
            self.has_prompt = !output.is_empty() && !output.ends_with('\n');
            self.bytes += output.len();
            self.answers += 1;
        }
    }
}
