//! A game that was copied from a console or a handout, and the way to get it again.

mod seed;

use std::path::{Path, PathBuf};

use super::referee::read::pasted::{read_pasted, words_from_first_board};
use super::referee::read::reading::{Event, Reading};
use crate::files;
use crate::problem::Problem;
use crate::text::typography::straighten;
use crate::transcript::Transcript;
use seed::Observed;

pub(crate) struct Pasted {
    file: PathBuf,
    text: String,
    pub transcript: Transcript,
}

impl Pasted {
    pub fn read(file: &Path) -> Result<Self, Problem> {
        let text = straighten(&files::read_text(file)?).into_owned();
        let transcript = read_pasted(&text);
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
        let reading = Reading::of(&self.text, 1, Default::default(), &Default::default());
        let (mut boards, mut moves) = (Vec::new(), Vec::new());
        for event in reading.events {
            match (event.what, boards.last()) {
                (Event::Board(board), _) if board.is_playable() => boards.push(board),
                (Event::Move(said), Some(&before)) if said.is_computers_move() => {
                    moves.extend(Observed::new(event.line, before, said.take(before)));
                }
                _ => {}
            }
        }
        let Some(start) = boards.first().filter(|start| start.total() > 0) else {
            let what = "no board of three numbers under A B C was found";
            return Err(Problem::new(what, OTHER_WORDS).in_file(&self.file));
        };
        let start = start.0.map(|size| size as u32);
        seed::find(start, &moves).map_err(|(line, problem)| self.at(line, problem))
    }

    /// Fails at the first line that `game` does not have. Spacing does not count, nor does what was
    /// copied from before the first board or after the last answer.
    pub fn check_same(&self, game: &Transcript) -> Result<(), Problem> {
        let text = straighten(&game.text()).into_owned();
        let [pasted, ours] = [&self.text, &text].map(|text| words_from_first_board(text));
        if let Some((theirs, ours)) = pasted.iter().zip(&ours).find(|(a, b)| a.0 != b.0) {
            let printed = text.lines().nth(ours.1).unwrap_or_default();
            let what = format!("no seed explains this line: here the game shows \"{printed}\"");
            return Err(self.at(theirs.1 + 1, Problem::new(what, OTHER_WORDS)));
        }
        let next = "Put one game in the file.";
        match pasted.get(ours.len()) {
            Some(&(_, line)) if game.turns.len() < self.transcript.turns.len() => Err(self.at(
                line + 1,
                Problem::new("the game is over before this line", next),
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
