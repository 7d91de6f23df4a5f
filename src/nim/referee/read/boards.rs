//! Finds boards among the tokens, in each kind of layout that people print.

use std::ops::Range;

use super::Layout;
use super::tokens::{PILE_WORDS, Token};
use crate::nim::referee::board::{Board, Pile};

/// How far one part of a board may stand from the next, in tokens. Ruled lines are long.
const REACH: usize = 400;

pub(super) struct Found {
    pub board: Board,
    pub tokens: Range<usize>,
    /// The line of the first size.
    pub line: usize,
}

/// The boards that name their piles.
pub(super) fn labelled(tokens: &[Token]) -> Vec<Found> {
    let mut boards: Vec<Found> = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let floor = boards.last().map_or(0, |found| found.tokens.end);
        let near = &tokens[..tokens.len().min(at + REACH)];
        let found = (label(near, at) == Some(Pile::A))
            .then(|| under_header(near, floor, at).or_else(|| beside_labels(near, floor, at)))
            .flatten();
        at = found.as_ref().map_or(at + 1, |found| found.tokens.end);
        boards.extend(found);
    }
    boards
}

/// The lines that hold three numbers in a row and no others: `10 10 10`, `Piles: [3, 4, 5]`.
pub(super) fn bare(tokens: &[Token], layout: Layout) -> Vec<Found> {
    let mut boards: Vec<Found> = Vec::new();
    let mut start = 0;
    for line in tokens.split_inclusive(Token::is_newline) {
        let numbers: Vec<usize> = (0..line.len())
            .filter(|&at| line[at].number().is_some())
            .collect();
        let is_gap = |token: &Token| {
            token.is_any(&["and"]) || !token.is_symbol_in(".:") && token.symbol().is_some()
        };
        if let [first, _, last] = numbers[..]
            && (layout == Layout::Any || line.iter().all(|token| token.word().is_none()))
            && line[first..last]
                .iter()
                .all(|token| token.number().is_some() || is_gap(token))
            && let Some(found) = three_sizes(&tokens[..start + line.len()], start + first)
            && found.board.0.iter().all(|size| size.abs() < 1000)
        {
            // `1 2 3` straight above other numbers is their header.
            boards.pop_if(|above| above.board == Board([1, 2, 3]) && above.line + 1 == found.line);
            boards.push(found);
        }
        start += line.len();
    }
    boards
}

/// `A`, or the `1` of `Pile 1`.
fn label(tokens: &[Token], at: usize) -> Option<Pile> {
    let numbered = || {
        let is_named = tokens[at.checked_sub(1)?].is_any(PILE_WORDS);
        let index = usize::try_from(tokens[at].number()?).ok()?.checked_sub(1)?;
        Pile::ALL.get(index).copied().filter(|_| is_named)
    };
    tokens[at].letter().or_else(numbered)
}

fn next_label(tokens: &[Token], after: usize, pile: Pile) -> Option<usize> {
    let at = (after + 1..tokens.len()).find(|&at| label(tokens, at).is_some())?;
    (label(tokens, at) == Some(pile)).then_some(at)
}

fn size(token: &Token) -> Option<i64> {
    token
        .number()
        .or(token.is_any(&["empty", "none"]).then_some(0))
}

/// Three sizes on one line, the first of them at `first`.
fn three_sizes(tokens: &[Token], first: usize) -> Option<Found> {
    let line = (first..tokens.len()).take_while(|&at| !tokens[at].is_newline());
    let mut sizes = line.filter_map(|at| Some((at, size(&tokens[at])?)));
    let [(_, a), (_, b), (last, c)] = [sizes.next()?, sizes.next()?, sizes.next()?];
    let words = tokens[first..last]
        .iter()
        .filter(|token| token.word().is_some() && size(token).is_none());
    (words.count() <= 2).then(|| Found {
        board: Board([a, b, c]),
        tokens: first..last + 1,
        line: tokens[first].line,
    })
}

