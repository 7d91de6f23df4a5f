//! Board GCF's solver against brute force, and its levels against each other.

#[path = "../../benches/solver/greedy.rs"]
mod greedy;

use nim_testplan::games::Dice;
use nim_testplan::games::gcf::{Best, Game, Level, Solver};

/// Every position of a board, worked out from the end with no pruning.
struct BruteForce {
    numbers: Vec<u32>,
    multiplier: i32,
    gcf: Vec<Vec<i32>>,
    /// By the free cells, as bits, and the last pick: what the mover gains on the opponent.
    gain: Vec<[i32; 16]>,
}

impl BruteForce {
    fn new(numbers: &[u32], multiplier: u32) -> Self {
        let gcf = |a: u32, b: u32| (1..=a).rfind(|&f| a.is_multiple_of(f) && b.is_multiple_of(f));
        let row = |&a: &u32| numbers.iter().map(|&b| gcf(a, b).unwrap() as i32).collect();
        let mut all = Self {
            numbers: numbers.to_vec(),
            multiplier: multiplier as i32,
            gcf: numbers.iter().map(row).collect(),
            gain: vec![[0; 16]; 1 << numbers.len()],
        };
        for free in 1..all.gain.len() {
            for last in (0..numbers.len()).filter(|last| free >> last & 1 == 0) {
                all.gain[free][last] = all.best(free, Some(last)).lead;
            }
        }
        all
    }

    /// The first best pick, and what it gains from here on.
    fn best(&self, free: usize, last: Option<usize>) -> Best {
        let turn = self.numbers.len() - free.count_ones() as usize;
        let factor = if turn.is_multiple_of(2) {
            1
        } else {
            self.multiplier
        };
        let mut best = Best {
            number: 0,
            lead: i32::MIN,
        };
        let mut untried = free;
        while untried != 0 {
            let cell = untried.trailing_zeros() as usize;
            untried &= untried - 1;
            let points = last.map_or(0, |last| factor * self.gcf[last][cell]);
            let lead = points - self.gain[free ^ 1 << cell][cell];
            if lead > best.lead {
                best = Best {
                    number: self.numbers[cell],
                    lead,
                };
            }
        }
        best
    }
}

/// Plays a game at random, and asks each solver at every position.
fn compare(numbers: &[u32], multiplier: u32, dice: &mut Dice, solvers: &mut [Solver]) {
    let brute = BruteForce::new(numbers, multiplier);
    let mut game = Game::new(numbers.to_vec(), multiplier).unwrap();
    let (mut free, mut last) = ((1 << numbers.len()) - 1, None);
    for turn in 0..numbers.len() {
        let mut expected = brute.best(free, last);
        expected.lead += [1, -1][turn % 2] * game.lead();
        for solver in &mut *solvers {
            assert_eq!(solver.best(&game), Some(expected), "{game:?}");
        }
        let number = game.free()[dice.roll(0, game.free().len() as u32 - 1) as usize];
        game.take(number).unwrap();
        last = (0..numbers.len()).find(|&cell| free >> cell & 1 == 1 && numbers[cell] == number);
        free ^= 1 << last.unwrap();
    }
    assert_eq!(solvers[0].best(&game), None);
}

/// Boards with a repeated number, some of them full of repeats and common factors.
fn compare_seeded(cells: usize, boards: u64, multipliers: &[u32], threads: &[usize]) {
    // The same solvers throughout, so that what they keep of one board must not spoil the next.
    let mut solvers: Vec<Solver> = threads
        .iter()
        .map(|&count| Solver::with_threads(count))
        .collect();
    for seed in 0..boards {
        for &multiplier in multipliers {
            let mut dice = Dice::new(seed * 100 + u64::from(multiplier));
            let (highest, step) = [(99, 1), (12, 1), (16, 6)][seed as usize % 3];
            let mut numbers: Vec<u32> = (0..cells).map(|_| step * dice.roll(1, highest)).collect();
            numbers[cells - 1] = numbers[1];
            compare(&numbers, multiplier, &mut dice, &mut solvers);
        }
    }
}

#[test]
fn the_solver_agrees_with_brute_force_on_small_boards() {
    compare_seeded(4, 6, &Vec::from_iter(1..=20), &[1]);
    compare_seeded(9, 6, &[1, 2, 3, 7, 20], &[1]);
}

#[test]
fn the_solver_agrees_with_brute_force_on_16_cells_with_any_number_of_threads() {
    compare_seeded(16, 1, &[1, 2, 3], &[1, 3]);
}

#[test]
#[ignore = "minutes in a debug build: add --release"]
fn the_solver_agrees_with_brute_force_on_many_boards() {
    compare_seeded(16, 150, &[1, 2, 3, 7, 20], &[1, 2, 4]);
}

#[test]
fn the_solver_is_exact_on_the_heaviest_boards() {
    for (numbers, multiplier) in [
        (&[999, 999, 999, 3][..], 20),
        (&[750; 4], 20),
        (&[999, 999, 1, 2, 333, 333, 111, 111, 111], 20),
        (&[999, 998, 999, 998, 999, 998, 999, 998, 499], 7),
    ] {
        compare(
            numbers,
            multiplier,
            &mut Dice::new(1),
            &mut [Solver::default()],
        );
    }
    let same = Game::new(vec![120; 25], 20).unwrap();
    assert_eq!(
        Solver::default().best(&same).unwrap().lead,
        12 * 120 * (1 - 20)
    );
}

fn total_lead(level: Level, games: u64) -> i32 {
    (1..=games)
        .map(|seed| greedy::computers_lead(level, 5, seed))
        .sum()
}

#[test]
fn against_a_greedy_player_normal_does_better_than_easy() {
    assert!(total_lead(Level::Easy, 20) < total_lead(Level::Normal, 20));
}

#[test]
#[ignore = "an hour in a debug build: add --release"]
fn against_a_greedy_player_extreme_does_better_than_normal() {
    assert!(total_lead(Level::Normal, 200) < total_lead(Level::Extreme, 200));
}
