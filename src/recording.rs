//! Makes a case from a game that was played or pasted.

use crate::driver::Limits;
use crate::plan::Kind;
use crate::problem::Problem;
use crate::program::Program;
use crate::referee::Judge;
use crate::text::typography::straighten;
use crate::transcript::{Input, State, Transcript};

/// A row that depends on one roll of the dice gets past this many seeds once in a million times.
const SEEDS_TO_TRY: u64 = 20;

/// What stands at the top of a new case.
pub(crate) struct Heading {
    pub title: String,
    pub kind: Option<Kind>,
    pub run: Option<Vec<String>>,
}

/// Types the inputs of `earlier` again, as far as the program takes them.
pub(crate) fn replay(
    program: &Program,
    seed: u64,
    earlier: &Transcript,
) -> Result<Transcript, Problem> {
    let mut talk = program.start(seed, Limits::default())?;
    for turn in &earlier.turns {
        talk.send(turn.input.clone())?;
    }
    Ok(talk.finish())
}

/// Whether the game that `seed` gave would have gone another way with another seed.
pub(crate) fn needs_seed(program: &Program, seed: u64, game: &Transcript) -> Result<bool, Problem> {
    for step in 1..=SEEDS_TO_TRY {
        if replay(program, seed.wrapping_add(step), game)? != *game {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The text of a case that types what was typed. It expects each line that came back. With a
/// `judge` it expects what happened instead, which holds whatever the program's words and dice.
pub(crate) fn case_text(
    heading: &Heading,
    game: &Transcript,
    mut judge: Option<Box<dyn Judge>>,
) -> String {
    let mut text = format!("Title: {}\n", heading.title);
    text.extend(heading.kind.map(|kind| format!("Kind: {}\n", kind.id())));
    text.extend(
        heading
            .run
            .iter()
            .map(|words| format!("Run: {}\n", joined(words))),
    );
    // Any other code is most likely a crash, which must not become a passing row unasked.
    if game.state == State::Exited(0) {
        text += "Exit: 0\n";
    }
    text.push('\n');
    // The greeting is left to the snapshot, unless it is all that the row has.
    if game.turns.is_empty() {
        text += &expected_lines(&game.opening, true);
    }
    let mut so_far = Transcript {
        opening: game.opening.clone(),
        ..Transcript::default()
    };
    for (turn, number) in game.turns.iter().zip(1..) {
        text += &match &turn.input {
            Input::Key(key) => format!("> {{key {key}}}\n"),
            Input::End => "> {end of input}\n".to_owned(),
            Input::Line(typed) if typed.is_empty() => ">\n".to_owned(),
            Input::Line(typed)
                if typed.trim() != straighten(typed) || typed.starts_with(['{', '\\']) =>
            {
                format!("> \\{typed}\n")
            }
            Input::Line(typed) => format!("> {typed}\n"),
        };
        let is_last = number == game.turns.len();
        if let Some(judge) = &mut judge {
            so_far.turns.push(turn.clone());
            so_far.state = if is_last { game.state } else { State::Waiting };
            for claim in judge.claims_seen(&so_far) {
                text += &format!("{{{}}}\n", claim.name);
            }
            continue;
        }
        // A question only leads to the next typed line, unless it is the answer that the row is about.
        let end = match turn.output.rfind('\n') {
            Some(end) if !is_last || game.state == State::Waiting => end,
            None if !is_last => 0,
            _ => turn.output.len(),
        };
        text += &expected_lines(&turn.output[..end], false);
    }
    text
}

/// The opposite of [`crate::program::split_words`].
fn joined(words: &[String]) -> String {
    let quoted = |word: &String| match word.is_empty()
        || word.contains([' ', '\t', '"', '\''])
        || word.ends_with('\\')
    {
        true => format!("'{}'", word.replace('\'', "'\"'\"'")),
        false => word.clone(),
    };
    words.iter().map(quoted).collect::<Vec<_>>().join(" ")
}

fn expected_lines(output: &str, at_top: bool) -> String {
    let lines = output
        .lines()
        .map(|line| straighten(line).trim().to_owned())
        .filter(|line| !line.is_empty());
    let expected = |line: String| {
        let has_a_meaning = line.starts_with(['>', '!', '~', '#', '\\'])
            || line.contains('{')
            || at_top && line.contains(':');
        format!("{}{line}\n", if has_a_meaning { "\\" } else { "" })
    };
    lines.map(expected).collect()
}
