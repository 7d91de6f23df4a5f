//! A verdict for each rule: by a fault, by a doubt, or else by what the games have shown.

use std::collections::BTreeSet;

use super::games::{Seen, Tally};
use crate::nim::referee::board::{Board, other_case};
use crate::nim::referee::judge::log::Remark;
use crate::nim::referee::read::side_questions::{AnswerKind, is_about_another_game};
use crate::nim::referee::rule::Rule;
use crate::referee::{Checked, Ruling, Verdict};
use crate::status::Status;
use crate::transcript::State;

impl Tally {
    /// The verdicts after games that were steered to reach every rule.
    pub fn checked(&self) -> Checked {
        let mut checked = self.report(|rule| match rule {
            Rule::Start => self.start(),
            Rule::Letters => self.letters(),
            Rule::Count => self.count(),
            Rule::Empty => self.empty(),
            Rule::Move => self.players_move(),
            Rule::Computer => self.computer(),
            Rule::Random => self.random(),
            Rule::Ending => self.ending(),
            Rule::Exits => self.exits(),
            Rule::Wording => self.wording(),
            Rule::BonusPiles => self.bonus_piles(),
            Rule::BonusStrategy => self.bonus_strategy(),
        });
        if checked.rulings[Rule::Random as usize].verdict == Verdict::Pass {
            checked.notes.extend(self.repeats_its_dice());
        }
        let is_waiting = self
            .games
            .iter()
            .any(|it| it.transcript.state == State::Waiting);
        if self.is_another_game() {
            self.call_it_another_game(&mut checked);
        } else if self.starts().next().is_none() && is_waiting {
            let note = "If the game begins after questions that the referee cannot answer, give the \
                        answers: testplan check PROGRAM --opening=ANSWER,ANSWER";
            checked.notes.push(note.to_owned());
        }
        checked
    }

    /// The verdicts on games that someone else played.
    pub fn verified(&self) -> Checked {
        let has_doubts = self.logs().any(|log| !log.doubts.is_empty());
        let is_unplayed = self.games.iter().all(|game| {
            game.transcript.state == State::Unrecorded
                && game.log.player_moves == 0
                && game.log.kept.len() < 2
        });
        self.report(|rule| {
            let is_kept = match rule {
                Rule::Computer => self.logs().any(|log| log.has_computer_moves()),
                Rule::Random => self.moves_vary() || self.played_perfectly(),
                Rule::Wording => self.starts().next().is_some(),
                Rule::BonusPiles => self.start_looks_random(),
                Rule::BonusStrategy => self.played_perfectly(),
                Rule::Start | Rule::Letters | Rule::Count | Rule::Empty => self.has_kept(rule),
                Rule::Move | Rule::Ending | Rule::Exits => self.has_kept(rule),
            };
            let (verdict, evidence) = match (has_doubts, is_kept) {
                (false, _) if is_unplayed => (
                    Verdict::Unknown,
                    "The referee found no typed move in this text.",
                ),
                (_, true) => (Verdict::Pass, "Kept in this game."),
                (true, _) if rule.is_required() && rule != Rule::Random => (
                    Verdict::Unknown,
                    "Not seen in the part that the referee could read.",
                ),
                _ => (Verdict::NotAttempted, "This game does not show it."),
            };
            rule.ruling(verdict, evidence)
        })
    }

    /// A fault or a doubt decides a rule. `otherwise` decides the rest.
    fn report(&self, otherwise: impl Fn(Rule) -> Ruling) -> Checked {
        let decide = |rule| {
            let decided = self.without_computer(rule).or_else(|| self.by_fault(rule));
            decided
                .or_else(|| self.by_doubt(rule))
                .unwrap_or_else(|| otherwise(rule))
        };
        let notes = self.logs().flat_map(|log| log.notes.clone());
        let notes: BTreeSet<String> = notes.chain(self.menu_note()).collect();
        Checked {
            status: Status::Checked,
            problem: None,
            games: self.games.len(),
            computer_moves: self.computer_moves()
                - self.logs().map(|it| it.skipped_turns).sum::<usize>(),
            rulings: Rule::ALL.map(decide).into(),
            notes: notes.into_iter().collect(),
            timed_out: self.has_timed_out(),
            is_another_game: false,
        }
    }

