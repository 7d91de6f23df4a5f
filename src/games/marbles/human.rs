//! The person at the console.

use std::cell::RefCell;
use std::io;

use super::Player;
use crate::games::console::Console;

/// Types each move in.
pub(super) struct Human<'a, 'io> {
    pub name: String,
    /// Two people may sit at one console, and the turns are reported on it too.
    pub console: &'a RefCell<&'a mut Console<'io>>,
}

impl Player for Human<'_, '_> {
    fn name(&self) -> &str {
        &self.name
    }

    fn choose(&mut self, _marbles: u32, most: u32) -> io::Result<u32> {
        let (range, refusal): (String, String) = match most {
            1 => ("only 1".into(), "You can only take 1".into()),
            _ => (
                format!("1 to {most}"),
                format!("Pick a number between 1 and {most}"),
            ),
        };
        let prompt = format!("{}, how many do you take ({range})? ", self.name);
        self.console.borrow_mut().ask_until(&prompt, |answer| {
            let count = answer
                .parse()
                .ok()
                .filter(|count| (1..=most).contains(count));
            count.ok_or(refusal.as_str())
        })
    }
}
