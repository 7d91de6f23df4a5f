//! The plan's own cases as starting points, and what they show about the task's input.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::input::{Input, Value};
use crate::plan::{Action, Case, CaseFile, Want};
use crate::text;
use crate::transcript::Transcript;

/// A longer input is no good start for a simple case.
const MAX_INPUT_BYTES: usize = 4000;

/// The place of every number in a pair's list.
pub(super) const IN_LIST: &str = "list";

pub(crate) struct Originals<'a> {
    pub(super) all: Vec<Original<'a>>,
    /// The numbers in the model's sources.
    pub(super) limits: Vec<f64>,
    /// The words of the plan's inputs that stand in quotes there, such as a menu's commands.
    keywords: Vec<String>,
    /// Whether each pair begins with how many numbers or lines follow.
    has_count: bool,
    /// Whether the pairs differ in how much they hold, and yet end in the same number.
    has_end_mark: bool,
    /// Whether the pairs differ in how many lines they hold, and yet end in the same word.
    has_end_word: bool,
    /// How many numbers follow a pair's counted list.
    after_list: usize,
    /// Whether every conversation ends with the same line, such as -1 or a menu's "quit".
    has_last_word: bool,
    /// Whether the pairs differ in how many numbers they hold.
    has_list: bool,
    /// For the shape of each line that the model printed in the plan's conversations, which of its
    /// words the plan expects.
    expected_words: BTreeMap<String, Option<Range<usize>>>,
}

pub(super) struct Original<'a> {
    pub row: &'a CaseFile,
    pub case: &'a Case,
    pub input: Input,
    /// As the model played it.
    pub game: &'a Transcript,
}

