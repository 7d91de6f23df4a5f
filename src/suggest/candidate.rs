//! Makes a case of each varied input, with the model's answer as the expected text.

use std::collections::{BTreeSet, HashSet};
use std::time::{Duration, Instant};

use super::boundary::Boundary;
use super::novelty::{Novelty, novelties};
use super::original::{Original, Originals, outputs, question};
use super::vary::{Variation, variations};
use crate::plan::{Action, Case, CaseFile, Kind, Matching, Origin, Pair, Step};
use crate::problem::Line;
use crate::program::Program;
use crate::recording::{self, Preamble};
use crate::runner::{self, CaseVerdict};
use crate::text::excerpt::shortened;
use crate::transcript::{State, Transcript};

/// For one answer. A program that passes the plan and takes longer on a small input hangs.
pub(super) const TIME: Duration = Duration::from_secs(2);

pub(crate) struct Candidate<'a> {
    /// The case that it was made from, whose folder it runs in.
    pub(super) row: &'a CaseFile,
    pub(super) case: Case,
    pub(super) title: String,
    pub(super) input: String,
    /// The case's file, or a pair's answer.
    pub(super) text: String,
    /// All that the model printed.
    pub(super) printed: String,
    pub(super) boundaries: Vec<Boundary>,
    pub(super) novelties: BTreeSet<Novelty>,
}

pub(crate) struct Candidates<'a> {
    pub(super) all: Vec<Candidate<'a>>,
    /// For each input on which the model crashed, hung or varied, what was to blame.
    pub(super) failed: Vec<Option<Novelty>>,
    pub(super) was_cut_short: bool,
}

impl Candidates<'_> {
    fn fail(&mut self, boundaries: &[Boundary], novelties: BTreeSet<Novelty>) {
        self.failed.push(to_blame(boundaries, &novelties));
    }
}

/// What puts an input outside the task, if one change brought in one doubtful thing. Every other
/// input that has it is then outside too.
pub(super) fn to_blame(boundaries: &[Boundary], novelties: &BTreeSet<Novelty>) -> Option<Novelty> {
    match (
        boundaries,
        &Vec::from_iter(novelties.iter().filter(|it| it.doubt().is_some()))[..],
    ) {
        ([_], [only]) => Some((*only).clone()),
        _ => None,
    }
}

/// Tries at most `most` inputs on the model, and stops at the `deadline`.
pub(crate) fn candidates<'a>(
    originals: &Originals<'a>,
    model: &Program,
    seed: u64,
    most: usize,
    deadline: Instant,
) -> Candidates<'a> {
    let mut found = Candidates {
        all: Vec::new(),
        failed: Vec::new(),
        was_cut_short: false,
    };
    let mut seen = HashSet::new();
    let is_in_reach = |it: &Variation| {
        let novelties = novelties(originals, &originals.all[it.from], &it.input);
        // A large number that the model itself names is one of its limits.
        (!novelties.contains(&Novelty::TooLarge) || it.boundaries == [Boundary::Limit])
            && !novelties.contains(&Novelty::NoYear)
    };
    for variation in variations(originals, seed)
        .into_iter()
        .filter(is_in_reach)
        .take(most)
    {
        if Instant::now() > deadline {
            found.was_cut_short = true;
            break;
        }
        let from = &originals.all[variation.from];
        let mut input = variation.input;
        let Some(game) = ask(from, &input.to_string(), model) else {
            found.fail(&variation.boundaries, novelties(originals, from, &input));
            continue;
        };
        // Other capitals in a command are part of the task only if the model takes them.
        let usual = originals.with_usual_keywords(&input);
        if usual != input
            && !ask(from, &usual.to_string(), model)
                .is_some_and(|it| outputs(&it).eq(outputs(&game)))
        {
            continue;
        }
        if variation.boundaries.contains(&Boundary::Punctuation) && !takes_punctuation(from, &game)
        {
            continue;
        }
        if from.case.pair.is_none() {
            input.pieces.truncate(
                input
                    .lines()
                    .get(game.turns.len())
                    .map_or(usize::MAX, |it| it.start),
            );
        }
        let (novelties, input) = (novelties(originals, from, &input), input.to_string());
        let kind = variation
            .boundaries
            .iter()
            .max()
            .map_or("", |it| it.names().1);
        let title = format!(
            "{kind}: {}",
            shortened(
                &format!("{:?}", input.trim_end_matches('\n').replace('\n', " / ")),
                60
            )
        );
        let Some((case, text)) =
            written(originals, from, &title, &input, &game).filter(|_| seen.insert(input.clone()))
        else {
            continue;
        };
        // A model that reads memory which it never set may answer otherwise each time.
        if (0..2).any(|_| runner::run_on(from.row, &case, model, TIME).verdict != CaseVerdict::Pass)
        {
            found.fail(&variation.boundaries, novelties);
            continue;
        }
        let printed = outputs(&game).collect();
        found.all.push(Candidate {
            row: from.row,
            case,
            title,
            input,
            text,
            printed,
            boundaries: variation.boundaries,
            novelties,
        });
    }
    found
}

