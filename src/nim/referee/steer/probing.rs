//! Plans the turns of a game of probes: which probe fits this board, and what to type for it.

use super::{Bad, Plan, Steering, prefer};
use crate::nim::referee::Rule;
use crate::nim::referee::board::{Board, Pile, Take};
use crate::nim::referee::judge::Game;
use crate::nim::referee::probe::{Edge, Probe, Slip};
use crate::nim::referee::tally::{Tally, wanted_probes};

/// How often a probe is played before it is given up as out of reach.
const TRIES: usize = 3;

impl Steering {
    /// The first pending probe that fits this board, or else a move that may make one fit.
    pub(super) fn probe(&mut self, game: &Game, tally: &mut Tally, moves: &[Take]) -> Option<Plan> {
        let board = game.board;
        let is_broken_here = |rule| game.record.faults.iter().any(|fault| fault.rule == rule);
        let mut pending = pending_probes(tally);
        pending.retain(|probe| !game.record.kept.contains(probe) && !is_broken_here(probe.rule()));
        let small = prefer(moves, |take| {
            take.count <= 3 && take.count < board[take.pile]
        });
        let any = self.pick(&small)?;
        for &probe in &pending {
            if let Some(plan) = self.plan_for(probe, board, any)
                && !self.would_end(board, plan.take)
            {
                *tally.tries.entry(probe).or_default() += 1;
                self.has_probed = true;
                return Some(plan);
            }
        }
        let empties = |take: &Take| {
            take.count == board[take.pile]
                && pending.iter().any(|probe| match probe {
                    Probe::Empty(letter) => Pile::from_letter(*letter) == Some(take.pile),
                    Probe::LetterAfterEmpty(pile) => *pile == take.pile,
                    Probe::Retry(retry) => {
                        retry.after == Slip::Empty
                            && retry.pile != take.pile
                            && board.empty_pile().is_none()
                    }
                    Probe::LetterAfter(slip, _) => {
                        *slip == Slip::Empty && board.empty_pile().is_none()
                    }
                    Probe::Pair(first, second) => [first, second].contains(&&Slip::Empty),
                    probe => *probe == Probe::Thrice(Slip::Empty),
                })
        };
        let fits = |board: Board| {
            pending.iter().any(|probe| match probe {
                Probe::Retry(retry) => retry.is_telling(board),
                Probe::Switch(switch) => switch.is_telling(board),
                _ => false,
            })
        };
        // A computer that plays to win spoils most boards, but its reply can be foreseen.
        let plays_to_win = tally.tries_strategy();
        let leads_there = |take: &Take| {
            let next = board.after(*take);
            match plays_to_win {
                true => next.winning_moves().any(|reply| fits(next.after(reply))),
                false => fits(next) && next[take.pile] > 2,
            }
        };
        let mut helpful: Vec<Take> = moves
            .iter()
            .copied()
            .filter(|take| empties(take) || leads_there(take))
            .collect();
        helpful.push(any);
        let take = self.pick(&helpful)?;
        (!pending.is_empty() && board.open_piles().count() > 1).then(|| Plan::of(take))
    }

