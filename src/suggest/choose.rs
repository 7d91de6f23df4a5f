//! Drops the inputs that lie outside the task, and chooses the fewest and simplest of the rest.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::boundary::Boundary;
use super::candidate::{Candidate, Candidates, to_blame};
use super::novelty::Novelty;
use super::original::{Originals, shape};
use super::trial::{Answer, Trial};

const MAX_SUGGESTIONS: usize = 10;

pub(crate) struct Suggestions {
    pub cases: Vec<Suggestion>,
    pub tried: usize,
    /// How many inputs the model crashed, hung or varied on.
    pub model_failed: usize,
    /// The simplest inputs on which most programs differ from the model.
    pub disputed: Vec<Dispute>,
    /// The simplest inputs that go beyond the plan's, and that some program refuses.
    pub refused: Vec<Dispute>,
    /// How many programs pass the plan, if there is a download.
    pub passing: Option<usize>,
    /// How many of them the suggested cases catch.
    pub caught: usize,
    /// Whether the time ran out before every input was tried on every program.
    pub was_cut_short: bool,
}

pub(crate) struct Suggestion {
    /// The start of a name for it, such as `tie`.
    pub kind: &'static str,
    pub title: String,
    /// The case's file, or a pair's answer.
    pub text: String,
    pub pair_input: Option<String>,
    /// The students whom it catches.
    pub students: Vec<String>,
    /// What it has and no case of the plan has, such as "zero".
    pub doubt: Option<&'static str>,
}

pub(crate) struct Dispute {
    pub title: String,
    pub differing: usize,
}

pub(crate) fn for_class(candidates: &Candidates, trials: &[Trial]) -> Suggestions {
    let answers = |at: usize| {
        trials
            .iter()
            .filter_map(move |it| it.answers.get(at).copied())
    };
    let exposed = |at: usize| -> BTreeSet<usize> {
        (0..trials.len())
            .filter(|&who| {
                trials[who]
                    .answers
                    .get(at)
                    .is_some_and(|it| *it != Answer::Agrees)
            })
            .collect()
    };
    let is_disputed = |at: usize| 2 * exposed(at).len() > answers(at).count();
    let is_refused = |at: usize| {
        !candidates.all[at].novelties.is_empty() && answers(at).any(|it| it == Answer::Refuses)
    };
    let (mut outside, mut inside): (Vec<_>, Vec<_>) =
        (0..candidates.all.len()).partition(|&at| is_disputed(at) || is_refused(at));
    let blamed = outside.iter().map(|&at| {
        to_blame(
            &candidates.all[at].boundaries,
            &candidates.all[at].novelties,
        )
    });
    let ruled_out: BTreeSet<Novelty> = blamed.chain(candidates.failed.clone()).flatten().collect();
    inside.retain(|&at| candidates.all[at].novelties.is_disjoint(&ruled_out));

    let exposing = Vec::from_iter(
        inside
            .into_iter()
            .map(|at| (&candidates.all[at], exposed(at))),
    );
    let (mut chosen, mut caught) = (Vec::new(), BTreeSet::new());
    while chosen.len() < MAX_SUGGESTIONS {
        let more = |students: &BTreeSet<usize>| students.difference(&caught).count();
        let useful = exposing.iter().filter(|(_, students)| more(students) > 0);
        let best = useful.min_by_key(|(it, students)| {
            (doubt(it).is_some(), Reverse(more(students)), complexity(it))
        });
        let Some((candidate, students)) = best else {
            break;
        };
        caught.extend(students);
        chosen.push((*candidate, students));
    }
    // A later case may have made an earlier one needless.
    for at in (0..chosen.len()).rev() {
        let others = chosen.iter().enumerate().filter(|(other, it)| {
            *other != at && (doubt(it.0).is_none() || doubt(chosen[at].0).is_some())
        });
        if chosen[at]
            .1
            .is_subset(&others.flat_map(|(_, it)| it.1).copied().collect())
        {
            chosen.remove(at);
        }
    }
    outside.sort_by_key(|&at| complexity(&candidates.all[at]));
    let (disputed, refused): (Vec<_>, Vec<_>) =
        outside.into_iter().partition(|&at| is_disputed(at));
    let dispute = |at: usize| Dispute {
        title: candidates.all[at].title.clone(),
        differing: exposed(at).len(),
    };
    let names = |students: &BTreeSet<usize>| {
        students
            .iter()
            .map(|&who| trials[who].student.clone())
            .collect()
    };
    let summary = summary(
        candidates,
        chosen
            .into_iter()
            .map(|(it, students)| suggestion(it, names(students)))
            .collect(),
    );
    Suggestions {
        disputed: disputed.into_iter().map(dispute).collect(),
        refused: refused.into_iter().map(dispute).collect(),
        passing: Some(trials.len()),
        caught: caught.len(),
        was_cut_short: summary.was_cut_short || trials.iter().any(|it| it.was_cut_short),
        ..summary
    }
}

