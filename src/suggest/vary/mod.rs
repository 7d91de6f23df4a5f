//! Moves the plan's own inputs towards the boundaries.

mod numbers;
mod words;

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::boundary::Boundary;
use super::input::{Input, Value};
use super::original::{IN_LIST, Original, Originals};
use crate::games::Dice;

/// Of a long input, only so many numbers, words and lines are changed one by one.
const MAX_PLACES: usize = 12;
/// So many of a plan's cases are enough to start from.
const MAX_ORIGINALS: usize = 30;
/// How many inputs get a second change on top of the first.
const TWICE_CHANGED: usize = 300;

#[derive(Clone)]
pub(super) struct Variation {
    /// The index of the original.
    pub from: usize,
    pub input: Input,
    /// One or two.
    pub boundaries: Vec<Boundary>,
}

/// The kinds of boundary take turns, so that any first part of the list has them all.
pub(super) fn variations(originals: &Originals, seed: u64) -> Vec<Variation> {
    let mut dice = Dice::new(seed);
    let start = |from: usize| Variation {
        from,
        input: originals.all[from].input.clone(),
        boundaries: Vec::new(),
    };
    let mut starts = Vec::from_iter((0..originals.all.len()).map(start));
    let mut seen: HashSet<String> = starts.iter().map(|it| it.input.to_string()).collect();
    starts.sort_by_key(|it| it.input.pieces.len());
    let once = starts
        .iter()
        .take(MAX_ORIGINALS)
        .flat_map(|it| changed(originals, it));
    let mut by_kind: BTreeMap<Vec<Boundary>, Vec<Variation>> = BTreeMap::new();
    for variation in once.filter(|it| seen.insert(it.input.to_string())) {
        by_kind
            .entry(variation.boundaries.clone())
            .or_default()
            .push(variation);
    }
    let mut kinds = Vec::from_iter(by_kind.into_values());
    // Many a fault needs two things at once, such as a tie in the last two places.
    let mut twice = Vec::new();
    for _ in 0..TWICE_CHANGED {
        let first = pick(&kinds, &mut dice).and_then(|kind| pick(kind, &mut dice));
        let all = first.map(|it| changed(originals, it)).unwrap_or_default();
        let boundaries = Vec::from_iter(BTreeSet::from_iter(all.iter().map(|it| &it.boundaries)));
        let kind = pick(&boundaries, &mut dice).copied();
        let second = Vec::from_iter(all.iter().filter(|it| Some(&it.boundaries) == kind));
        twice.extend(
            pick(&second, &mut dice)
                .filter(|it| seen.insert(it.input.to_string()))
                .map(|&it| it.clone()),
        );
    }
    kinds.extend(twice.chunks(TWICE_CHANGED / 3).map(<[_]>::to_vec));
    let mut ordered = Vec::new();
    while !kinds.is_empty() {
        ordered.extend(
            kinds
                .iter_mut()
                .map(|kind| kind.swap_remove(place_among(kind.len(), &mut dice))),
        );
        kinds.retain(|kind| !kind.is_empty());
    }
    ordered
}

fn pick<'a, T>(items: &'a [T], dice: &mut Dice) -> Option<&'a T> {
    (!items.is_empty()).then(|| &items[place_among(items.len(), dice)])
}

fn place_among(items: usize, dice: &mut Dice) -> usize {
    dice.roll(1, items as u32) as usize - 1
}

/// Every input that one change makes of `start`.
fn changed(originals: &Originals, start: &Variation) -> Vec<Variation> {
    let from = &originals.all[start.from];
    let mut changes = Changes {
        originals,
        from,
        input: &start.input,
        made: Vec::new(),
    };
    let values = originals.free_values(from, &start.input);
    changes.each_number(&values);
    // In a conversation, numbers belong together if they answer the same question.
    let mut together: BTreeMap<&str, Vec<Value>> = BTreeMap::new();
    for (place, value) in &values {
        together
            .entry(if from.case.pair.is_some() { "" } else { place })
            .or_default()
            .push(*value);
    }
    together
        .values()
        .filter(|it| it.len() > 1)
        .for_each(|it| changes.numbers_together(it));
    if from.case.pair.is_some() {
        changes.length(&Vec::from_iter(
            values.iter().filter(|it| it.0 == IN_LIST).map(|it| it.1),
        ));
    } else {
        together.values().for_each(|it| changes.length(it));
    }
    match originals.listed_lines(from, &start.input) {
        Some(lines) => {
            changes.fewer_lines(&lines);
            changes.text(&lines);
        }
        None => changes.text(&start.input.lines()),
    }
    let variation = |(boundary, input)| Variation {
        from: start.from,
        input,
        boundaries: [&start.boundaries[..], &[boundary]].concat(),
    };
    changes.made.into_iter().map(variation).collect()
}

struct Changes<'a> {
    originals: &'a Originals<'a>,
    from: &'a Original<'a>,
    input: &'a Input,
    made: Vec<(Boundary, Input)>,
}

/// All of a short list, or the start and the end of a long one.
fn at_the_ends<T: Clone>(items: &[T]) -> Vec<T> {
    let skipped = MAX_PLACES / 2..items.len().saturating_sub(MAX_PLACES / 2);
    items
        .iter()
        .enumerate()
        .filter(|(at, _)| !skipped.contains(at))
        .map(|it| it.1.clone())
        .collect()
}
