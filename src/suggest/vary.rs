//! Moves the plan's own inputs towards the boundaries.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use super::boundary::Boundary;
use super::input::{Input, Value};
use super::original::{IN_LIST, Original, Originals, outputs};
use crate::games::Dice;
use crate::text;

/// Of a long input, only so many numbers, words and lines are changed one by one.
const MAX_PLACES: usize = 12;
/// So many of a plan's cases are enough to start from.
const MAX_ORIGINALS: usize = 30;
/// How many inputs get a second change on top of the first.
const TWICE_CHANGED: usize = 300;

/// The last ones are for months, hours and money.
const MULTIPLES: [u8; 10] = [2, 3, 4, 5, 6, 7, 10, 12, 24, 100];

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
        together
            .values()
            .filter(|it| it.len() > 1)
            .for_each(|it| changes.length(it));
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

impl Changes<'_> {
    fn set(
        &mut self,
        boundary: Boundary,
        values: &[Value],
        numbers: impl IntoIterator<Item = f64>,
    ) {
        self.made.push((
            boundary,
            self.input.with_numbers(values.iter().copied().zip(numbers)),
        ));
    }

    fn each_number(&mut self, values: &[(String, Value)]) {
        let values = at_the_ends(&Vec::from_iter(values.iter().map(|it| it.1)));
        for &value in &values {
            let others = Vec::from_iter(
                values
                    .iter()
                    .filter(|it| it.at != value.at)
                    .map(|it| it.number),
            );
            let (number, step) = (value.number, value.step());
            let around = |it: f64| [it, it - step, it + step];
            let printed = outputs(self.from.game)
                .take(value.line + 1)
                .flat_map(|it| Input::new(it).values());
            let mut enough = at_the_ends(&Vec::from_iter(printed.map(|it| it.number)));
            enough.extend((others.len() > 1).then(|| others.iter().sum::<f64>()));
            enough.extend((others.len() == 2).then(|| (others[0] - others[1]).abs()));
            let limits = self.originals.limits.iter().flat_map(|&it| around(it));
            // A task that divides by a number changes its answer at each multiple of it.
            let multiples = self
                .originals
                .limits
                .iter()
                .flat_map(|it| MULTIPLES.map(|times| f64::from(times) * it));
            for (boundary, numbers) in [
                (Boundary::Zero, vec![0.0]),
                (Boundary::One, vec![1.0, step]),
                (Boundary::Negative, vec![-step, -number.abs()]),
                (Boundary::OneMoreOrLess, vec![number - step, number + step]),
                (Boundary::Limit, limits.collect()),
                (
                    Boundary::JustEnough,
                    enough.into_iter().flat_map(around).collect(),
                ),
                (
                    Boundary::Multiple,
                    multiples.flat_map(|it| [it, it + step]).collect(),
                ),
                (Boundary::Tie, others),
            ] {
                numbers
                    .into_iter()
                    .for_each(|it| self.set(boundary, &[value], [it]));
            }
        }
    }

    fn numbers_together(&mut self, values: &[Value]) {
        let numbers = Vec::from_iter(values.iter().map(|it| it.number));
        let mut sorted = numbers.clone();
        sorted.sort_by(f64::total_cmp);
        let (least, most) = (sorted[0], sorted[sorted.len() - 1]);
        self.set(
            Boundary::AllNegative,
            values,
            numbers.iter().map(|it| -it.abs().max(1.0)),
        );
        self.set(Boundary::Zero, values, numbers.iter().map(|_| 0.0));
        self.set(Boundary::Zero, values, numbers.iter().map(|it| it - most));
        for each in [least, most] {
            self.set(Boundary::AllEqual, values, numbers.iter().map(|_| each));
        }
        // For three numbers, these are all six orders.
        for turn in 0..sorted.len().min(MAX_PLACES) {
            let turned = sorted[turn..].iter().chain(&sorted[..turn]).copied();
            self.set(Boundary::Order, values, turned.clone());
            self.set(Boundary::Order, values, turned.rev());
        }
    }

    /// Makes a list shorter or longer, and its count with it.
    fn length(&mut self, values: &[Value]) {
        let (Some(first), Some(last)) = (values.first(), values.last()) else {
            return;
        };
        let gap = values.get(1).map_or(" ".to_owned(), |second| {
            self.input.pieces[first.at + 1..second.at].concat()
        });
        let count = self.originals.count(self.from, self.input);
        let is_one_run = self.input.pieces[first.at..=last.at]
            .concat()
            .split(&gap)
            .count()
            == values.len();
        if !is_one_run
            || gap.contains(char::is_alphanumeric)
            || count.is_some_and(|it| it.number as usize != values.len())
        {
            return;
        }
        for (boundary, length) in [
            (Boundary::Empty, 0),
            (Boundary::Single, 1),
            (Boundary::OneMoreOrLess, 2),
            (Boundary::OneMoreOrLess, values.len() + 1),
        ] {
            let list = Vec::from_iter(
                values
                    .iter()
                    .cycle()
                    .take(length)
                    .map(|it| self.input.pieces[it.at].as_str()),
            );
            let counted = self.input.with_numbers(count.map(|it| (it, length as f64)));
            // With a line for each number, an empty list has no line at all.
            let end = last.at + 1 + usize::from(length == 0 && gap == "\n");
            self.made.push((
                boundary,
                counted.with_text(first.at..end.min(counted.pieces.len()), &list.join(&gap)),
            ));
        }
    }

    /// Shortens a list that has a line for each entry.
    fn fewer_lines(&mut self, lines: &[Range<usize>]) {
        let Some(last) = lines.last() else {
            return;
        };
        // A line's end goes with it.
        let mut remove = |boundary, from: usize, to: usize| {
            self.made
                .push((boundary, self.input.with_text(from..to + 1, "")));
        };
        remove(Boundary::Empty, lines[0].start, last.end);
        if let Some(second) = lines.get(1) {
            remove(Boundary::Single, second.start, last.end);
        }
        for line in at_the_ends(lines) {
            remove(Boundary::OneMoreOrLess, line.start, line.end);
        }
    }

    fn text(&mut self, lines: &[Range<usize>]) {
        let (input, mut words) = (self.input, self.input.words());
        words.retain(|at| lines.iter().any(|line| line.contains(at)));
        let mut put =
            |boundary, range, text: &str| self.made.push((boundary, input.with_text(range, text)));
        for at in at_the_ends(&words) {
            let word = &input.pieces[at];
            for other in [
                word.to_uppercase(),
                word.to_lowercase(),
                text::capitalised(word),
            ] {
                put(Boundary::LetterCase, at..at + 1, &other);
            }
            let letters = Vec::from_iter(
                word.char_indices()
                    .filter(|_| !self.originals.is_keyword(word)),
            );
            for (offset, letter) in at_the_ends(&letters) {
                let (before, after) = (&word[..offset], &word[offset + letter.len_utf8()..]);
                put(
                    Boundary::OneLetter,
                    at..at + 1,
                    &format!("{before}{}{after}", if letter == 'a' { 'z' } else { 'a' }),
                );
            }
        }
        for line in at_the_ends(lines) {
            let text = input.pieces[line.clone()].concat();
            let in_line = Vec::from_iter(words.iter().copied().filter(|it| line.contains(it)));
            let (Some(&first), Some(&last)) = (in_line.first(), in_line.last()) else {
                continue;
            };
            if self.originals.is_keyword(text.trim()) {
                continue;
            }
            put(Boundary::Empty, line.clone(), "");
            put(Boundary::LetterCase, line.clone(), &text.to_uppercase());
            put(Boundary::Single, line.clone(), &input.pieces[first]);
            put(
                Boundary::Single,
                line.clone(),
                text::excerpt::start(&input.pieces[first], 1),
            );
            let mut letters = text.chars();
            letters.next();
            put(Boundary::OneMoreOrLess, line.clone(), letters.as_str());
            put(
                Boundary::OneMoreOrLess,
                line.clone(),
                text::excerpt::start(&text, text.chars().count() - 1),
            );
            // One word alone is most likely a name, and not free text.
            if in_line.len() < 2 {
                continue;
            }
            for spaced in [
                format!(" {text}"),
                format!("{text} "),
                text.replacen(' ', "  ", 1),
            ] {
                put(Boundary::Spacing, line.clone(), &spaced);
            }
            put(
                Boundary::Punctuation,
                line.clone(),
                &format!("{}.", text.replacen(' ', ", ", 1)),
            );
            for word in [first, last].map(|at| &input.pieces[at]) {
                put(Boundary::Repeat, line.clone(), &format!("{text} {word}"));
            }
            // Another word of the same length, for a task that looks for the longest.
            if let Some(longest) = in_line
                .iter()
                .map(|&at| &input.pieces[at])
                .max_by_key(|it| it.len())
            {
                put(
                    Boundary::Tie,
                    line.clone(),
                    &format!("{text} {}", String::from_iter(longest.chars().rev())),
                );
            }
            put(
                Boundary::Order,
                line,
                &Vec::from_iter(text.split(' ').rev()).join(" "),
            );
        }
    }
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
