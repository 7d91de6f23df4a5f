//! The exported plan as text for Notepad: CRLF, at most 100 columns, wrapped and never cut.

use textwrap::core::display_width;
use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};

use super::export::{self, COLUMNS, Export, untabbed};
use crate::runner::Outcome;

const WIDTH: usize = 100;
const GAP: &str = "  ";
const COLUMN_WIDTHS: [usize; 3] = [19, 37, 40];
const LABEL_WIDTH: usize = 16;

pub(crate) fn plan(export: &Export) -> String {
    let mut lines = wrap(&export.heading(), WIDTH);
    lines.push("=".repeat(WIDTH));
    for (label, value) in export.details() {
        lines.extend(labelled(label, &value));
    }
    for (outcome, number) in export.outcomes.iter().zip(1..) {
        lines.extend([String::new(), "=".repeat(WIDTH)]);
        lines.extend(row(number, outcome));
    }
    lines.extend([String::new(), "=".repeat(WIDTH), "Summary".to_owned()]);
    lines.extend(export.summary().iter().flat_map(|line| wrap(line, WIDTH)));
    let text: String = lines
        .iter()
        .flat_map(|line| [line.trim_end(), "\r\n"])
        .collect();
    // Without the mark, an older Notepad takes UTF-8 for Windows-1252.
    format!("\u{feff}{text}")
}

fn row(number: usize, outcome: &Outcome) -> Vec<String> {
    let kind = outcome
        .kind
        .map(|kind| format!(" ({})", kind.id()))
        .unwrap_or_default();
    let mut lines = vec![format!("Test {number}{kind}")];
    lines.extend(labelled("Description:", &outcome.title));
    lines.extend(
        export::started_as(outcome)
            .iter()
            .flat_map(|command| labelled("Started as:", command)),
    );
    lines.extend(labelled("Verdict:", &export::verdict(outcome)));
    lines.extend(
        export::reasons(outcome)
            .iter()
            .flat_map(|reason| labelled("", reason)),
    );
    if outcome.steps.is_empty() {
        return lines;
    }
    lines.push(String::new());
    lines.extend(side_by_side(COLUMNS.map(str::to_owned)));
    lines.extend(side_by_side(COLUMN_WIDTHS.map(|width| "-".repeat(width))));
    let actual: Vec<String> = outcome
        .transcript
        .lines()
        .iter()
        .map(ToString::to_string)
        .collect();
    let mut fallback = export::fallback_expectation(outcome).map(str::to_owned);
    for (index, step) in outcome.steps.iter().enumerate() {
        let end = outcome
            .steps
            .get(index + 1)
            .and_then(|next| next.first_line)
            .unwrap_or(actual.len());
        let actual = match step.first_line {
            Some(first) => actual.get(first..end).unwrap_or_default().join("\n"),
            None => "(not reached)".to_owned(),
        };
        let expected = fallback.take().unwrap_or_else(|| step.expected.join("\n"));
        let meaning = step
            .meaning
            .map(|meaning| format!(" ({meaning})"))
            .unwrap_or_default();
        let input = format!("{}{meaning}", step.typed).trim_start().to_owned();
        lines.extend(side_by_side([input, expected, actual]));
    }
    lines
}

fn side_by_side(cells: [String; 3]) -> Vec<String> {
    let cells: Vec<Vec<String>> = cells
        .iter()
        .zip(COLUMN_WIDTHS)
        .map(|(cell, width)| wrap(cell, width))
        .collect();
    let height = cells.iter().map(Vec::len).max().unwrap_or(0);
    let line = |index: usize| {
        let padded = cells.iter().zip(COLUMN_WIDTHS).map(|(cell, width)| {
            let text = cell.get(index).map_or("", String::as_str);
            format!(
                "{text}{}",
                " ".repeat(width.saturating_sub(display_width(text)))
            )
        });
        padded.collect::<Vec<_>>().join(GAP)
    };
    (0..height).map(line).collect()
}

fn labelled(label: &str, value: &str) -> Vec<String> {
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    let lines = wrap(value, WIDTH - LABEL_WIDTH).into_iter().zip(labels);
    lines
        .map(|(line, label)| format!("{label:LABEL_WIDTH$}{line}"))
        .collect()
}

/// The rest of a long line is indented, so that it cannot be taken for a line of its own.
fn wrap(text: &str, width: usize) -> Vec<String> {
    let options = Options::new(width)
        .subsequent_indent("  ")
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation)
        .wrap_algorithm(WrapAlgorithm::FirstFit);
    let wrap_line = |line| -> Vec<String> {
        textwrap::wrap(&untabbed(line), &options)
            .into_iter()
            .map(String::from)
            .collect()
    };
    text.split('\n').flat_map(wrap_line).collect()
}
