//! Plans the turns of a game of probes: which probe fits this board, and what to type for it.

use super::turn_plan::{BadAnswer, Chooser, TurnPlan, best};
use crate::nim::referee::board::{Board, Pile, Take};
use crate::nim::referee::judge::game::GameJudge;
use crate::nim::referee::probe::{Edge, Mistake, Probe, Switch};
use crate::nim::referee::rule::Rule;
use crate::nim::referee::tally::games::Tally;

/// How often a probe is played before it is given up as out of reach.
const MAX_TRIES: usize = 3;

/// The first pending probe that fits this board, or else a move that may make one fit.
pub(super) fn plan(
    dice: &mut Chooser,
    game: &GameJudge,
    tally: &Tally,
    moves: &[Take],
    is_safe: impl Fn(Take) -> bool,
) -> Option<(TurnPlan, Option<Probe>)> {
    let board = game.turn.board;
    let mut pending = pending_probes(tally);
    pending.retain(|it| !game.log.kept.contains(it) && !game.log.has_broken(it.rule()));
    let any = dice.pick(&best(moves, |it| {
        it.count <= 3 && it.count < board[it.pile]
    }))?;
    for &probe in &pending {
        if let Some(plan) = plan_for(dice, probe, board, any).filter(|it| is_safe(it.take)) {
            return Some((plan, Some(probe)));
        }
    }
    let plays_to_win = tally.tries_strategy();
    let mut helpful = moves.to_vec();
    helpful.retain(|&take| {
        pending
            .iter()
            .any(|&it| prepares(it, board, take, plays_to_win))
    });
    helpful.push(any);
    let take = dice.pick(&helpful)?;
    (!pending.is_empty() && board.open_piles().count() > 1).then(|| (TurnPlan::of(take), None))
}

/// Whether `take` may lead to a board that `probe` fits.
fn prepares(probe: Probe, board: Board, take: Take, plays_to_win: bool) -> bool {
    let (next, has_empty) = (board.after(take), board.empty_pile().is_some());
    let wants_it_empty = match probe {
        Probe::Empty(letter) => Pile::from_letter(letter) == Some(take.pile),
        Probe::LetterAfterEmpty(pile) => pile == take.pile,
        Probe::Retry(it) => it.after == Mistake::Empty && it.pile != take.pile && !has_empty,
        Probe::LetterAfter(mistake, _) => mistake == Mistake::Empty && !has_empty,
        _ => probe.mistakes().contains(&Mistake::Empty),
    };
    let fits = |board| match probe {
        Probe::Retry(retry) => retry.fits(board),
        Probe::Switch(switch) => switch.fits(board),
        _ => false,
    };
    // A computer that plays to win spoils most boards, but its reply can be foreseen.
    let leads_there = match plays_to_win {
        true => next.winning_moves().any(|reply| fits(next.after(reply))),
        false => fits(next) && next[take.pile] > 2,
    };
    leads_there || wants_it_empty && next[take.pile] == 0
}

/// `any` is the move to make where the probe needs no special one.
fn plan_for(dice: &mut Chooser, probe: Probe, board: Board, any: Take) -> Option<TurnPlan> {
    let plain = TurnPlan::of(any);
    let with_count = |pile: Pile, edge: Edge| {
        let size = board[pile];
        let plan = match edge.mistake() {
            Some(_) => TurnPlan::of(pile.take(any.count.min(size))).after(BadAnswer::Count(edge)),
            None => TurnPlan::of(pile.take(edge.count(size))),
        };
        (size > 0 && Edge::of(edge.count(size), size) == edge).then_some(plan)
    };
    let with_letter = |letter: char| {
        let pile = Pile::from_letter(letter).filter(|&pile| board[pile] > 0)?;
        let mut plan = TurnPlan::of(pile.take(board[pile].min(2)));
        plan.is_capital = letter.is_uppercase();
        Some(plan)
    };
    let mistakes = probe.mistakes();
    // With an empty pile about, a bad letter could be refused for the wrong reason.
    let is_masked = board.empty_pile().is_some()
        && mistakes.last() == Some(&Mistake::Letter)
        && mistakes[0] != Mistake::Empty;
    Some(match probe {
        Probe::Letter(letter) => with_letter(letter)?,
        Probe::LetterAfter(first, letter) => with_letter(letter)?.after(dice.bad(first, board)?),
        Probe::Count(pile, edge) => with_count(pile, edge)?,
        Probe::Unequal { pile, other, edge }
            if Switch {
                from: other,
                to: pile,
                edge,
            }
            .fits(board) =>
        {
            with_count(pile, edge)?
        }
        Probe::Exactly(count) if count <= board[any.pile] => TurnPlan::of(any.pile.take(count)),
        Probe::Retry(retry) if retry.fits(board) => {
            let mut plan = with_count(retry.pile, retry.edge)?.after(dice.bad(retry.after, board)?);
            // A small move keeps the board fit for the next probe.
            if retry.edge != Edge::Whole {
                plan.take.count = 1;
            }
            plan
        }
        // A pile of one may be taken with no question for a count.
        Probe::Switch(switch) if board[switch.from] > 1 && switch.fits(board) => {
            let plan = with_count(switch.to, switch.edge)?;
            let edge = dice.pick(&[Edge::Over, Edge::Zero, Edge::Negative])?;
            plan.after(BadAnswer::Elsewhere(switch.from, edge))
        }
        _ if is_masked => return None,
        Probe::BadLetter(letter) => plain.after(BadAnswer::Letter(letter)),
        Probe::Empty(it) if board[Pile::from_letter(it)?] == 0 => {
            plain.after(BadAnswer::Letter(it))
        }
        Probe::LetterAfterEmpty(pile) if board[pile] == 0 => plain
            .after(BadAnswer::Letter('d'))
            .after(BadAnswer::Pile(pile)),
        Probe::Pair(first, second) => TurnPlan {
            bad: [dice.bad(first, board)?, dice.bad(second, board)?].into(),
            ..plain
        },
        Probe::Thrice(mistake) => TurnPlan {
            bad: [dice.bad(mistake, board)?; 3].into(),
            ..plain
        },
        _ => return None,
    })
}

/// The probes that are still worth playing. One that needs a broken rule would only break it again,
/// and so would one with the bad answers on which the program has broken down.
pub(crate) fn pending_probes(tally: &Tally) -> Vec<Probe> {
    let asks_pile_again = |it: &Probe| matches!(it, Probe::LetterAfter(Mistake::TooMany, _));
    let can_switch = tally.kept.iter().any(asks_pile_again) && !tally.has_failed(Rule::Move);
    let fatal: Vec<_> = tally
        .logs()
        .filter_map(|log| log.fatal_mistakes.as_deref())
        .collect();
    let is_sound = |probe: Probe| {
        let mistakes = probe.mistakes();
        let mut rules = mistakes.iter().map(|it| it.rule()).chain([probe.rule()]);
        let repeats = |&fatal: &&[Mistake]| mistakes.windows(fatal.len()).any(|it| it == fatal);
        !rules.any(|rule| tally.has_failed(rule)) && !fatal.iter().any(repeats)
    };
    let mut probes = Probe::of_input();
    probes.retain(|it| !tally.kept.contains(it) && tally.tries.get(it) < Some(&MAX_TRIES));
    probes.retain(|&probe| match probe {
        // Other rules need to know which letters work.
        Probe::Letter(letter) => !tally.avoids(letter),
        Probe::Empty(letter) if tally.avoids(letter) => false,
        Probe::Switch(_) if !can_switch => false,
        _ => is_sound(probe),
    });
    probes
}
