//! How an input goes beyond all of the plan's own. Only the handout can say whether it is still
//! part of the task, so such an input is the last to be chosen and the first to be dropped.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::input::Input;
use super::original::{Original, Originals};

/// Where all of the plan's numbers for a place lie in here, they are taken for years.
const YEARS: RangeInclusive<f64> = 1900.0..=2100.0;

/// The most daring comes last.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Novelty {
    /// A number outside the plan's range for its place.
    OutOfRange,
    /// A number in the hundreds or more that is over twice the plan's largest for its place. Most
    /// handouts have an upper limit that the model does not check, so such an input is not tried.
    TooLarge,
    /// A number that is no longer one of the [`YEARS`]. It is not tried either.
    NoYear,
    /// At this place, where the plan has only positive numbers.
    Zero(String),
    /// At this place, where the plan has none.
    Negative(String),
    /// An empty line or list.
    Empty,
}

pub(super) fn novelties(
    originals: &Originals,
    from: &Original,
    input: &Input,
) -> BTreeSet<Novelty> {
    let known = Vec::from_iter(
        originals
            .all
            .iter()
            .flat_map(|it| originals.free_values(it, &it.input)),
    );
    let values = originals.free_values(from, input);
    let mut found = BTreeSet::new();
    for (place, value) in &values {
        let there = || {
            known
                .iter()
                .filter(|it| it.0 == *place)
                .map(|it| it.1.number)
        };
        let (least, most) = (
            there().fold(f64::MAX, f64::min),
            there().fold(f64::MIN, f64::max),
        );
        let is_year = YEARS.contains(&least) && YEARS.contains(&most);
        found.extend(match value.number {
            number if is_year && !YEARS.contains(&number) => Some(Novelty::NoYear),
            number if number < 0.0 && least >= 0.0 => Some(Novelty::Negative(place.clone())),
            number if number == 0.0 && least > 0.0 => Some(Novelty::Zero(place.clone())),
            number if number > (2.0 * most).max(100.0) => Some(Novelty::TooLarge),
            number => (number < least || number > most).then_some(Novelty::OutOfRange),
        });
    }
    let has_empty_line = |input: &Input| input.to_string().lines().any(|it| it.trim().is_empty());
    let lost_a_place = (originals.free_values(from, &from.input).iter())
        .any(|old| values.iter().all(|new| new.0 != old.0));
    // A conversation also loses the places after the turn at which it is cut.
    let lost_its_numbers = lost_a_place && (from.case.pair.is_some() || values.is_empty());
    let lost_its_lines = (originals.listed_lines(from, input)).is_some_and(|it| it.is_empty());
    if (lost_its_numbers || lost_its_lines || has_empty_line(input))
        && !originals.all.iter().any(|it| has_empty_line(&it.input))
    {
        found.insert(Novelty::Empty);
    }
    found
}

impl Novelty {
    /// Completes "Check that the handout allows …". A number that is merely out of range is the
    /// usual thing for a new case.
    pub fn doubt(&self) -> Option<&'static str> {
        match self {
            Self::OutOfRange | Self::TooLarge | Self::NoYear => None,
            Self::Zero(_) => Some("zero"),
            Self::Negative(_) => Some("a negative number"),
            Self::Empty => Some("empty input"),
        }
    }
}
