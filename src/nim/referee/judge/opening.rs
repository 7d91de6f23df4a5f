//! Judges what a program prints before the first move, and finds answers to its questions there.

use super::log::{Place, Remark};
use super::state::Asked;
use super::step::{LOST_TRACK, Step};
use super::{computer, wording};
use crate::nim::referee::board::{Board, Pile, Side};
use crate::nim::referee::probe::Probe;
use crate::nim::referee::read::question::Topic;
use crate::nim::referee::read::reading::{At, Event};
use crate::nim::referee::read::side_questions::{self, Answer, AnswerKind, COMPUTERS_NAME};
use crate::nim::referee::rule::Rule;
use crate::transcript::State;

/// How many questions, such as for a name, the referee answers by itself before the game.
const MAX_QUESTIONS: usize = 8;
const NO_BOARD: &str = "it found no board of three piles before the first question. Start with the board, as the samples do";

/// Where a game's first board comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FirstBoard {
    Assignment,
    /// The case chose it, so it is not judged.
    Given,
}

/// `suggested` is what the judge would have typed.
pub(super) fn judge(step: &mut Step, suggested: Option<Answer>, first_board: FirstBoard) -> Asked {
    let (exchange, reading) = (step.exchange, step.reading);
    let is_answer = suggested.is_some() || !exchange.typed.is_empty();
    if is_answer && !log_answer(step, suggested) {
        return step.lose_track(Rule::Start, exchange.line, NO_BOARD);
    } else if let Some(breakdown) = exchange.breakdown() {
        return broke_down(step, breakdown);
    }
    // The rules may show an example, so the last board counts, unless the computer has opened.
    let opened = computers_opening(&reading.events);
    let first = opened
        .map(|(start, _)| start)
        .or(reading.boards().next_back());
    if let Some(At { line, what: board }) = first {
        let is_judged = first_board == FirstBoard::Assignment;
        if is_judged && exchange.is_pasted && may_be_midgame(step, board) {
            let why =
                "the paste seems to begin in the middle of a game. Paste it from its first line";
            return step.lose_track(Rule::Start, line, why);
        }
        note_start(step, board, line, is_judged);
        if !board.is_playable() || board.total() == 0 {
            return Asked::Nothing;
        }
    }
    match (next_answer(step), opened) {
        (Some(answer), _) => Asked::Opening(Some(answer)),
        (None, Some((_, events))) => computer_opens(step, events),
        _ if step.log.start.is_some() => begin_play(step),
        _ if exchange.has_more => Asked::Opening(None),
        _ => step.lose_track(Rule::Start, reading.last_line, NO_BOARD),
    }
}

pub(super) fn no_board(place: Place) -> Remark {
    Remark::new(Rule::Start, place, format!("{LOST_TRACK}: {NO_BOARD}."))
}

/// Logs what was typed. False if it looks like a move, with no board to make it on.
fn log_answer(step: &mut Step, suggested: Option<Answer>) -> bool {
    let (typed, topic) = (step.exchange.typed.clone(), step.answered.topic);
    let kind = match suggested {
        Some(it) if it.typed == typed || it.kind == AnswerKind::Name => it.kind,
        _ if topic == Some(Topic::YesOrNo) => AnswerKind::Choice,
        None if matches!(topic, Some(Topic::Pile | Topic::Count)) => return false,
        _ if typed.len() == 1 && Pile::named(&typed).is_some() => return false,
        _ => AnswerKind::Choice,
    };
    if kind == AnswerKind::Name && typed != COMPUTERS_NAME {
        let name = typed.split(' ').next().map(str::to_lowercase);
        step.words.names.player = step.words.names.player.take().or(name);
    }
    let question = step.answered.shape.clone();
    step.log.opening.push((question, Answer { typed, kind }));
    true
}

/// The likeliest answer that this question has not refused, and that is no known dead end.
fn next_answer(step: &Step) -> Option<Answer> {
    let (earlier, question) = (&step.log.opening, &step.reading.question);
    let given = &step.words.given_opening;
    if step.exchange.state != State::Waiting || earlier.len() >= given.len() + MAX_QUESTIONS {
        return None;
    } else if let Some(typed) = given.get(earlier.len()).cloned() {
        let is_name = question.topic == Some(Topic::Name);
        let kind = [AnswerKind::Choice, AnswerKind::Name][usize::from(is_name)];
        return Some(Answer { typed, kind });
    }
    let is_fresh = |answer: &Answer| {
        let is_name =
            answer.typed.len() > 1 && matches!(answer.kind, AnswerKind::Name | AnswerKind::Guess);
        let is_used = |(asked, it): &(String, Answer)| {
            it.typed == answer.typed && (is_name || *asked == question.shape)
        };
        let run = earlier
            .iter()
            .map(|(_, it)| &it.typed)
            .chain([&answer.typed]);
        !earlier.iter().any(is_used) && !step.words.dead_ends.iter().any(|it| run.clone().eq(it))
    };
    let has_board = step.log.start.is_some();
    let answers = side_questions::before_game(&step.exchange.output, question.topic, has_board);
    answers.into_iter().find(is_fresh)
}