/// `A B C` with three numbers below or above it, or with columns of stars.
fn under_header(tokens: &[Token], floor: usize, a: usize) -> Option<Found> {
    let b = next_label(tokens, a, Pile::B)?;
    let c = next_label(tokens, b, Pile::C)?;
    let is_header = |at: usize| {
        let token = &tokens[at];
        label(tokens, at).is_some()
            || token.symbol().is_some()
            || token.is_any(PILE_WORDS)
            || token.is_any(&["and"])
    };
    if !(a..c).all(is_header) {
        return None;
    }
    let below = (c + 1..tokens.len()).find(|&at| size(&tokens[at]).is_some());
    let below = below.filter(|&at| {
        tokens[c + 1..at]
            .iter()
            .filter(|token| token.word().is_some())
            .count()
            <= 2
    });
    if let Some(found) = below.and_then(|first| three_sizes(tokens, first)) {
        return Some(Found {
            tokens: a..found.tokens.end,
            ..found
        });
    }
    // Without sizes below it, only a line of its own tells a header from the "(A/B/C)" of a prompt.
    let floor = floor.max(a.saturating_sub(REACH));
    let start = (floor..a)
        .rfind(|&at| tokens[at].is_newline())
        .map_or(floor, |at| at + 1);
    let end = (c..tokens.len()).find(|&at| tokens[at].is_newline())?;
    if !(start..end).all(|at| is_header(at) && !tokens[at].is_symbol_in("/,:?")) {
        return None;
    }
    let above = (floor..start)
        .rev()
        .filter(|&at| tokens[at].symbol().is_none() && !tokens[at].is_newline())
        .nth(2);
    match above
        .filter(|&at| size(&tokens[at]).is_some())
        .and_then(|first| three_sizes(&tokens[..start], first))
    {
        Some(found) => Some(Found {
            tokens: found.tokens.start..end,
            ..found
        }),
        None => columns_of_marks(tokens, floor, start..end, [a, b, c]),
    }
}

fn columns_of_marks(
    tokens: &[Token],
    floor: usize,
    header: Range<usize>,
    labels: [usize; 3],
) -> Option<Found> {
    let is_drawing = |row: &&[Token]| {
        row.iter()
            .all(|token| token.symbol().is_some() || marks(token).is_some())
    };
    let above = tokens[floor..header.start]
        .rsplit(Token::is_newline)
        .take_while(is_drawing);
    let below = tokens[header.end..]
        .split(Token::is_newline)
        .take_while(is_drawing);
    let end = header.end + below.clone().map(|row| row.len() + 1).sum::<usize>() - 1;
    let rows_above = above.clone().map(|row| row.len() + 1).sum::<usize>();
    let start = (header.start + 1)
        .saturating_sub(rows_above)
        .clamp(floor, header.start);
    let mut sizes = [0; 3];
    for row in above.chain(below) {
        let row: Vec<&Token> = row
            .iter()
            .filter(|token| marks(token).is_some_and(|(mark, _)| !"|+".contains(mark)))
            .collect();
        // A longer row is a banner.
        for token in row.iter().filter(|_| row.len() <= 3) {
            sizes[(0..3)
                .min_by_key(|&pile| tokens[labels[pile]].column.abs_diff(token.column))?] += 1;
        }
    }
    (sizes != [0; 3]).then(|| Found {
        board: Board(sizes),
        tokens: start..end,
        line: tokens[header.start].line,
    })
}

