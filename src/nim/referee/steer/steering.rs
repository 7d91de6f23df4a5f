//! Types the lines of one game, toward its goal.

use rand_pcg::Pcg32;

use super::goal::{Goal, Hazard};
use super::turn_plan::{BadAnswer, Chooser, TurnPlan, best};
use super::{aim, probing};
use crate::nim::referee::board::{Board, Pile, Side, Take, other_case};
use crate::nim::referee::judge::game::GameJudge;
use crate::nim::referee::judge::log::LetterUse;
use crate::nim::referee::judge::state::{Asked, PileAnswer};
use crate::nim::referee::probe::{Mistake, Probe};
use crate::nim::referee::rule::Rule;
use crate::nim::referee::tally::games::Tally;
use crate::nim::referee::tally::strategy::Endgame;

/// More inputs than this with no new board mean that the program takes none of our moves.
const MAX_INPUTS_A_TURN: usize = 18;
/// A game of probes ends after this many moves, so that the proof of a fault is short.
const SHORT_GAME: usize = 3;

pub(crate) struct Steering {
    goal: Goal,
    dice: Chooser,
    hazard: Option<Hazard>,
    turn: Progress,
    pub has_probed: bool,
}

/// How far the player's turn has come.
#[derive(Default)]
struct Progress {
    moves_before: usize,
    plan: Option<TurnPlan>,
    inputs: usize,
    has_counted: bool,
}

impl Steering {
    pub fn new(goal: Goal, seed: u64, hazard: Option<Hazard>) -> Self {
        Self {
            goal,
            dice: Chooser(Pcg32::new(seed, 0)),
            hazard,
            turn: Progress::default(),
            has_probed: false,
        }
    }

    /// The next line to type, or `None` when this game has no more to show.
    pub fn next(&mut self, game: &GameJudge, tally: &mut Tally) -> Option<String> {
        if game.log.player_moves != self.turn.moves_before {
            self.turn = Progress::default();
            self.turn.moves_before = game.log.player_moves;
        }
        self.turn.inputs += usize::from(!matches!(game.asked, Asked::Opening(_)));
        match (&game.asked, game.asked.pile_answer()) {
            _ if self.turn.inputs > MAX_INPUTS_A_TURN => None,
            (Asked::Pile, _) => self.pile(game, tally).map(String::from),
            (_, Some(answer)) => Some(self.count(game.turn.board, answer).to_string()),
            (asked, None) => asked.side_answer().map(str::to_owned),
        }
    }

    fn pile(&mut self, game: &GameJudge, tally: &mut Tally) -> Option<char> {
        let is_avoided =
            |it: &char| tally.avoids(*it) || game.log.letters.contains(&(*it, LetterUse::Refused));
        let avoided: String = "abcABC".chars().filter(is_avoided).collect();
        let spell = |pile: Pile, is_capital: bool| {
            let letter = [pile.letter(), other_case(pile.letter())][usize::from(is_capital)];
            [letter, other_case(letter)][usize::from(avoided.contains(letter))]
        };
        let is_usable = |take: &Take| !avoided.contains(spell(take.pile, false));
        let usable: Vec<Take> = game.turn.board.moves().filter(is_usable).collect();
        let plan = match self.turn.plan.take() {
            // The program refused a legal move, so try another.
            Some(plan) if self.turn.has_counted || !is_usable(&plan.take) => {
                TurnPlan::of(self.dice.pick(&usable)?)
            }
            Some(plan) => plan,
            None => self.plan(game, tally, &usable)?,
        };
        self.turn.has_counted = false;
        let plan = self.turn.plan.insert(plan);
        Some(match plan.bad.pop_front_if(is_no_count) {
            Some(BadAnswer::Letter(letter)) => letter,
            Some(BadAnswer::Pile(pile)) => spell(pile, self.dice.below(2) == 0),
            Some(BadAnswer::Elsewhere(pile, edge)) => {
                plan.bad.push_front(BadAnswer::Count(edge));
                spell(pile, false)
            }
            Some(BadAnswer::Count(_)) | None => spell(plan.take.pile, plan.is_capital),
        })
    }

