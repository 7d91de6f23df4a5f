//! The exported plan as text for Notepad: CRLF, at most 100 columns, wrapped and never cut.

use textwrap::core::display_width;
use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};

use super::document::{Actual, COLUMNS, Document, OPENING, Stage, Test, untabbed};

const WIDTH: usize = 100;
const GAP: &str = "  ";
const COLUMN_WIDTHS: [usize; 3] = [21, 30, 45];
const LABEL_WIDTH: usize = 16;

pub(super) fn file(document: &Document) -> String {
    let lines = lines(document);
    let text: String = lines
        .iter()
        .flat_map(|it| [it.trim_end(), "\r\n"])
        .collect();
    // Without the mark, an older Notepad takes UTF-8 for Windows-1252.
    format!("\u{feff}{text}")
}

pub(super) fn lines(document: &Document) -> Vec<String> {
    let rule = || "=".repeat(WIDTH);
    let mut lines = wrap(&document.heading, WIDTH);
    lines.push(rule());
    for (label, value) in &document.details {
        lines.extend(labelled(&format!("{label:LABEL_WIDTH$}"), value));
    }
    lines.extend(overview(document));
    if !document.opening.is_empty() {
        lines.extend([String::new(), rule(), format!("{OPENING}:")]);
        lines.extend(labelled("    ", &actual(&document.opening)));
    }
    if document.tests().next().is_some() {
        lines.extend([String::new(), rule()]);
        lines.extend(side_by_side(COLUMNS.map(str::to_owned)));
    }
    lines.extend(document.tests().flat_map(test));
    lines.push(rule());
    lines.extend(document.closing.iter().flat_map(|line| wrap(line, WIDTH)));
    lines
}

fn overview(document: &Document) -> Vec<String> {
    let widest = |width: fn(&Test) -> usize| document.tests().map(width).max().unwrap_or(0);
    let numbers = widest(|test| test.number.to_string().len());
    let (verdicts, kinds) = (widest(|it| it.verdict.len()), widest(|it| it.kind.len()));
    let mut lines = Vec::new();
    for group in &document.groups {
        lines.extend([String::new(), group.heading.clone()]);
        for test in &group.tests {
            let Test {
                number,
                verdict,
                kind,
                ..
            } = test;
            let start = format!("{number:numbers$}  {verdict:verdicts$}  {kind:kinds$}");
            lines.extend(labelled(
                &format!("{start}{}", if kinds > 0 { GAP } else { "" }),
                test.title,
            ));
        }
    }
    if let Some(left_out) = &document.left_out {
        lines.push(String::new());
        lines.extend(wrap(left_out, WIDTH));
    }
    lines
}

fn test(test: &Test) -> Vec<String> {
    let mut lines = vec![format!(
        "{:-<WIDTH$}",
        format!("--- {}: {} ", test.label(), test.verdict)
    )];
    lines.extend(wrap(test.title, WIDTH));
    lines.extend(test.remarks.iter().flat_map(|remark| wrap(remark, WIDTH)));
    lines.extend(test.stages.iter().flat_map(stage));
    lines
}

fn stage(stage: &Stage) -> Vec<String> {
    let input = stage
        .input
        .iter()
        .map(|it| format!("{}{}", it.text, it.aside()));
    side_by_side([
        Vec::from_iter(input).join("\n"),
        stage.expected.join("\n"),
        actual(&stage.actual),
    ])
}

fn actual(lines: &[Actual]) -> String {
    let line = |line: &Actual| match line {
        Actual::Line(line) => line.to_string(),
        Actual::Marked(line) => format!("{line}  [<--]"),
        Actual::Remark(remark) => format!("[{remark}]"),
    };
    Vec::from_iter(lines.iter().map(line)).join("\n")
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

/// `value` after `label`, which is as wide as the indent of its other lines.
fn labelled(label: &str, value: &str) -> Vec<String> {
    let indent = label.len();
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    let lines = wrap(value, WIDTH - indent).into_iter().zip(labels);
    lines
        .map(|(line, label)| format!("{label:indent$}{line}"))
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
