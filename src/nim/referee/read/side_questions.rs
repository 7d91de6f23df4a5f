//! Finds answers to the questions beside the game: a name, a menu, "Play again?".

use std::sync::LazyLock;

use regex::Regex;

use super::lexicon::{self, COMPUTER_NAMES, DETOURS, FIRST, PILE, QUITS, SETTINGS};
use super::question::{self, Topic};
use super::sentence::{has_any, has_pair, sentences, sides};
use super::tokens::{Token, tokenize};
use crate::nim::referee::board::Side;

/// What the referee calls itself, and a second person if it is asked for one.
const NAMES: [&str; 2] = ["Player", "Rival"];
/// No menu is longer, and each item is compared with the others.
const MAX_ITEMS: usize = 100;
pub(crate) const COMPUTERS_NAME: &str = "Computer";

/// A line to type before the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Answer {
    pub typed: String,
    pub kind: AnswerKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AnswerKind {
    Name,
    /// It may choose how the game begins, such as who moves first.
    Choice,
    /// The same, from a list of the program's modes.
    MenuItem,
    /// The question was not understood.
    Guess,
}

/// One item of a menu: `2) Quit`, `q to quit`, `stop - ends the game`.
struct MenuItem {
    key: String,
    words: Vec<Token>,
}

/// The answers that may lead to a game against the computer, the likeliest first. Once a program
/// `has_shown_a_board`, a question that is not understood is more likely to ask for a move.
pub(crate) fn before_game(
    output: &str,
    topic: Option<Topic>,
    has_shown_a_board: bool,
) -> Vec<Answer> {
    let tokens = tokenize(output, 0);
    // "(y/n)" on its own belongs to the question before it.
    let asked = sentences(&tokens).filter(|it| !has_any(it, lexicon::YES) || it.len() > 9);
    let asked = asked.last().unwrap_or_default();
    let closing: Vec<&[Token]> = sentences(&tokens).collect();
    let closing = closing[closing.len().saturating_sub(3)..].concat();
    let is_about_computer = sides(asked).next_back() == Some(Side::Computer);
    let names = [&NAMES[..], &[COMPUTERS_NAME]][usize::from(is_about_computer)];
    let all = |kind, lines: &[&str]| -> Vec<Answer> {
        let answer = |line: &&str| Answer {
            typed: line.to_string(),
            kind,
        };
        lines.iter().map(answer).collect()
    };
    let is_setting = has_any(&closing, SETTINGS) && !has_any(asked, PILE);
    let offered = || {
        let keys = offered(output, has_any(&closing, FIRST));
        all(
            AnswerKind::MenuItem,
            &Vec::from_iter(keys.iter().map(String::as_str)),
        )
    };
    match (topic, question::topic(asked)) {
        (Some(Topic::Name), _) => all(AnswerKind::Name, names),
        (Some(Topic::YesOrNo), _) => {
            let is_yes = !(is_about_computer && has_any(asked, &["first", "start"]));
            let word = yes_or_no(&tokens, is_yes);
            let lines = [word, &word.to_uppercase(), yes_or_no(&tokens, !is_yes)];
            all(AnswerKind::Choice, &lines)
        }
        (None, _) if has_shown_a_board && is_setting => offered(),
        _ if has_shown_a_board || asked.is_empty() => Vec::new(),
        (_, Some(Topic::Pile | Topic::Count)) if !is_setting => Vec::new(),
        _ if !offered().is_empty() => offered(),
        (_, Some(Topic::Count)) => all(AnswerKind::Choice, &["1"]),
        _ => all(AnswerKind::Guess, &[names, &["1"]].concat()),
    }
}

/// The keys of a menu, and the words of "(easy/hard)", "easy or hard" and "Type 'start'", as the
/// program spells them. The computer is preferred as the opponent, unless the question `is_who_starts`.
fn offered(output: &str, is_who_starts: bool) -> Vec<String> {
    static OFFER: LazyLock<Regex> = LazyLock::new(|| {
        let list = r#"\w+(?:['"\])]?(?:, *(?:or )?| *[/|] *| or )['"\[(]?(?:an? |the )?\w+)+"#;
        let single = r#"\B['"]\w+['"]|(?:[Tt]ype|[Ee]nter) \w+ (?:to|for)\b"#;
        Regex::new(&format!("{list}|{single}")).expect("the pattern is valid")
    });
    let mut items = menu(output);
    if items.len() < 2 {
        items.clear();
    }
    let last_lines = output.trim_end().rsplit('\n').take(2);
    let offers = last_lines.flat_map(|line| OFFER.find_iter(line));
    // A comma alone makes no list: "Hello, Ada".
    let offers =
        offers.filter(|it| it.as_str().split(", ").count() != 2 || it.as_str().contains(" or "));
    let keys = offers.flat_map(|it| it.as_str().split(|c: char| !c.is_alphanumeric()));
    for key in keys.take(MAX_ITEMS) {
        let words = tokenize(key, 0);
        let is_grammar = has_any(
            &words,
            &["or", "a", "an", "the", "type", "enter", "to", "for"],
        );
        if !key.is_empty() && !is_grammar && items.iter().all(|item| item.key != key) {
            items.push(MenuItem {
                key: key.to_owned(),
                words,
            });
        }
    }
    items.retain(|item| !has_any(&item.words, QUITS) && !has_any(&item.words, DETOURS));
    let wanted = if is_who_starts {
        lexicon::PLAYER
    } else {
        COMPUTER_NAMES
    };
    items.sort_by_key(|it| {
        (
            !has_any(&it.words, wanted),
            has_any(&it.words, COMPUTER_NAMES),
        )
    });
    let mut keys: Vec<String> = items.into_iter().map(|item| item.key).collect();
    let capitalised = keys.iter().filter(|key| key.contains(char::is_uppercase));
    keys.extend(
        capitalised
            .map(|key| key.to_lowercase())
            .collect::<Vec<_>>(),
    );
    keys
}

