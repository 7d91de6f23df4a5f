//! A game that was copied from a console or a handout, and the way to get it again.

mod seed;

use std::path::{Path, PathBuf};

use super::referee;
use crate::files;
use crate::games::nim::{Letter, Move};
use crate::problem::Problem;
use crate::text::typography::straighten;
use crate::transcript::Transcript;
use seed::Observed;

pub(crate) struct Pasted {
    file: PathBuf,
    text: String,
    pub transcript: Transcript,
}

/// A word, a number or a sign, and the number of its line.
type Token<'a> = (&'a str, usize);

impl Pasted {
    pub fn read(file: &Path) -> Result<Self, Problem> {
        let text = straighten(&files::read_text(file)?).into_owned();
        let transcript = referee::read_pasted(&text);
        if transcript.turns.is_empty() {
            let next =
                "Paste a game as the console showed it, with each answer after its question.";
            return Err(Problem::new("no typed input was found in this file", next).in_file(file));
        }
        Ok(Self {
            file: file.to_owned(),
            text,
            transcript,
        })
    }

    /// The flags and the seed with which `assign2` starts and moves as in this game.
    pub fn find_seed(&self) -> Result<(Vec<String>, u64), Problem> {
        let mut boards = Vec::new();
        let mut moves = Vec::new();
        for (line, number) in self.text.lines().zip(1..) {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                [a, b, c] => {
                    if let (Ok(a), Ok(b), Ok(c)) = (a.parse(), b.parse(), c.parse()) {
                        boards.push([a, b, c]);
                    }
                }
                ["Computer", "takes", count, "from", "pile", pile] => {
                    let pile = ["A", "B", "C"]
                        .iter()
                        .position(|name| name.eq_ignore_ascii_case(pile));
                    if let (Some(&before), Some(pile), Ok(count)) =
                        (boards.last(), pile, count.parse())
                    {
                        let pile = [Letter::A, Letter::B, Letter::C][pile];
                        moves.push(Observed {
                            line: number,
                            before,
                            made: Move { pile, count },
                        });
                    }
                }
                _ => {}
            }
        }
        let Some(&start) = boards.first().filter(|start| **start != [0; 3]) else {
            return Err(Problem::new(
                "no board of three numbers under A B C was found",
                OTHER_WORDS,
            )
            .in_file(&self.file));
        };
        seed::find(start, &moves).map_err(|(line, problem)| self.at(line, problem))
    }

    /// Fails at the first line that `game` does not have. Spacing does not count, nor does what was
    /// copied from before the first board or after the last answer.
    pub fn check_same(&self, game: &Transcript) -> Result<(), Problem> {
        let text = straighten(&game.text()).into_owned();
        let (pasted, ours) = (from_first_board(&self.text), from_first_board(&text));
        if let Some((theirs, ours)) = pasted
            .iter()
            .zip(&ours)
            .find(|(theirs, ours)| theirs.0 != ours.0)
        {
            let printed = text.lines().nth(ours.1 - 1).unwrap_or_default();
            let what = format!("no seed explains this line: here the game shows \"{printed}\"");
            return Err(self.at(theirs.1, Problem::new(what, OTHER_WORDS)));
        }
        match pasted.get(ours.len()) {
            Some(&(_, line)) if game.turns.len() < self.transcript.turns.len() => Err(self.at(
                line,
                Problem::new(
                    "the game is over before this line",
                    "Put one game in the file.",
                ),
            )),
            _ => Ok(()),
        }
    }

    fn at(&self, line: usize, problem: Problem) -> Problem {
        problem
            .in_file(&self.file)
            .at_line(line, self.text.lines().nth(line - 1).unwrap_or_default())
    }
}

const OTHER_WORDS: &str = "A case is made from a correct game in the samples' words. To have any game \
                           judged, use: testplan verify FILE";

fn from_first_board(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        let words = line.split_inclusive(|c: char| !c.is_alphanumeric());
        let parts = words.flat_map(|word| {
            let sign = word
                .find(|c: char| !c.is_alphanumeric())
                .unwrap_or(word.len());
            [&word[..sign], word[sign..].trim()]
        });
        tokens.extend(
            parts
                .filter(|part| !part.is_empty())
                .map(|part| (part, number)),
        );
    }
    let board = tokens
        .windows(3)
        .position(|three| three.iter().map(|token| token.0).eq(["A", "B", "C"]));
    tokens.split_off(board.unwrap_or(0))
}
