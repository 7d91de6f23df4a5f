//! What an exported plan says, whether it is laid out as text or as a Word document.

use crate::exported::REFERENCE;
use crate::plan::Kind;
use crate::runner::{Outcome, Tally, Tested, Verdict};

pub(super) const COLUMNS: [&str; 3] = ["Input", "Expected Output", "Actual Output"];

pub(crate) struct Student {
    pub name: String,
    pub section: String,
    pub teacher: String,
}

pub(crate) struct Export<'a> {
    /// What the plan is for, such as "Assign2".
    pub assignment: String,
    pub student: Student,
    pub outcomes: &'a [Outcome],
}

impl Export<'_> {
    pub(super) fn heading(&self) -> String {
        format!("Test Plan: {}", self.assignment)
    }

    /// The labels and values at the top.
    pub(super) fn details(&self) -> [(&'static str, String); 5] {
        [
            ("Name:", self.student.name.clone()),
            ("Section:", self.student.section.clone()),
            ("Lab teacher:", self.student.teacher.clone()),
            ("Program tested:", self.programs()),
            ("Result:", self.result()),
        ]
    }

    pub fn programs(&self) -> String {
        let mut names: Vec<String> = Vec::new();
        for tested in self
            .outcomes
            .iter()
            .filter_map(|outcome| outcome.tested.as_ref())
        {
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

    pub(super) fn result(&self) -> String {
        let tests = super::style::count(self.outcomes.len(), "test");
        format!("{tests}: {}", Tally::of(self.outcomes))
    }

    /// The lines under "Summary".
    pub(super) fn summary(&self) -> Vec<String> {
        let mut lines = vec![self.result()];
        let of_kind = Kind::ALL.map(|kind| {
            (
                format!("Tests of {} input", kind.id()),
                self.numbers(|row| row.kind == Some(kind)),
            )
        });
        let unpassed = [
            ("Failed tests", Verdict::Fail),
            ("New tests", Verdict::New),
            ("Skipped tests", Verdict::Skipped),
        ];
        let unpassed = unpassed
            .map(|(label, verdict)| (label.to_owned(), self.numbers(|row| row.verdict == verdict)));
        let groups = of_kind
            .into_iter()
            .chain(unpassed)
            .filter(|(_, numbers)| !numbers.is_empty());
        lines.extend(groups.map(|(label, numbers)| format!("{label}: {numbers}")));
        lines
    }

    fn numbers(&self, counts: impl Fn(&Outcome) -> bool) -> String {
        let rows = self
            .outcomes
            .iter()
            .zip(1..)
            .filter(|(outcome, _)| counts(outcome));
        rows.map(|(_, number): (_, usize)| number.to_string())
            .collect::<Vec<_>>()
            .join(", ")
    }
}

pub(super) fn verdict(outcome: &Outcome) -> String {
    outcome.verdict.id().to_uppercase()
}

/// The command of a row that starts one of our games with flags.
pub(super) fn started_as(outcome: &Outcome) -> Option<String> {
    match &outcome.tested {
        Some(Tested::Game(words)) if words.len() > 1 => Some(words.join(" ")),
        _ => None,
    }
}

/// Why the row did not pass, a sentence each.
pub(super) fn reasons(outcome: &Outcome) -> Vec<String> {
    let sentence = |what: &str| {
        let mut letters = what.chars();
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        let stop = if what.ends_with(['.', ')']) { "" } else { "." };
        first.chain(letters).chain(stop.chars()).collect()
    };
    outcome
        .findings
        .iter()
        .map(|finding| sentence(&finding.problem.what))
        .collect()
}

/// What stands under Expected Output for a row that spells nothing out.
pub(super) fn fallback_expectation(outcome: &Outcome) -> Option<&'static str> {
    let says_nothing = outcome.steps.iter().all(|step| step.expected.is_empty());
    says_nothing.then_some(match outcome.tested {
        Some(Tested::Own { .. }) => "A game that keeps the rules",
        _ => "The same conversation as in the row's accepted snapshot",
    })
}

/// `line` with each tab turned into the spaces that a console would show.
pub(super) fn untabbed(line: &str) -> String {
    let mut plain = String::new();
    let mut column = 0;
    for c in super::style::harmless(line).chars() {
        let (c, times) = if c == '\t' {
            (' ', 8 - column % 8)
        } else {
            (c, 1)
        };
        plain.extend(std::iter::repeat_n(c, times));
        column += times;
    }
    plain
}