/// With no class to ask: each answer that the plan never draws from the model, then one case for
/// each kind of boundary that the plan lacks.
pub(crate) fn for_plan(candidates: &Candidates, originals: &Originals) -> Suggestions {
    let ruled_out: BTreeSet<Novelty> = candidates.failed.iter().flatten().cloned().collect();
    let mut inside = Vec::from_iter(
        candidates
            .all
            .iter()
            .filter(|it| it.boundaries.len() == 1 && it.novelties.is_disjoint(&ruled_out)),
    );
    inside.sort_by_key(|it| complexity(it));
    let mut kinds = BTreeSet::new();
    for original in &originals.all {
        let values = originals.free_values(original, &original.input);
        let numbers = Vec::from_iter(
            values
                .iter()
                .map(|it| it.1.number)
                .filter(|_| original.case.pair.is_some()),
        );
        let has_tie = (1..numbers.len()).any(|at| numbers[..at].contains(&numbers[at]));
        let all = |holds: fn(f64, f64) -> bool| {
            numbers.len() > 1 && numbers.iter().all(|&it| holds(it, numbers[0]))
        };
        let any = |holds: fn(f64) -> bool| values.iter().any(|it| holds(it.1.number));
        let has = [
            (Boundary::Tie, has_tie),
            (Boundary::AllEqual, all(|it, first| it == first)),
            (Boundary::AllNegative, all(|it, _| it < 0.0)),
            (Boundary::Negative, any(|it| it < 0.0)),
            (Boundary::Zero, any(|it| it == 0.0)),
            (Boundary::One, any(|it| it == 1.0)),
        ];
        kinds.extend(has.into_iter().filter(|it| it.1).map(|it| it.0));
    }
    let mut shapes = originals.printed_shapes();
    let mut chosen = Vec::new();
    for candidate in &inside {
        // An answer that only repeats the input is no new one.
        let echoes = |line: &&str| {
            candidate.input.split_whitespace().any(|it| {
                it.starts_with(char::is_alphabetic)
                    && line.to_lowercase().contains(&it.to_lowercase())
            })
        };
        let new = candidate
            .printed
            .lines()
            .filter(|it| !echoes(it))
            .filter(|it| shapes.insert(shape(it)))
            .count();
        if new > 0 && chosen.len() < MAX_SUGGESTIONS / 2 {
            kinds.insert(candidate.boundaries[0]);
            chosen.push(*candidate);
        }
    }
    inside.sort_by_key(|it| it.boundaries[0]);
    chosen.extend(
        inside
            .into_iter()
            .filter(|it| kinds.insert(it.boundaries[0])),
    );
    summary(
        candidates,
        chosen
            .into_iter()
            .take(MAX_SUGGESTIONS)
            .map(|it| suggestion(it, Vec::new()))
            .collect(),
    )
}

fn doubt(candidate: &Candidate) -> Option<&'static str> {
    candidate.novelties.last()?.doubt()
}

fn complexity(candidate: &Candidate) -> (usize, usize, usize) {
    (
        candidate.novelties.len(),
        candidate.boundaries.len(),
        candidate.input.len(),
    )
}

fn suggestion(candidate: &Candidate, students: Vec<String>) -> Suggestion {
    Suggestion {
        kind: candidate
            .boundaries
            .iter()
            .max()
            .map_or("", |it| it.names().0),
        title: candidate.title.clone(),
        text: candidate.text.clone(),
        pair_input: candidate
            .case
            .pair
            .is_some()
            .then(|| candidate.input.clone()),
        students,
        doubt: doubt(candidate),
    }
}

fn summary(candidates: &Candidates, cases: Vec<Suggestion>) -> Suggestions {
    Suggestions {
        cases,
        tried: candidates.all.len() + candidates.failed.len(),
        model_failed: candidates.failed.len(),
        disputed: Vec::new(),
        refused: Vec::new(),
        passing: None,
        caught: 0,
        was_cut_short: candidates.was_cut_short,
    }
}
