//! Tells which part of a program's output is the question that it waits at.

use super::matching::fold;
use crate::transcript::{State, Transcript};

/// All that the program printed before its last answer, the latest first.
fn earlier_outputs(transcript: &Transcript) -> impl Iterator<Item = &str> {
    let turns = transcript.turns.iter().rev().map(|turn| &*turn.output);
    turns.chain([&*transcript.opening]).skip(1)
}

/// The question that the last input answered. A program may have waited on in silence since.
pub(super) fn answered(transcript: &Transcript) -> Option<String> {
    earlier_outputs(transcript).find_map(last_question)
}

/// The last line of `output`. A bare mark such as `>` could follow any question, so it comes with
/// the line above it.
pub(super) fn last_question(output: &str) -> Option<String> {
    let output = fold(output);
    let mut lines = output
        .lines()
        .rev()
        .map(str::trim)
        .filter(|it| !it.is_empty());
    let last = lines.next()?;
    let above = lines
        .next()
        .filter(|_| !last.contains(char::is_alphanumeric));
    Some(above.map_or_else(|| last.to_owned(), |above| format!("{above} {last}")))
}

/// Whether two questions ask the same, leaving aside a remark before either on the same line.
pub(super) fn is_same(a: &str, b: &str) -> bool {
    let (a, b) = (
        last_sentence(a).to_lowercase(),
        last_sentence(b).to_lowercase(),
    );
    let follows_a_remark = |long: &str, short: &str| {
        let remark = long.strip_suffix(short).map(str::trim_end);
        remark.is_some_and(|it| it.is_empty() || it.ends_with(['.', '!', ',', ':', ';', '-']))
    };
    follows_a_remark(&a, &b) || follows_a_remark(&b, &a)
}

fn last_sentence(line: &str) -> &str {
    let rests = line
        .rmatch_indices(['.', '!'])
        .map(|(at, _)| line[at + 1..].trim_start());
    let is_in_brackets = |rest: &str| rest.matches(')').count() > rest.matches('(').count();
    let mut sentences = rests.filter(|rest| rest.starts_with(char::is_uppercase));
    sentences.find(|rest| !is_in_brackets(rest)).unwrap_or(line)
}

/// Which line of the last answer is the next prompt, if any.
pub(super) fn prompt_line(transcript: &Transcript) -> Option<usize> {
    let output = transcript.last_output();
    let lines = output.lines().enumerate();
    let (index, line) = lines.filter(|(_, line)| !line.trim().is_empty()).last()?;
    let is_finished = |output: &str| output.trim_end_matches([' ', '\t']).ends_with('\n');
    // A finished line that asks nothing is a prompt only in a program whose prompts are like that.
    let is_prompt = !is_finished(output)
        || line.trim_end().ends_with([':', '?', '>'])
        || earlier_outputs(transcript).next().is_none_or(is_finished);
    (transcript.state == State::Waiting && is_prompt).then_some(index)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_is_the_same_whatever_remark_comes_first() {
        let same = |a, b| is_same(&last_question(a).unwrap(), &last_question(b).unwrap());
        for (a, b) in [
            ("Hello\nHeight: ", "Too high.\nHeight: "),
            ("Height?\n", "Height?\n\n"),
            ("Height: ", "Invalid, height: "),
            ("Too low. Guess: ", "Too high! Guess: "),
            ("Your age\n> ", "No.\nYour age\n> "),
        ] {
            assert!(same(a, b), "{a:?} and {b:?}");
        }
        for (a, b) in [
            ("Name: ", "Last name: "),
            ("Your age\n> ", "Your name\n> "),
            ("Mark 1: ", "Mark 2: "),
            ("From (e.g. Oslo): ", "To (e.g. Oslo): "),
            ("Age? (q quits): ", "Name? (q quits): "),
        ] {
            assert!(!same(a, b), "{a:?} and {b:?}");
        }
    }
}
