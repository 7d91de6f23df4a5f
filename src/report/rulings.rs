//! The referee's verdicts at the terminal: a line for each rule, then the game behind each fault.

use anstyle::Style;

use super::style::{BAD, FAINT, GOOD, STRONG, TYPED, WARN, count, harmless, paint};

use crate::referee::{Checked, Proof, Role, Ruling, Verdict};
use crate::text::excerpt::shortened;

const WIDTH: usize = 96;
/// How many lines of a game are shown before and after the marked one.
const BEFORE: usize = 200;
const AFTER: usize = 6;

/// `replay` gives the command that plays a proof's game again, if there is one.
pub(crate) fn render(
    subject: &str,
    checked: &Checked,
    replay: impl Fn(&Proof) -> Option<String>,
) -> String {
    let mut text = format!("{}\n", paint(STRONG, subject));
    if checked.is_another_game {
        // One cause stands behind every rule, so the rules are not listed.
        text.extend(checked.rulings.first().map(game_behind));
        return text
            + &format!(
                "\n{}\n",
                wrapped(checked.notes.first().map_or("", String::as_str), 0)
            );
    }
    let (games, moves) = (
        count(checked.games, "game"),
        count(checked.computer_moves, "move"),
    );
    text += &format!("{games}, {moves} by the computer\n\n");
    let (required, apart): (Vec<&Ruling>, Vec<&Ruling>) = checked
        .rulings
        .iter()
        .partition(|ruling| ruling.rule.is_required());
    text.extend(required.iter().map(|ruling| row(ruling)));
    text += "\nApart from the result:\n";
    text.extend(apart.iter().map(|ruling| row(ruling)));

    // Once the referee has lost track, what it could not reach only follows from that.
    let is_lost = required
        .iter()
        .any(|it| it.verdict == Verdict::Unknown && it.proof.is_some());
    // The faults that decide the result come last, where the eye is.
    for ruling in apart.iter().chain(&required) {
        if matches!(ruling.verdict, Verdict::Fail | Verdict::Unknown)
            && (ruling.proof.is_some() || ruling.rule.is_required() && !is_lost)
        {
            text += &detail(ruling, &replay);
        }
    }
    for note in &checked.notes {
        text += &format!(
            "\n{}: {}\n",
            paint(WARN, "note"),
            wrapped(note, 6).trim_start()
        );
    }
    text + &format!("\n{}\n", result(&required))
}

fn colour(ruling: &Ruling) -> Style {
    match ruling.verdict {
        Verdict::Pass => GOOD,
        Verdict::Fail if ruling.rule.is_required() => BAD,
        Verdict::Fail | Verdict::Unknown => WARN,
        Verdict::NotAttempted => FAINT,
    }
}

fn row(ruling: &Ruling) -> String {
    let verdict = paint(colour(ruling), &format!("{:13}", ruling.verdict.id()));
    format!(
        "  {verdict}  {:14}  {}\n",
        ruling.rule.id, ruling.rule.summary
    )
}

fn detail(ruling: &Ruling, replay: impl Fn(&Proof) -> Option<String>) -> String {
    let heading = paint(
        colour(ruling),
        &format!("{}: {}", ruling.rule.id, ruling.verdict.id()),
    );
    let evidence = wrapped(&ruling.evidence, 2);
    let mut text = format!("\n{heading}\n{evidence}\n{}", game_behind(ruling));
    let proof = ruling.proof.as_ref();
    if let Some(command) = proof
        .filter(|_| ruling.rule.role != Role::Wording)
        .and_then(replay)
    {
        text += &format!("  Replay: {}\n", harmless(&command));
    }
    text
}

fn game_behind(ruling: &Ruling) -> String {
    let mut text = String::new();
    let Some(proof) = &ruling.proof else {
        return text;
    };
    // A difference in words needs its line, and no game to lead up to it.
    let is_brief = ruling.rule.role == Role::Wording;
    let (first, after) = if is_brief {
        (proof.line, 0)
    } else {
        (proof.line.saturating_sub(BEFORE), AFTER)
    };
    for (index, line) in proof
        .transcript
        .lines()
        .iter()
        .enumerate()
        .take(proof.line + after + 1)
        .skip(first)
    {
        let margin = match index == proof.line {
            true => paint(
                colour(ruling),
                &format!("  > {:3} |", proof.first_line + index + 1),
            ),
            false => paint(FAINT, &format!("    {:3} |", proof.first_line + index + 1)),
        };
        let printed = shortened(line.printed, 2 * WIDTH);
        let typed = line.typed.map_or(String::new(), |typed| {
            paint(TYPED, &shortened(typed, 2 * WIDTH))
        });
        text += &format!("{margin} {}{typed}\n", harmless(&printed));
    }
    text
}

fn wrapped(sentence: &str, indent: usize) -> String {
    let indent = " ".repeat(indent);
    textwrap::fill(
        &harmless(&shortened(sentence, 10 * WIDTH)),
        textwrap::Options::new(WIDTH)
            .initial_indent(&indent)
            .subsequent_indent(&indent),
    )
}

fn result(required: &[&Ruling]) -> String {
    let with = |verdict| {
        required
            .iter()
            .filter(|ruling| ruling.verdict == verdict)
            .map(|ruling| ruling.rule.id.as_str())
            .collect::<Vec<_>>()
    };
    let mut parts = vec![paint(
        GOOD,
        &format!("{} kept", count(with(Verdict::Pass).len(), "rule")),
    )];
    for (verdict, style, words) in [
        (Verdict::Fail, BAD, "broken"),
        (Verdict::Unknown, WARN, "unknown"),
        (Verdict::NotAttempted, FAINT, "not reached"),
    ] {
        let rules = with(verdict);
        if !rules.is_empty() {
            parts.push(paint(
                style,
                &format!("{} {words} ({})", rules.len(), rules.join(", ")),
            ));
        }
    }
    parts.join(", ")
}
