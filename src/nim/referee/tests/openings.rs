//! The questions before the game, and programs in which no game of Nim ever comes.

use super::{Style, check, explain, with};
use crate::driver::{Conversation, Limits, Reply, Session};
use crate::nim::referee::check::check_with;
use crate::problem::Problem;
use crate::referee::{Checked, Options, Verdict};
use crate::transcript::{Input, State};

fn behind(opening: &'static [(&'static str, &'static str)]) -> Style {
    Style {
        opening,
        shows_players_board: true,
        ..Style::drawn(4, None)
    }
}

#[test]
fn a_game_behind_questions_is_found_and_played() {
    for opening in [
        &[("Rival (android/neighbour)?\n", "android")][..],
        &[("Player 1: ", ""), ("Type 'GO' to begin: ", "GO")],
        // The first word leads to a game for two, so the referee starts again with the second.
        &[("Play a friend or the wizard? ", "wizard")],
    ] {
        let checked = check(behind(opening), 1);
        assert!(
            checked.passed(),
            "{}",
            explain(behind(opening), 1, &checked)
        );
    }
}

#[test]
fn a_question_that_cannot_be_guessed_blames_nobody_and_can_be_answered() {
    let style = behind(&[("Password: ", "xyzzy"), ("Your name? ", "")]);
    let stuck = check(style, 1);
    assert!(with(&stuck, Verdict::Fail).is_empty() && with(&stuck, Verdict::Pass).is_empty());
    assert!(!stuck.is_another_game && stuck.notes[0].contains("--opening"));
    let options = Options {
        opening: vec!["xyzzy".to_owned()],
        ..Options::default()
    };
    let checked = check_with(&|seed, limits| style.start(seed, limits), true, &options);
    assert!(checked.passed(), "{}", explain(style, 1, &checked));
}

/// Prints its texts one by one, whatever is typed, and the last for ever.
struct Script(&'static [&'static str]);

impl Session for Script {
    fn exchange(&mut self, _: Option<&Input>, _: Limits) -> Result<Reply, Problem> {
        let bytes = self.0[0].into();
        self.0 = &self.0[usize::from(self.0.len() > 1)..];
        Ok(Reply {
            bytes,
            state: State::Waiting,
        })
    }
}

fn check_script(texts: &'static [&'static str]) -> Checked {
    let launch = |_, limits| Conversation::begin(Box::new(Script(texts)), limits);
    check_with(&launch, true, &Options::default())
}

#[test]
fn another_game_is_called_so_in_one_note() {
    for texts in [
        &[
            "1) Help\n2) Start\n> ",
            "1) Sly\n2) Dim\n> ",
            "31 pebbles. How many? ",
        ][..],
        &["Nim! Take 1, 2, 3 from the pile.\nThere are 21 sticks. How many do you take? "],
        &["Which cup hides the pea? A, B or C: "],
        &["Guess my number (1-100): "],
    ] {
        let checked = check_script(texts);
        assert!(checked.is_another_game, "{texts:?}");
        assert!(
            checked
                .rulings
                .iter()
                .all(|it| it.verdict == Verdict::Unknown)
        );
        assert!(matches!(&checked.notes[..], [note] if note.contains("not three-pile Nim")));
    }
    let unreadable = check_script(&["ten, ten and ten sticks\nWhich pile? "]);
    assert!(!unreadable.is_another_game && !unreadable.passed());
}
