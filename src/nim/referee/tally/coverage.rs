//! What must be tried, and seen kept, before a rule passes.

use super::{Tally, ruling};
use crate::nim::referee::board::{Board, Pile};
use crate::nim::referee::probe::{Edge, Probe, Retry, Slip, Switch};
use crate::nim::referee::{Rule, Ruling, Verdict};

/// A fault that shows in one move out of ten escapes this many about once in 40,000 checks.
pub(in crate::nim::referee) const COMPUTER_MOVES: usize = 100;
pub(in crate::nim::referee) const LOST_POSITIONS: usize = 15;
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
pub(in crate::nim::referee) fn wanted_probes() -> Vec<Probe> {
    let mut probes: Vec<Probe> = "abcABC".chars().map(Probe::Letter).collect();
    probes.extend(BAD_LETTERS.map(Probe::BadLetter));
    probes.extend("abcABC".chars().map(Probe::Empty));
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
    probes.extend((2..=10).rev().map(Probe::Exactly));
    probes.extend(Slip::ALL.map(Probe::Thrice));
    probes.extend(Pile::ALL.map(Probe::LetterAfterEmpty));
    probes.extend(Retry::all().map(Probe::Retry));
    for slip in [Slip::Letter, Slip::Empty, Slip::TooMany] {
        probes.extend(
            "ABCabc"
                .chars()
                .map(|letter| Probe::LetterAfter(slip, letter)),
        );
    }
    probes.extend(Switch::all().map(Probe::Switch));
    probes
}

impl Tally {
    /// Passes a rule with no fault against it, if the games reached enough of it.
    pub(super) fn covered(&self, rule: Rule) -> Ruling {
        match self.gap(rule) {
            Some(gap) => ruling(rule, Verdict::Unknown, &gap),
            None => ruling(rule, Verdict::Pass, &self.evidence(rule)),
        }
    }

    /// What the games have not shown of `rule`.
    fn gap(&self, rule: Rule) -> Option<String> {
        let moves = self.computer_moves();
        let lacks = |is_kind: fn(&Probe) -> bool| !self.kept.iter().any(is_kind);
        let unseen = self
            .needed(rule)
            .into_iter()
            .find(|probe| !self.kept.contains(probe));
        Some(match (unseen, rule) {
            (Some(probe), _) if self.has_failed(Rule::Exits) && self.tries.contains_key(&probe) => {
                format!("The program broke down before it showed what it does with {probe}.")
            }
            (Some(probe), _) => format!("No game showed what the program does with {probe}."),
            (_, Rule::Computer) if moves < FEWEST_COMPUTER_MOVES => {
                format!("Only {moves} of the computer's moves could be seen.")
            }
            (_, Rule::Count) if lacks(|probe| matches!(probe, Probe::Unequal { .. })) => {
                "No game reached piles of different sizes.".to_owned()
            }
            (_, Rule::Empty) if lacks(|probe| matches!(probe, Probe::Empty(_))) => {
                "No game reached an empty pile.".to_owned()
            }
            _ => return None,
        })
    }

    /// Why `rule` passes.
    fn evidence(&self, rule: Rule) -> String {
        match rule {
            Rule::Start => format!(
                "All {} games started within the rule.",
                self.starts().count()
            ),
            Rule::Letters => {
                let refused = BAD_LETTERS.map(String::from).join(" ");
                format!("It took all six letters, and refused {refused}.")
            }
            Rule::Count => "It took 1 to 10 and the whole pile, and refused 0, -1 and too many, \
                            also twice in a row."
                .to_owned(),
            Rule::Empty => "It refused empty piles, and let the player choose again.".to_owned(),
            Rule::Move => {
                let moves: usize = self.games.iter().map(|game| game.record.player_moves).sum();
                format!("All {moves} moves of the player gave the right board.")
            }
            Rule::Computer => format!(
                "All {} moves were legal and announced, {} of \
                 them in lost positions.",
                self.computer_moves(),
                self.times_computer_faced(Board::is_lost)
            ),
            Rule::Ending => "It named the right winner in games won and in games lost.".to_owned(),
            Rule::Exits => "It never crashed or hung, and it stopped after the verdict.".to_owned(),
            _ => "Every message that came up is the samples' own.".to_owned(),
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
            Probe::Empty(letter) => !self.refuses(*letter) && self.tries.contains_key(probe),
            Probe::Exactly(_) => self.tries.contains_key(probe),
            Probe::Pair(first, second) => first == second,
            Probe::Unequal { .. }
            | Probe::Thrice(_)
            | Probe::LetterAfterEmpty(_)
            | Probe::Retry(_)
            | Probe::Switch(_)
            | Probe::LetterAfter(..) => false,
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