/// `A: 3  B: 4  C: 5`, a line for each pile, or `3 in pile A, …`, with numbers or rows of stars.
fn beside_labels(tokens: &[Token], floor: usize, a: usize) -> Option<Found> {
    let b = next_label(tokens, a, Pile::B)?;
    let c = next_label(tokens, b, Pile::C)?;
    if tokens[c].line - tokens[a].line > 6 {
        return None;
    }
    let line = tokens[a].line;
    if let [Some((start, x)), Some((_, y)), Some((_, z))] =
        [a, b, c].map(|at| size_before(tokens, at))
    {
        return Some(Found {
            board: Board([x, y, z]),
            tokens: start.max(floor)..c + 1,
            line,
        });
    }
    let cells = [
        cell(&tokens[a + 1..b]),
        cell(&tokens[b + 1..c]),
        cell(&tokens[c + 1..]),
    ];
    if let [Some((_, x)), Some((_, y)), Some((last, z))] = cells.map(size_in) {
        return Some(Found {
            board: Board([x, y, z]),
            tokens: a..c + last + 2,
            line,
        });
    }
    // Without this the "a, b or c:" of a prompt would be three empty rows.
    let has_colons = cells
        .iter()
        .all(|cell| cell.first().is_some_and(|first| first.is_symbol_in(":=|")));
    let has_own_lines = tokens[a].line < tokens[b].line && tokens[b].line < tokens[c].line;
    let drawn = cells.map(|cell| &cell[..cell.iter().take_while(|token| is_drawn(token)).count()]);
    let is_all_drawn = cells
        .iter()
        .zip(drawn)
        .all(|(cell, drawn)| !has_own_lines || cell.len() == drawn.len());
    let board =
        count_marks(drawn).filter(|&board| has_colons || has_own_lines && board != Board::EMPTY)?;
    is_all_drawn.then(|| Found {
        board,
        tokens: a..c + 1 + drawn[2].len(),
        line,
    })
}

/// The `3` of "3 objects in pile A".
fn size_before(tokens: &[Token], label: usize) -> Option<(usize, i64)> {
    let at = (0..label)
        .rev()
        .take(5)
        .find(|&at| tokens[at].word().is_none())?;
    let says_in = tokens[at..label]
        .iter()
        .any(|token| token.is_any(&["in", "on"]));
    Some((at, tokens[at].number().filter(|_| says_in)?))
}

/// What follows a label on its line, and the next line too if that alone holds the size.
fn cell(after_label: &[Token]) -> &[Token] {
    let mut lines = after_label.split(Token::is_newline);
    let own = lines.next().unwrap_or_default();
    let is_size = |token: &Token| size(token).is_some() || marks(token).is_some();
    match lines.next() {
        Some(next @ [_, ..]) if !own.iter().any(is_size) && next.iter().all(is_size) => {
            &after_label[..own.len() + 1 + next.len()]
        }
        _ => own,
    }
}

/// The first size in a cell, after a few words at most, and its place there.
fn size_in(cell: &[Token]) -> Option<(usize, i64)> {
    let at = cell.iter().position(|token| size(token).is_some())?;
    let words = cell[..at]
        .iter()
        .filter(|token| token.word().is_some() && marks(token).is_none());
    size(&cell[at])
        .filter(|_| words.count() <= 4)
        .map(|size| (at, size))
}

fn is_drawn(token: &Token) -> bool {
    marks(token).is_some()
        || token.word().is_none() && token.number().is_none()
        || size(token) == Some(0)
}

/// The mark that a token draws, and how many times: `*` once, `ooo` three times.
fn marks(token: &Token) -> Option<(char, i64)> {
    if let Some(symbol) = token.symbol() {
        return (!":=,.;()[]<>-_~/─━═│║".contains(symbol)).then_some((symbol, 1));
    }
    let word = token.word()?;
    let mark = word.chars().next().filter(|mark| "oxil".contains(*mark))?;
    word.chars()
        .all(|c| c == mark)
        .then_some((mark, word.len() as i64))
}

/// Bars count as objects only after a colon and where nothing else does: elsewhere they are a frame.
fn count_marks(cells: [&[Token]; 3]) -> Option<Board> {
    let mut kinds: Vec<char> = cells
        .iter()
        .copied()
        .flatten()
        .filter_map(marks)
        .map(|(mark, _)| mark)
        .collect();
    kinds.sort_unstable();
    kinds.dedup();
    let is_framed = cells
        .iter()
        .all(|cell| cell.first().is_some_and(|first| first.is_symbol_in("|")));
    if kinds.len() > 1 || is_framed {
        kinds.retain(|&mark| mark != '|');
    }
    let count = |cell: &[Token]| {
        cell.iter()
            .filter_map(marks)
            .filter(|(mark, _)| kinds.contains(mark))
            .map(|(_, times)| times)
            .sum()
    };
    (kinds.len() <= 1).then(|| Board(cells.map(count)))
}
