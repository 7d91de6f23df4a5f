//! The answers for one turn, and the dice that choose among equally good ones.

use std::collections::VecDeque;

use rand::Rng;
use rand_pcg::Pcg32;

use crate::nim::referee::board::{Board, Pile, Take};
use crate::nim::referee::probe::{Edge, Mistake};

pub(super) struct TurnPlan {
    /// What to type before the move.
    pub bad: VecDeque<BadAnswer>,
    pub take: Take,
    pub is_capital: bool,
}

#[derive(Clone, Copy)]
pub(super) enum BadAnswer {
    Letter(char),
    Pile(Pile),
    Count(Edge),
    /// A bad count on another pile than that of the move.
    Elsewhere(Pile, Edge),
}

impl TurnPlan {
    pub fn of(take: Take) -> Self {
        let (bad, is_capital) = (VecDeque::new(), false);
        Self {
            bad,
            take,
            is_capital,
        }
    }

    pub fn after(mut self, bad: BadAnswer) -> Self {
        self.bad.push_front(bad);
        self
    }
}

pub(super) struct Chooser(pub Pcg32);

impl Chooser {
    /// From the generator's raw words, so that a seed steers alike in every version of `rand`.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> Option<T> {
        options.get(self.below(options.len().max(1))).copied()
    }

    pub fn bad(&mut self, mistake: Mistake, board: Board) -> Option<BadAnswer> {
        match mistake {
            Mistake::Letter => self.pick(&['d', 'z']).map(BadAnswer::Letter),
            Mistake::Empty => board.empty_pile().map(BadAnswer::Pile),
            Mistake::Zero => Some(BadAnswer::Count(Edge::Zero)),
            Mistake::Negative => Some(BadAnswer::Count(Edge::Negative)),
            Mistake::TooMany => Some(BadAnswer::Count(Edge::Over)),
        }
    }
}

/// The moves that share the highest score.
pub(super) fn best<S: Ord>(moves: &[Take], score: impl Fn(Take) -> S) -> Vec<Take> {
    let scored: Vec<(S, Take)> = moves.iter().map(|&take| (score(take), take)).collect();
    let highest = scored.iter().map(|(score, _)| score).max();
    let best = scored.iter().filter(|(score, _)| Some(score) == highest);
    best.map(|(_, take)| *take).collect()
}
