//! How late a submission came, and what that costs.

use super::download::{Platform, Student};
use crate::assignment::{Points, Rubric};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lateness {
    /// Or the assignment says nothing of lateness.
    OnTime,
    /// So many days have begun since the work was due.
    Days { days: u64, penalty: Points },
    /// The download says "late", and no more.
    CalledLate,
    /// The download gives no time.
    Untold,
}

impl Lateness {
    pub(super) fn of(student: &Student, rubric: &Rubric) -> Self {
        let deadline = rubric.deadline;
        match student.submitted_at() {
            _ if deadline.due.is_none() && deadline.penalty.is_none() => Self::OnTime,
            Some(time) => match deadline.days_late(time) {
                0 => Self::OnTime,
                days => {
                    let share = deadline.penalty.unwrap_or(0.0) * days as f64;
                    Self::Days {
                        days,
                        penalty: rubric.out_of().per_cent(share),
                    }
                }
            },
            None if student.is_called_late() => Self::CalledLate,
            // Canvas names every late submission as one.
            None if student.platform == Platform::Canvas => Self::OnTime,
            None => Self::Untold,
        }
    }

    /// The marks to take off, or `None` if a person must say.
    pub(super) fn penalty(self) -> Option<Points> {
        match self {
            Self::OnTime | Self::Untold => Some(Points::ZERO),
            Self::Days { penalty, .. } => Some(penalty),
            Self::CalledLate => None,
        }
    }

    /// A sentence on what the download says, unless the work was on time.
    pub fn describe(self) -> Option<String> {
        match self {
            Self::OnTime => None,
            Self::Days { days: 1, .. } => Some("1 day late.".to_owned()),
            Self::Days { days, .. } => Some(format!("{days} days late.")),
            Self::CalledLate => Some("The download says late, but not by how much.".to_owned()),
            Self::Untold => Some("The download does not say when this was handed in.".to_owned()),
        }
    }
}
