//! Adds up the games played so far, and turns them into a verdict for each rule.

mod coverage;
mod habits;
mod starts;
mod strategy;

use std::collections::{BTreeMap, BTreeSet};

use super::board::Board;
use super::judge::{ComputerTurn, Place, Record, Remark};
use super::probe::Probe;
use super::{Checked, Proof, Rule, Ruling, Verdict};
use crate::status::Status;
use crate::transcript::{State, Transcript};
pub(super) use coverage::{COMPUTER_MOVES, LOST_POSITIONS, wanted_probes};
pub(super) use strategy::Endgame;

/// How much of an endless printer's output a proof keeps.
const FLOOD_LINES: usize = 12;

pub(super) struct Played {
    pub transcript: Transcript,
    pub record: Record,
    pub seed: Option<u64>,
    /// Whether its random choices are known to be drawn afresh, and no repeat of an earlier game's.
    pub is_independent: bool,
}

#[derive(Default)]
pub(super) struct Tally {
    pub games: Vec<Played>,
    pub kept: BTreeSet<Probe>,
    /// How often each probe was played on purpose.
    pub tries: BTreeMap<Probe, usize>,
}

/// Something that happened in one of the games.
struct Seen<'a, T> {
    game: &'a Played,
    what: &'a T,
}

impl Tally {
    pub fn add(&mut self, game: Played) {
        self.kept.extend(&game.record.kept);
        self.games.push(game);
    }

    pub fn has_failed(&self, rule: Rule) -> bool {
        self.faults(rule).next().is_some()
    }

    pub fn refuses(&self, letter: char) -> bool {
        self.games
            .iter()
            .any(|game| game.record.refused_letters.contains(&letter))
    }

    pub fn computer_moves(&self) -> usize {
        self.computer_turns().count()
    }

    pub fn times_computer_faced(&self, is_wanted: impl Fn(Board) -> bool) -> usize {
        self.computer_turns()
            .filter(|turn| is_wanted(turn.what.board))
            .count()
    }

    /// The verdicts after games that were steered to reach every rule.
    pub fn checked(&self) -> Checked {
        let random = self.random();
        let mut checked = self.report(|rule| match rule {
            Rule::Random => random.clone(),
            Rule::BonusPiles => self.bonus_piles(),
            Rule::BonusStrategy => self.bonus_strategy(),
            _ => self.covered(rule),
        });
        if random.verdict == Verdict::Pass {
            checked.notes.extend(self.repeats_its_dice());
        }
        checked
    }

    /// The verdicts on one game that someone else played.
    pub fn verified(&self) -> Checked {
        let doubt = self.seen(|record| &record.doubts).next();
        let is_unplayed = self.games.iter().all(|game| {
            game.transcript.state == State::Unrecorded
                && game.record.player_moves == 0
                && game.record.kept.len() < 2
        });
        self.report(|rule| {
            let is_kept = match rule {
                Rule::Computer => self.computer_moves() > 0,
                Rule::Random => self.moves_vary() || self.played_perfectly(),
                Rule::Wording => self.starts().next().is_some(),
                Rule::BonusPiles => self.start_looks_random(),
                Rule::BonusStrategy => self.played_perfectly(),
                _ => self.kept.iter().any(|probe| probe.rule() == rule),
            };
            match (&doubt, is_kept) {
                (None, _) if is_unplayed => ruling(
                    rule,
                    Verdict::Unknown,
                    "The referee found no typed move in this text.",
                ),
                (_, true) => ruling(rule, Verdict::Pass, "Kept in this game."),
                (Some(_), false) if rule.is_required() && rule != Rule::Random => ruling(
                    rule,
                    Verdict::Unknown,
                    "Not seen in the part that the referee could read.",
                ),
                _ => ruling(rule, Verdict::NotAttempted, "This game does not show it."),
            }
        })
    }

