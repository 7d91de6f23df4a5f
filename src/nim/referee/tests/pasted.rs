//! Property tests of `verify`: a changed game is found out, and noise never passes.

use std::sync::LazyLock;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use regex::Regex;

use super::style::Style;
use crate::driver::Limits;
use crate::games::nim::Setup;

use crate::nim::referee::judge::game::GameJudge;
use crate::nim::referee::judge::opening::FirstBoard;
use crate::nim::referee::meaning::{moves, vocabulary::NamedMove};
use crate::nim::referee::read::pasted::read_pasted;
use crate::nim::referee::verify::{verify, verify_pasted as verified};
use crate::referee::{Checked, Verdict};
use crate::transcript::State;

const SAMPLES: [&str; 2] = [
    include_str!("../../../../tests/samples/sample-1.txt"),
    include_str!("../../../../tests/samples/sample-2.txt"),
];

/// A whole game of the reference program, with random legal moves.
fn seeded_game(seed: u64) -> String {
    let dice = &mut Pcg32::seed_from_u64(seed);
    let mut lines: Vec<String> = Vec::new();
    loop {
        let text = Setup {
            bonus: seed % 2 == 1,
            ..Setup::default()
        }
        .transcript(seed, &lines);
        if !text.trim_end().ends_with(':') {
            return text;
        }
        let sizes: Vec<i64> = text
            .lines()
            .rev()
            .nth(1)
            .unwrap()
            .split(' ')
            .map(|size| size.parse().unwrap())
            .collect();
        let open: Vec<usize> = (0..3).filter(|&pile| sizes[pile] > 0).collect();
        let pile = *open.choose(dice).unwrap();
        lines.extend([
            "abc"[pile..=pile].to_owned(),
            dice.random_range(1..=sizes[pile]).to_string(),
        ]);
    }
}

/// `text` with one size, count, pile letter or verdict changed, in every place in turn.
fn changed_games(text: &str, dice: &mut Pcg32) -> Vec<String> {
    static PLACE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)\d+|\b[abc]$|pile [ABC]$|Congrats: you win|Sorry: you lose").unwrap()
    });
    let change = |place: regex::Match| {
        let old = place.as_str();
        let new = match (old, old.parse::<i64>()) {
            ("Congrats: you win", _) => "Sorry: you lose".to_owned(),
            ("Sorry: you lose", _) => "Congrats: you win".to_owned(),
            (_, Ok(number)) => ((number + dice.random_range(1..21)) % 21).to_string(),
            _ => {
                let (start, letter) = old.split_at(old.len() - 1);
                format!(
                    "{start}{}",
                    &"abcaABCA"["abcaABCA".find(letter).unwrap() + 1..][..1]
                )
            }
        };
        format!("{}{new}{}", &text[..place.start()], &text[place.end()..])
    };
    PLACE.find_iter(text).map(change).collect()
}

#[test]
fn one_changed_board_move_or_verdict_is_found() {
    for seed in 0..12 {
        let text = seeded_game(seed);
        assert!(verified(&text).passed(), "{text}");
        for changed in changed_games(&text, &mut Pcg32::seed_from_u64(seed)) {
            let checked = verified(&changed);
            let is_found = checked
                .rulings
                .iter()
                .any(|ruling| ruling.rule.is_required() && ruling.verdict == Verdict::Fail);
            assert!(is_found, "{changed}");
        }
    }
}

#[test]
fn a_pasted_game_verifies_whatever_its_words() {
    for seed in 0..100 {
        let mut talk = Style::drawn(seed, None)
            .start(seed, Limits::default())
            .unwrap();
        let wanted = [NamedMove::PlayToWin, NamedMove::PlayToLose][seed as usize % 2];
        moves::play(wanted, &mut GameJudge::default(), &mut talk).unwrap();
        let transcript = talk.finish();
        let text = transcript.text();
        assert_eq!(
            read_pasted(&text).turns.len(),
            transcript.turns.len(),
            "{text}"
        );
        assert!(
            verified(&text).passed(),
            "{text}\n{:?}",
            verified(&text).rulings
        );
    }
}

#[test]
fn a_game_that_is_cut_short_breaks_no_rule() {
    for sample in SAMPLES {
        for (end, _) in sample.match_indices('\n') {
            let checked = verified(&sample[..end]);
            let mut required = checked
                .rulings
                .iter()
                .filter(|ruling| ruling.rule.is_required());
            assert!(
                required.all(|ruling| ruling.verdict != Verdict::Fail),
                "{}",
                &sample[..end]
            );
        }
    }
}

#[test]
fn noise_never_passes() {
    let mut words: Vec<&str> = SAMPLES[1].split_whitespace().collect();
    words.extend(["\n"; 40]);
    words.extend([
        "-9223372036854775808",
        "99999999999999999999",
        "*",
        "|",
        "è",
        "\t",
        "\u{1f600}",
        "A:",
        "B:",
        "C:",
        "’",
    ]);
    let dice = &mut Pcg32::seed_from_u64(1);
    for length in (0..600).map(|round| round / 4) {
        let text = (0..length)
            .map(|_| *words.choose(dice).unwrap())
            .collect::<Vec<_>>()
            .join(" ");
        assert!(!verified(&text).passed(), "{text}");
    }
    for text in ["", "10 10 10", "A B C\n10 10 10\nYou win"] {
        assert!(!verified(text).passed(), "{text}");
    }
}

