//! The test plan that a student hands in, as text or as a Word document.
//!
//! A teacher has a whole class's to read, so it opens with an overview, the student's own tests come
//! first, and the rest is short. The lines that `pack` and `grade` read back belong to `exported`.

mod authorship;
mod document;
mod docx;
mod shorten;
mod stages;
mod text;

pub(crate) use authorship::Authorship;
use document::{Actual, Document, Group, Test};
use stages::Length;

use super::command::shell_word;
use super::style::count;
use crate::assignment::Detail;
use crate::exported::{self, REFERENCE};
use crate::problem::Problem;
use crate::runner::{CaseVerdict, Outcome, Tested};
use crate::text::listed;
use crate::transcript::ShownLine;

/// The lines of output in one stage of a test that failed, or that the student wrote.
const MOST_LINES: usize = 30;
/// The same for a starter case that passed: the first of these with which the text fits [`AIM`].
const STARTER_LINES: [usize; 6] = [12, 10, 8, 7, 6, 5];
const AIM: usize = 440;

pub(crate) struct Export<'a> {
    /// What the plan is for.
    pub title: String,
    pub author: Vec<(Detail, String)>,
    /// Each with who wrote its case, where that can be told.
    pub cases: Vec<(&'a Outcome, Option<Authorship>)>,
    /// From [`exported::cases_line`].
    pub cases_line: String,
    /// Whether every case is listed and every conversation is whole.
    pub is_full: bool,
}

impl<'a> Export<'a> {
    pub fn text(&self) -> Vec<u8> {
        text::file(&self.fitted()).into_bytes()
    }

    pub fn word(&self) -> Result<Vec<u8>, Problem> {
        docx::file(&self.fitted())
    }

    /// The programs that the cases ran on.
    pub fn programs(&self) -> String {
        let mut names: Vec<String> = Vec::new();
        for tested in self.cases.iter().filter_map(|it| it.0.tested.as_ref()) {
            let name = match tested {
                Tested::Game(words) => format!("{REFERENCE} ({})", words[0]),
                Tested::Command(words) => words.join(" "),
                Tested::Own {
                    name,
                    is_ours: true,
                    ..
                } => format!("{REFERENCE} ({name})"),
                Tested::Own { name, .. } => name.clone(),
            };
            if !names.contains(&name) {
                names.push(name);
            }
        }
        if names.is_empty() {
            "none".to_owned()
        } else {
            names.join("; ")
        }
    }

    fn fitted(&self) -> Document<'a> {
        let [longer @ .., shortest] = STARTER_LINES;
        let can_shrink = !self.is_full && self.cases.iter().any(|it| is_routine(it.0, it.1));
        let mut tries = longer.into_iter().map(|lines| self.document(lines));
        let fit = tries.find(|it| !can_shrink || text::lines(it).len() <= AIM);
        fit.unwrap_or_else(|| self.document(shortest))
    }

    fn document(&self, starter_lines: usize) -> Document<'a> {
        let (mut listed, left_out): (Vec<_>, Vec<_>) = (self.cases.iter().copied())
            .partition(|it| self.is_full || it.0.verdict != CaseVerdict::Skipped);
        listed.sort_by_key(|it| it.1);
        let opening = match self.is_full {
            true => Vec::new(),
            false => shared_opening(listed.iter().map(|it| it.0)),
        };
        let mut numbers = 1..;
        let group = |cases: &[(&'a Outcome, Option<Authorship>)]| {
            let tests = cases
                .iter()
                .zip(&mut numbers)
                .map(|(&(outcome, authorship), number)| {
                    let length = match (self.is_full, is_routine(outcome, authorship)) {
                        (true, _) => Length::Full,
                        (false, true) => Length::Short(starter_lines),
                        (false, false) => Length::Short(MOST_LINES),
                    };
                    Test {
                        number,
                        title: &outcome.title,
                        kind: outcome.kind.map_or("", |kind| kind.id()),
                        authorship: authorship.map_or("", Authorship::tag),
                        verdict: outcome.verdict.id().to_uppercase(),
                        is_fault: !matches!(
                            outcome.verdict,
                            CaseVerdict::Pass | CaseVerdict::Skipped
                        ),
                        remarks: remarks(outcome),
                        stages: stages::stages(outcome, &opening, length),
                    }
                });
            let heading = cases[0].1.map_or("Tests", Authorship::heading);
            Group {
                heading: format!("{heading} ({})", cases.len()),
                tests: tests.collect(),
            }
        };
        let groups = listed.chunk_by(|a, b| a.1 == b.1).map(group).collect();
        let mut closing = Vec::new();
        if !self.is_full {
            closing.push(
                "Words in square brackets are testplan's. testplan export --full leaves nothing out."
                    .to_owned(),
            );
        }
        closing.push(self.cases_line.clone());
        Document {
            heading: format!("Test Plan: {}", self.title),
            details: self.details(),
            groups,
            left_out: left_out_line(&left_out),
            opening: shorten::shortened(
                opening.into_iter().map(Actual::Line).collect(),
                &[],
                MOST_LINES,
            ),
            closing,
        }
    }

    fn details(&self) -> Vec<(&'static str, String)> {
        let label = |detail| match detail {
            Detail::Name => "Name:",
            Detail::Section => "Section:",
            Detail::Teacher => "Lab teacher:",
        };
        let author = self
            .author
            .iter()
            .map(|(detail, value)| (label(*detail), value.clone()));
        let mut details: Vec<_> = author.collect();
        details.push((exported::PROGRAM, self.programs()));
        details.push((exported::RESULT, self.result()));
        let authorships: Vec<Authorship> = self.cases.iter().filter_map(|it| it.1).collect();
        if !authorships.is_empty() {
            details.push(("Own work:", Authorship::summary(&authorships)));
        }
        details
    }

    fn result(&self) -> String {
        let with = |verdict| {
            self.cases
                .iter()
                .filter(|it| it.0.verdict == verdict)
                .count()
        };
        let rarer = [CaseVerdict::New, CaseVerdict::Unknown, CaseVerdict::Skipped].into_iter();
        let rarer = rarer
            .filter(|&it| with(it) > 0)
            .map(|it| format!("{} {}", with(it), it.id()));
        exported::result(
            self.cases.len(),
            with(CaseVerdict::Pass),
            with(CaseVerdict::Fail),
            &Vec::from_iter(rarer),
        )
    }
}