    /// A fault or a doubt decides a rule. `otherwise` decides the rest.
    fn report(&self, otherwise: impl Fn(Rule) -> Ruling) -> Checked {
        let decide = |rule| {
            let doubts = self.unexplained(rule, |record| &record.doubts);
            if let Some(fault) = self
                .faults(rule)
                .min_by_key(|fault| (self.may_be_misled(fault), fault.what.place))
            {
                if self.may_be_misled(&fault) {
                    let sentence = format!(
                        "{} But the boards do not add up, or were misread, so this is not certain.",
                        fault.what.sentence
                    );
                    return fault
                        .game
                        .ruling(rule, Verdict::Unknown, &sentence, fault.what.place);
                }
                fault
                    .game
                    .ruling(rule, Verdict::Fail, &fault.what.sentence, fault.what.place)
            } else if let Some(doubt) = doubts.min_by_key(|doubt| doubt.what.place) {
                doubt.game.ruling(
                    rule,
                    Verdict::Unknown,
                    &doubt.what.sentence,
                    doubt.what.place,
                )
            } else {
                otherwise(rule)
            }
        };
        let notes: BTreeSet<&String> = self
            .seen(|record| &record.notes)
            .map(|note| note.what)
            .collect();
        Checked {
            status: Status::Checked,
            problem: None,
            games: self.games.len(),
            computer_moves: self.computer_moves(),
            rulings: Rule::ALL.map(decide).into(),
            notes: notes.into_iter().cloned().collect(),
            timed_out: self
                .games
                .iter()
                .any(|game| game.transcript.state == State::TimedOut),
            is_another_game: false,
        }
    }

    fn faults(&self, rule: Rule) -> impl Iterator<Item = Seen<'_, Remark>> {
        self.unexplained(rule, |record| &record.faults)
    }

    /// The remarks on `rule` that no other broken rule explains.
    fn unexplained(
        &self,
        rule: Rule,
        list: fn(&Record) -> &Vec<Remark>,
    ) -> impl Iterator<Item = Seen<'_, Remark>> {
        let faults = || self.seen(|record| &record.faults).map(|fault| fault.what);
        let is_proved = move |other: &Rule| {
            faults().any(|fault| fault.rule == *other && fault.unless.is_empty())
        };
        self.seen(list).filter(move |remark| {
            remark.what.rule == rule && !remark.what.unless.iter().any(is_proved)
        })
    }

    /// Once the boards are known to be wrong, only what happens before the first move is certain.
    /// If the start is far off too and no move ever fits, it is more likely that we misread them.
    fn may_be_misled(&self, fault: &Seen<Remark>) -> bool {
        let has_wrong_boards = self.has_failed(Rule::Move);
        let is_far_off = self
            .starts()
            .all(|(_, board, _)| !board.0.iter().any(|size| (10..=20).contains(size)));
        let is_misread = self.has_failed(Rule::Start)
            && is_far_off
            && (has_wrong_boards || self.has_failed(Rule::Count))
            && !self.kept.iter().any(|probe| probe.rule() == Rule::Move);
        let first_move = fault
            .game
            .record
            .computer_turns
            .first()
            .map(|turn| turn.place.turns);
        let rests_on_boards = !matches!(fault.what.rule, Rule::Start | Rule::Move | Rule::Wording);
        is_misread
            || has_wrong_boards
                && rests_on_boards
                && first_move.is_some_and(|turns| turns <= fault.what.place.turns)
    }

    fn computer_turns(&self) -> impl Iterator<Item = Seen<'_, ComputerTurn>> {
        self.seen(|record| &record.computer_turns)
    }

    fn seen<'a, T: 'a>(
        &'a self,
        list: fn(&Record) -> &Vec<T>,
    ) -> impl Iterator<Item = Seen<'a, T>> {
        self.games.iter().flat_map(move |game| {
            list(&game.record)
                .iter()
                .map(move |what| Seen { game, what })
        })
    }
}

impl Played {
    /// A ruling that shows this game as far as `place`.
    fn ruling(&self, rule: Rule, verdict: Verdict, evidence: &str, place: Place) -> Ruling {
        let mut transcript = self.transcript.clone();
        if place.turns < transcript.turns.len() {
            transcript.turns.truncate(place.turns);
            transcript.state = State::Waiting;
        }
        if transcript.state == State::Flooded {
            let output = transcript.last_output_mut();
            let kept = output
                .split_inclusive('\n')
                .take(FLOOD_LINES)
                .map(str::len)
                .sum::<usize>();
            output.truncate(output.floor_char_boundary(kept.min(100 * FLOOD_LINES)));
        }
        let line = place.line.min(transcript.lines().len().saturating_sub(1));
        Ruling {
            proof: Some(Proof {
                transcript,
                line,
                seed: self.seed,
            }),
            ..ruling(rule, verdict, evidence)
        }
    }
}

fn ruling(rule: Rule, verdict: Verdict, evidence: &str) -> Ruling {
    Ruling {
        rule: rule.definition(),
        verdict,
        evidence: evidence.to_owned(),
        proof: None,
    }
}