#[test]
fn a_word_processors_characters_change_no_verdict() {
    let typeset = SAMPLES[0].replace('è', "e\u{300}").replace(": ", ":\u{a0}");
    assert_eq!(verified(&typeset), verified(SAMPLES[0]));
}

#[test]
fn a_verdict_in_unclear_words_is_unknown_and_not_failed() {
    let ending = |verdict: &str| {
        let game = format!(
            "A B C\n10 10 10\nPile: a\nHow many? 10\nA B C\n0 10 10\n\
             Computer takes 10 from pile B\nA B C\n0 0 10\nPile: c\nHow many? 10\n{verdict}\n"
        );
        let mut transcript = read_pasted(&game);
        transcript.state = State::Exited(0);
        let rulings = verify(&transcript, FirstBoard::Assignment).rulings;
        let ending = rulings.iter().find(|ruling| ruling.rule.id == "ending");
        ending.unwrap().verdict
    };
    for unclear in [
        "Victory has passed you by.",
        "You handed victory to the wizard",
        "Congratulations to the wizard",
        "Nobody can say you lost",
        "Sorry, nobody can say that you lost",
        "It is not true, that you lost",
        "You almost lost",
        "You lose nothing",
        "Did you win?",
        "Congratulations! The wizard wins",
        "Vous n'avez pas perdu",
        "Vous n'avez pas gagné",
        "0-1 machine",
        "No more sticks for you, tough luck",
        "You took the last one, so the wizard is the champ",
    ] {
        assert_eq!(ending(unclear), Verdict::Unknown, "{unclear}");
    }
    for wrong in [
        "You win",
        "Victory is yours",
        "Game over",
        "You took 10 sticks from pile C. Bye",
    ] {
        assert_eq!(ending(wrong), Verdict::Fail, "{wrong}");
    }
    assert_eq!(ending("You lose"), Verdict::Pass);
}

fn required(checked: &Checked, verdict: Verdict) -> Vec<&str> {
    let rulings = checked.rulings.iter();
    let found = rulings.filter(|it| it.rule.is_required() && it.verdict == verdict);
    found.map(|it| it.rule.id.as_str()).collect()
}

#[test]
fn each_game_of_a_paste_is_judged() {
    let abandoned: Vec<&str> = SAMPLES[0].lines().take(12).collect();
    for first in [SAMPLES[0], &abandoned.join("\n")] {
        for between in ["\n", "\nBUILD SUCCESSFUL (total time: 3 seconds)\n\nrun:\n"] {
            let text = format!("{first}{between}{}", SAMPLES[1]);
            let checked = verified(&text);
            assert!(
                checked.games == 2 && checked.passed(),
                "{text}\n{checked:?}"
            );
        }
    }
    let text = [
        SAMPLES[1],
        &SAMPLES[0].replace("Congrats: you win", "You lose"),
    ]
    .concat();
    let checked = verified(&text);
    assert_eq!(required(&checked, Verdict::Fail), ["ending"]);
    let proof = super::ruling(&checked, super::Rule::Ending)
        .proof
        .as_ref()
        .unwrap();
    assert_eq!(
        text.lines().nth(proof.first_line + proof.line),
        Some("You lose")
    );
}

#[test]
fn a_board_that_starts_over_in_the_middle_of_a_game_is_no_second_game() {
    let text = "A B C\n10 10 10\nPile: a\nHow many? 3\nA B C\n7 10 10\n\
                Computer takes 2 from pile B\nA B C\n10 10 10\nPile: ";
    assert_eq!(required(&verified(text), Verdict::Fail), ["computer"]);
}

#[test]
fn a_paste_that_lacks_answers_or_lines_fails_no_rule() {
    let answer = Regex::new(r"(?m)^(Select a pile: |How many.*\? ).*\n").unwrap();
    let game = SAMPLES[0].replace("\r\n", "\n");
    for kept in ["$1", "$1\n"] {
        let checked = verified(&answer.replace_all(&game, kept));
        assert!(required(&checked, Verdict::Pass).is_empty(), "{checked:?}");
        assert!(required(&checked, Verdict::Fail).is_empty() && !checked.passed());
    }
    let mut pastes = Vec::new();
    for found in answer.captures_iter(&game) {
        let (above, below) = (
            &game[..found.get(1).unwrap().end()],
            &game[found.get_match().end()..],
        );
        pastes.extend([format!("{above}{below}"), format!("{above}\n{below}")]);
    }
    let lines: Vec<&str> = game.lines().collect();
    for cut in 4..lines.len() - 6 {
        pastes.push(lines[cut..].join("\n"));
        pastes.push(
            [&lines[..cut], &["[...]"], &lines[cut + 6..]]
                .concat()
                .join("\n"),
        );
    }
    for text in pastes {
        assert_eq!(required(&verified(&text), Verdict::Fail), [""; 0], "{text}");
    }
}
