//! Picks the lines of a long answer that matter, and says how many others there were.

use super::document::Actual;
use crate::report::style::count;

/// How many lines are kept on each side of a marked one.
const AROUND_A_MARK: usize = 2;
/// How many lines are kept at the end, where a result or the next question stands.
const AT_THE_END: usize = 2;

/// About `most` of the `lines`. The last input, the marked lines and the lines that hold something
/// `expected` always stay. The room that is left goes to the last answer, its words first, and
/// then to what led to it.
pub(super) fn shortened<'a>(
    lines: Vec<Actual<'a>>,
    expected: &[String],
    most: usize,
) -> Vec<Actual<'a>> {
    if lines.len() <= most {
        return lines;
    }
    let texts: Vec<String> = lines.iter().map(comparable).collect();
    let answer = lines.iter().rposition(is_input).unwrap_or(0);
    let mut is_kept = vec![false; lines.len()];
    is_kept[answer] = true;
    for (place, line) in lines.iter().enumerate() {
        match line {
            Actual::Line(_) => {}
            Actual::Remark(_) => is_kept[place] = true,
            Actual::Marked(_) => {
                let end = (place + AROUND_A_MARK + 1).min(lines.len());
                is_kept[place.saturating_sub(AROUND_A_MARK)..end].fill(true);
            }
        }
    }
    // Expected lines come in order, so each is looked for below the one before.
    let mut from = answer;
    for wanted in expected.iter().take(most).map(|it| squeezed(it)) {
        if let Some(found) = texts[from..].iter().position(|it| it.contains(&wanted)) {
            from += found;
            is_kept[from] = true;
        }
    }
    let end = lines.len().saturating_sub(AT_THE_END).max(answer);
    let sentences = (answer..end).filter(|&place| has_words(&lines[place]));
    let drawings = (answer..end).filter(|&place| !has_words(&lines[place]));
    let by_worth = (end..lines.len())
        .chain(sentences)
        .chain(drawings)
        .chain((0..answer).rev());
    let spare: Vec<usize> = by_worth.filter(|&place| !is_kept[place]).collect();
    // One line goes to the remark on the others.
    let room = most.saturating_sub(lines.len() - spare.len() + 1);
    for &place in spare.iter().take(room) {
        is_kept[place] = true;
    }
    let mut places = lines.into_iter();
    let mut shown = Vec::new();
    for run in is_kept.chunk_by(|a, b| a == b) {
        let part: Vec<Actual> = places.by_ref().take(run.len()).collect();
        match run[0] || part.len() == 1 {
            true => shown.extend(part),
            false => shown.push(gap(&part)),
        }
    }
    shown
}

/// The first `most` of many lines, and a last one that counts the rest.
pub(super) fn start_of(mut lines: Vec<String>, most: usize) -> Vec<String> {
    if lines.len() > most {
        let rest = lines.drain(most - 1..).count();
        lines.push(format!("[{rest} more lines]"));
    }
    lines
}

fn gap(lines: &[Actual]) -> Actual<'static> {
    let inputs = match lines.iter().filter(|line| is_input(line)).count() {
        0 => String::new(),
        inputs => format!(", with {}", count(inputs, "input")),
    };
    Actual::Remark(format!("{} lines left out{inputs}", lines.len()))
}

fn is_input(line: &Actual) -> bool {
    matches!(line, Actual::Line(line) | Actual::Marked(line) if line.typed.is_some())
}

/// A message says more than a line of a picture does.
fn has_words(line: &Actual) -> bool {
    comparable(line)
        .chars()
        .filter(|c| c.is_alphabetic())
        .count()
        > 3
}

fn comparable(line: &Actual) -> String {
    match line {
        Actual::Line(line) | Actual::Marked(line) => squeezed(line.printed),
        Actual::Remark(_) => String::new(),
    }
}

fn squeezed(text: &str) -> String {
    text.to_lowercase().replace(char::is_whitespace, "")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::transcript::ShownLine;

    /// Each character is a line: `>` an input, and `!` a marked one.
    fn short(lines: &str, expected: &[&str], most: usize) -> String {
        let line = |place: usize| {
            let printed = &lines[place..=place];
            let typed = (printed == ">").then_some("");
            match printed {
                "!" => Actual::Marked(ShownLine { printed, typed }),
                _ => Actual::Line(ShownLine { printed, typed }),
            }
        };
        let expected: Vec<String> = expected.iter().map(|&it| it.into()).collect();
        let shown = shortened((0..lines.len()).map(line).collect(), &expected, most);
        let text = |line: &Actual| match line {
            Actual::Line(line) | Actual::Marked(line) => line.printed.to_owned(),
            Actual::Remark(remark) => format!("[{remark}]"),
        };
        shown.iter().map(text).collect()
    }

    #[test]
    fn the_last_answer_and_what_is_expected_or_marked_stay() {
        assert_eq!(short(">ab>cd", &[], 6), ">ab>cd");
        assert_eq!(
            short(">ab>cd>ef", &[], 5),
            "[5 lines left out, with 2 inputs]d>ef"
        );
        assert_eq!(short(">abcdefghij", &[], 5), ">a[7 lines left out]ij");
        assert_eq!(
            short(">abcdefghij", &["E"], 5),
            ">[4 lines left out]e[3 lines left out]ij"
        );
        assert_eq!(
            short("abcd!efgh>i", &[], 5),
            "[2 lines left out]cd!ef[2 lines left out]>i"
        );
    }
}
