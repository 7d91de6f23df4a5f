//! Reads the values of a case's headings, which plan.toml and assignment.toml can give too.

use std::path::Path;
use std::time::Duration;

use super::case::{Exit, Matching, Origin, PROGRAM, Run};
use crate::problem::{Line, PYTHON, Problem, near_miss};
use crate::program;
use crate::text::typography::straighten_command;

const MAX_TIMEOUT_SECONDS: f64 = 3600.0;

impl Matching {
    pub fn parse(value: &str) -> Result<Self, Problem> {
        let ways = [
            ("loose", Self::Loose),
            ("exact", Self::Exact),
            ("lenient", Self::Lenient),
        ];
        choice("Match", value, &ways)
    }
}

impl Exit {
    pub fn parse(value: &str) -> Result<Self, Problem> {
        match value.to_lowercase().as_str() {
            "any" => Ok(Self::Any),
            "error" => Ok(Self::Error),
            _ => exit_code(value).map(Self::Code),
        }
    }
}

impl Run {
    pub fn parse(command: &str, file: &Path, line: Line) -> Result<Self, Problem> {
        let words = program::split_words(&straighten_command(command))?;
        if words.is_empty() {
            return Err(Problem::new(
                "no program is named here",
                format!("Name one, such as {PYTHON} game.py, or remove the line."),
            ));
        }
        if words[0].starts_with('{')
            && near_miss(&words[0], [PROGRAM]).is_some()
            && !words[0].eq_ignore_ascii_case(PROGRAM)
        {
            let what = format!("{} is not a program", words[0]);
            return Err(Problem::new(what, format!("Did you mean {PROGRAM}?")));
        }
        Ok(Self {
            words,
            file: Origin(file.to_owned()),
            line,
        })
    }
}

pub(super) fn choice<T: Copy>(key: &str, value: &str, choices: &[(&str, T)]) -> Result<T, Problem> {
    let chosen = choices
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(value));
    chosen.map(|(_, choice)| *choice).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
        let next = match near_miss(value, names.iter().copied()) {
            Some(name) => format!("Did you mean \"{name}\"?"),
            None => format!("Write one of: {}.", names.join(", ")),
        };
        Problem::new(format!("{key} cannot be \"{value}\""), next)
    })
}

fn exit_code(value: &str) -> Result<i32, Problem> {
    value.parse().map_err(|_| {
        Problem::new(
            format!("\"{value}\" is not an exit code"),
            "Write a whole number, any or error, such as Exit: 1. If the program prints this line, put \\ \
             before it.",
        )
    })
}

pub(super) fn seconds(value: &str) -> Result<Duration, Problem> {
    let unit = value.find(char::is_alphabetic).unwrap_or(value.len());
    let (number, unit) = value.split_at(unit);
    let is_seconds = matches!(
        &*unit.to_lowercase(),
        "" | "s" | "sec" | "secs" | "second" | "seconds"
    );
    match number.trim().parse::<f64>() {
        Ok(number) if is_seconds && number > 0.0 && number <= MAX_TIMEOUT_SECONDS => {
            Ok(Duration::from_secs_f64(number))
        }
        _ => Err(Problem::new(
            format!("Timeout cannot be \"{value}\""),
            format!(
                "Write a number of seconds up to {MAX_TIMEOUT_SECONDS}, such as Timeout: 30 \
                 or Timeout: 0.5."
            ),
        )),
    }
}