/// Whether an answer of one of these kinds has been typed.
fn has_answered(step: &Step, kinds: &[AnswerKind]) -> bool {
    let mut answers = step.log.opening.iter();
    answers.any(|(_, answer)| kinds.contains(&answer.kind))
}

fn has_chosen(step: &Step) -> bool {
    has_answered(step, &[AnswerKind::Choice, AnswerKind::MenuItem])
}

fn broke_down(step: &mut Step, breakdown: &str) -> Asked {
    let what = format!("program {breakdown} before the first move");
    let line = step.exchange.last_line();
    if has_answered(step, &[AnswerKind::Guess]) {
        return step.lose_track(Rule::Start, step.exchange.line, NO_BOARD);
    } else if has_chosen(step) && step.reading.crash.is_some() {
        return step.lose_track(Rule::Exits, line, &format!("after its answer the {what}"));
    }
    step.fault(Rule::Exits, line, format!("The {what}."));
    Asked::Nothing
}

/// Whether a pasted text that first shows `board` may have lost its top.
fn may_be_midgame(step: &Step, board: Board) -> bool {
    let [least, _, most] = board.sorted();
    let may_be_cut =
        (least < most && most <= 20) && !side_questions::is_welcome(&step.exchange.output);
    let has_moves = step.reading.announcements().any(|it| it.what.is_complete());
    !board.is_fair_start() && (has_moves || may_be_cut)
}

fn note_start(step: &mut Step, board: Board, line: usize, is_judged: bool) {
    step.words.layout = step.reading.layout;
    (step.turn.board, step.turn.is_inferred) = (board, false);
    step.log.start = Some((board, step.place(line)));
    if is_judged && board.is_fair_start() {
        step.keep(Probe::Start);
    } else if is_judged && has_answered(step, &[AnswerKind::Guess]) && board.0.contains(&1) {
        step.doubt(
            Rule::Start,
            line,
            format!("The game started at {board}, perhaps because 1 was typed."),
        );
    } else if is_judged {
        let rule = "Each pile must start at 10, or for the bonus at 10 to 20.";
        step.fault(
            Rule::Start,
            line,
            format!("The game started at {board}. {rule}"),
        );
    }
    wording::opening(step);
}

fn begin_play(step: &mut Step) -> Asked {
    let (exchange, reading) = (step.exchange, step.reading);
    if !exchange.is_waiting() && exchange.state != State::Unrecorded {
        let sentence = "The program ended without asking for a move.";
        step.fault(Rule::Exits, exchange.last_line(), sentence);
        return Asked::Nothing;
    } else if reading.question.topic == Some(Topic::Count) && exchange.state == State::Waiting {
        let why = "the first question seems to ask for a count, and not for a pile";
        return step.lose_track(Rule::Letters, reading.last_line, why);
    }
    step.next_turn()
}

fn computer_opens(step: &mut Step, events: &[At<Event>]) -> Asked {
    if let Some(said) = events
        .iter()
        .find_map(At::announcement)
        .filter(|_| !has_chosen(step))
    {
        let sentence = "The computer made the first move. The player must move first.";
        step.fault(Rule::Computer, said.line, sentence);
    }
    computer::judge(step, events, None)
}

/// The board from which the computer moved before any question, if it did, and the events since.
/// A move in an example is followed by a board that is not its result.
fn computers_opening(events: &[At<Event>]) -> Option<(At<Board>, &[At<Event>])> {
    let (at, said) = events.iter().enumerate().rev().find_map(|(at, event)| {
        let said = event.announcement()?.what;
        (said.is_complete() && said.side != Some(Side::Player)).then_some((at, said))
    })?;
    let last = events.iter().rev().find_map(At::board)?;
    // The start may never be shown, or only with the move already made.
    let unshown = Board::START_SIZES.filter_map(|size| {
        let mut start = last.what;
        start.0[said.pile? as usize] = size;
        let take = said.take(start).filter(|&take| start.allows(take))?;
        (start.is_fair_start() && start.after(take) == last.what).then_some(start)
    });
    let is_only_board = events
        .iter()
        .filter_map(At::board)
        .all(|it| it.what == last.what);
    if let Some(what) = unshown
        .min_by_key(|it| it.total())
        .filter(|_| is_only_board && !last.what.is_fair_start())
    {
        return Some((At { what, ..last }, events));
    }
    let shown = (0..at).rfind(|&at| events[at].board().is_some())?;
    let start = events[shown].board()?;
    let has_opened = match events[at..].iter().any(|it| it.board().is_some()) {
        true => start
            .what
            .change_to(last.what)
            .is_some_and(|it| it.count > 0),
        false => said.is_computers_move(),
    };
    has_opened.then_some((start, &events[shown + 1..]))
}
