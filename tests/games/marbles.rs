//! `marbles`: the strategy, the structure and the flags. Its dialogue is in testplan/marbles/.

use std::collections::BTreeSet;
use std::io;

use nim_testplan::games::Dice;
use nim_testplan::games::marbles::{BelowAverageComputer, Game, Pile, Player, SmartComputer};
use predicates::str::{contains, is_empty};

use crate::{game, printed};

#[test]
fn moving_first_the_smart_player_beats_every_line_of_play() {
    let mut smart = SmartComputer::new("Smart");
    // By the size that the smart player faces. At 0 its opponent has taken the last marble.
    let mut always_wins = vec![true];
    for marbles in 1..=100 {
        let mut pile = Pile::new(marbles);
        assert!(pile.remove(smart.choose(marbles, pile.most()).unwrap()));
        let left = pile.marbles() as usize;
        let mut replies = 1..=(left / 2).max(1);
        always_wins.push(left > 0 && replies.all(|reply| always_wins[left - reply]));
    }
    let exceptions: Vec<usize> = (10..=100).filter(|&size| !always_wins[size]).collect();
    assert_eq!(exceptions, [15, 31, 63]);
}

#[test]
fn the_below_average_player_takes_every_legal_count_and_no_other() {
    let mut player = BelowAverageComputer::new("Random", Dice::new(1));
    let counts: BTreeSet<u32> = (0..200).map(|_| player.choose(11, 5).unwrap()).collect();
    assert_eq!(counts, (1..=5).collect());
}

/// A kind of player that the game has never heard of.
struct Always(u32);

impl Player for Always {
    fn name(&self) -> &str {
        "Newcomer"
    }

    fn choose(&mut self, _marbles: u32, _most: u32) -> io::Result<u32> {
        Ok(self.0)
    }
}

#[test]
fn a_new_kind_of_player_needs_no_change_to_the_game() {
    let mut turns = Vec::new();
    let mut smart = SmartComputer::new("Smart");
    let winner = Game::new(Pile::new(8), &mut Always(1), &mut smart).play(|turn| {
        turns.push(format!("{} {} {}", turn.player, turn.taken, turn.left));
        Ok(())
    });
    assert_eq!(winner.unwrap(), "Smart");
    assert_eq!(
        turns.join(", "),
        "Newcomer 1 7, Smart 1 6, Newcomer 1 5, Smart 2 3, Newcomer 1 2, Smart 1 1, Newcomer 1 0"
    );
}

#[test]
fn a_player_that_cheats_stops_the_game() {
    for count in [0, 6] {
        let end = Game::new(Pile::new(11), &mut Always(count), &mut Always(1)).play(|_| Ok(()));
        let expected = format!("Newcomer may not take {count} of 11");
        assert_eq!(end.unwrap_err().to_string(), expected);
    }
}

#[test]
fn the_game_and_the_players_keep_their_prescribed_dependencies() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src/games/marbles");
    for (file, allowed) in [
        ("game.rs", "super::{Pile, Player};"),
        ("pile.rs", ""),
        ("player.rs", ""),
        ("smart.rs", "super::Player;"),
        ("below_average.rs", "super::Player; crate::games::Dice;"),
        ("human.rs", "super::Player; crate::games::console::Console;"),
    ] {
        let source = std::fs::read_to_string(root.join(file)).unwrap();
        let ours = source
            .lines()
            .filter(|line| line.contains("super::") || line.contains("crate::"));
        let uses: Vec<&str> = ours.map(|line| line.trim_start_matches("use ")).collect();
        assert_eq!(uses.join(" "), allowed, "{file}");
    }
}

#[test]
fn random_piles_have_every_size_from_10_to_100() {
    let text = printed(&mut game("marbles --seed 1", "s\nb\n1\ny\n".repeat(900)));
    let size = |line: &str| {
        line.strip_prefix("The pile has ")?
            .split(' ')
            .next()?
            .parse()
            .ok()
    };
    let sizes: BTreeSet<u32> = text.lines().filter_map(size).collect();
    assert_eq!(sizes, (10..=100).collect());
}

#[test]
fn a_bad_pile_exits_2_and_says_why() {
    for pile in ["9", "101", "0", "-5", "ten"] {
        let run = game(&format!("marbles --pile {pile}"), "").assert();
        run.code(2)
            .stdout(is_empty())
            .stderr(contains("from 10 to 100 marbles"));
    }
}
