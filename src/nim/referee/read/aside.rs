//! Finds the answer to a question beside the game: a name, a menu, "Play again?".

use super::Topic;
use super::sentence::{has_any, last_side, sentences};
use super::tokens::{Token, tokenize};
use crate::nim::referee::board::Side;

const QUITS: &[&str] = &["quit", "exit", "stop", "end", "leave", "no"];
const DETOURS: &[&str] = &["help", "rules", "instructions", "about", "how"];

/// One choice of a menu: `2) Quit`, `q to quit`.
struct Choice<'a> {
    key: &'a Token,
    words: &'a [Token],
}

/// What starts the game with the player to move. `None` if `output` asks nothing of the kind.
pub(in crate::nim::referee) fn before_game(output: &str, topic: Option<Topic>) -> Option<String> {
    let tokens = tokenize(output, 0);
    let question = sentences(&tokens)
        .filter(|it| !has_any(it, &["y", "yes"]) || it.len() > 8)
        .last();
    let is_about_computer = question.and_then(last_side) == Some(Side::Computer);
    match topic? {
        Topic::Name if is_about_computer => Some("Computer".to_owned()),
        Topic::Name => Some("Player".to_owned()),
        Topic::YesOrNo => {
            let offers_first_move = question.is_some_and(|it| has_any(it, &["first", "start"]));
            Some(yes_or_no(
                &tokens,
                !(is_about_computer && offers_first_move),
            ))
        }
        _ => None,
    }
}

/// The first choice of a numbered menu that may lead to a game.
pub(in crate::nim::referee) fn from_menu(output: &str) -> Option<String> {
    let tokens = tokenize(output, 0);
    let mut choices = choices(&tokens);
    choices.retain(|choice| choice.key.number().is_some());
    let plays = |choice: &&Choice| !has_any(choice.words, QUITS) && !has_any(choice.words, DETOURS);
    choices
        .iter()
        .find(plays)
        .filter(|_| choices.len() > 1)?
        .typed()
}

/// What lets the program stop, if `output` says.
pub(in crate::nim::referee) fn after_game(output: &str, topic: Option<Topic>) -> Option<String> {
    let tokens = tokenize(output, 0);
    let choices = choices(&tokens);
    let quit = choices.iter().rfind(|choice| has_any(choice.words, QUITS));
    quit.and_then(Choice::typed).or_else(|| {
        let asks_to_quit =
            has_any(&tokens, &["quit", "exit"]) && !has_any(&tokens, &["again", "another"]);
        (topic == Some(Topic::YesOrNo)).then(|| yes_or_no(&tokens, asks_to_quit))
    })
}

/// In the program's own spelling.
fn yes_or_no(tokens: &[Token], yes: bool) -> String {
    let word = if yes { "yes" } else { "no" };
    let is_spelled_out = has_any(tokens, &["yes"]) && !has_any(tokens, &["y", "n"]);
    word[..if is_spelled_out { word.len() } else { 1 }].to_owned()
}

fn choices(tokens: &[Token]) -> Vec<Choice<'_>> {
    let is_key = |token: &Token| {
        token.number().is_some_and(|key| (-1..10).contains(&key))
            || token.word().is_some_and(|key| key.len() == 1)
    };
    let is_quote = |token: &&Token| token.is_symbol_in("'\"");
    let choice = |at: usize| {
        let rest = &tokens[at + 1..tokens.len().min(at + 8)];
        let (link, rest) = rest[rest.iter().take_while(is_quote).count()..].split_first()?;
        let words = rest
            .iter()
            .take_while(|it| it.word().is_some() && !it.is_any(&["or"]));
        let words = &rest[..words.count()];
        let is_linked = link.is_symbol_in(").]=:-") || link.is_any(&["to", "for"]);
        let key = &tokens[at];
        (is_key(key) && is_linked && !words.is_empty()).then_some(Choice { key, words })
    };
    (0..tokens.len()).filter_map(choice).collect()
}

impl Choice<'_> {
    fn typed(&self) -> Option<String> {
        let number = self.key.number().map(|key| key.to_string());
        number.or_else(|| self.key.word().map(str::to_owned))
    }
}
