//! What an assignment gives to each of its cases.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::case::{Case, Exit, Matching, Origin, Want};
use super::paths::find_root;
use crate::archive::Entry;
use crate::language::{Language, Recipe};
use crate::referee::{Meanings, Referee};

#[derive(Clone, Debug, Default)]
pub(crate) struct Defaults {
    /// The game of ours that a case plays if neither it nor its plan.toml names a program.
    pub game: Option<String>,
    pub referee: Option<&'static dyn Referee>,
    pub matching: Matching,
    /// How far apart two numbers may be under [`Matching::Lenient`].
    pub tolerance: f64,
    pub exit: Option<Exit>,
    /// How a program that is given as its sources is built.
    pub recipe: Recipe,
    /// Set in an assignment's folder.
    pub sources: Option<Sources>,
}

/// How the programs of an assignment are built and started.
#[derive(Clone, Debug)]
pub(crate) struct Sources {
    /// The assignment's folder.
    pub folder: PathBuf,
    pub language: Language,
    /// The folder of the model answer. A students' kit has none.
    pub model: Option<PathBuf>,
    /// What each case finds in its fresh folder.
    pub files: Arc<[Entry]>,
}

impl Defaults {
    /// The command of our game for a case that names none: with the flags that its claims need.
    pub fn game_for(&self, case: &Case) -> Vec<String> {
        let mut words = vec![self.game.clone().unwrap_or_default()];
        for expectation in case.expectations() {
            if let (Want::Claim(claim), Some(referee)) = (&expectation.want, self.referee)
                && let Some(flag) = referee.flag_for(*claim)
                && !words.iter().any(|word| word == flag)
            {
                words.push(flag.to_owned());
            }
        }
        words
    }

    /// The case in `file`, before any of it is read.
    pub(super) fn empty_case(&self, file: &Path) -> Case {
        Case {
            file: Origin(file.to_owned()),
            usual_exit: self.exit,
            matching: self.matching,
            tolerance: self.tolerance,
            meanings: self.meanings(),
            ..Case::default()
        }
    }

    /// The folder that holds testplan/: the assignment's, or else the nearest.
    pub fn root(&self) -> Option<PathBuf> {
        match &self.sources {
            Some(sources) => Some(sources.folder.clone()),
            None => find_root(),
        }
    }

    /// What each case finds in its fresh folder.
    pub fn files(&self) -> &[Entry] {
        self.sources.as_ref().map_or(&[], |it| &it.files)
    }

    pub fn meanings(&self) -> Meanings {
        self.referee.map(Referee::meanings).unwrap_or_default()
    }
}
