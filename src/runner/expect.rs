//! Judges the expectations under one `>` line against what the program printed next.

use super::Finding;
use super::difference::{first_difference, quoted};
use super::matching::{find_line, find_whole, fold};
use crate::plan::{Case, Expectation, Matching, Phrase, Want};
use crate::problem::Problem;
use crate::referee::{Holds, Judge, Meaning};
use crate::text::excerpt;
use crate::text::typography::straighten;
use crate::transcript::{Input, Transcript};

/// How many lines are searched for one that is nearly right.
const LINES_TO_COMPARE: usize = 200;

/// The program's last answer, and how far the expectations have got through it.
pub(super) struct Answer<'a> {
    case: &'a Case,
    transcript: &'a Transcript,
    judge: &'a mut Option<Box<dyn Judge>>,
    folded: std::borrow::Cow<'a, str>,
    /// The index in [`Transcript::lines`] of the answer's first line.
    first_line: usize,
    matched: usize,
}

/// Why an expectation does not hold, and on which line of the answer.
type Miss = (Problem, usize);

impl<'a> Answer<'a> {
    pub fn new(
        case: &'a Case,
        transcript: &'a Transcript,
        judge: &'a mut Option<Box<dyn Judge>>,
        first_line: usize,
    ) -> Self {
        let folded = fold(transcript.last_output());
        Self {
            case,
            transcript,
            judge,
            folded,
            first_line,
            matched: 0,
        }
    }

    pub fn check(&mut self, expectation: &Expectation) -> Option<Finding> {
        let (problem, line) = match &expectation.want {
            Want::Present(phrase) => self
                .filled(phrase)
                .map_or_else(Some, |text| self.present(&text)),
            Want::Absent(phrase) => self
                .filled(phrase)
                .map_or_else(Some, |text| self.absent(&text)),
            Want::Claim(claim) => self.claim(*claim),
            Want::Pattern(pattern) => {
                let output = self.transcript.last_output();
                let found = pattern.is_match(output) || pattern.is_match(&straighten(output));
                let what = || {
                    format!(
                        "nothing that the program printed {} matches this pattern",
                        self.when()
                    )
                };
                (!found).then(|| (Problem::new(what(), FIX_ONE), 0))
            }
        }?;
        Some(Finding {
            problem: self.case.at(&expectation.line, problem),
            mark: Some(self.first_line + line),
        })
    }

    /// As [`in_english`], with the values of this game.
    pub fn in_english(&mut self, want: &Want) -> String {
        match (want, &mut *self.judge) {
            (Want::Claim(claim), Some(judge)) => judge.in_english(*claim, self.transcript),
            _ => in_english(want, |value| self.value(value).ok()),
        }
    }

    fn judge(&mut self) -> &mut dyn Judge {
        let judge = self.judge.as_deref_mut();
        judge.expect("only a referee gives a case its meanings")
    }

    fn value(&mut self, value: Meaning) -> Result<String, Problem> {
        let transcript = self.transcript;
        self.judge().value(value, transcript)
    }

    fn filled(&mut self, phrase: &Phrase) -> Result<String, Miss> {
        let text = phrase.fill(|value| self.value(value));
        text.map_err(|problem| (problem, 0))
    }

    fn claim(&mut self, claim: Meaning) -> Option<Miss> {
        let transcript = self.transcript;
        let problem = match self.judge().holds(claim, transcript) {
            Holds::Yes => return None,
            Holds::No(why) => Problem::new(
                format!("this is not what happened {}. {why}", self.when()),
                FIX_ONE,
            ),
            Holds::Unknown(why) => Problem::new(
                format!("the referee cannot tell whether this holds. {why}"),
                "Make the output more like the samples', or expect the program's own words here.",
            ),
        };
        Some((problem, 0))
    }

    fn present(&mut self, text: &str) -> Option<Miss> {
        if let Some(end) = self.find(text, self.matched) {
            self.matched = end;
            return None;
        }
        let shown = quoted(straighten(text).trim());
        if self.find(text, 0).is_some() {
            let what = format!(
                "the program printed {shown}, but not after the text that is expected above it"
            );
            return Some((
                Problem::new(
                    what,
                    "Put the expected lines in the order in which they are printed, each once.",
                ),
                0,
            ));
        }
        let what = format!("the program did not print {shown} {}", self.when());
        let nearest = self.nearest_line(text);
        let next = self.slip(text).unwrap_or_else(|| match nearest {
            Some((_, line)) if self.case.matching == Matching::Exact => {
                format!("{} {FIX_ONE}", first_difference(text, line.trim_end()))
            }
            Some((_, line)) => format!("It printed {}. {FIX_ONE}", quoted(line.trim())),
            None => FIX_ONE.to_owned(),
        });
        Some((
            Problem::new(what, next),
            nearest.map_or(0, |(index, _)| index),
        ))
    }