impl<'a> Originals<'a> {
    /// `games` are the model's, one for each case. Cases with dice, keys or files are passed over.
    pub fn new(
        cases: &[(&'a CaseFile, &'a Case)],
        games: &'a [Transcript],
        model_sources: &str,
    ) -> Self {
        let original = |(&(row, case), game)| {
            Some(Original {
                row,
                case,
                input: typed(case)?,
                game,
            })
        };
        let all: Vec<Original> = cases.iter().zip(games).filter_map(original).collect();
        let pairs = Vec::from_iter(
            all.iter()
                .filter(|it| it.case.pair.is_some())
                .map(|it| (&it.input, it.input.values())),
        );
        let counts = |(input, values): &(&Input, Vec<Value>)| {
            values.first().is_some_and(|it| {
                [values.len(), input.lines().len()]
                    .contains(&(it.number as usize).saturating_add(1))
            })
        };
        let has_count = !pairs.is_empty() && pairs.iter().all(counts);
        // After a counted list there may come one or two more numbers, such as one to look for.
        let is_left_over = |extra: usize| {
            pairs.iter().all(|(_, it)| {
                it.first()
                    .is_some_and(|count| count.number + 1.0 + extra as f64 == it.len() as f64)
            })
        };
        let has_lengths = pairs.iter().any(|it| it.1.len() != pairs[0].1.len());
        let after_list = (1..=2)
            .find(|&it| has_lengths && is_left_over(it))
            .unwrap_or(0);
        let has_count = has_count || after_list > 0;
        let talks = Vec::from_iter(
            all.iter()
                .filter(|it| it.case.pair.is_none())
                .map(|it| it.input.to_string()),
        );
        let last_lines = BTreeSet::from_iter(talks.iter().map(|it| it.lines().last()));
        let has_last_word = talks.len() > 1 && last_lines.len() == 1;
        let has_list = has_count || has_lengths;
        let last = |values: &[Value]| values.last().map(|it| it.number);
        let has_end_mark =
            has_list && !has_count && pairs.iter().all(|it| last(&it.1) == last(&pairs[0].1));
        let end_word = |input: &Input| {
            let last = input.to_string().lines().last().map(str::to_owned);
            last.filter(|it| !it.is_empty() && it.chars().all(char::is_alphabetic))
        };
        let ends = BTreeSet::from_iter(pairs.iter().map(|it| end_word(it.0)));
        let has_end_word = ends.len() == 1
            && !ends.contains(&None)
            && (pairs.iter()).any(|it| it.0.lines().len() != pairs[0].0.lines().len());
        let mut limits = Vec::from_iter(
            Input::new(model_sources)
                .values()
                .iter()
                .map(|it| it.number),
        );
        limits.retain(|it| it.abs() > 1.0 && it.abs() < 1e9);
        limits.sort_by(f64::total_cmp);
        limits.dedup();
        let is_quoted = |word: &String| {
            ['"', '\'']
                .iter()
                .any(|quote| model_sources.contains(&format!("{quote}{word}{quote}")))
        };
        let words = all.iter().flat_map(|it| {
            it.input
                .words()
                .into_iter()
                .map(|at| it.input.pieces[at].clone())
        });
        let keywords = words.filter(is_quoted).collect();
        let mut expected_words = BTreeMap::new();
        all.iter()
            .filter(|it| it.case.pair.is_none())
            .for_each(|it| it.note_expected_words(&mut expected_words));
        Self {
            all,
            limits,
            keywords,
            has_count,
            has_end_mark,
            has_end_word,
            after_list,
            has_last_word,
            has_list,
            expected_words,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Whether the model knows this word, in any capitals. Another word in its place is no boundary.
    pub(super) fn is_keyword(&self, word: &str) -> bool {
        self.keywords.iter().any(|it| it.eq_ignore_ascii_case(word))
    }

    /// `input` with each keyword in the capitals that the plan gives it.
    pub(super) fn with_usual_keywords(&self, input: &Input) -> Input {
        let usual = |piece: &String| {
            self.keywords
                .iter()
                .find(|it| !self.keywords.contains(piece) && it.eq_ignore_ascii_case(piece))
                .unwrap_or(piece)
                .clone()
        };
        Input {
            pieces: input.pieces.iter().map(usual).collect(),
        }
    }

    /// The number at the start of a pair that says how many follow.
    pub(super) fn count(&self, from: &Original, input: &Input) -> Option<Value> {
        input
            .values()
            .first()
            .copied()
            .filter(|_| self.has_count && from.case.pair.is_some())
    }

    /// The lines of the list before a pair's end word, if it has one.
    pub(super) fn listed_lines(&self, from: &Original, input: &Input) -> Option<Vec<Range<usize>>> {
        let mut lines = input.lines();
        lines.pop();
        (self.has_end_word && from.case.pair.is_some()).then_some(lines)
    }

    /// The numbers that can change without breaking the input's form, each with the name of its
    /// place: the question that it answers, or its position.
    pub(super) fn free_values(&self, from: &Original, input: &Input) -> Vec<(String, Value)> {
        let mut values = input.values();
        if from.case.pair.is_none() {
            let is_whole =
                input.to_string().lines().last() == from.input.to_string().lines().last();
            values.retain(|it| {
                !(self.has_last_word && is_whole && it.line + 1 == input.lines().len())
            });
            return values
                .into_iter()
                .map(|it| (question(from.game, it.line), it))
                .collect();
        }
        values.truncate(values.len().saturating_sub(usize::from(self.has_end_mark)));
        let free = values
            .get(usize::from(self.has_count)..)
            .unwrap_or_default();
        let place = |at: usize| match (self.has_list, free.len() - at) {
            (false, _) => at.to_string(),
            (true, from_end) if from_end <= self.after_list => format!("-{from_end}"),
            (true, _) => IN_LIST.to_owned(),
        };
        free.iter()
            .enumerate()
            .map(|(at, it)| (place(at), *it))
            .collect()
    }

    /// The part of a line of the model's that a new case should expect. It asks for no more of the
    /// wording than the plan does, since the programs that pass the plan may differ in the rest.
    pub(super) fn expected_part(&self, line: &str) -> Option<String> {
        let words = Vec::from_iter(line.split_whitespace());
        let range = self
            .expected_words
            .get(&shape(line))
            .cloned()
            .unwrap_or(Some(0..words.len()))?;
        Some(words.get(range)?.join(" "))
    }

    /// The plan's answers to questions, by their shape.
    pub(super) fn printed_shapes(&self) -> BTreeSet<String> {
        self.all
            .iter()
            .flat_map(|it| outputs(it.game).flat_map(str::lines).map(shape))
            .collect()
    }
}

impl Original<'_> {
    fn note_expected_words(&self, found: &mut BTreeMap<String, Option<Range<usize>>>) {
        let turns = [&self.case.opening]
            .into_iter()
            .chain(self.case.steps.iter().map(|it| &it.expectations));
        for (output, expectations) in outputs(self.game).zip(turns) {
            let phrases = expectations
                .iter()
                .filter(|it| matches!(it.want, Want::Present(_)));
            let phrases = Vec::from_iter(
                phrases.map(|it| shape(it.line.text.trim().trim_start_matches('\\'))),
            );
            for line in output.lines().map(shape) {
                let word_at = |offset: usize| line[..offset].matches(' ').count();
                let words = phrases.iter().find_map(|it| {
                    line.find(it)
                        .map(|at| word_at(at)..word_at(at + it.len()) + 1)
                });
                let known = found.entry(line).or_default();
                *known = known.take().or(words);
            }
        }
    }
}

/// All that a case types, if that is plain lines.
fn typed(case: &Case) -> Option<Input> {
    let line = |step: &crate::plan::Step| match &step.action {
        Action::Type(line) => Some(format!("{line}\n")),
        Action::Press(_) | Action::EndInput | Action::Move(_) => None,
    };
    let text = match &case.pair {
        Some(pair) => text::decode(&pair.input),
        None => case.steps.iter().map(line).collect::<Option<String>>()?,
    };
    let is_plain = !case.has_dice() && case.judged_files().is_empty();
    (is_plain && (1..=MAX_INPUT_BYTES).contains(&text.len())).then(|| Input::new(&text))
}

/// What was printed before each input, and after the last.
pub(super) fn outputs(game: &Transcript) -> impl Iterator<Item = &str> {
    [game.opening.as_str()]
        .into_iter()
        .chain(game.turns.iter().map(|it| it.output.as_str()))
}

/// The shape of the question that the input with this index answered.
pub(super) fn question(game: &Transcript, input: usize) -> String {
    let output = outputs(game).nth(input).unwrap_or_default();
    shape(
        output
            .lines()
            .rfind(|it| !it.trim().is_empty())
            .unwrap_or_default(),
    )
}

/// A line in small letters and single spaces, with `#` for each number.
pub(super) fn shape(line: &str) -> String {
    let mut input = Input::new(
        &Vec::from_iter(line.split_whitespace())
            .join(" ")
            .to_lowercase(),
    );
    for value in input.values() {
        input.pieces[value.at] = "#".to_owned();
    }
    input.to_string()
}
