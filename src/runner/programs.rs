//! Decides which program a case runs on, and finds or compiles each program once.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::outcome::Tested;
use crate::exported;
use crate::plan::{CASES, Case, CaseFile, Defaults, Folder, Run, Settings};
use crate::problem::Problem;
use crate::program::{self, Program};
use crate::threads::lock;

pub(super) enum Chosen {
    Play(Arc<Program>, Tested),
    Skip(Problem),
}

/// A program as it was written, and the folder in which it starts.
type Place<T> = (T, PathBuf);

pub(super) struct Programs {
    testplan_exe: PathBuf,
    /// `--program`, and the program whose place it takes.
    flag: Option<(Place<String>, String)>,
    own: BTreeMap<Place<String>, (Arc<Program>, Tested)>,
    commands: Mutex<HashMap<Place<Vec<String>>, Arc<Program>>>,
    /// The sub-folders whose cases run on our game, though the plan above them names a program.
    astray: Vec<PathBuf>,
}

impl Programs {
    pub fn new(
        case_files: &[CaseFile],
        testplan_exe: &Path,
        flag: Option<&str>,
    ) -> Result<Self, Problem> {
        let here =
            std::env::current_dir().map_err(|error| Problem::io("open", Path::new("."), &error))?;
        let flag = flag.zip(case_files.first());
        let mut programs = Self {
            testplan_exe: testplan_exe.to_owned(),
            flag: flag.map(|(spec, case_file)| {
                ((spec.to_owned(), here), usual_program(&case_file.folder))
            }),
            own: BTreeMap::new(),
            commands: Mutex::default(),
            astray: Vec::new(),
        };
        if programs.flag.is_none() {
            programs.astray = folders_astray(case_files);
        }
        for case_file in case_files {
            if let Some(place) = programs.own_program(&case_file.folder)?
                && !programs.own.contains_key(&place)
            {
                let opened = programs.open(&place, &case_file.folder)?;
                programs.own.insert(place, opened);
            }
        }
        Ok(programs)
    }

    fn open(
        &self,
        (spec, start): &Place<String>,
        folder: &Folder,
    ) -> Result<(Arc<Program>, Tested), Problem> {
        let named = folder
            .settings
            .program
            .as_ref()
            .filter(|_| self.flag.is_none());
        let program = open_program(spec, start, &self.testplan_exe, &folder.defaults);
        let program = program.map_err(|problem| match named {
            Some(named) => named.at(problem),
            None => problem,
        })?;
        let is_model = self.flag.is_none() && named.is_none();
        let tested = Tested::Own {
            is_model,
            name: match &program {
                _ if is_model => exported::MODEL.to_owned(),
                Program::Built(build) => {
                    let place = if spec == "." { "this folder" } else { spec };
                    format!("the {} program in {place}", build.language().name())
                }
                _ => spec.clone(),
            },
            is_ours: program.is_ours(&self.testplan_exe),
        };
        Ok((Arc::new(program), tested))
    }

    /// The programs that are tested without snapshots.
    pub fn own(&self) -> impl Iterator<Item = &(Arc<Program>, Tested)> {
        self.own.values()
    }

    pub fn notes(&self) -> Vec<String> {
        let astray = self.astray.iter().map(|folder| format!("the cases in {} ran on testplan's reference game, and not on your program. A sub-folder \
                 needs a copy of plan.toml.", folder.display()));
        let own = self.own.values().flat_map(|(program, _)| program.notes());
        own.chain(astray).collect()
    }