/// Whether a teacher has seen this very test, and its verdict, in every other plan.
fn is_routine(outcome: &Outcome, authorship: Option<Authorship>) -> bool {
    outcome.verdict == CaseVerdict::Pass && authorship == Some(Authorship::Starter)
}

/// The most common opening, if two tests at least begin with its first line.
fn shared_opening<'a>(outcomes: impl Iterator<Item = &'a Outcome>) -> Vec<ShownLine<'a>> {
    let mut openings: Vec<Vec<ShownLine>> = outcomes.map(stages::opening).collect();
    openings.retain(|it| !it.is_empty());
    let share = |one: &Vec<ShownLine>, depth: usize| {
        let start = &one[..depth.min(one.len())];
        openings.iter().filter(|it| it.starts_with(start)).count()
    };
    // A plan of thousands has the same few openings as its first hundred.
    let candidates = openings
        .iter()
        .take(100)
        .rev()
        .filter(|it| share(it, 1) > 1);
    candidates
        .max_by_key(|it| share(it, usize::MAX))
        .cloned()
        .unwrap_or_default()
}

/// How the program was started if that is unusual, and why the case did not pass.
fn remarks(outcome: &Outcome) -> Vec<String> {
    let sentence = |what: &str| {
        let mut letters = what.chars();
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        let stop = if what.ends_with(['.', ')']) { "" } else { "." };
        first.chain(letters).chain(stop.chars()).collect()
    };
    let started = match &outcome.tested {
        Some(Tested::Game(words)) if words.len() > 1 => {
            Some(format!("Started as: {}", words.join(" ")))
        }
        _ if outcome.arguments.is_empty() => None,
        _ => Some(format!(
            "Started with the arguments: {}",
            Vec::from_iter(outcome.arguments.iter().map(|it| shell_word(it))).join(" ")
        )),
    };
    let reasons = outcome.findings.iter().map(|it| sentence(&it.problem.what));
    started.into_iter().chain(reasons).collect()
}

/// The student's own are named, since they are work that the teacher would not see otherwise.
fn left_out_line(cases: &[(&Outcome, Option<Authorship>)]) -> Option<String> {
    let (starter, others): (Vec<_>, Vec<_>) = cases
        .iter()
        .partition(|it| it.1 == Some(Authorship::Starter));
    let names: Vec<&str> = others
        .iter()
        .map(|it: &&(&Outcome, _)| it.0.name.as_str())
        .collect();
    let which = match (starter.len(), names.is_empty()) {
        (0, true) => return None,
        (0, false) => listed(&names),
        (starter, true) => count(starter, "starter case"),
        (starter, false) => format!("{}, and {}", count(starter, "starter case"), listed(&names)),
    };
    Some(format!(
        "Skipped, as they do not apply to this program: {which}."
    ))
}
