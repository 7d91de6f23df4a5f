//! Python programs: find the file that starts one, check it, and run it in a confined interpreter.
//!
//! source → project → refusal, habits → job → session. What runs in the interpreter is in runtime/.

mod crash;
mod habits;
mod interpreter;
mod job;
mod project;
mod refusal;
mod session;
mod source;
#[cfg(target_os = "linux")]
mod warm;

use std::fs;
use std::path::Path;
use std::sync::Arc;

use super::choice::{is_own, rival_note};
use super::own_files::OwnFiles;
use super::{Launch, Recipe};
use crate::archive::{Entry, stem};
use crate::dictation::{Dictated, MAX_DRAWS_IN_A_TURN};
use crate::driver::{Limits, Scratch, Session};
use crate::problem::Problem;
use crate::status::Unplayable;
use crate::text;
use habits::Habits;
use interpreter::Interpreter;
use job::Job;
use project::Project;
use session::Running;
use source::Source;

const MAX_SOURCES: usize = 500;
const MAX_SOURCE_BYTES: usize = 8 << 20;
/// How many equally likely programs are checked before giving up.
const MAX_TRIES: usize = 4;

/// A program whose syntax is right.
#[derive(Debug)]
pub(crate) struct Build {
    /// As they lie in the program's folder, the main file first.
    sources: Arc<[Entry]>,
    own_files: OwnFiles,
    habits: Habits,
    notes: Vec<String>,
}

impl Build {
    pub fn session(&self, launch: &Launch, folder: &Path) -> Result<Box<dyn Session>, Problem> {
        self.put_sources_in(folder)?;
        self.own_files.put_in(folder, launch);
        let module = |it: &Entry| stem(it.path.split('/').next().unwrap_or_default()).to_owned();
        let job = Job::Run {
            folder: &folder.to_string_lossy(),
            main: &self.sources[0].path,
            own_modules: &Vec::from_iter(self.sources.iter().map(module)),
            arguments: launch.arguments,
            has_turns: launch.whole_input.is_none(),
            seed: launch.seed,
            places: launch.dice.map(Dictated::places).unwrap_or_default(),
            max_draws_in_a_turn: MAX_DRAWS_IN_A_TURN,
            deals_from: self.habits.deals_from,
            reads_windows_keys: self.habits.reads_windows_keys,
        };
        let mut running = Running::start(&job, launch.seed, folder, launch.whole_input)?;
        running.sources = Arc::clone(&self.sources);
        Ok(Box::new(running))
    }

    /// They lie with the data, since programs look for that beside `__file__`. A module that the
    /// assignment gives stays, as its data does.
    fn put_sources_in(&self, folder: &Path) -> Result<(), Problem> {
        for (place, source) in self.sources.iter().enumerate() {
            let path = folder.join(&source.path);
            if place == 0 || !path.exists() {
                let inner = path.parent().filter(|&it| it != folder);
                (inner.map_or(Ok(()), fs::create_dir_all))
                    .and_then(|()| fs::write(&path, &source.bytes))
                    .map_err(|error| Problem::io("write", &path, &error))?;
            }
        }
        Ok(())
    }

    pub fn is_seeded(&self) -> bool {
        self.habits.is_seeded
    }

    pub fn notes(&self) -> Vec<String> {
        [&self.notes[..], &self.habits.notes].concat()
    }
}

pub(super) fn require_interpreter() -> Result<(), Problem> {
    Interpreter::get().map(drop)
}

/// Ends the warm interpreters, so that none outlives the command.
pub(super) fn stop_interpreters() {
    #[cfg(target_os = "linux")]
    warm::stop();
}

pub(super) fn build(files: &[Entry], recipe: &Recipe) -> Result<Build, Unplayable> {
    let all = read_sources(files)?;
    let candidates = Project::candidates(&all, recipe.main.as_deref());
    let mut first_failure = None;
    for project in candidates.iter().take(MAX_TRIES) {
        if let Err(failure) = check(project, &all) {
            first_failure.get_or_insert(failure);
            continue;
        }
        let main = &project.main().path;
        let rivals = candidates.iter().map(|it| &it.main().path);
        let used = project.files(&all);
        let placed = |it: &&Source| Entry::new(&it.path[project.root.len()..], &*it.text);
        let texts = Vec::from_iter(used.iter().map(|it| &*it.text));
        return Ok(Build {
            sources: used.iter().map(placed).collect(),
            own_files: OwnFiles::of(files, main, &texts),
            habits: Habits::of(&project.sources),
            notes: Vec::from_iter(
                rivals
                    .filter(|&it| it != main)
                    .take(1)
                    .map(|it| rival_note(main, it)),
            ),
        });
    }
    Err(first_failure.unwrap_or_else(|| refusal::no_sources(files)))
}

fn read_sources(files: &[Entry]) -> Result<Vec<Source>, Unplayable> {
    // A virtual environment may have any name, and holds scripts of its own.
    let environments = files
        .iter()
        .filter_map(|it| it.path.strip_suffix("pyvenv.cfg"));
    let tool_folders = Vec::from_iter(
        environments
            .flat_map(|it| ["bin", "Scripts", "lib", "Lib"].map(|name| format!("{it}{name}/"))),
    );
    let is_wanted = |it: &&Entry| {
        it.is("py") && is_own(it) && !tool_folders.iter().any(|tool| it.path.starts_with(tool))
    };
    let python = Vec::from_iter(files.iter().filter(is_wanted));
    let bytes: usize = python.iter().map(|it| it.bytes.len()).sum();
    if python.len() > MAX_SOURCES || bytes > MAX_SOURCE_BYTES {
        return Err(refusal::too_large(MAX_SOURCES, MAX_SOURCE_BYTES));
    }
    Ok(python.into_iter().map(Source::read).collect())
}

/// Has Python read the program, and look for the libraries that it needs.
fn check(project: &Project, all: &[Source]) -> Result<(), Unplayable> {
    let version = Interpreter::get()?.version;
    if let Some(refusal) = (project.sources.iter()).find_map(|it| refusal::opens_windows(it)) {
        return Err(refusal);
    }
    let mut libraries = project.libraries(all);
    // The launcher offers it on every system.
    libraries.retain(|(_, it)| it.module != "msvcrt");
    let job = Job::Check {
        sources: Vec::from_iter(project.sources.iter().map(|it| (&*it.path, &*it.text))),
        libraries: Vec::from_iter(libraries.iter().map(|(_, it)| &*it.module)),
    };
    let folder = Scratch::new()?;
    let mut running = Running::start(&job, 0, folder.path(), Some(b""))?;
    let mut answer = running.exchange(None, Limits::default())?.bytes;
    if answer.is_empty() {
        answer = running.error_output();
    }
    refusal::from_answer(
        &text::decode(&answer),
        &project.sources,
        &libraries,
        version,
    )
}