/// What lets the program stop, if `output` says.
pub(crate) fn after_game(output: &str, topic: Option<Topic>) -> Option<String> {
    let tokens = tokenize(output, 0);
    let quit = menu(output)
        .into_iter()
        .rfind(|item| has_any(&item.words, QUITS));
    let asks_to_quit =
        has_any(&tokens, &["quit", "exit"]) && !has_any(&tokens, &["again", "another"]);
    let word = (topic == Some(Topic::YesOrNo)).then(|| yes_or_no(&tokens, asks_to_quit));
    quit.map(|item| item.key.to_lowercase())
        .or(word.map(str::to_owned))
}

/// As short as the program has it.
fn yes_or_no(tokens: &[Token], is_yes: bool) -> &'static str {
    let is_spelled_out = has_any(tokens, &["yes"]) && !has_any(tokens, &["y", "n"]);
    [lexicon::NO, lexicon::YES][usize::from(is_yes)][usize::from(is_spelled_out)]
}

fn menu(output: &str) -> Vec<MenuItem> {
    static KEY: LazyLock<Regex> = LazyLock::new(|| {
        let key = r#"(?:^|[^\w'.])'?(-1|\d|[A-Za-z])['"]?(?: *[).\]=:-]| (?:to|for)\b)"#;
        let word = r"(?m)^[ \t*-]*([A-Za-z]{2,})(?: +[-=] | *$)|^[ \t]+([A-Za-z]{2,}):";
        Regex::new(&format!("{key}|{word}")).expect("the pattern is valid")
    });
    let item = |found: regex::Captures| {
        let key = found.iter().skip(1).flatten().next()?.as_str().to_owned();
        let rest = &output[found.get_match().end()..];
        // A key that is a word says something too.
        let own = if key.len() > 2 { &key } else { "" };
        let mut words = tokenize(
            &format!("{own} {}", &rest[..rest.floor_char_boundary(60)]),
            0,
        );
        let is_word = |it: &&Token| it.word().is_some() && !it.is("or");
        words.truncate(words.iter().take_while(is_word).count());
        (!words.is_empty()).then_some(MenuItem { key, words })
    };
    KEY.captures_iter(output)
        .filter_map(item)
        .take(MAX_ITEMS)
        .collect()
}

/// Whether `output` reads like the top of a game.
pub(crate) fn is_welcome(output: &str) -> bool {
    has_any(&tokenize(output, 0), lexicon::WELCOMES)
}

/// Whether all that a program printed is about something else than a choice among piles.
pub(crate) fn is_about_another_game(output: &str, has_ended: bool) -> bool {
    let tokens = tokenize(output, 0);
    let has = |words| has_any(&tokens, words);
    let picks = |three: &[Token]| {
        three[0].is_any(lexicon::REQUESTS) && three[2].is_any(PILE) && !three[1].is("from")
    };
    let has_letters = has(&["b"]) && has(&["c"]);
    let may_be_nim = [&["nim"], PILE, lexicon::OBJECTS, lexicon::TAKES]
        .into_iter()
        .any(has)
        || tokens
            .iter()
            .any(|it| it.number().is_some() || it.is_symbol_in("*|"));
    let has_piles = has(lexicon::PILES)
        || has_letters && may_be_nim
        || has_pair(&tokens, &["which", "what"], PILE)
        || tokens.windows(3).any(picks);
    let counts_objects =
        |two: &[Token]| two[0].number().is_some() && two[1].is_any(lexicon::OBJECTS);
    let asks_count = sentences(&tokens).last().and_then(question::topic) == Some(Topic::Count);
    let is_other =
        (has_ended || has_letters) && !has(&["nim"]) && sentences(&tokens).next().is_some();
    !has_piles && (asks_count || is_other || tokens.windows(2).any(counts_objects))
}