    fn plan_for(&mut self, probe: Probe, board: Board, any: Take) -> Option<Plan> {
        let on = |pile: Pile, edge: Edge| {
            let size = board[pile];
            let count = if edge.slip().is_some() {
                any.count.min(size)
            } else {
                edge.count(size)
            };
            let bad = edge.slip().map(|_| Bad::Count(edge)).into_iter().collect();
            (size > 0 && Edge::of(edge.count(size), size) == edge).then_some(Plan {
                bad,
                ..Plan::of(Take { pile, count })
            })
        };
        let after = |bad: &[Bad]| {
            Some(Plan {
                bad: bad.iter().copied().collect(),
                ..Plan::of(any)
            })
        };
        match probe {
            Probe::Letter(letter) => {
                let pile = Pile::from_letter(letter).filter(|&pile| board[pile] > 0)?;
                Some(Plan {
                    capital: letter.is_uppercase(),
                    ..Plan::of(Take {
                        pile,
                        count: board[pile].min(2),
                    })
                })
            }
            Probe::LetterAfterEmpty(pile) if board[pile] == 0 => {
                after(&[Bad::Pile(pile), Bad::Letter('d')])
            }
            // With an empty pile about, these could be refused for the wrong reason.
            Probe::BadLetter(_)
            | Probe::Pair(
                Slip::Letter | Slip::Zero | Slip::Negative | Slip::TooMany,
                Slip::Letter,
            )
            | Probe::Thrice(Slip::Letter)
                if board.empty_pile().is_some() =>
            {
                None
            }
            Probe::BadLetter(letter) => after(&[Bad::Letter(letter)]),
            Probe::Empty(letter) if board[Pile::from_letter(letter)?] == 0 => {
                after(&[Bad::Letter(letter)])
            }
            Probe::Count(pile, edge) => on(pile, edge),
            Probe::Exactly(count) => Some(Take { count, ..any })
                .filter(|&take| board.allows(take))
                .map(Plan::of),
            Probe::Unequal { pile, other, edge }
                if board[pile] != board[other]
                    && (board[pile] > board[other]) == (edge == Edge::Whole) =>
            {
                on(pile, edge)
            }
            Probe::Pair(first, second) => {
                after(&[self.bad(first, board)?, self.bad(second, board)?])
            }
            Probe::Retry(retry) if retry.is_telling(board) => {
                let mut plan = on(retry.pile, retry.edge)?;
                plan.bad.push_front(self.bad(retry.after, board)?);
                // A small move keeps the board fit for the next probe.
                if retry.edge != Edge::Whole {
                    plan.take.count = 1;
                }
                Some(plan)
            }
            Probe::LetterAfter(slip, letter) => {
                let mut plan = self.plan_for(Probe::Letter(letter), board, any)?;
                plan.bad.push_front(self.bad(slip, board)?);
                Some(plan)
            }
            // A pile of one may be taken with no question for a count.
            Probe::Switch(switch) if board[switch.from] > 1 && switch.is_telling(board) => {
                let mut plan = on(switch.to, switch.edge)?;
                let edge = self.pick(&[Edge::Over, Edge::Zero, Edge::Negative])?;
                plan.bad.push_front(Bad::Elsewhere(switch.from, edge));
                Some(plan)
            }
            Probe::Thrice(slip) => after(&[self.bad(slip, board)?; 3]),
            _ => None,
        }
    }

    pub(super) fn bad(&mut self, slip: Slip, board: Board) -> Option<Bad> {
        match slip {
            Slip::Letter => Some(Bad::Letter(self.pick(&['d', 'z'])?)),
            Slip::Empty => board.empty_pile().map(Bad::Pile),
            Slip::Zero => Some(Bad::Count(Edge::Zero)),
            Slip::Negative => Some(Bad::Count(Edge::Negative)),
            Slip::TooMany => Some(Bad::Count(Edge::Over)),
        }
    }
}

/// The probes that are still worth playing. One that needs a broken rule would only break it again.
pub(in crate::nim::referee) fn pending_probes(tally: &Tally) -> Vec<Probe> {
    let failed = [Rule::Letters, Rule::Count, Rule::Empty]
        .map(|rule| tally.has_failed(rule).then_some(rule));
    let asks_pile_again = tally
        .kept
        .iter()
        .any(|probe| matches!(probe, Probe::LetterAfter(Slip::TooMany, _)));
    let can_switch = asks_pile_again && !tally.has_failed(Rule::Move);
    let is_pending = |probe: &Probe| {
        let needs = match *probe {
            // Other rules need to know which letters work.
            Probe::Letter(letter) => {
                return !tally.kept.contains(probe)
                    && !tally.refuses(letter)
                    && tally.tries.get(probe) < Some(&TRIES);
            }
            Probe::Empty(letter) if tally.refuses(letter) => return false,
            Probe::Switch(_) if !can_switch => return false,
            Probe::Pair(first, _) | Probe::LetterAfter(first, _) => first.rule(),
            Probe::Retry(retry) => retry.after.rule(),
            Probe::LetterAfterEmpty(_) => Rule::Empty,
            _ => probe.rule(),
        };
        !tally.kept.contains(probe)
            && tally.tries.get(probe) < Some(&TRIES)
            && !failed.contains(&Some(needs))
            && !failed.contains(&Some(probe.rule()))
    };
    wanted_probes().into_iter().filter(is_pending).collect()
}
