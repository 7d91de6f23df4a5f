//! Judges expectations against one text: what the program printed in a turn, or a file that it left.

use std::cell::OnceCell;
use std::collections::HashSet;

use regex::Regex;

use super::difference::{first_difference, quoted};
use super::hints::{self, FIX_ONE, LIKE_THE_SAMPLES};
use super::lenient::Lenient;
use super::matching::{Folded, find_line, fold};
use super::outcome::Finding;
use super::{english, question};
use crate::plan::{Case, Expectation, Matching, Phrase, Want};
use crate::problem::Problem;
use crate::referee::{Holds, Judge, Meaning};
use crate::text::typography::straighten;
use crate::transcript::{State, Transcript};

/// What expectations are about.
#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    /// The program's last answer.
    Printed,
    File {
        name: &'a str,
        text: &'a str,
    },
}

/// A subject, and how far the expectations have got through it.
pub(super) struct Answer<'a> {
    case: &'a Case,
    transcript: &'a Transcript,
    judge: &'a mut Option<Box<dyn Judge>>,
    subject: Subject<'a>,
    pub text: &'a str,
    folded: Folded<'a>,
    lenient: OnceCell<Lenient>,
    /// Where the last expected text ended, and on which line.
    matched: usize,
    matched_line: usize,
    /// The lines that hold expected text.
    expected_lines: HashSet<usize>,
    patterns: Vec<&'a Regex>,
}

/// Why an expectation does not hold.
pub(super) enum Miss {
    /// This text is not there. Finding advice for that takes time, so it is left until it is needed.
    Text(String),
    /// With the line of the text to mark.
    Other(Box<Finding>, usize),
}

impl Miss {
    fn new(what: String, line: usize) -> Self {
        Self::Other(Box::new(Finding::new(what, "", FIX_ONE)), line)
    }
}

impl<'a> Answer<'a> {
    pub fn new(
        case: &'a Case,
        transcript: &'a Transcript,
        judge: &'a mut Option<Box<dyn Judge>>,
        subject: Subject<'a>,
    ) -> Self {
        let text = match subject {
            Subject::Printed => transcript.last_output(),
            Subject::File { text, .. } => text,
        };
        Self {
            case,
            transcript,
            judge,
            subject,
            text,
            folded: Folded::new(text),
            lenient: OnceCell::new(),
            matched: 0,
            matched_line: 0,
            expected_lines: HashSet::new(),
            patterns: Vec::new(),
        }
    }

    /// `{nothing else}` must come last, since it goes by what the others have matched.
    pub fn check(&mut self, want: &'a Want) -> Result<(), Miss> {
        match want {
            Want::Present(phrase) => self.filled(phrase).and_then(|text| self.present(text)),
            Want::Absent(phrase) => self.filled(phrase).and_then(|text| self.absent(&text)),
            Want::Claim(claim) => self.claim(*claim),
            Want::Pattern(pattern) => self.pattern(pattern),
            Want::AsksAgain => self.asks_again(),
            Want::NothingElse => self.nothing_else(),
            // It is the subject, so it is there.
            Want::File(_) => Ok(()),
        }
    }

    /// `first_line` is the index in [`Transcript::lines`] at which the last answer begins.
    pub fn finding(&self, expectation: &Expectation, miss: Miss, first_line: usize) -> Finding {
        let (finding, line) = match miss {
            Miss::Text(text) => self.not_found(&text),
            Miss::Other(finding, line) => (*finding, line),
        };
        let mark = first_line + if self.is_printed() { line } else { 0 };
        finding.at(self.case, &expectation.line).marking(Some(mark))
    }

    /// As [`english::want`], with the values of this conversation.
    pub fn in_english(&mut self, want: &Want) -> String {
        match (want, &mut *self.judge) {
            (Want::Claim(claim), Some(judge)) => judge.in_english(*claim, self.transcript),
            _ => english::want(want, |value| self.value(value).ok()),
        }
    }

    fn judge(&mut self) -> &mut dyn Judge {
        let judge = self.judge.as_deref_mut();
        judge.expect("only a referee gives a case its meanings")
    }

    fn value(&mut self, value: Meaning) -> Result<String, Problem> {
        let transcript = self.transcript;
        self.judge().value(value, transcript)
    }

    fn filled(&mut self, phrase: &Phrase) -> Result<String, Miss> {
        let text = phrase.fill(|value| self.value(value));
        text.map_err(|problem| Miss::Other(Box::new(problem.into()), 0))
    }

    fn claim(&mut self, claim: Meaning) -> Result<(), Miss> {
        let transcript = self.transcript;
        let problem = match self.judge().holds(claim, transcript) {
            Holds::Yes => return Ok(()),
            Holds::No(why) => {
                let what = format!("this is not what happened {}. {why}", self.when());
                return Err(Miss::new(what, 0));
            }
            Holds::Unknown(why) => Problem::new(
                format!("the referee cannot tell whether this holds. {why}"),
                "Make the output more like the samples', or expect the program's own words here.",
            ),
        };
        let finding = Finding::from(problem).telling_student(LIKE_THE_SAMPLES);
        Err(Miss::Other(Box::new(finding), 0))
    }

    fn present(&mut self, text: String) -> Result<(), Miss> {
        let end = self.find(&text, self.matched).ok_or(Miss::Text(text))?;
        let searched = match self.case.matching {
            Matching::Exact => self.text,
            Matching::Loose | Matching::Lenient => &self.folded.text,
        };
        let passed = &searched[self.matched..end];
        self.matched_line += passed.matches('\n').count();
        // An exact match takes its line's end with it.
        let line = self.matched_line - usize::from(passed.ends_with('\n'));
        self.expected_lines.insert(line);
        self.matched = end;
        Ok(())
    }

