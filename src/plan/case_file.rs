//! A case that has been found, and is read only when it is needed.

use std::path::PathBuf;
use std::sync::Arc;

use super::case::{Case, PROGRAM, Run};
use super::folder::Folder;
use super::pair;
use crate::files;
use crate::problem::Problem;

#[derive(Debug)]
pub(crate) struct CaseFile {
    /// The file's place under testplan/, with `/` between folders and no `.txt`.
    pub name: String,
    pub file: PathBuf,
    /// Set if `file` is the input of a pair.
    pub answer: Option<PathBuf>,
    pub snapshot: PathBuf,
    pub folder: Arc<Folder>,
    /// Why the file cannot be a case.
    pub(super) unusable: Option<Problem>,
}

impl CaseFile {
    pub fn read(&self) -> Result<Case, Problem> {
        let defaults = &self.folder.defaults;
        let mut case = match (&self.unusable, &self.answer) {
            (Some(problem), _) => return Err(problem.clone()),
            (None, Some(answer)) => pair::read(&self.file, answer, defaults)?,
            (None, None) => Case::parse(&files::read_text(&self.file)?, &self.file, defaults)?,
        };
        let usual = self.folder.settings.run.as_ref();
        if case.run.is_none() {
            case.run = usual.filter(|run| run.arguments().is_some()).cloned();
        }
        if let (None, Some(run)) = (&case.run, &self.folder.missed_run) {
            let what = format!(
                "this case names no program: the run line of {} does not hold in sub-folders",
                run.file.display()
            );
            let next = "Copy that plan.toml into this folder, or move the case up beside it.";
            return Err(Problem::new(what, next).in_file(&self.file));
        }
        if defaults.sources.is_some() {
            check_fit_to_mark(&case, usual)?;
        }
        Ok(case)
    }
}

/// An assignment's case gives marks, so it must run the student's program and expect something of it.
fn check_fit_to_mark(case: &Case, usual: Option<&Run>) -> Result<(), Problem> {
    if let Some(run) = case
        .run
        .as_ref()
        .or(usual)
        .filter(|run| run.arguments().is_none())
    {
        return Err(run.at(Problem::new(
            "in an assignment, every case runs the model or a student's program",
            format!("Write {PROGRAM} for the program, and its arguments after that. With no arguments, remove the line."),
        )));
    }
    if !case.expects_something() {
        let next = "Add a line that says what must be printed.";
        return Err(Problem::new("this case expects nothing", next).in_file(&case.file));
    }
    Ok(())
}
