//! The games so far, and which rule each of their faults costs: one fault costs one rule.

use std::collections::{BTreeMap, BTreeSet};

use crate::nim::referee::board::{Board, other_case};
use crate::nim::referee::judge::log::{ComputerTurn, GameLog, LetterUse, Place, Remark};
use crate::nim::referee::probe::Probe;
use crate::nim::referee::rule::Rule;
use crate::referee::{Proof, Ruling, Verdict};
use crate::transcript::{State, Transcript};

/// How much of an endless printer's output a proof keeps.
const FLOOD_LINES: usize = 12;
/// How many right moves with `A` it takes to blame `a` for its wrong ones.
const RIGHT_MOVES: usize = 3;
/// A computer that lets this many turns pass, and never moves, is none.
const SKIPPED_TURNS: usize = 3;

pub(crate) struct JudgedGame {
    pub transcript: Transcript,
    pub log: GameLog,
    pub seed: Option<u64>,
    /// Whether its random choices are known to be drawn afresh, and no repeat of an earlier game's.
    pub is_independent: bool,
    /// Where it begins in a pasted file.
    pub first_line: usize,
}

#[derive(Default)]
pub(crate) struct Tally {
    pub games: Vec<JudgedGame>,
    pub kept: BTreeSet<Probe>,
    /// How often each probe was played on purpose.
    pub tries: BTreeMap<Probe, usize>,
    letters: BTreeMap<(char, LetterUse), usize>,
    /// The rules with a fault that no other fault could explain.
    proved: BTreeSet<Rule>,
    failed: BTreeSet<Rule>,
}

/// Something that happened, and its game.
pub(super) type Seen<'a, T> = (&'a JudgedGame, &'a T);

impl Tally {
    pub fn of(games: Vec<JudgedGame>) -> Self {
        let mut tally = Self::default();
        tally.extend(games);
        tally
    }

    pub fn add(&mut self, game: JudgedGame) {
        self.extend(vec![game]);
    }

    fn extend(&mut self, games: Vec<JudgedGame>) {
        for game in games {
            self.kept.extend(&game.log.kept);
            for &letter in &game.log.letters {
                *self.letters.entry(letter).or_default() += 1;
            }
            self.games.push(game);
        }
        let sure = self
            .seen(|log| &log.faults)
            .filter(|(_, it)| it.unless.is_empty());
        self.proved = sure.map(|(_, fault)| self.rule_of(fault)).collect();
        let faults = self.unexplained(|log| &log.faults);
        self.failed = faults.map(|(_, fault)| self.rule_of(fault)).collect();
    }

    pub fn has_failed(&self, rule: Rule) -> bool {
        self.failed.contains(&rule)
    }

    pub fn has_timed_out(&self) -> bool {
        let mut games = self.games.iter();
        games.any(|game| game.transcript.state == State::TimedOut)
    }

    pub fn lacks_computer(&self) -> bool {
        let skipped: usize = self.logs().map(|log| log.skipped_turns).sum();
        let is_enough = skipped >= SKIPPED_TURNS || self.logs().any(|log| log.is_over);
        is_enough && skipped > 0 && skipped == self.computer_moves()
    }

    /// Whether the other case of `letter` is the safer one to type.
    pub fn avoids(&self, letter: char) -> bool {
        self.times(letter, LetterUse::Refused) > 0 || self.is_suspect(letter)
    }

    /// Whether moves with `letter` always went wrong, and those with its other case never did.
    fn is_suspect(&self, letter: char) -> bool {
        self.times(letter, LetterUse::Suspect) > 0
            && self.times(letter, LetterUse::Worked) == 0
            && self.times(other_case(letter), LetterUse::Suspect) == 0
    }

    fn times(&self, letter: char, taken: LetterUse) -> usize {
        self.letters.get(&(letter, taken)).copied().unwrap_or(0)
    }

    /// The letter that is behind a fault, if the program handles it rightly in the other case only.
    pub(super) fn letter_behind(&self, fault: &Remark) -> Option<char> {
        fault.letter.filter(|&letter| {
            self.avoids(letter)
                && self.times(letter, LetterUse::Worked) == 0
                && self.times(other_case(letter), LetterUse::Worked) >= RIGHT_MOVES
        })
    }

    pub(super) fn rule_of(&self, fault: &Remark) -> Rule {
        self.letter_behind(fault)
            .map_or(fault.rule, |_| Rule::Letters)
    }

    /// The remarks that no broken rule explains.
    pub(super) fn unexplained(
        &self,
        list: fn(&GameLog) -> &Vec<Remark>,
    ) -> impl Iterator<Item = Seen<'_, Remark>> {
        let is_explained = |it: &Remark| it.unless.iter().any(|rule| self.proved.contains(rule));
        self.seen(list).filter(move |(_, it)| !is_explained(it))
    }

    pub fn logs(&self) -> impl Iterator<Item = &GameLog> {
        self.games.iter().map(|game| &game.log)
    }

    pub fn starts(&self) -> impl Iterator<Item = (&JudgedGame, Board, Place)> {
        let games = self.games.iter();
        games.filter_map(|game| game.log.start.map(|(board, place)| (game, board, place)))
    }

    pub fn computer_moves(&self) -> usize {
        self.computer_turns().count()
    }

    pub fn times_computer_faced(&self, is_wanted: impl Fn(Board) -> bool) -> usize {
        let turns = self.computer_turns();
        turns.filter(|(_, turn)| is_wanted(turn.board)).count()
    }

    pub(super) fn computer_turns(&self) -> impl Iterator<Item = Seen<'_, ComputerTurn>> {
        self.seen(|log| &log.computer_turns)
    }

    pub(super) fn seen<'a, T: 'a>(
        &'a self,
        list: fn(&GameLog) -> &Vec<T>,
    ) -> impl Iterator<Item = Seen<'a, T>> {
        let games = self.games.iter();
        games.flat_map(move |game| list(&game.log).iter().map(move |it| (game, it)))
    }
}

impl JudgedGame {
    pub fn new(transcript: Transcript, log: GameLog) -> Self {
        Self {
            transcript,
            log,
            seed: None,
            is_independent: true,
            first_line: 0,
        }
    }

    /// A ruling that shows this game as far as `place`.
    pub(super) fn ruling(
        &self,
        rule: Rule,
        verdict: Verdict,
        evidence: &str,
        place: Place,
    ) -> Ruling {
        let mut transcript = self.transcript.clone();
        if place.inputs < transcript.turns.len() {
            transcript.turns.truncate(place.inputs);
            transcript.state = State::Waiting;
        }
        if transcript.state == State::Flooded {
            let output = transcript.last_output_mut();
            let lines = output.split_inclusive('\n').take(FLOOD_LINES);
            let kept: usize = lines.map(str::len).sum();
            output.truncate(output.floor_char_boundary(kept.min(100 * FLOOD_LINES)));
        }
        let line = place.line.min(transcript.lines().len().saturating_sub(1));
        let mut ruling = rule.ruling(verdict, evidence);
        ruling.proof = Some(Proof {
            transcript,
            line,
            seed: self.seed,
            first_line: self.first_line,
        });
        ruling
    }
}
