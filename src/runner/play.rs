//! Plays a case's steps against a running program, and checks each answer as it comes.

use super::dice::{self, InForce, Reversed};
use super::ending::{explained, is_cut_short, tidy_end, wrong_ending};
use super::english;
use super::expect::{Answer, Subject};
use super::hints::{FIX_ONE, LIKE_THE_SAMPLES};
use super::left_files::UsedFolder;
use super::outcome::{Finding, LeftFile, Mismatch, PlayedStep, Playthrough};
use crate::driver::{Conversation, Limits};
use crate::plan::{Action, Case, Expectation, Step, Want};
use crate::problem::Problem;
use crate::referee::{Judge, Referee, Stuck};
use crate::text::excerpt::shortened;
use crate::transcript::{Input, Transcript};

/// Later misses mostly follow from the first ones.
const MAX_FINDINGS: usize = 3;
/// How many characters of a file the reports get.
const FILE_KEPT: usize = 16 << 10;
/// In bytes. The driver limits only each answer.
const MAX_CONVERSATION: usize = 2 << 20;

/// All that a case is played with, besides the program.
#[derive(Default)]
pub(super) struct Conditions<'a> {
    pub limits: Limits,
    pub referee: Option<&'a dyn Referee>,
    pub reversed: Reversed<'a>,
    pub folder: UsedFolder,
}

/// Plays a case with a program that has been started without the case's help.
pub(crate) fn play(
    case: &Case,
    talk: Conversation,
    limits: Limits,
    referee: Option<&dyn Referee>,
) -> Result<Playthrough, Problem> {
    let conditions = Conditions {
        limits,
        referee,
        ..Conditions::default()
    };
    play_under(conditions, case, talk)
}

pub(super) fn play_under(
    conditions: Conditions,
    case: &Case,
    talk: Conversation,
) -> Result<Playthrough, Problem> {
    let presses_enter = |step: &Step| step.action == Action::Type(String::new());
    let mut player = Player {
        case,
        talk,
        judge: conditions.referee.map(Referee::judge),
        conditions,
        skips_pauses: case.steps.iter().any(has_meaning) && !case.steps.iter().any(presses_enter),
        played: Playthrough::default(),
        dice: Vec::from_iter(case.dice.iter().map(|line| InForce { line, turn: 0 })),
        lines: LineCount::default(),
        failed_turn: None,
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
            Some(Action::Press(_) | Action::EndInput) => {}
        }
    }
    let opening = Vec::from_iter(&case.opening);
    player.check(english::start(case.dice.as_ref()), &opening);
    let mut steps = case.steps.iter();
    while player.talk.is_waiting()
        && !player.is_stuck
        && let Some(step) = steps.next()
    {
        player.take(step)?;
    }
    Ok(player.finish(steps.as_slice()))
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

struct Player<'a, 't> {
    case: &'a Case,
    talk: Conversation,
    conditions: Conditions<'t>,
    /// A case can hold meanings only where there is one.
    judge: Option<Box<dyn Judge>>,
    /// Whether the case goes by meanings, and never presses Enter itself.
    skips_pauses: bool,
    /// So far. It gets its transcript at the end.
    played: Playthrough,
    dice: Vec<InForce<'a>>,
    lines: LineCount,
    /// How many inputs had been typed when an expectation first failed.
    failed_turn: Option<usize>,
    /// Whether the case cannot go on, as after a move that could not be made.
    is_stuck: bool,
    misses_more_than_words: bool,
}

