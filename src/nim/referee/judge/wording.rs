//! Compares a program's words with the samples', once the boards have shown what happened.

use super::step::Step;
use crate::nim::referee::board::{Pile, Side, Take};
use crate::nim::referee::rule::Rule;

pub(super) fn opening(step: &mut Step) {
    expect(step, 0, &["Welcome to the NIM game"]);
    // A Windows console makes any of these of the è.
    let accents = ["è", "e", "?", "\u{fffd}", "Ã¨", "Þ", "Š"];
    let rules = accents.map(|accent| format!("We play by the mis{accent}re rules"));
    expect(step, 0, &rules);
    expect(step, step.reading.last_line, &["Select a pile:"]);
}

pub(super) fn count_question(step: &mut Step) {
    let phrase = "How many do you want to remove?";
    expect(step, step.reading.last_line, &[phrase]);
}

pub(super) fn bad_letter(step: &mut Step) {
    let phrase = "Invalid pile letter, select a, b or c";
    expect(step, step.exchange.line + 1, &[phrase]);
}

pub(super) fn empty_pile(step: &mut Step, pile: Pile) {
    let letters = [pile.to_string(), pile.letter().to_string()];
    let phrases = letters.map(|letter| format!("Pile {letter} is empty, pick another"));
    expect(step, step.exchange.line + 1, &phrases);
}

pub(super) fn bad_count(step: &mut Step, size: i64) {
    let phrase = format!("Pick a number between 1 and {size}");
    expect(step, step.exchange.line + 1, &[phrase]);
}

pub(super) fn computers_move(step: &mut Step, take: Take, line: usize) {
    // A wrong announcement is the computer's fault, and not a matter of words.
    if !step.log.has_broken(Rule::Computer) {
        expect(step, line, &[format!("Computer takes {take}")]);
    }
}

pub(super) fn verdict(step: &mut Step, winner: Side, line: usize) {
    match winner {
        Side::Player => expect(step, line, &["Congrats: you win"]),
        Side::Computer => expect(step, line, &["Sorry: you lose"]),
    }
}

/// The first of `phrases` is the samples' own. Spacing is free.
fn expect(step: &mut Step, line: usize, phrases: &[impl AsRef<str>]) {
    let words: Vec<&str> = step.exchange.output.split_whitespace().collect();
    let output = words.join(" ");
    let is_said = phrases.iter().any(|it| output.contains(it.as_ref()));
    if !is_said && !step.log.has_broken(Rule::Wording) {
        let sentence = format!("Here the samples say \"{}\".", phrases[0].as_ref());
        step.fault(Rule::Wording, line, sentence);
    }
}