    /// By the shortest game, among those that are certain and show the cause.
    fn by_fault(&self, rule: Rule) -> Option<Ruling> {
        let faults = self.unexplained(|log| &log.faults);
        let faults = faults.filter(|(_, fault)| self.rule_of(fault) == rule);
        let rank = |&seen: &Seen<Remark>| {
            (
                self.may_be_misled(seen),
                self.letter_behind(seen.1).is_none(),
                seen.1.place,
            )
        };
        let (game, fault) = faults.min_by_key(rank)?;
        let (mut verdict, mut sentence) = (Verdict::Fail, fault.sentence.clone());
        if self.may_be_misled((game, fault)) {
            verdict = Verdict::Unknown;
            sentence += " But the boards do not add up, or were misread, so this is not certain.";
        } else if let Some(letter) = self.letter_behind(fault) {
            let kind = ["small letters", "capitals"][usize::from(letter.is_uppercase())];
            sentence += &format!(
                " `{}` works and `{letter}` does not, so {kind} are the trouble.",
                other_case(letter)
            );
        }
        Some(game.ruling(rule, verdict, &sentence, fault.place))
    }

    fn by_doubt(&self, rule: Rule) -> Option<Ruling> {
        let doubts = self.unexplained(|log| &log.doubts);
        let doubts = doubts.filter(|(_, doubt)| doubt.rule == rule);
        let (game, doubt) = doubts.min_by_key(|(_, doubt)| doubt.place)?;
        Some(game.ruling(rule, Verdict::Unknown, &doubt.sentence, doubt.place))
    }

    /// Once the boards are known to be wrong, only what happens before the first move is certain.
    /// If the start is far off too and no move ever fits, it is more likely that we misread them.
    fn may_be_misled(&self, (game, fault): Seen<Remark>) -> bool {
        let has_wrong_boards = self.has_failed(Rule::Move);
        let is_far_off = |board: Board| !board.0.iter().any(|it| Board::START_SIZES.contains(it));
        let is_misread = self.has_failed(Rule::Start)
            && (has_wrong_boards || self.has_failed(Rule::Count))
            && !self.has_kept(Rule::Move)
            && self.starts().all(|(_, board, _)| is_far_off(board));
        let first_reply = game.log.computer_turns.first();
        let is_late = first_reply.is_some_and(|it| it.place.inputs <= fault.place.inputs);
        let rests_on_boards = !matches!(fault.rule, Rule::Start | Rule::Move | Rule::Wording);
        is_misread || has_wrong_boards && rests_on_boards && is_late
    }

    /// Only the computer's move shows that a turn was lost, or who "you" is.
    fn without_computer(&self, rule: Rule) -> Option<Ruling> {
        let (game, turn) = self
            .computer_turns()
            .next()
            .filter(|_| self.lacks_computer())?;
        let is_hidden = matches!(
            rule,
            Rule::Letters | Rule::Count | Rule::Empty | Rule::Random
        );
        if rule == Rule::Computer {
            let evidence = "There is no computer player: after each move the program asked for \
                            another. The computer must answer every move with one of its own.";
            return Some(game.ruling(rule, Verdict::Fail, evidence, turn.place));
        }
        let evidence = "This cannot be judged in a game that has no computer player.";
        (rule == Rule::Ending || is_hidden && !self.has_failed(rule))
            .then(|| rule.ruling(Verdict::Unknown, evidence))
    }

    fn menu_note(&self) -> Option<String> {
        let answers = self.starts().next()?.0.log.opening.iter();
        let items = answers.filter(|(_, answer)| answer.kind == AnswerKind::MenuItem);
        let keys: Vec<&str> = items.map(|(_, answer)| answer.typed.as_str()).collect();
        let keys = Some(keys.join(", then ")).filter(|keys| !keys.is_empty())?;
        Some(format!(
            "The program starts with a menu. Only its choice {keys} was tested."
        ))
    }

    fn is_another_game(&self) -> bool {
        self.kept.is_empty()
            && !self.has_failed(Rule::Exits)
            && self.games.first().is_some_and(|game| {
                let has_ended =
                    game.transcript.state == State::Exited(0) && game.transcript.turns.is_empty();
                is_about_another_game(&game.transcript.text(), has_ended)
            })
    }

    fn call_it_another_game(&self, checked: &mut Checked) {
        let (game, evidence) = (&self.games[0], "This is not three-pile Nim.");
        checked.rulings = Rule::ALL
            .map(|it| it.ruling(Verdict::Unknown, evidence))
            .into();
        let end = game
            .log
            .doubts
            .last()
            .map(|it| it.place)
            .unwrap_or_default();
        checked.rulings[0] = game.ruling(Rule::Start, Verdict::Unknown, evidence, end);
        let why = "It never shows three piles, nor asks for one, so no rule was judged. See whether \
                   this is the right program.";
        checked.notes = vec![format!("{evidence} {why}")];
        checked.is_another_game = true;
    }
}
