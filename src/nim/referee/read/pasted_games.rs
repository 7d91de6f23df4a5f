//! Finds where the games of a pasted text begin, and where a paste leaves something out.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::boards::{self, Layout};
use super::lexicon::{CURSOR, REQUESTS};
use super::names::Names;
use super::question::{self, Topic};
use super::reading::Reading;
use super::sentence::has_any;
use super::tokens::tokenize;
use crate::nim::referee::board::Board;
use crate::transcript::{ShownLine, Transcript};

/// The lines of each game. A board that grows back to a start begins a new game if the last one
/// had ended or was left at a question, or if the title comes again. Otherwise it is the program's fault.
pub(crate) fn games(paste: &Transcript) -> Vec<Range<usize>> {
    let (lines, boards, gaps) = (paste.lines(), boards_in(paste), gaps(paste));
    let opening = boards.first().map_or(0, |(_, first)| first.start + 1);
    let opening: BTreeSet<&str> = lines[..opening]
        .iter()
        .map(|it| it.printed.trim())
        .collect();
    let opens = |line: &str| line.contains(char::is_alphabetic) && opening.contains(line.trim());
    // A title stands above the first board of a game, and a heading above every board.
    let is_title = |text: &str| {
        opens(text) && 2 * lines.iter().filter(|it| it.printed == text).count() < boards.len()
    };
    let title = lines
        .iter()
        .map(|it| it.printed)
        .find(|it| !it.trim().is_empty())
        .filter(|it| is_title(it));
    let ends = |line: usize| {
        let reading = Reading::of(lines[line].printed, 0, Layout::Any, &Names::default());
        title == Some(lines[line].printed)
            || reading.has_verdict()
            || reading.crash.is_some()
            || gaps.contains_key(&line)
    };
    let mut starts = vec![0];
    for [(old, above), (new, below)] in boards.array_windows() {
        let mut between = above.end..below.start;
        let start = between
            .find(|&line| opens(lines[line].printed))
            .unwrap_or(below.start);
        let so_far = &lines[starts[starts.len() - 1]..start];
        if new.is_fair_start()
            && new.total() > old.total()
            && so_far.iter().any(|line| line.typed.is_some())
            && (old.open_piles().count() < 2 || (above.end - 1..=start).any(ends))
        {
            starts.push(start);
        }
    }
    starts.push(lines.len());
    starts
        .array_windows()
        .map(|&[start, end]| start..end)
        .collect()
}

/// The lines at which something may be missing: a question for a move with no answer, or "...".
/// Each comes with the number of answers above it.
pub(crate) fn gaps(paste: &Transcript) -> BTreeMap<usize, usize> {
    let (lines, boards) = (paste.lines(), boards_in(paste));
    let board_ends: BTreeSet<usize> = boards.iter().map(|(_, lines)| lines.end - 1).collect();
    let answered = lines.iter().filter(|line| line.typed.is_some());
    let answered: BTreeSet<&str> = answered.map(|line| line.printed.trim()).collect();
    let mut gaps = BTreeSet::new();
    // A game that goes on with nothing typed at all lacks its answers, whatever its prompts are.
    gaps.extend(
        board_ends
            .first()
            .filter(|_| answered.is_empty() && boards.len() > 1),
    );
    let mut open = None;
    for (number, line) in lines.iter().enumerate() {
        for topic in questions(line, &answered) {
            if let (Some((asked, Topic::Pile)), Topic::Count) = (open, topic) {
                gaps.insert(asked);
            }
            open = Some((number, topic));
        }
        let is_cut = line
            .printed
            .trim_start_matches([' ', '[', '(', '<'])
            .starts_with("...");
        if is_cut || line.typed == Some("") || line.to_string().contains("^C") {
            gaps.insert(number);
        }
        if line.typed.is_some() {
            open = None;
        } else if board_ends.contains(&number) {
            gaps.extend(open.take().map(|(asked, _)| asked));
        }
    }
    let answers: Vec<usize> = (0..lines.len())
        .filter(|&it| lines[it].typed.is_some())
        .collect();
    let placed = |gap| (gap, answers.partition_point(|&line| line < gap));
    gaps.into_iter().map(placed).collect()
}

/// What each question for a move on this line asks. `answered` are the prompts that are known.
fn questions(line: &ShownLine, answered: &BTreeSet<&str>) -> Vec<Topic> {
    let asks = |prompt: &str| {
        let words = tokenize(prompt, 0);
        let topic = question::topic(&words).filter(|it| matches!(it, Topic::Pile | Topic::Count));
        match answered.contains(prompt.trim()) {
            true => topic.or(Some(Topic::Count).filter(|_| line.typed.is_none())),
            false => topic.filter(|_| prompt.ends_with('?') || has_any(&words, REQUESTS)),
        }
    };
    let parts = line.printed.split_inclusive(CURSOR);
    // Some programs show the computer's move as answers to the player's questions.
    let rest = parts
        .clone()
        .next_back()
        .filter(|rest| !rest.ends_with(CURSOR));
    let is_computers =
        parts.clone().count() == 2 && rest.is_some_and(|rest| (1..=2).contains(&rest.trim().len()));
    parts
        .filter(|part| part.ends_with(CURSOR) && !is_computers)
        .filter_map(asks)
        .collect()
}

/// Each board, with its lines.
fn boards_in(paste: &Transcript) -> Vec<(Board, Range<usize>)> {
    let tokens = tokenize(&paste.text(), 0);
    let lines = |it: &Range<usize>| tokens[it.start].line..tokens[it.end - 1].line + 1;
    let (found, _) = boards::find(&tokens, Layout::Any);
    found
        .iter()
        .map(|it| (it.board, lines(&it.tokens)))
        .collect()
}