    /// The fix, if the missing `text` looks like one of a beginner's usual slips.
    fn slip(&self, text: &str) -> Option<String> {
        let wanted = fold(text);
        let wanted = wanted.trim();
        let is_in = |output: &str, wanted: &str| find_whole(output, wanted, 0).is_some();
        let prompt = self.folded.lines().last().unwrap_or_default().trim();
        let label = wanted
            .split_once(':')
            .map(|(label, _)| label.to_lowercase());
        let bare = wanted.trim_matches(['{', '}', '(', ')', '[', ']']);
        let hint = if Case::is_heading(text) {
            "If this is a heading, move it to the top of the file."
        } else if Meaning::find(self.case.meanings.claims, bare).is_some() {
            return Some(format!(
                "For the meaning, write it between braces: {{{bare}}}"
            ));
        } else if is_in(&self.folded, wanted) {
            let lines = self.folded.lines();
            let is_a_part = lines.clone().all(|line| line.trim() != wanted);
            return is_a_part.then(|| "With Match: exact, write the whole line.".to_owned());
        } else if is_in(&self.folded.to_lowercase(), &wanted.to_lowercase()) {
            "Only capitals and small letters differ. Change them here or in the program."
        } else if matches!(
            label.as_deref(),
            Some("input" | "expected" | "expected output")
        ) {
            "Leave out this label. What is typed goes after >, and what must be printed below that."
        } else if !prompt.is_empty() && wanted.starts_with(&format!("{prompt} ")) {
            "Put what is typed on a line of its own, after >. For a pasted game, use: \
         testplan new NAME --from FILE"
        } else {
            return None;
        };
        Some(hint.to_owned())
    }

    /// Always loose: an exact match would let the unwanted text through with one more space.
    fn absent(&self, text: &str) -> Option<Miss> {
        let wanted = fold(text);
        let end = find_whole(&self.folded, wanted.trim(), 0)?;
        let what = format!(
            "the program printed {} {}, and must not",
            quoted(&wanted),
            self.when()
        );
        Some((
            Problem::new(what, FIX_ONE),
            self.folded[..end].matches('\n').count(),
        ))
    }

    fn find(&self, text: &str, from: usize) -> Option<usize> {
        match self.case.matching {
            Matching::Loose | Matching::Lenient => {
                find_whole(&self.folded, fold(text).trim(), from)
            }
            Matching::Exact => find_line(self.transcript.last_output(), text, from),
        }
    }

    fn nearest_line(&self, text: &str) -> Option<(usize, &'a str)> {
        let plain = |text: &str| excerpt::start(fold(text).trim(), 200).to_lowercase();
        let text = plain(text);
        let lines = self
            .transcript
            .last_output()
            .lines()
            .take(LINES_TO_COMPARE)
            .enumerate();
        lines
            .map(|line| (strsim::normalized_levenshtein(&text, &plain(line.1)), line))
            .filter(|(likeness, _)| *likeness >= 0.5)
            .min_by(|a, b| b.0.total_cmp(&a.0))
            .map(|(_, line)| line)
    }

    fn when(&self) -> String {
        when(self.transcript)
    }
}

const FIX_ONE: &str = "Fix the program, or this line if the program is right.";

/// The moment at which the last answer was printed, to end a sentence with.
pub(super) fn when(transcript: &Transcript) -> String {
    match transcript.turns.last().map(|turn| &turn.input) {
        None => "at the start".to_owned(),
        Some(Input::End) => "after the end of the input".to_owned(),
        Some(Input::Line(typed)) if typed.is_empty() => "after Enter was pressed".to_owned(),
        Some(Input::Line(typed) | Input::Key(typed)) => {
            format!("after {} was typed", quoted(typed))
        }
    }
}

/// What an expectation asks for, as a person would write it in a test plan. `known` gives the
/// values, as far as the program got.
pub(super) fn in_english(want: &Want, mut known: impl FnMut(Meaning) -> Option<String>) -> String {
    let mut text = |phrase: &Phrase| {
        let text =
            phrase.fill(|value| Ok(known(value).unwrap_or_else(|| format!("({})", value.english))));
        straighten(text.unwrap_or_default().trim()).into_owned()
    };
    match want {
        Want::Present(phrase) => text(phrase),
        Want::Absent(phrase) => format!("Does not print \"{}\"", text(phrase)),
        Want::Pattern(pattern) => format!("Text that fits the pattern {pattern}"),
        Want::Claim(claim) => claim.english.to_owned(),
    }
}
