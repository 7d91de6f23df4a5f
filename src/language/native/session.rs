//! A running C or C++ program, and all that its support code is told. support/ reads it.

use std::fmt::Write;

use super::crash;
use super::randomness::Randomness;
use crate::dictation::{Dictated, Draws, MAX_DRAWS_IN_A_TURN};
use crate::driver::{Announced, Limits, Reply, Session};
use crate::language::Launch;
use crate::problem::Problem;
use crate::sandbox::Leash;
use crate::transcript::{Input, State};

/// The variable that holds the [`settings`].
pub(super) const SETTINGS: &str = "TESTPLAN_SETTINGS";

pub(super) struct Running {
    pub program: Announced,
    pub unsettable: Option<String>,
    /// Sent along with the next input.
    pub new_dice: String,
    pub state: State,
    pub _leash: Option<Leash>,
}

pub(super) fn settings(launch: &Launch, randomness: &Randomness) -> String {
    format!(
        "{} {} {} {MAX_DRAWS_IN_A_TURN}{}",
        u8::from(launch.whole_input.is_none()),
        u8::from(randomness.all_seeds_vary),
        launch.seed,
        launch.dice.map(encoded).unwrap_or_default()
    )
}

/// The size of the range, and then each value's offset and place. All are whole numbers, since
/// the program may change how C reads a decimal point.
fn encoded(dice: &Dictated) -> String {
    let low = *dice.range.start();
    let mut text = format!(" {}", dice.range.end().abs_diff(low).saturating_add(1));
    for (value, place) in dice.values.iter().zip(dice.places()) {
        let parts = (place * (1_u64 << 53) as f64) as u64;
        let _ = write!(text, " {} {parts}", value.abs_diff(low));
    }
    text
}

impl Session for Running {
    fn exchange(&mut self, input: Option<&Input>, limits: Limits) -> Result<Reply, Problem> {
        if let Some(input) = input {
            let dice = std::mem::take(&mut self.new_dice);
            let heading = format!("{}{dice}\n", input.typed().len());
            self.program.send(heading.as_bytes());
        }
        let reply = self.program.exchange(input, limits)?;
        self.state = reply.state;
        Ok(reply)
    }

    fn dictate(&mut self, dice: &Dictated) {
        self.new_dice = encoded(dice);
    }

    fn draws(&self) -> Draws {
        Draws {
            unsettable: self.unsettable.clone(),
            ..self.program.draws()
        }
    }

    fn error_output(&self) -> Vec<u8> {
        self.program.error_output()
    }

    fn explanation(&self) -> Option<Problem> {
        crash::explained(self.state)
    }
}
