//! Writes a conversation as the text of a case.

use crate::dictation::Dictated;
use crate::plan::{Kind, key_name};
use crate::referee::{Judge, Typed};
use crate::text::typography::straighten;
use crate::transcript::{Input, State, Transcript};

/// What stands at the top of a new case.
#[derive(Default)]
pub(crate) struct Preamble {
    pub title: String,
    pub kind: Option<Kind>,
    pub run: Option<Vec<String>>,
    pub dice: Option<Dictated>,
    /// Whether the assignment leaves the exit code open.
    pub allows_any_exit: bool,
    /// Whether the case must check what is printed at the start, since no snapshot will.
    pub expects_greeting: bool,
}

/// The text of a case that types what was typed. It expects each line that came back. With a
/// `judge` it expects what happened instead, which holds whatever the program's words and dice.
pub(crate) fn case_text(
    preamble: &Preamble,
    game: &Transcript,
    judge: Option<Box<dyn Judge>>,
) -> String {
    let mut text = format!("Title: {}\n", preamble.title);
    text.extend(preamble.kind.map(|kind| format!("Kind: {}\n", kind.id())));
    text.extend(
        preamble
            .run
            .iter()
            .map(|words| format!("Run: {}\n", joined(words))),
    );
    match game.state {
        State::Exited(_) if preamble.allows_any_exit => text += "Exit: any\n",
        State::Exited(0) => text += "Exit: 0\n",
        // Any other code is most likely a crash, which must not become a passing case unasked.
        _ => {}
    }
    text.push('\n');
    text.extend(
        preamble
            .dice
            .iter()
            .map(|dice| format!("{{dice {dice}}}\n")),
    );
    if game.turns.is_empty() {
        return text + &expected_lines(&game.opening, true);
    }
    if let Some(mut judge) = judge {
        for step in judge.retell(game) {
            text += &match step.typed {
                Typed::Input(input) => typed_line(&input),
                Typed::Move(meaning) => format!("> {{{}}}\n", meaning.name),
            };
            text.extend(
                step.claims
                    .iter()
                    .map(|claim| format!("{{{}}}\n", claim.name)),
            );
        }
        return text;
    }
    if preamble.expects_greeting {
        text += &expected_lines(without_question(&game.opening), true);
    }
    for (turn, number) in game.turns.iter().zip(1..) {
        text += &typed_line(&turn.input);
        // A question only leads to the next typed line, unless it is the answer that the case is about.
        let answer = without_question(&turn.output);
        let is_whole = number == game.turns.len()
            && (game.state != State::Waiting || answer.trim().is_empty());
        text += &expected_lines(if is_whole { &turn.output } else { answer }, false);
    }
    text
}

fn without_question(output: &str) -> &str {
    &output[..output.rfind('\n').unwrap_or(0)]
}

fn typed_line(input: &Input) -> String {
    match input {
        Input::Key(key) => format!(
            "> {{key {}}}\n",
            String::from_iter(key.chars().map(key_name))
        ),
        Input::End => "> {end of input}\n".to_owned(),
        Input::Line(typed) if typed.is_empty() => ">\n".to_owned(),
        Input::Line(typed)
            if typed.trim() != straighten(typed) || typed.starts_with(['{', '\\']) =>
        {
            format!("> \\{typed}\n")
        }
        Input::Line(typed) => format!("> {typed}\n"),
    }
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
    let expected = |(index, line): (usize, String)| {
        let has_a_meaning = line.starts_with(['>', '!', '~', '#', '\\'])
            || line.contains('{')
            || at_top && index == 0 && line.contains(':');
        format!("{}{line}\n", if has_a_meaning { "\\" } else { "" })
    };
    lines.enumerate().map(expected).collect()
}