    pub fn choose(&self, case_file: &CaseFile, case: &Case) -> Result<Chosen, Problem> {
        let folder = &case_file.folder;
        let Some(place) = self.own_program(folder)? else {
            let mut runs = case.run.iter().chain(&folder.settings.run);
            let run = runs.find(|run| run.arguments().is_none());
            let (program, mut tested) = self.command(run, case, folder)?;
            if let Tested::Game(words) | Tested::Command(words) = &mut tested {
                words.extend_from_slice(case.arguments());
            }
            return Ok(Chosen::Play(program, tested));
        };
        let usual = usual_program(folder);
        let (program, tested) = &self.own[&place];
        if case
            .run
            .as_ref()
            .is_some_and(|run| run.arguments().is_some())
        {
            return Ok(Chosen::Play(Arc::clone(program), tested.clone()));
        }
        if self
            .flag
            .as_ref()
            .is_some_and(|(_, replaced)| *replaced != usual)
        {
            let reason = Problem::new(
                format!("the folder is for another program, {usual}"),
                "To run its cases on your program, name that folder alone.",
            );
            return Ok(Chosen::Skip(reason.in_file(&case_file.file)));
        }
        // A bare `Run` line with the usual program pins nothing.
        if let Some(run) = case.run.as_ref().filter(|run| run.words != [&*usual]) {
            if runs_same_file(run, &folder.root, &place) {
                let (command, _) = self.command(Some(run), case, folder)?;
                return Ok(Chosen::Play(command, tested.clone()));
            }
            let what = match program::is_game(&run.words[0]) {
                true => "the Run line needs the reference game, with its seed or flags",
                false => "the Run line names another command",
            };
            let next = "To run it on your program, remove the Run line.";
            return Ok(Chosen::Skip(run.at(Problem::new(what, next))));
        }
        Ok(Chosen::Play(Arc::clone(program), tested.clone()))
    }

    fn own_program(&self, folder: &Folder) -> Result<Option<Place<String>>, Problem> {
        match &self.flag {
            Some((place, _)) => Ok(Some(place.clone())),
            None => Ok(folder
                .own_program()?
                .map(|spec| (spec, folder.root.clone()))),
        }
    }

    fn command(
        &self,
        run: Option<&Run>,
        case: &Case,
        folder: &Folder,
    ) -> Result<(Arc<Program>, Tested), Problem> {
        let root = &folder.root;
        let Some(run) = run.filter(|run| !program::is_game(&run.words[0])) else {
            let words = run.map_or_else(|| folder.defaults.game_for(case), |run| run.words.clone());
            let tested = Tested::Game(words.clone());
            return Ok((
                Arc::new(Program::game(&self.testplan_exe, words, root)),
                tested,
            ));
        };
        let mut commands = lock(&self.commands);
        let place = (run.words.clone(), root.to_owned());
        let program = match commands.get(&place) {
            Some(program) => Arc::clone(program),
            None => {
                let program =
                    Program::command(run.words.clone(), root).map_err(|problem| run.at(problem))?;
                Arc::clone(commands.entry(place).or_insert(Arc::new(program)))
            }
        };
        Ok((program, Tested::Command(run.words.clone())))
    }
}

/// Opens a PROGRAM argument as the assignment, if there is one, builds its programs.
pub(crate) fn open_program(
    spec: &str,
    start: &Path,
    testplan_exe: &Path,
    defaults: &Defaults,
) -> Result<Program, Problem> {
    let sources = defaults.sources.as_ref();
    let opened = Program::open_as(
        sources.map(|it| it.language),
        spec,
        start,
        testplan_exe,
        &defaults.recipe,
    );
    opened.map_err(|failure| failure.problem)
}

/// Whether `run` starts the user's own program too, as `python3 game.py` does `game.py`.
fn runs_same_file(run: &Run, root: &Path, (spec, start): &Place<String>) -> bool {
    let file = |folder: &Path, word: &str| {
        folder
            .join(word)
            .canonicalize()
            .ok()
            .filter(|it| it.is_file())
    };
    let is_own = |word: &String| file(root, word).is_some_and(|it| Some(it) == file(start, spec));
    let is_same_command =
        root == start && program::split_words(spec).is_ok_and(|it| run.words.starts_with(&it));
    !program::is_game(&run.words[0]) && (is_same_command || run.words.iter().take(2).any(is_own))
}

/// The name of the program that a folder's cases are written for.
fn usual_program(folder: &Folder) -> String {
    folder
        .usual_command()
        .into_iter()
        .next()
        .unwrap_or_default()
}

fn folders_astray(case_files: &[CaseFile]) -> Vec<PathBuf> {
    let unset = case_files.iter().filter(|case_file| {
        case_file.folder.settings.program.is_none() && case_file.folder.settings.run.is_none()
    });
    let mut folders: Vec<&CaseFile> = unset.collect();
    folders.dedup_by(|a, b| Arc::ptr_eq(&a.folder, &b.folder));
    folders.retain(|case_file| {
        Settings::read(&case_file.folder.root.join(CASES)).is_ok_and(|top| top.program.is_some())
    });
    folders
        .iter()
        .filter_map(|case_file| Some(case_file.file.parent()?.to_owned()))
        .collect()
}
