//! Plays a case's steps against a running program, and checks each answer as it comes.

use super::difference::quoted;
use super::expect::{Answer, in_english};
use super::{Finding, Played};
use crate::driver::{Conversation, Limits};
use crate::plan::{Action, Case, Expectation, Step};
use crate::problem::Problem;
use crate::transcript::{Input, State, Transcript};

/// Later misses mostly follow from the first ones.
const MAX_FINDINGS: usize = 3;
/// How much of an endless answer is kept, so that many such rows still fit in memory.
const FLOOD_KEPT: usize = 8 << 10;

pub(crate) struct Game {
    pub transcript: Transcript,
    pub steps: Vec<Played>,
    /// Empty if the program did all that the case asks.
    pub findings: Vec<Finding>,
}

pub(crate) fn play(case: &Case, talk: Conversation, limits: Limits) -> Result<Game, Problem> {
    let mut player = Player {
        case,
        talk,
        steps: Vec::new(),
        findings: Vec::new(),
        lines: LineCount::default(),
    };
    player.check("(start the program)".to_owned(), 0, &case.opening);
    let mut steps = case.steps.iter();
    while player.talk.is_waiting()
        && let Some(step) = steps.next()
    {
        player.take(step)?;
    }
    let Player {
        talk,
        steps: mut played,
        mut findings,
        ..
    } = player;
    let unread = steps.as_slice();
    played.extend(unread.iter().map(|step| {
        Played {
            input: input_in_english(&step.action),
            expected: step
                .expectations
                .iter()
                .map(|expectation| in_english(&expectation.want))
                .collect(),
            first_line: None,
        }
    }));
    if let Some((code, last)) = case.exit.zip(played.last_mut()) {
        last.expected
            .push(format!("The program ends with exit code {code}"));
    }
    let mut transcript = talk.finish();
    end_the_last_prompt_once(&mut transcript);
    if transcript.state == State::Flooded {
        shorten_flood(&mut transcript);
    }
    let last_line = || transcript.lines().len().checked_sub(1);
    // A crash or a hang explains the missing text, so it comes first.
    if let Some(problem) = wrong_ending(case, &transcript, limits) {
        findings.insert(
            0,
            Finding {
                problem: problem.in_file(&case.file),
                mark: last_line(),
            },
        );
    } else if let Some(step) = unread.first() {
        let problem = Problem::new(
            "the program ended before it read this line",
            "If it is right to end there, remove this line and the ones after it.",
        );
        findings.push(Finding {
            problem: case.at(&step.line, problem),
            mark: last_line(),
        });
    }
    Ok(Game {
        transcript,
        steps: played,
        findings,
    })
}

struct Player<'a> {
    case: &'a Case,
    talk: Conversation,
    steps: Vec<Played>,
    findings: Vec<Finding>,
    lines: LineCount,
}

impl Player<'_> {
    fn take(&mut self, step: &Step) -> Result<(), Problem> {
        let first_line = self.lines.prompt;
        match &step.action {
            Action::Type(text) => self.talk.send(Input::Line(text.clone()))?,
            Action::EndInput => self.talk.send(Input::End)?,
        }
        self.check(
            input_in_english(&step.action),
            first_line,
            &step.expectations,
        );
        Ok(())
    }

    fn check(&mut self, input: String, first_line: usize, expectations: &[Expectation]) {
        let transcript = self.talk.transcript();
        self.lines.catch_up(transcript);
        let mut answer = Answer::new(self.case, transcript, self.lines.answer);
        let misses = expectations
            .iter()
            .filter_map(|expectation| answer.check(expectation));
        let room = MAX_FINDINGS.saturating_sub(self.findings.len());
        self.findings.extend(misses.take(room));
        self.steps.push(Played {
            input,
            expected: expectations
                .iter()
                .map(|expectation| in_english(&expectation.want))
                .collect(),
            first_line: Some(first_line),
        });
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
            self.answers += 1;
        }
    }
}

fn input_in_english(action: &Action) -> String {
    match action {
        Action::Type(text) if text.is_empty() => "(only Enter)".to_owned(),
        Action::Type(text) if text.trim() != text => format!("\"{text}\""),
        Action::Type(text) => text.clone(),
        Action::EndInput => "(end of input)".to_owned(),
    }
}

/// The moment at which the last answer was printed, to end a sentence with.
pub(super) fn when(transcript: &Transcript) -> String {
    match transcript.turns.last().map(|turn| &turn.input) {
        None => "at the start".to_owned(),
        Some(Input::End) => "after the end of the input".to_owned(),
        Some(Input::Line(typed)) if typed.is_empty() => "after Enter was pressed".to_owned(),
        Some(Input::Line(typed)) => format!("after {} was typed", quoted(typed)),
    }
}

fn wrong_ending(case: &Case, transcript: &Transcript, limits: Limits) -> Option<Problem> {
    const READ_ON: &str = "Read the last lines of the conversation for the cause.";
    let (what, next) = match (transcript.state, case.exit) {
        (State::Waiting | State::Unrecorded | State::Exited(0), None) => return None,
        (State::Exited(code), Some(wanted)) if code == wanted => return None,
        // Shells report a signal in this way.
        (State::Killed(signal), Some(wanted)) if wanted == 128 + signal => return None,
        (State::Waiting | State::Unrecorded, Some(wanted)) => (
            format!("the program should end with exit code {wanted}, but it waits for more input"),
            "Add the lines that it waits for, or remove the Exit line.".to_owned(),
        ),
        (State::Exited(code), Some(wanted)) => {
            (format!("the program ended with exit code {code} instead of {wanted}"), READ_ON.to_owned())
        }
        (State::Exited(code), None) => (
            format!("the program stopped with exit code {code}"),
            format!("{READ_ON} If that is right, put \"Exit: {code}\" at the top of the case."),
        ),
        (State::Killed(signal), _) => (format!("the program crashed with signal {signal}"), READ_ON.to_owned()),
        (State::TimedOut, _) => (
            format!("the program timed out: it neither asked nor ended within {} s", limits.time.as_secs_f64()),
            "Look for an endless loop. If it is only slow, give it longer with a Timeout line at the top of the case.".to_owned(),
        ),
        (State::Flooded, _) => (
            format!("the program printed more than the limit of {} KB of output", limits.output >> 10),
            "Look for an endless loop that prints.".to_owned(),
        ),
    };
    Some(Problem::new(format!("{what} {}", when(transcript)), next))
}

/// A transcript starts a new line at the end of the input. A program that does so itself must not
/// gain a blank line that no console shows.
fn end_the_last_prompt_once(transcript: &mut Transcript) {
    let Some((last, earlier)) = transcript.turns.split_last_mut() else {
        return;
    };
    let before = earlier
        .last()
        .map_or(&transcript.opening, |turn| &turn.output);
    if last.input == Input::End
        && last.output.starts_with('\n')
        && !before.is_empty()
        && !before.ends_with('\n')
    {
        last.output.remove(0);
    }
}

fn shorten_flood(transcript: &mut Transcript) {
    let output = transcript
        .turns
        .last_mut()
        .map_or(&mut transcript.opening, |turn| &mut turn.output);
    if let Some((end, _)) = output.char_indices().nth(FLOOD_KEPT) {
        output.truncate(end);
        output.shrink_to_fit();
    }
}