    fn count(&mut self, board: Board, answer: &PileAnswer) -> i64 {
        let (Some(pile), None, Some(plan)) = (answer.pile, answer.mistake, &mut self.turn.plan)
        else {
            return answer.way_out();
        };
        // A program that asks again only for the count cannot be given a bad letter now.
        while plan.bad.pop_front_if(is_no_count).is_some() {}
        if let Some(BadAnswer::Count(edge)) = plan.bad.pop_front() {
            return edge.count(board[pile]);
        }
        self.turn.has_counted = true;
        let is_untried = |it: &i64| *it <= board[pile] && !answer.refused_counts.contains(it);
        let mut counts = [plan.take.count].into_iter().chain(1..=8);
        counts.find(is_untried).unwrap_or(1)
    }

    fn plan(&mut self, game: &GameJudge, tally: &mut Tally, usable: &[Take]) -> Option<TurnPlan> {
        let (board, goal, hazard) = (game.turn.board, self.goal, self.hazard);
        let is_safe = |take: Take| {
            let next = board.after(take);
            // A strategy has to be seen in these, and it never ends the game there.
            let is_wanted = matches!(goal, Goal::Endgame(it @ Endgame::OneLarge { .. }) if Endgame::of(next) == Some(it));
            hazard.is_none_or(|it| !it.covers(next)) || is_wanted && tally.tries_strategy()
        };
        let safe: Vec<Take> = usable.iter().copied().filter(|&it| is_safe(it)).collect();
        // A pile whose moves always went wrong is left alone while there is another.
        let has_wrong_moves = tally.has_failed(Rule::Move);
        let moves = best(&safe, |it| {
            has_wrong_moves && tally.kept.contains(&Probe::Move(it.pile))
        });
        if goal != Goal::Probes {
            let options = self.options(board, &moves, tally)?;
            let plan = TurnPlan::of(self.dice.pick(&options)?);
            return Some(self.with_a_mistake(plan, board, tally));
        } else if self.turn.moves_before >= SHORT_GAME && self.has_probed {
            return None;
        }
        let is_safe = |take| hazard.is_none_or(|it| !it.covers(board.after(take)));
        let (plan, probe) = probing::plan(&mut self.dice, game, tally, &moves, is_safe)?;
        if let Some(probe) = probe {
            *tally.tries.entry(probe).or_default() += 1;
            self.has_probed = true;
        }
        Some(plan)
    }

    /// The moves that serve the goal best, or `None` if the game has served it.
    fn options(&self, board: Board, moves: &[Take], tally: &Tally) -> Option<Vec<Take>> {
        Some(match self.goal {
            Goal::SameOpening if self.turn.moves_before == 0 => vec![*moves.first()?],
            Goal::SameOpening | Goal::Start | Goal::Probes => return None,
            Goal::EndWith(Side::Player) | Goal::LostPositions => best(moves, |it| {
                (board.after(it).total() > 0, board.after(it).is_lost())
            }),
            Goal::EndWith(Side::Computer) => best(moves, |it| board.after(it).nim_sum() == 0),
            Goal::Finish(wanted) => aim::at_finish(wanted, board, moves, tally.tries_strategy()),
            Goal::Endgame(wanted) => aim::at_endgame(wanted, board, moves),
            Goal::Watch(_) if board.open_piles().count() < 2 => return None,
            Goal::Watch(Some(pile)) if board[pile] > 0 => {
                best(moves, |it| board.after(it)[pile] == 0)
            }
            Goal::Watch(empty) if board.empty_pile() != empty => return None,
            Goal::Watch(_) => best(moves, |it| it == board.largest().take(1)),
            Goal::Wander => best(moves, |it| it.count <= 4),
        })
    }

    /// A bad answer may also spoil the end, as when the turns are counted to name the winner.
    fn with_a_mistake(&mut self, mut plan: TurnPlan, board: Board, tally: &Tally) -> TurnPlan {
        let has_won = |side| tally.kept.contains(&Probe::Winner(side));
        let odds = match self.goal {
            Goal::Wander => 16,
            Goal::Finish(_) | Goal::EndWith(Side::Player) | Goal::LostPositions
                if has_won(Side::Player) && has_won(Side::Computer) =>
            {
                8
            }
            _ => return plan,
        };
        plan.is_capital = self.dice.below(2) == 0;
        let is_harmless =
            |it: &&Mistake| !tally.has_failed(it.rule()) && !tally.has_failed(Rule::Exits);
        let mistake = Mistake::ALL.get(self.dice.below(odds)).filter(is_harmless);
        plan.bad
            .extend(mistake.and_then(|&it| self.dice.bad(it, board)));
        plan
    }
}

fn is_no_count(bad: &mut BadAnswer) -> bool {
    !matches!(bad, BadAnswer::Count(_))
}
