//! A folder of cases: its settings, and the program that its cases are for.

use std::path::{Path, PathBuf};

use super::case::Run;
use super::defaults::Defaults;
use super::paths::{CASES, Here};
use super::settings::Settings;
use crate::problem::Problem;

#[derive(Debug)]
pub(crate) struct Folder {
    /// Where programs start: the folder that holds testplan/.
    pub root: PathBuf,
    pub settings: Settings,
    pub defaults: Defaults,
    /// The command of a plan above, where this folder has no plan.toml and so does not get it.
    pub(super) missed_run: Option<Run>,
}

impl Folder {
    /// The folder at `path`, in the plan that lies in `root`.
    pub fn read(path: &Path, root: &Path, defaults: &Defaults) -> Result<Self, Problem> {
        let here = Here::new()?;
        let (path, top) = (here.absolute(path), here.absolute(&root.join(CASES)));
        let mut above = path
            .ancestors()
            .take_while(|it| *it == path || it.starts_with(&top));
        let nearest = above.find(|folder| !Settings::files(folder).is_empty());
        let read = |folder| Settings::read(&here.shown(folder));
        let (settings, missed_run) = match nearest {
            // An assignment is one plan, sub-folders and all.
            Some(folder) if folder == path || defaults.sources.is_some() => (read(folder)?, None),
            Some(folder) => (Settings::default(), read(folder).ok().and_then(|it| it.run)),
            None => (Settings::default(), None),
        };
        settings.referee(defaults)?;
        let is_another_program =
            |run: &Run| run.arguments().is_none() && defaults.game.as_ref() != run.words.first();
        Ok(Self {
            root: root.to_owned(),
            settings,
            defaults: defaults.clone(),
            missed_run: missed_run.filter(is_another_program),
        })
    }

    /// The command that the cases are written for. In an assignment there is none, so it is empty.
    pub fn usual_command(&self) -> Vec<String> {
        match &self.settings.run {
            Some(run) if run.arguments().is_none() => run.words.clone(),
            _ => Vec::from_iter(self.defaults.game.clone()),
        }
    }

    /// The program that takes its place, as a path from [`Self::root`] or a command: the one in
    /// plan.toml, or else the model answer.
    pub fn own_program(&self) -> Result<Option<String>, Problem> {
        let (None, Some(sources)) = (&self.settings.program, &self.defaults.sources) else {
            return Ok(self
                .settings
                .program
                .as_ref()
                .map(|named| named.spec.clone()));
        };
        let model = sources.model.as_ref().ok_or_else(|| {
            Problem::new(
                "this assignment comes without a model answer, so there is no program to run",
                "Name the folder or the file of your own program, as in: --program src",
            )
        })?;
        Ok(Some(model.to_string_lossy().into()))
    }
}