    fn not_found(&self, text: &str) -> (Finding, usize) {
        let shown = quoted(straighten(text).trim());
        if self.find(text, 0).is_some() {
            let what = format!(
                "{} {shown}, but not after the text that is expected above it",
                self.has()
            );
            let next = "Put the expected lines in the order in which they are printed, each once.";
            let finding = Finding::from(Problem::new(what, next));
            return (
                finding.telling_student("Check the order in which it prints."),
                0,
            );
        }
        let (lacks, it_has) = match self.subject {
            Subject::Printed => ("the program did not print".to_owned(), "It printed"),
            Subject::File { name, .. } => (format!("{name} does not hold"), "It holds"),
        };
        let what = format!("{lacks} {shown} {}", self.when());
        let nearest = hints::nearest_line(text, self.text);
        let on_program = match nearest {
            Some((_, line)) if self.case.matching == Matching::Exact => {
                first_difference(text, line.trim_end())
            }
            Some((_, line)) => format!("{it_has} {}.", quoted(line.trim())),
            // No report shows the file, as it does the conversation.
            None if !self.is_printed() => {
                format!("{it_has} {}.", quoted(self.text.trim()))
            }
            None => String::new(),
        };
        let mut finding = Finding::new(what, &on_program, FIX_ONE);
        if let Some(slip) =
            hints::slip(self.case, text, self.text, self.transcript.turns.is_empty())
        {
            finding.problem.next = slip;
        }
        (finding, nearest.map_or(0, |(index, _)| index))
    }

    /// Never exact: that would let the unwanted text through with one more space.
    fn absent(&self, text: &str) -> Result<(), Miss> {
        let Some(end) = self.find_loosely(text, 0) else {
            return Ok(());
        };
        let what = format!(
            "{} {} {}, and must not",
            self.has(),
            quoted(&fold(text)),
            self.when()
        );
        let line = self.folded.text[..end].matches('\n').count();
        Err(Miss::new(what, line))
    }

    fn pattern(&mut self, pattern: &'a Regex) -> Result<(), Miss> {
        self.patterns.push(pattern);
        if pattern.is_match(self.text) || pattern.is_match(&straighten(self.text)) {
            return Ok(());
        }
        let what = format!(
            "nothing that {} {} matches this pattern",
            self.has(),
            self.when()
        );
        Err(Miss::new(what, 0))
    }

    fn asks_again(&self) -> Result<(), Miss> {
        let (output, when) = (self.transcript.last_output(), self.when());
        let asked = question::answered(self.transcript);
        let what = match (asked, question::last_question(output)) {
            _ if self.transcript.state != State::Waiting => {
                format!("the program ended {when}, and did not ask again")
            }
            (None, _) => "the program had asked no question that it could ask again".to_owned(),
            (Some(old), Some(new)) if question::is_same(&old, &new) => return Ok(()),
            (Some(old), Some(new)) => format!(
                "the program did not ask {} again {when}, but {}",
                quoted(&old),
                quoted(&new)
            ),
            (Some(old), None) => format!(
                "the program waits in silence {when}, and did not ask {} again",
                quoted(&old)
            ),
        };
        let last_line = output.lines().count().saturating_sub(1);
        Err(Miss::new(what, last_line))
    }

    fn nothing_else(&mut self) -> Result<(), Miss> {
        for text in [self.text, &straighten(self.text)] {
            let breaks = Vec::from_iter(text.match_indices('\n').map(|(at, _)| at));
            let line_of = |at: usize| breaks.partition_point(|&end| end < at);
            // As expected text does, a pattern stands for one place.
            for found in self.patterns.iter().filter_map(|it| it.find(text)) {
                let last = found.end().saturating_sub(1).max(found.start());
                self.expected_lines
                    .extend(line_of(found.start())..=line_of(last));
            }
        }
        let prompt = question::prompt_line(self.transcript).filter(|_| self.is_printed());
        self.expected_lines.extend(prompt);
        let mut lines = self.folded.text.lines().map(str::trim).enumerate();
        let is_extra = |(index, line): &(usize, &str)| {
            !line.is_empty() && !self.expected_lines.contains(index)
        };
        let Some((index, line)) = lines.find(is_extra) else {
            return Ok(());
        };
        let what = format!(
            "{} {} {}, which is more than is expected",
            self.has(),
            quoted(line),
            self.when()
        );
        let next = "Fix the program, or expect that line too if the program is right.";
        Err(Miss::Other(Box::new(Finding::new(what, "", next)), index))
    }

    fn find(&self, text: &str, from: usize) -> Option<usize> {
        match self.case.matching {
            Matching::Exact => find_line(self.text, text, from),
            Matching::Loose | Matching::Lenient => self.find_loosely(text, from),
        }
    }

    fn find_loosely(&self, text: &str, from: usize) -> Option<usize> {
        let wanted = fold(text);
        let as_written = self.folded.find_whole(wanted.trim(), from);
        if self.case.matching != Matching::Lenient {
            return as_written;
        }
        let text = self.folded.with_groups();
        let output = self.lenient.get_or_init(|| Lenient::new(text));
        let by_value = output.find(
            text,
            &Lenient::new(wanted.trim()),
            from,
            self.case.tolerance,
        );
        as_written.into_iter().chain(by_value).min()
    }

    fn is_printed(&self) -> bool {
        matches!(self.subject, Subject::Printed)
    }

    /// The start of a sentence about some text in the subject.
    fn has(&self) -> String {
        match self.subject {
            Subject::Printed => "the program printed".to_owned(),
            Subject::File { name, .. } => format!("{name} holds"),
        }
    }

    fn when(&self) -> String {
        english::when(self.transcript)
    }
}
