//! The two opponents.

use clap::ValueEnum;

use super::{Letter, Move, Nim};
use crate::games::Dice;

/// How the computer chooses its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Computer {
    /// A random pile that has objects, then a random count
    Random,
    /// A winning move whenever there is one
    Perfect,
}

impl Computer {
    /// A legal move, or `None` once the game is over.
    pub fn choose(self, nim: &Nim, dice: &mut Dice) -> Option<Move> {
        if nim.is_over() {
            return None;
        }
        match self {
            Self::Random => Some(random_move(nim, dice)),
            Self::Perfect => winning_move(nim).or_else(|| slowest_move(nim)),
        }
    }
}

fn random_move(nim: &Nim, dice: &mut Dice) -> Move {
    let mut letters = Letter::ALL.to_vec();
    letters.retain(|&letter| !nim.pile(letter).is_empty());
    let pile = dice.pick(&letters);
    let count = dice.roll(1, nim.pile(pile).size());
    Move { pile, count }
}

fn winning_move(nim: &Nim) -> Option<Move> {
    let sizes = nim.sizes();
    Letter::ALL.into_iter().find_map(|pile| {
        let index = pile as usize;
        let others = [sizes[(index + 1) % 3], sizes[(index + 2) % 3]];
        // A pile as large as the nim-sum of the other two brings the whole nim-sum to zero.
        let mut leave = others[0] ^ others[1];
        // The misère ending: once only single objects remain, leave an odd number of them.
        if others.iter().all(|&size| size <= 1) {
            leave = 1 - leave;
        }
        (leave < sizes[index]).then(|| Move {
            pile,
            count: sizes[index] - leave,
        })
    })
}

/// In a lost position, a long game gives the opponent the most chances to slip.
fn slowest_move(nim: &Nim) -> Option<Move> {
    let largest = nim.sizes().into_iter().max()?;
    let pile = Letter::ALL
        .into_iter()
        .find(|&letter| nim.pile(letter).size() == largest)?;
    Some(Move { pile, count: 1 })
}