/// Whether punctuation is part of the task: the original has some, or the model sees past it.
fn takes_punctuation(from: &Original, game: &Transcript) -> bool {
    let letters =
        |game| String::from_iter(outputs(game).flat_map(|it| it.matches(char::is_alphanumeric)));
    from.input.to_string().contains(['.', ',', '!', '?']) || letters(game) == letters(from.game)
}

/// What the model does with `input`, unless it goes wrong. A conversation is cut where the model
/// asks another question than it did in the original, since the later lines no longer answer it.
fn ask(from: &Original, input: &str, model: &Program) -> Option<Transcript> {
    let case = match from.case.pair {
        Some(_) => as_pair(from, input, ""),
        None => {
            let step = |(text, number): (&str, usize)| Step {
                line: Line {
                    number,
                    text: text.to_owned(),
                },
                action: Action::Type(text.to_owned()),
                dice: None,
                expectations: Vec::new(),
            };
            Case {
                steps: input.lines().zip(1..).map(step).collect(),
                ..like(from)
            }
        }
    };
    let mut game = runner::run_on(from.row, &case, model, TIME).transcript;
    let strays = |&input: &usize| {
        from.case.pair.is_none() && question(&game, input) != question(from.game, input)
    };
    if let Some(input) = (1..game.turns.len()).find(strays) {
        game.turns.truncate(input);
        game.state = State::Waiting;
    }
    let ends_well = [State::Waiting, State::Exited(0), from.game.state].contains(&game.state);
    (ends_well && !game.turns.is_empty()).then_some(game)
}

/// The case, and its text. `None` if it would expect nothing.
fn written(
    originals: &Originals,
    from: &Original,
    title: &str,
    input: &str,
    game: &Transcript,
) -> Option<(Case, String)> {
    if from.case.pair.is_some() {
        let answer = game.last_output();
        return (!answer.trim().is_empty())
            .then(|| (as_pair(from, input, answer), answer.to_owned()));
    }
    // How a program ends is left to the plan.
    let mut game = Transcript {
        state: State::Unrecorded,
        ..game.clone()
    };
    for turn in &mut game.turns {
        let expected = turn
            .output
            .lines()
            .filter_map(|line| originals.expected_part(line));
        turn.output = expected.map(|line| line + "\n").collect();
    }
    let heading = Preamble {
        title: title.to_owned(),
        kind: Some(Kind::Boundary),
        run: from.case.run.as_ref().map(|it| it.words.clone()),
        ..Preamble::default()
    };
    let defaults = &from.row.folder.defaults;
    let matching = match from.case.matching {
        own if own == defaults.matching => "",
        Matching::Lenient => "Match: lenient\n",
        Matching::Loose | Matching::Exact => "Match: loose\n",
    };
    let text = matching.to_owned() + &recording::case_text(&heading, &game, None);
    let case = Case::parse(&text, &from.row.file, defaults).ok()?;
    case.expects_something().then_some((case, text))
}

fn as_pair(from: &Original, input: &str, answer: &str) -> Case {
    let pair = Pair {
        input: input.into(),
        answer: answer.to_owned(),
        answer_file: Origin::default(),
    };
    Case {
        pair: Some(pair),
        ..like(from)
    }
}

/// An empty case that is run and matched as the original is.
fn like(Original { case, .. }: &Original) -> Case {
    Case {
        run: case.run.clone(),
        usual_exit: case.usual_exit,
        matching: case.matching,
        tolerance: case.tolerance,
        ..Case::default()
    }
}
