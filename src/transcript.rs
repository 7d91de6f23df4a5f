//! A conversation with a program, with what was typed kept apart from what was printed.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Transcript {
    /// What the program printed before anything was typed.
    pub opening: String,
    pub turns: Vec<Turn>,
    /// What the program was doing when the record stops.
    pub state: State,
}

/// One input, and all that the program printed until it waited again or ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Turn {
    pub input: Input,
    pub output: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Input {
    Line(String),
    /// One key, with no Enter after it.
    Key(String),
    End,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum State {
    #[default]
    Waiting,
    Exited(i32),
    /// Ended by the system with this signal, as after a crash in C.
    Killed(i32),
    /// Neither waited nor ended within the time limit.
    TimedOut,
    /// Printed more than the output cap.
    Flooded,
    /// A pasted transcript does not show what the program did next.
    Unrecorded,
}

/// One line as a console shows it: printed text, then what was typed after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ShownLine<'a> {
    pub printed: &'a str,
    pub typed: Option<&'a str>,
}

impl Input {
    /// The characters that reach the program.
    pub fn typed(&self) -> String {
        match self {
            Self::Line(line) => format!("{line}\n"),
            Self::Key(key) => key.clone(),
            Self::End => String::new(),
        }
    }
}

impl Transcript {
    /// What the program printed after the last input.
    pub fn last_output(&self) -> &str {
        self.turns.last().map_or(&self.opening, |turn| &turn.output)
    }

    pub fn last_output_mut(&mut self) -> &mut String {
        self.turns
            .last_mut()
            .map_or(&mut self.opening, |turn| &mut turn.output)
    }

    /// The lines of [`Self::text`], for reports that colour typed text.
    pub fn lines(&self) -> Vec<ShownLine<'_>> {
        let mut lines = Vec::new();
        let mut output = self.opening.as_str();
        let plain = |printed| ShownLine {
            printed,
            typed: None,
        };
        for turn in &self.turns {
            let (whole, prompt) = output.split_at(output.rfind('\n').map_or(0, |end| end + 1));
            lines.extend(whole.split_terminator('\n').map(plain));
            match &turn.input {
                Input::Line(typed) | Input::Key(typed) => lines.push(ShownLine {
                    printed: prompt,
                    typed: Some(typed),
                }),
                // Closing the input types nothing, but what follows starts on a line of its own.
                Input::End if prompt.is_empty() => {}
                Input::End => lines.push(plain(prompt)),
            }
            output = &turn.output;
        }
        lines.extend(output.split_terminator('\n').map(plain));
        lines
    }

    /// The conversation as a console shows it. Every line ends with `\n`.
    pub fn text(&self) -> String {
        self.lines()
            .iter()
            .map(|line| format!("{line}\n"))
            .collect()
    }
}

impl fmt::Display for ShownLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.printed, self.typed.unwrap_or_default())
    }
}
