//! What must be tried, and seen kept, before a rule passes. No rule passes on no evidence.

use super::games::Tally;
use crate::nim::referee::board::{Board, Pile, Side, other_case};
use crate::nim::referee::probe::{BAD_LETTERS, Probe};
use crate::nim::referee::rule::Rule;
use crate::referee::{Ruling, Verdict};

/// A fault that shows in one move out of ten escapes this many about once in 40,000 checks.
pub(crate) const COMPUTER_MOVES: usize = 100;
pub(crate) const LOST_POSITIONS: usize = 15;
/// With fewer computer moves than this, too little was seen to pass it.
const MIN_COMPUTER_MOVES: usize = 70;

impl Tally {
    pub(super) fn start(&self) -> Ruling {
        let games = self.starts().count();
        let evidence = format!("All {games} games started within the rule.");
        self.if_kept(Rule::Start, &[Probe::Start], &evidence)
    }

    pub(super) fn letters(&self) -> Ruling {
        let refused = BAD_LETTERS.map(String::from).join(" ");
        let evidence = format!("It took all six letters, and refused {refused}.");
        self.if_kept(Rule::Letters, &self.needed(Rule::Letters), &evidence)
    }

    pub(super) fn count(&self) -> Ruling {
        let evidence = "It took 1 to 10 and the whole pile, and refused 0, -1 and too many, also twice in a row.";
        let ruling = self.if_kept(Rule::Count, &self.needed(Rule::Count), evidence);
        let is_unequal = |probe: &Probe| matches!(probe, Probe::Unequal { .. });
        self.if_any(
            is_unequal,
            ruling,
            "No game reached piles of different sizes.",
        )
    }

    pub(super) fn empty(&self) -> Ruling {
        let evidence = "It refused empty piles, and let the player choose again.";
        let ruling = self.if_kept(Rule::Empty, &self.needed(Rule::Empty), evidence);
        let is_empty = |probe: &Probe| matches!(probe, Probe::Empty(_));
        self.if_any(is_empty, ruling, "No game reached an empty pile.")
    }

    pub(super) fn players_move(&self) -> Ruling {
        let moves: usize = self.logs().map(|log| log.player_moves).sum();
        let evidence = format!("All {moves} moves of the player gave the right board.");
        let piles = Pile::ALL.into_iter().filter(|&pile| self.is_usable(pile));
        let needed: Vec<Probe> = piles.map(Probe::Move).collect();
        self.if_kept(Rule::Move, &needed, &evidence)
    }

    pub(super) fn computer(&self) -> Ruling {
        let moves = self.computer_turns().filter_map(|(_, it)| it.take).count();
        if moves < MIN_COMPUTER_MOVES {
            let gap = format!("Only {moves} of the computer's moves could be seen.");
            return Rule::Computer.ruling(Verdict::Unknown, &gap);
        }
        let lost = self.times_computer_faced(Board::is_lost);
        let evidence = format!(
            "All {moves} moves were legal and announced, {lost} of them in lost positions."
        );
        Rule::Computer.ruling(Verdict::Pass, &evidence)
    }

    pub(super) fn ending(&self) -> Ruling {
        let needed = [Side::Player, Side::Computer].map(Probe::Winner);
        let evidence = "It named the right winner in games won and in games lost.";
        self.if_kept(Rule::Ending, &needed, evidence)
    }

    pub(super) fn exits(&self) -> Ruling {
        let evidence = "It never crashed or hung, and it stopped after the verdict.";
        self.if_kept(Rule::Exits, &[Probe::Stops], evidence)
    }

    pub(super) fn wording(&self) -> Ruling {
        let evidence = "Every message that came up is the samples' own.";
        self.if_kept(Rule::Wording, &[Probe::Stops], evidence)
    }

    pub(super) fn has_kept(&self, rule: Rule) -> bool {
        self.kept.iter().any(|probe| probe.rule() == rule)
    }

    /// A pass, if something is `needed` and all of it was kept.
    fn if_kept(&self, rule: Rule, needed: &[Probe], evidence: &str) -> Ruling {
        let gap = match needed.iter().find(|probe| !self.kept.contains(probe)) {
            Some(probe) if self.has_failed(Rule::Exits) && self.tries.contains_key(probe) => {
                format!("The program broke down before it showed what it does with {probe}.")
            }
            Some(probe) => format!("No game showed what the program does with {probe}."),
            None if needed.is_empty() => "No game got far enough to try it.".to_owned(),
            None => return rule.ruling(Verdict::Pass, evidence),
        };
        rule.ruling(Verdict::Unknown, &gap)
    }

    /// Lets a pass stand only if some probe of a kind was kept.
    fn if_any(&self, is_kind: fn(&Probe) -> bool, mut ruling: Ruling, gap: &str) -> Ruling {
        if ruling.verdict == Verdict::Pass && !self.kept.iter().any(is_kind) {
            (ruling.verdict, ruling.evidence) = (Verdict::Unknown, gap.to_owned());
        }
        ruling
    }

    /// A pile that the program never takes is the fault of `letters` alone.
    fn is_usable(&self, pile: Pile) -> bool {
        !(self.avoids(pile.letter()) && self.avoids(other_case(pile.letter())))
    }

    /// Some probes cannot be reached against some opponents or prompts, so a pass does without them.
    fn needed(&self, rule: Rule) -> Vec<Probe> {
        let is_needed = |probe: &Probe| match *probe {
            Probe::Letter(_) | Probe::BadLetter(_) => true,
            Probe::Count(pile, _) => self.is_usable(pile),
            Probe::Empty(letter) => !self.avoids(letter) && self.tries.contains_key(probe),
            Probe::Exactly(_) => self.tries.contains_key(probe),
            Probe::Pair(first, second) => first == second,
            _ => false,
        };
        let probes = Probe::of_input().into_iter();
        probes
            .filter(|it| it.rule() == rule && is_needed(it))
            .collect()
    }
}