impl<'a> Player<'a, '_> {
    fn take(&mut self, step: &'a Step) -> Result<(), Problem> {
        let (first_line, first_turn) = (self.lines.prompt, self.talk.transcript().turns.len());
        if let Some(line) = &step.dice {
            self.talk
                .dictate(&dice::as_played(line, self.conditions.reversed));
            self.dice.push(InForce {
                line,
                turn: first_turn + 1,
            });
        }
        match &step.action {
            Action::Type(text) => self.talk.send(Input::Line(text.clone()))?,
            Action::Press(key) => self.talk.send(Input::Key(key.to_string()))?,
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
        let played = PlayedStep {
            first_line: Some(first_line),
            ..english::step(step, turns)
        };
        if self.is_stuck {
            self.played.steps.push(played);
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
        self.check(played, &due);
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
        let finding = match stuck {
            Stuck::Trouble(problem) => return Err(problem),
            Stuck::Impossible(why) => Finding::new(
                format!("this move cannot be made. {why}"),
                "",
                "Read the conversation to see whether the program or the case is wrong.",
            ),
            Stuck::Unreadable(why) => Finding::from(Problem::new(
                format!("the referee cannot tell how to make this move. {why}"),
                "Make the output more like the samples', or type the move itself.",
            ))
            .telling_student(LIKE_THE_SAMPLES),
        };
        self.is_stuck = true;
        self.fail_at_the_end(finding.at(self.case, &step.line));
        Ok(())
    }

    fn fail_at_the_end(&mut self, finding: Finding) {
        let mark = self.talk.transcript().lines().len().checked_sub(1);
        self.played.findings.push(finding.marking(mark));
        self.misses_more_than_words = true;
    }

    /// Judges one turn's expectations: those about its output, then those under each `{file}`.
    fn check(&mut self, mut step: PlayedStep, expectations: &[&Expectation]) {
        self.lines.catch_up(self.talk.transcript());
        step.expected.clear();
        // A program that was cut short gets one error, for that.
        let transcript = self.talk.transcript();
        let is_excused = is_cut_short(transcript.state)
            && wrong_ending(self.case, transcript, self.conditions.limits).is_some();
        let known = self.played.findings.len();
        for part in expectations.chunk_by(|_, next| !matches!(next.want, Want::File(_))) {
            step.expected.extend(self.check_part(part));
        }
        if is_excused {
            self.played.findings.truncate(known);
        }
        if !self.played.findings.is_empty() {
            self.failed_turn
                .get_or_insert(self.talk.transcript().turns.len());
        }
        self.played.steps.push(step);
        if self.lines.bytes > MAX_CONVERSATION {
            let what = format!(
                "the program printed more than {} MB in this case",
                MAX_CONVERSATION >> 20
            );
            let problem = Problem::new(what, "Split the case, or make the program print less.");
            let finding = Finding::from(problem).telling_student("Make it print less.");
            self.is_stuck = true;
            self.fail_at_the_end(finding.in_file(&self.case.file));
        }
    }

    /// Judges expectations that are about one text, and gives them in plain English.
    fn check_part(&mut self, part: &[&Expectation]) -> Vec<String> {
        let file;
        let subject = match &part[0].want {
            Want::File(name) => match self.conditions.folder.read(self.talk.folder(), name) {
                Ok(text) => {
                    self.played.files.retain(|earlier| earlier.name != *name);
                    self.played.files.push(LeftFile {
                        name: name.clone(),
                        text: shortened(&text, FILE_KEPT).into_owned(),
                    });
                    file = text;
                    Subject::File { name, text: &file }
                }
                Err(wrong) => {
                    let what = format!("{wrong} {}", english::when(self.talk.transcript()));
                    self.fail_at_the_end(
                        Finding::new(what, "", FIX_ONE).at(self.case, &part[0].line),
                    );
                    return Vec::from_iter(part.iter().map(|it| english::want(&it.want, |_| None)));
                }
            },
            _ => Subject::Printed,
        };
        let mut answer = Answer::new(self.case, self.talk.transcript(), &mut self.judge, subject);
        let expected = Vec::from_iter(part.iter().map(|it| answer.in_english(&it.want)));
        let is_last = |it: &Expectation| matches!(it.want, Want::NothingElse);
        let (first, last) = (
            part.iter().filter(|it| !is_last(it)),
            part.iter().filter(|it| is_last(it)),
        );
        let mut has_missed = false;
        for expectation in first.chain(last) {
            // The wrong line would be reported twice.
            if has_missed && is_last(expectation) {
                break;
            }
            let Err(miss) = answer.check(&expectation.want) else {
                continue;
            };
            has_missed = true;
            self.misses_more_than_words |=
                matches!(expectation.want, Want::Claim(_) | Want::AsksAgain);
            if self.played.findings.len() < MAX_FINDINGS {
                self.played
                    .findings
                    .push(answer.finding(expectation, miss, self.lines.answer));
            }
        }
        if has_missed {
            self.played.mismatches.push(Mismatch {
                expected: expected.join("\n"),
                printed: answer.text.to_owned(),
            });
        }
        expected
    }

    fn finish(mut self, unread: &[Step]) -> Playthrough {
        let steps = &mut self.played.steps;
        steps.extend(unread.iter().map(|step| english::step(step, &[])));
        if let Some((exit, last)) = self.case.exit.zip(steps.last_mut()) {
            let ends = english::exit(exit).replacen("end", "ends", 1);
            last.expected.push(format!("The program {ends}"));
        }
        let is_left_waiting = self.is_stuck && self.talk.is_waiting();
        self.talk.stop();
        let ending = wrong_ending(self.case, self.talk.transcript(), self.conditions.limits);
        if let Some(finding) = ending.filter(|_| !is_left_waiting) {
            self.fail_at_the_end(explained(finding, &self.talk).in_file(&self.case.file));
            // A crash or a hang explains the missing text, so it comes first.
            self.played.findings.rotate_right(1);
        } else if let Some(step) = unread.first().filter(|_| !self.is_stuck) {
            let finding = Finding::new(
                "the program ended before it read this line",
                "",
                "If it is right to end there, remove this line and the ones after it.",
            );
            self.fail_at_the_end(finding.at(self.case, &step.line));
        }
        let (mut played, draws) = (self.played, self.talk.draws().clone());
        if self.misses_more_than_words {
            played.mismatches.clear();
        }
        played.transcript = self.talk.finish();
        tidy_end(&mut played.transcript);
        let failed_turn = self.failed_turn.unwrap_or(usize::MAX);
        dice::judge(self.case, &self.dice, &draws, failed_turn, &mut played);
        played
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
