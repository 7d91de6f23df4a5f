//! When the work is due, and what lateness costs.

use jiff::civil::{Date, DateTime};
use serde::{Deserialize, Serialize};

use crate::problem::Problem;
use crate::toml_file::Setting;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Deadline {
    /// By the clock that the download's names go by.
    pub due: Option<DateTime>,
    /// Per cent of the full mark, for each day begun.
    pub penalty: Option<f64>,
}

impl Deadline {
    pub(super) fn set_due(&mut self, setting: &Setting) -> Result<(), Problem> {
        let wrong = || {
            setting.must_be(
                "a date and a time, with no time zone",
                "2026-12-03T23:59:00",
            )
        };
        let text = setting.text("").map_err(|_| wrong())?.trim();
        self.due = Some(match text.split_once(['T', 't', ' ']) {
            None => text.parse::<Date>().map_err(|_| wrong())?.at(23, 59, 59, 0),
            Some((_, time)) if time.contains(['+', '-']) => return Err(wrong()),
            Some(_) => text.parse().map_err(|_| wrong())?,
        });
        Ok(())
    }

    pub(super) fn set_penalty(&mut self, setting: &Setting) -> Result<(), Problem> {
        let share = setting.number().filter(|it| (0.0..=100.0).contains(it));
        self.penalty = Some(share.ok_or_else(|| setting.must_be("a number from 0 to 100", "10"))?);
        Ok(())
    }

    /// How many days have begun between the due time and `submitted`.
    pub fn days_late(&self, submitted: DateTime) -> u64 {
        const DAY: u64 = 24 * 3600;
        let seconds = self
            .due
            .map_or(0, |due| submitted.duration_since(due).as_secs());
        u64::try_from(seconds).unwrap_or(0).div_ceil(DAY)
    }
}
