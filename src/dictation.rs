//! Dice that a case dictates, and what a program then drew.

use std::fmt;
use std::ops::RangeInclusive;

/// A line such as `{dice 3 4 of 1..6}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dictated {
    /// The next draws, in order. Never empty. The last one repeats.
    pub values: Vec<i64>,
    /// It holds every value.
    pub range: RangeInclusive<i64>,
}

/// After this many draws in one turn the dice are let go, so that "draw until free" ends.
pub(crate) const MAX_DRAWS_IN_A_TURN: usize = 1000;

/// What a program drew while its dice were dictated.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Draws {
    /// The first hundred draws that were set, in order.
    pub set: Vec<Draw>,
    /// Whether a turn passed [`MAX_DRAWS_IN_A_TURN`].
    pub were_let_go: bool,
    /// A source of randomness that the program uses and that cannot be set, as a student would
    /// write it, such as `os.urandom`.
    pub unsettable: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Draw {
    /// How many inputs had been typed.
    pub turn: usize,
    /// The whole numbers that the program asked for, where the call shows them. `nextInt(99)`
    /// shows 0..=98, and `rand()` nothing.
    pub asked: Option<RangeInclusive<i64>>,
}

/// As a case writes it: `3 4 of 1..6`.
impl fmt::Display for Dictated {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.values
            .iter()
            .try_for_each(|value| write!(f, "{value} "))?;
        write!(f, "of {}..{}", self.range.start(), self.range.end())
    }
}

impl Dictated {
    /// Where each value lies in the range, from just above 0 to just below 1.
    ///
    /// A draw from `n` numbers takes the one at `floor(place * n)`. That is the dictated value in
    /// the right range, and the first or the last number in any range.
    pub fn places(&self) -> Vec<f64> {
        const MARGIN: f64 = 1e-12;
        let (low, high) = (*self.range.start() as f64, *self.range.end() as f64);
        let place = |&value: &i64| (value as f64 - low) / (high - low).max(1.0);
        let inside = |place: f64| place.clamp(MARGIN, 1.0 - MARGIN);
        self.values.iter().map(place).map(inside).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_gives_its_value_however_a_program_scales_it() {
        let values = Vec::from_iter(10..=100);
        let dice = Dictated {
            values: values.clone(),
            range: 10..=100,
        };
        for (value, place) in values.into_iter().zip(dice.places()) {
            let scaled = [
                (place * 91.0).floor() + 10.0,
                (place * 91.0).ceil() + 9.0,
                (place * 90.0).round() + 10.0,
            ];
            assert_eq!(scaled, [value as f64; 3]);
        }
    }
}
