//! What must be tried, and seen kept, before a rule passes.

use super::{Tally, ruling};
use crate::referee::board::{Board, Pile};
use crate::referee::probe::{Edge, Probe, Slip};
use crate::referee::{Rule, Ruling, Verdict};

/// A fault that shows in one move out of ten escapes this many about once in 40,000 checks.
pub(in crate::referee) const COMPUTER_MOVES: usize = 100;
pub(in crate::referee) const LOST_POSITIONS: usize = 15;
/// With fewer computer moves than this, too little was seen to pass it.
const FEWEST_COMPUTER_MOVES: usize = 70;

/// The neighbours of the valid letters, a digit and a sign. None is a likely "quit" or "help" key.
const BAD_LETTERS: [char; 6] = ['d', 'D', 'z', 'K', '1', '+'];
const EDGES: [Edge; 6] = [
    Edge::One,
    Edge::Zero,
    Edge::Negative,
    Edge::Over,
    Edge::FarOver,
    Edge::Whole,
];

/// Every probe of the player's input. Plain moves come first, so that a fault in them is not
/// blamed on a bad answer before them.
pub(in crate::referee) fn wanted_probes() -> Vec<Probe> {
    let mut probes: Vec<Probe> = "abcABC".chars().map(Probe::Letter).collect();
    probes.extend(BAD_LETTERS.map(Probe::BadLetter));
    probes.extend(Pile::ALL.map(Probe::Empty));
    probes.extend(
        EDGES
            .iter()
            .flat_map(|&edge| Pile::ALL.map(|pile| Probe::Count(pile, edge))),
    );
    for (edge, pile) in [Edge::Over, Edge::Whole]
        .into_iter()
        .flat_map(|edge| Pile::ALL.map(|pile| (edge, pile)))
    {
        probes.extend(
            pile.others()
                .map(|other| Probe::Unequal { pile, other, edge }),
        );
    }
    probes.extend(
        Slip::ALL
            .iter()
            .flat_map(|&first| Slip::ALL.map(|second| Probe::Pair(first, second))),
    );
    probes.extend(Slip::ALL.map(Probe::Thrice));
    probes.extend(Pile::ALL.map(Probe::LetterAfterEmpty));
    probes
}

impl Tally {
    /// Passes a rule with no fault against it, if the games reached enough of it.
    pub(super) fn covered(&self, rule: Rule) -> Ruling {
        let moves = self.computer_moves();
        if let Some(probe) = self
            .needed(rule)
            .into_iter()
            .find(|probe| !self.kept.contains(probe))
        {
            return ruling(
                rule,
                Verdict::Unknown,
                &format!("No game showed what the program does with {probe}."),
            );
        }
        let lost = self.times_computer_faced(Board::is_lost);
        let unequal = self
            .kept
            .iter()
            .filter(|probe| matches!(probe, Probe::Unequal { .. }))
            .count();
        let evidence = match rule {
            Rule::Computer if moves < FEWEST_COMPUTER_MOVES => Err(format!("Only {moves} of the computer's moves could be seen.")),
            Rule::Computer => Ok(format!("All {moves} moves were legal and announced, {lost} of them in lost positions.")),
            Rule::Count if unequal == 0 => Err("No game reached piles of different sizes.".to_owned()),
            Rule::Count => Ok("It took 1 and the whole pile, and refused 0, -1 and too many, also twice in a row.".to_owned()),
            Rule::Empty if !self.kept.iter().any(|probe| matches!(probe, Probe::Empty(_))) => Err("No game reached an empty pile.".to_owned()),
            Rule::Empty => Ok("It refused empty piles, and let the player choose again.".to_owned()),
            Rule::Start => Ok(format!("All {} games started within the rule.", self.starts().count())),
            Rule::Letters => Ok(format!("It took all six letters, and refused {}.", BAD_LETTERS.map(String::from).join(" "))),
            Rule::Move => Ok(format!("All {} moves of the player gave the right board.", self.games.iter().map(|game| game.record.player_moves).sum::<usize>())),
            Rule::Ending => Ok("It named the right winner in games won and in games lost.".to_owned()),
            Rule::Exits => Ok("It never crashed or hung, and it stopped after the verdict.".to_owned()),
            _ => Ok("Every message that came up is the samples' own.".to_owned()),
        };
        match evidence {
            Ok(evidence) => ruling(rule, Verdict::Pass, &evidence),
            Err(gap) => ruling(rule, Verdict::Unknown, &gap),
        }
    }

    /// Some wanted probes cannot be reached against some opponents or prompts, so a pass does
    /// without them. A pile that the program never takes is the fault of `letters` alone.
    fn needed(&self, rule: Rule) -> Vec<Probe> {
        let is_usable = |pile: &Pile| {
            !(self.refuses(pile.letter()) && self.refuses(pile.letter().to_ascii_uppercase()))
        };
        let is_needed = |probe: &Probe| match probe {
            Probe::Count(pile, _) => is_usable(pile),
            Probe::Empty(pile) => is_usable(pile) && self.tries.contains_key(probe),
            Probe::Pair(first, second) => first == second,
            Probe::Unequal { .. } | Probe::Thrice(_) | Probe::LetterAfterEmpty(_) => false,
            _ => true,
        };
        match rule {
            Rule::Start => vec![Probe::Start],
            Rule::Move => Pile::ALL
                .into_iter()
                .filter(is_usable)
                .map(Probe::Move)
                .collect(),
            Rule::Ending => vec![Probe::PlayerWins, Probe::PlayerLoses],
            Rule::Exits | Rule::Wording => vec![Probe::Stops],
            _ => wanted_probes()
                .into_iter()
                .filter(|probe| probe.rule() == rule)
                .filter(is_needed)
                .collect(),
        }
    }
}
