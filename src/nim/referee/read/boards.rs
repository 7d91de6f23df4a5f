//! Finds boards among the tokens, in each kind of layout that people print.

use std::collections::BTreeSet;
use std::ops::Range;

use super::lexicon::{NOTHING, PILE};
use super::tokens::Token;
use crate::nim::referee::board::{Board, Pile};

/// How far one part of a board may stand from the next, in tokens. Ruled lines are long.
const REACH: usize = 400;

/// How a program shows its boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Layout {
    /// They name their piles. Three bare numbers then count as a board only on a line with no words.
    Labelled,
    #[default]
    Any,
}

pub(super) struct FoundBoard {
    pub board: Board,
    pub tokens: Range<usize>,
    /// The line of the first size.
    pub line: usize,
}

impl FoundBoard {
    fn new(board: Board, tokens: Range<usize>, line: usize) -> Self {
        Self {
            board,
            tokens,
            line,
        }
    }
}

/// The boards, and the layout that they show.
pub(super) fn find(tokens: &[Token], layout: Layout) -> (Vec<FoundBoard>, Layout) {
    match labelled(tokens) {
        boards if boards.is_empty() => (bare(tokens, layout), layout),
        boards => (boards, Layout::Labelled),
    }
}

/// The boards that name their piles.
pub(super) fn labelled(tokens: &[Token]) -> Vec<FoundBoard> {
    let mut boards: Vec<FoundBoard> = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let earliest = boards.last().map_or(0, |found| found.tokens.end);
        let near = &tokens[..tokens.len().min(at + REACH)];
        let found = (label(near, at) == Some(Pile::A))
            .then(|| under_header(near, earliest, at).or_else(|| beside_labels(near, earliest, at)))
            .flatten();
        at = found.as_ref().map_or(at + 1, |found| found.tokens.end);
        boards.extend(found);
    }
    boards
}

/// The lines that hold three numbers in a row and no others: `10 10 10`, `Piles: [3, 4, 5]`.
fn bare(tokens: &[Token], layout: Layout) -> Vec<FoundBoard> {
    let mut boards: Vec<FoundBoard> = Vec::new();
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
        let is_named = tokens[at.checked_sub(1)?].is_any(PILE);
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
    token.number().or(token.is_any(NOTHING).then_some(0))
}

/// Three sizes on one line, the first of them at `first`.
fn three_sizes(tokens: &[Token], first: usize) -> Option<FoundBoard> {
    let line = (first..tokens.len()).take_while(|&at| !tokens[at].is_newline());
    let mut sizes = line.filter_map(|at| Some((at, size(&tokens[at])?)));
    let [(_, a), (_, b), (last, c)] = [sizes.next()?, sizes.next()?, sizes.next()?];
    let found = FoundBoard::new(Board([a, b, c]), first..last + 1, tokens[first].line);
    (words_in(&tokens[first..last]) <= 2).then_some(found)
}

/// How many words there are that are neither sizes nor drawings.
fn words_in(tokens: &[Token]) -> usize {
    let is_word = |it: &&Token| it.word().is_some() && size(it).is_none() && marks(it).is_none();
    tokens.iter().filter(is_word).count()
}

/// `A B C` with three numbers below or above it, or with columns of stars.
fn under_header(tokens: &[Token], earliest: usize, a: usize) -> Option<FoundBoard> {
    let b = next_label(tokens, a, Pile::B)?;
    let c = next_label(tokens, b, Pile::C)?;
    let is_header = |at: usize| {
        let token = &tokens[at];
        let is_filler = token.symbol().is_some() || token.is_any(PILE) || token.is("and");
        is_filler || label(tokens, at).is_some()
    };
    if !(a..c).all(is_header) {
        return None;
    }
    let below = (c + 1..tokens.len()).find(|&at| size(&tokens[at]).is_some());
    let below = below.filter(|&at| words_in(&tokens[c + 1..at]) <= 2);
    if let Some(mut found) = below.and_then(|first| three_sizes(tokens, first)) {
        found.tokens.start = a;
        return Some(found);
    }
    // Without sizes below it, only a line of its own tells a header from the "(A/B/C)" of a prompt.
    let earliest = earliest.max(a.saturating_sub(REACH));
    let newline = (earliest..a).rfind(|&at| tokens[at].is_newline());
    let start = newline.map_or(earliest, |at| at + 1);
    let end = (c..tokens.len()).find(|&at| tokens[at].is_newline())?;
    if !(start..end).all(|at| is_header(at) && !tokens[at].is_symbol_in("/,:?")) {
        return None;
    }
    let is_text = |&at: &usize| tokens[at].symbol().is_none() && !tokens[at].is_newline();
    let above = (earliest..start).rev().filter(is_text).nth(2);
    let above = above.filter(|&at| size(&tokens[at]).is_some());
    let Some(mut found) = above.and_then(|first| three_sizes(&tokens[..start], first)) else {
        return columns_of_marks(tokens, earliest, start..end, [a, b, c]);
    };
    found.tokens.end = end;
    Some(found)
}

