//! Board GCF's figures: the solver against a plain one, and the levels against a greedy player.
//!
//! Run `cargo bench --bench solver`, or add `-- speed` or `-- levels` for one part.

#[path = "solver/greedy.rs"]
mod greedy;
#[path = "solver/plain.rs"]
mod plain;

use std::time::Instant;
use std::{env, fs};

use nim_testplan::games::gcf::{Game, Level, Solver};
use plain::Plain;

const OPENINGS: u64 = 30;
const GAMES: u64 = 200;

/// That of the extreme level.
const MULTIPLIER: u32 = 3;

fn main() {
    let given = |word: &str| env::args().any(|argument| argument == word);
    // `cargo test --all-targets` starts this too, in a debug build and without `--bench`.
    if given("--bench") && !given("levels") {
        speed();
    }
    if given("--bench") && !given("speed") {
        levels();
    }
}

fn speed() {
    let opening = |seed| Game::random(5, MULTIPLIER, seed).unwrap();
    // Memory comes first, before the plain solver's table can count towards the peak.
    for seed in 1..=OPENINGS {
        Solver::default().best(&opening(seed));
    }
    println!(
        "Peak memory: {}",
        peak_memory().unwrap_or("not known on this system".into())
    );

    println!("Seconds for an opening, with a new table each time");
    println!(
        "{:>8}{:>12}{:>12}{:>12}",
        "seed", "plain", "one thread", "all threads"
    );
    let mut columns = [const { Vec::new() }; 3];
    for seed in 1..=OPENINGS {
        let game = opening(seed);
        let runs = [
            timed(|| Plain::new(&game.free(), MULTIPLIER).lead()),
            timed(|| Solver::with_threads(1).best(&game).unwrap().lead),
            timed(|| Solver::default().best(&game).unwrap().lead),
        ];
        for (column, (lead, seconds)) in columns.iter_mut().zip(runs) {
            assert_eq!(lead, runs[0].0, "the solvers disagree on seed {seed}");
            column.push(seconds);
        }
        row(&seed.to_string(), runs.map(|(_, seconds)| seconds));
    }

    let medians = columns.clone().map(median);
    row("median", medians);
    row(
        "worst",
        columns.map(|column| column.into_iter().fold(0.0, f64::max)),
    );
    row("speed-up", medians.map(|seconds| medians[0] / seconds));
}

fn levels() {
    println!("The computer against a greedy player: {GAMES} games on 5 × 5, with equal points");
    println!(
        "{:>8}{:>8}{:>8}{:>8}{:>12}",
        "level", "won", "drawn", "lost", "mean lead"
    );
    for level in [Level::Easy, Level::Normal, Level::Extreme] {
        let leads: Vec<i32> = (1..=GAMES)
            .map(|seed| greedy::computers_lead(level, 5, seed))
            .collect();
        let [won, drawn, lost] =
            [1, 0, -1].map(|sign| leads.iter().filter(|lead| lead.signum() == sign).count());
        let mean = f64::from(leads.iter().sum::<i32>()) / GAMES as f64;
        println!(
            "{:>8}{won:>8}{drawn:>8}{lost:>8}{mean:>12.1}",
            format!("{level:?}")
        );
    }
}

fn timed(solve: impl FnOnce() -> i32) -> (i32, f64) {
    let start = Instant::now();
    (solve(), start.elapsed().as_secs_f64())
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

fn row(label: &str, [plain, one, all]: [f64; 3]) {
    println!("{label:>8}{plain:>12.2}{one:>12.2}{all:>12.2}");
}

fn peak_memory() -> Option<String> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kilobytes: u64 = peak.split_whitespace().next()?.parse().ok()?;
    Some(format!("{} MB", kilobytes >> 10))
}
