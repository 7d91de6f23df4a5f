//! `board-gcf`: scoring, pausing and the flags. Its dialogue is in testplan/board-gcf/.

use nim_testplan::games::gcf::{Computer, Game, Level};
use predicates::prelude::*;
use predicates::str::{contains, is_empty};

use crate::{game, printed};

#[test]
fn the_authors_examples_score_as_published() {
    let mut single = Game::new(vec![12, 23, 96, 32, 69, 55, 15, 1, 8], 1).unwrap();
    assert_eq!(
        [8, 32, 96].map(|pick| single.take(pick).unwrap()),
        [0, 8, 32]
    );
    for (multiplier, points) in [(2, 32), (3, 48)] {
        let mut game = Game::new(vec![32, 48, 72, 1], multiplier).unwrap();
        assert_eq!(
            [32, 48, 72].map(|pick| game.take(pick).unwrap()),
            [0, points, 24]
        );
    }
}

/// People keep seeds and paused games. If this fails, mend the game and leave the numbers.
#[test]
fn the_picks_that_a_seed_gives_are_frozen() {
    let picks = |level| {
        let mut game = Game::random(5, 2, 1).unwrap();
        let mut computer = Computer::new(level, 1);
        [(); 8].map(|()| {
            game.take(game.free()[0]).unwrap();
            let pick = computer.choose(&game).unwrap();
            game.take(pick).unwrap();
            pick
        })
    };
    assert_eq!(
        [Level::Easy, Level::Normal].map(picks),
        [
            [24, 36, 86, 42, 34, 75, 23, 77],
            [29, 34, 69, 86, 77, 28, 24, 75]
        ]
    );
}

/// The player's lines for a whole game, in which they always take the last free number.
fn whole_game(level: Level, size: u8, multiplier: u32, seed: u64) -> Vec<String> {
    let mut game = Game::random(size, multiplier, seed).unwrap();
    let mut computer = Computer::new(level, seed);
    let mut lines = Vec::new();
    while let Some(number) = game.free().pop() {
        lines.push(format!("{number}\n"));
        game.take(number).unwrap();
        if let Some(reply) = computer.choose(&game) {
            game.take(reply).unwrap();
        }
    }
    lines
}

/// A sitting's turns, from the first board on.
fn turns(text: &str) -> Vec<&str> {
    text.split("\n\n").skip(1).collect()
}

#[test]
fn a_game_paused_at_every_turn_ends_as_it_would_have_unpaused() {
    for (level, size, multiplier) in [
        (Level::Easy, 4, 2),
        (Level::Normal, 5, 5),
        (Level::Extreme, 3, 3),
    ] {
        let lines = whole_game(level, size, multiplier, 7);
        let mut line = format!(
            "board-gcf --size {size} --seed 7 --explain --level {level:?} --multiplier {multiplier}"
        );
        let unpaused = printed(&mut game(&line, lines.concat()));

        let mut resumed: Vec<String> = Vec::new();
        for typed in [String::new()].iter().chain(&lines) {
            let text = printed(&mut game(&line, format!("{typed}pause\n")));
            let played = turns(&text)
                .into_iter()
                .filter(|turn| !turn.contains("Game paused"));
            resumed.extend(played.map(String::from));
            line = text.lines().last().unwrap().to_owned();
        }
        assert_eq!(resumed, turns(&unpaused));
        assert_eq!(resumed.len(), lines.len() + 1, "each turn, and the verdict");
    }
}

/// People keep these words. If this fails, mend the game and leave the word.
const VERSION_1: &str = "v1_12-23-96-32-69-55-15-1-8_8-32_4_7_easy";

#[test]
fn version_1_of_a_paused_game_is_read_and_written() {
    game(&format!("board-gcf --resume {VERSION_1}"), "pause\n")
        .assert()
        .success()
        .stdout(contains("You: 0   Computer: 32   Last pick: 32").and(contains(VERSION_1)))
        .stderr(is_empty());
}

#[test]
fn a_paused_game_that_lost_its_end_is_refused() {
    for length in 1..VERSION_1.len() {
        let line = format!("board-gcf --resume {}", &VERSION_1[..length]);
        game(&line, "").assert().code(2).stdout(is_empty());
    }
}

#[cfg(unix)]
#[test]
fn resume_alone_reads_the_game_that_was_kept_and_a_script_keeps_none() {
    let home = tempfile::tempdir().unwrap();
    let run = |line| game(line, "pause\n").env("HOME", home.path()).assert();
    run("board-gcf").success();
    run("board-gcf --resume")
        .code(2)
        .stderr(contains("no game has been paused"));
    std::fs::write(
        home.path().join(".board-gcf-paused"),
        format!("{VERSION_1}\r\n"),
    )
    .unwrap();
    run("board-gcf --resume")
        .success()
        .stdout(contains(VERSION_1));
}

#[test]
fn bad_flags_exit_2_and_say_why() {
    for (flags, why) in [
        ("--board 1,2,3", "4, 9, 16 or 25 numbers, not 3"),
        ("--board 1,2,3,0", "from 1 to 999, so 0"),
        ("--board 1,2,3,1000", "from 1 to 999, so 1000"),
        ("--board -1,2,3,4", "'-1' is not a number"),
        ("--board 1,2,,4", "'' is not a number"),
        ("--board 1,2,3,4 --size 3", "--size 3 needs 9 numbers"),
        ("--board 999,999,999,4 --multiplier 20", "at most 60000"),
        ("--size 6", "2..=5"),
        ("--multiplier 0", "1..=20"),
        ("--level hard", "easy, normal, extreme"),
        ("--resume v2_anything", "another release"),
        ("--resume game.txt", "not a paused game"),
        ("--resume v1_1-2-3-4_1-1_2_7_easy", "mistyped"),
        ("--resume v1_1-2-3-4_1_2_7_easy", "mistyped"),
        (
            "--resume v1_1-2-3-4__2_7_easy --level easy",
            "cannot be used with",
        ),
    ] {
        let run = game(&format!("board-gcf {flags}"), "").assert();
        run.code(2).stdout(is_empty()).stderr(contains(why));
    }
}

#[test]
fn piped_output_has_no_colour_and_no_sign_of_progress() {
    game(
        "board-gcf --board 4,6,8,9 --seed 1 --explain",
        "hint\n9\n4\n8\n",
    )
    .env("CLICOLOR_FORCE", "1")
    .assert()
    .success()
    .stdout(contains("Best pick").and(contains("\x1b").not()))
    .stderr(is_empty());
}