fn columns_of_marks(
    tokens: &[Token],
    earliest: usize,
    header: Range<usize>,
    labels: [usize; 3],
) -> Option<FoundBoard> {
    let is_ink = |token: &Token| token.symbol().is_some() || marks(token).is_some();
    let is_drawing = |row: &&[Token]| row.iter().all(is_ink);
    let above = tokens[earliest..header.start].rsplit(Token::is_newline);
    let below = tokens[header.end..].split(Token::is_newline);
    let (above, below) = (above.take_while(is_drawing), below.take_while(is_drawing));
    let end = header.end + below.clone().map(|row| row.len() + 1).sum::<usize>() - 1;
    let rows_above = above.clone().map(|row| row.len() + 1).sum::<usize>();
    let start = (header.start + 1).saturating_sub(rows_above);
    let start = start.clamp(earliest, header.start);
    let is_object = |it: &&Token| marks(it).is_some_and(|(mark, _)| !"|+".contains(mark));
    let rows = above.chain(below).map(|row| row.iter().filter(is_object));
    let mut sizes = [0; 3];
    // A longer row is a banner.
    for token in rows.filter(|row| row.clone().count() <= 3).flatten() {
        let distance = |&pile: &usize| tokens[labels[pile]].column.abs_diff(token.column);
        sizes[(0..3).min_by_key(distance)?] += 1;
    }
    (sizes != [0; 3]).then(|| FoundBoard::new(Board(sizes), start..end, tokens[header.start].line))
}

/// `A: 3  B: 4  C: 5`, a line for each pile, or `3 in pile A, …`, with numbers or rows of stars.
fn beside_labels(tokens: &[Token], earliest: usize, a: usize) -> Option<FoundBoard> {
    let b = next_label(tokens, a, Pile::B)?;
    let c = next_label(tokens, b, Pile::C)?;
    if tokens[c].line - tokens[a].line > 6 {
        return None;
    }
    let found = |board, range| FoundBoard::new(board, range, tokens[a].line);
    let sizes_before = [a, b, c].map(|at| size_before(tokens, at));
    if let [Some((start, x)), Some((_, y)), Some((_, z))] = sizes_before {
        return Some(found(Board([x, y, z]), start.max(earliest)..c + 1));
    }
    let cells = [&tokens[a + 1..b], &tokens[b + 1..c], &tokens[c + 1..]].map(cell);
    if let [Some((_, x)), Some((_, y)), Some((last, z))] = cells.map(size_in) {
        return Some(found(Board([x, y, z]), a..c + last + 2));
    }
    let drawn = cells.map(|cell| &cell[..cell.iter().take_while(|token| is_drawn(token)).count()]);
    let board = count_marks(drawn)?;
    // Without this the "a, b or c:" of a prompt would be three empty rows.
    let has_colons = all_begin_with(cells, ":=|");
    let is_board = match tokens[a].line < tokens[b].line && tokens[b].line < tokens[c].line {
        true => drawn == cells && (has_colons || board != Board::EMPTY),
        false => has_colons,
    };
    is_board.then(|| found(board, a..c + 1 + drawn[2].len()))
}

fn all_begin_with(cells: [&[Token]; 3], symbols: &str) -> bool {
    let begins = |cell: &[Token]| cell.first().is_some_and(|it| it.is_symbol_in(symbols));
    cells.into_iter().all(begins)
}

/// The `3` of "3 objects in pile A".
fn size_before(tokens: &[Token], label: usize) -> Option<(usize, i64)> {
    let at = (label.saturating_sub(5)..label).rfind(|&at| tokens[at].word().is_none())?;
    let says_in = tokens[at..label].iter().any(|it| it.is_any(&["in", "on"]));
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
    Some((at, size(&cell[at])?)).filter(|_| words_in(&cell[..at]) <= 4)
}

fn is_drawn(token: &Token) -> bool {
    marks(token).is_some()
        || token.word().is_none() && token.number().is_none()
        || size(token) == Some(0)
}

/// The mark that a token draws, and how many times: `*` once, `ooo` three times.
fn marks(token: &Token) -> Option<(char, i64)> {
    if let Some(symbol) = token.symbol() {
        return (!":=,.;?()[]<>-_~/─━═│║".contains(symbol)).then_some((symbol, 1));
    }
    let word = token.word()?;
    let mark = word.chars().next().filter(|mark| "oxil".contains(*mark))?;
    let is_drawing = word.chars().all(|c| c == mark);
    is_drawing.then_some((mark, word.len() as i64))
}

/// Bars count as objects only after a colon and where nothing else does: elsewhere they are a frame.
fn count_marks(cells: [&[Token]; 3]) -> Option<Board> {
    let drawn = cells.into_iter().flatten().filter_map(marks);
    let mut kinds: BTreeSet<char> = drawn.map(|(mark, _)| mark).collect();
    if kinds.len() > 1 || all_begin_with(cells, "|") {
        kinds.remove(&'|');
    }
    let objects = |token| marks(token).filter(|(mark, _)| kinds.contains(mark));
    let sizes = cells.map(|cell| {
        cell.iter()
            .filter_map(objects)
            .map(|(_, times)| times)
            .sum()
    });
    (kinds.len() <= 1).then_some(Board(sizes))
}
