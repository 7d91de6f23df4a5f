//! The board as a grid, and a score as prime factors.

use anstyle::{AnsiColor, Style};

use super::Game;
use super::rules::gcf;

pub(super) const PLAYER: Style = AnsiColor::Green.on_default();
pub(super) const COMPUTER: Style = AnsiColor::Magenta.on_default();
pub(super) const STRONG: Style = Style::new().bold();
const GRID: Style = Style::new().dimmed();

pub(super) fn board(game: &Game) -> String {
    let size = game.numbers().len().isqrt();
    let width = if game.numbers().iter().any(|&number| number > 99) {
        3
    } else {
        2
    };
    let rule = format!("+{}", "-".repeat(width + 2)).repeat(size);
    let rule = format!("{GRID}{rule}+{GRID:#}");
    let bar = format!("{GRID}|{GRID:#}");

    let mut text = rule.clone();
    for row in game.cells().collect::<Vec<_>>().chunks(size) {
        text.push('\n');
        for cell in row {
            let number = cell.map(|number| number.to_string()).unwrap_or_default();
            text += &format!("{bar} {STRONG}{number:>width$}{STRONG:#} ");
        }
        text += &format!("{bar}\n{rule}");
    }
    text
}

pub(super) fn scores(game: &Game) -> String {
    let [player, computer] = game.scores();
    let last = game
        .last_pick()
        .map_or("none".into(), |last| last.to_string());
    format!(
        "{PLAYER}You: {player}{PLAYER:#}   {COMPUTER}Computer: {computer}{COMPUTER:#}   \
         Last pick: {STRONG}{last}{STRONG:#}"
    )
}

/// Why the last pick scored what it did.
pub(super) fn explanation(game: &Game) -> String {
    let mut picks = game.picks().rev();
    let (Some(pick), Some(before)) = (picks.next(), picks.next()) else {
        return "  The first pick has nothing to share a factor with".into();
    };
    let common = gcf(pick, before);
    let sum = match &prime_factors(common)[..] {
        [] => "No prime factor is shared, so the GCF is 1".into(),
        [prime] => format!("They share {prime}, so the GCF is {common}"),
        primes => format!("They share {}, so the GCF is {common}", product(primes)),
    };
    let counted = match game.factor(game.turn() - 1) {
        1 => String::new(),
        factor => format!(", and {common} × {factor} = {}", common * factor),
    };
    format!(
        "{}{}  {sum}{counted}",
        factored(pick, common),
        factored(before, common)
    )
}

/// `number` as a product, over a line that marks the factors of `common`.
fn factored(number: u32, mut common: u32) -> String {
    let primes = prime_factors(number);
    let mut text = format!("  {number:>3} = {}\n", product(&primes));
    let mut marks = String::new();
    for prime in primes {
        let shared = common.is_multiple_of(prime);
        if shared {
            common /= prime;
        }
        marks += &if shared { "^" } else { " " }.repeat(prime.to_string().len());
        marks.push(' ');
    }
    if marks.contains('^') {
        text += &format!("        {STRONG}{}{STRONG:#}\n", marks.trim_end());
    }
    text
}

fn product(primes: &[u32]) -> String {
    let primes: Vec<String> = primes.iter().map(u32::to_string).collect();
    if primes.is_empty() {
        "1".into()
    } else {
        primes.join("·")
    }
}

fn prime_factors(mut number: u32) -> Vec<u32> {
    let mut primes = Vec::new();
    while let Some(prime) = (2..=number).find(|&factor| number.is_multiple_of(factor)) {
        primes.push(prime);
        number /= prime;
    }
    primes
}
