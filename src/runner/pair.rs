//! Judges a pair: the whole of a program's output against an answer file.

use super::difference::{first_difference, quoted};
use super::ending::{explained, is_cut_short, tidy_end, wrong_ending};
use super::hints::FIX_PAIR;
use super::lenient::Lenient;
use super::outcome::{Finding, Mismatch, PlayedStep, Playthrough};
use crate::driver::{Conversation, Limits};
use crate::plan::{Case, Matching, Pair};
use crate::text::{self, excerpt};
use crate::transcript::{Input, Transcript, Turn};

/// How many lines of a pair's files a report gets.
const LINES_SHOWN: usize = 200;

/// `talk` is a program that was given the pair's whole input.
pub(super) fn judge(
    case: &Case,
    pair: &Pair,
    mut talk: Conversation,
    limits: Limits,
) -> Playthrough {
    talk.stop();
    let input = shown_lines(&text::decode(&pair.input));
    let printed = talk.transcript().last_output();
    let mut transcript = as_typed(&input, talk.transcript());
    let errors = talk.error_output();
    let mut played = Playthrough {
        error_output: excerpt::start(&errors, 1000).to_owned(),
        ..Playthrough::default()
    };
    let difference = match case.matching {
        Matching::Lenient => by_words(&pair.answer, printed, case.tolerance),
        Matching::Loose | Matching::Exact => by_lines(&pair.answer, printed),
    };
    let ending = wrong_ending(case, &transcript, limits);
    let is_excused = ending.is_some() && is_cut_short(transcript.state);
    if let Some(mut finding) = ending.map(|it| explained(it, &talk)) {
        if let Some(last) = errors.lines().rfind(|line| !line.trim().is_empty()) {
            finding.problem.what += &format!("\n  Its error output ends: {}", quoted(last.trim()));
        }
        let mark = transcript.lines().len().checked_sub(1);
        played
            .findings
            .push(finding.in_file(&case.file).marking(mark));
    }
    if let Some(difference) = difference.filter(|_| !is_excused) {
        if played.findings.is_empty() {
            played.mismatches.push(Mismatch {
                expected: pair.answer.clone(),
                printed: printed.to_owned(),
            });
        }
        let mut finding = difference.finding.in_file(&pair.answer_file);
        if let Some(line) = pair.answer.lines().nth(difference.expected_line) {
            finding.problem = finding.problem.at_line(difference.expected_line + 1, line);
        }
        let mark = Some(input.len() + difference.printed_line);
        played.findings.push(finding.marking(mark));
    }
    if let Some(oddity) = oddity(&pair.input).filter(|_| !played.findings.is_empty()) {
        let what = format!("this input has {oddity}, and is sent as it is");
        let next = "If that is not meant, save it as plain UTF-8 with Unix line ends.";
        played
            .findings
            .push(Finding::new(what, "", next).in_file(&case.file));
    }
    let whole = PlayedStep {
        typed: input.join("\n"),
        meaning: Some("then the end of the input"),
        dice: None,
        expected: shown_lines(pair.answer.trim_end()),
        first_line: Some(0),
    };
    played.steps = vec![whole];
    tidy_end(&mut transcript);
    played.transcript = transcript;
    played
}

fn shown_lines(text: &str) -> Vec<String> {
    let lines = text.lines().take(LINES_SHOWN);
    let mut shown = Vec::from_iter(lines.map(|line| excerpt::shortened(line, 1000).into_owned()));
    let more = text.lines().count() - shown.len();
    shown.extend((more > 0).then(|| format!("({more} more lines)")));
    shown
}

/// The run as reports show it: all the input, and then all the output.
fn as_typed(input: &[String], run: &Transcript) -> Transcript {
    let lines = input.iter().map(|line| Turn {
        input: Input::Line(line.clone()),
        output: String::new(),
    });
    let end = Turn {
        input: Input::End,
        output: run.last_output().to_owned(),
    };
    Transcript {
        opening: String::new(),
        turns: lines.chain([end]).collect(),
        state: run.state,
    }
}

/// What an editor may have added to an input, unseen.
fn oddity(input: &[u8]) -> Option<&'static str> {
    match input {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Some("the encoding UTF-16"),
        [0xef, 0xbb, 0xbf, ..] => Some("a byte-order mark"),
        _ => input.contains(&b'\r').then_some("Windows line ends"),
    }
}

/// The first place where two texts part. Lines count from 0.
struct FirstDifference {
    finding: Finding,
    expected_line: usize,
    printed_line: usize,
}

fn by_lines(answer: &str, printed: &str) -> Option<FirstDifference> {
    fn lines(text: &str) -> Vec<&str> {
        let blanks = [' ', '\t', '\n'];
        let lines = text.trim_end_matches(blanks).lines();
        lines.map(|line| line.trim_end_matches(blanks)).collect()
    }
    let (wanted, found) = (lines(answer), lines(printed));
    let line = (0..wanted.len().max(found.len())).find(|&at| wanted.get(at) != found.get(at))?;
    let (wanted, found) = (wanted.get(line).copied(), found.get(line).copied());
    let detail = wanted
        .zip(found)
        .map(|(wanted, found)| first_difference(wanted, found));
    Some(FirstDifference {
        finding: Finding::new(
            differs(wanted, found),
            &detail.unwrap_or_default(),
            FIX_PAIR,
        ),
        expected_line: line,
        printed_line: line,
    })
}

fn by_words(answer: &str, printed: &str, tolerance: f64) -> Option<FirstDifference> {
    fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
        let lines = text.lines().enumerate();
        let all =
            lines.flat_map(|(index, line)| line.split_whitespace().map(move |it| (index, it)));
        // The sign in "$ 7.50" belongs to the number, where it does not count.
        all.filter(|(_, word)| !matches!(*word, "$" | "€" | "£" | "¥"))
    }
    let (answer, printed) = (
        text::typography::straighten(answer),
        text::typography::straighten(printed),
    );
    let (mut wanted, mut found) = (words(&answer), words(&printed));
    loop {
        match (wanted.next(), found.next()) {
            (None, None) => return None,
            (Some((_, a)), Some((_, b)))
                if a == b || Lenient::new(a).is_like(&Lenient::new(b), tolerance) => {}
            (a, b) => {
                return Some(FirstDifference {
                    finding: Finding::new(
                        differs(a.map(|it| it.1), b.map(|it| it.1)),
                        "",
                        FIX_PAIR,
                    ),
                    expected_line: a.map_or(answer.lines().count(), |it| it.0),
                    printed_line: b.map_or(printed.lines().count(), |it| it.0),
                });
            }
        }
    }
}

fn differs(wanted: Option<&str>, found: Option<&str>) -> String {
    match (wanted.map(quoted), found.map(quoted)) {
        (Some(wanted), Some(found)) => format!("the program printed {found} in place of {wanted}"),
        (Some(wanted), None) => format!("the program's output ends before {wanted}"),
        (None, found) => format!(
            "the program printed {} after all that is expected",
            found.unwrap_or_default()
        ),
    }
}
