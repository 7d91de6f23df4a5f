//! The unit that marks are counted in.

use std::fmt;
use std::iter::Sum;

use serde::{Deserialize, Serialize};

/// Marks, kept in hundredths so that sums are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Points(u32);

impl Points {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(100);

    /// A number from 0 to 10,000 with at most two decimals.
    pub fn new(number: f64) -> Option<Self> {
        let hundredths = (number * 100.0).round();
        let fits = (0.0..=10_000.0).contains(&number) && (number * 100.0 - hundredths).abs() < 1e-6;
        fits.then_some(Self(hundredths as u32))
    }

    pub fn number(self) -> f64 {
        f64::from(self.0) / 100.0
    }

    /// What is left when `other` is taken off, which is never below zero.
    pub fn less(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// So many hundredths of this, and at most all of it.
    pub fn per_cent(self, share: f64) -> Self {
        Self((f64::from(self.0) * share.min(100.0) / 100.0).round() as u32)
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        Self(points.fold(0, |sum: u32, it| sum.saturating_add(it.0)))
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.number().fmt(f)
    }
}
