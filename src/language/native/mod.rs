//! C and C++ programs: find the sources, compile them with our support code, and start them.
//!
//! source → project → habits → compile → session. The C that runs inside a program is in support/.

mod compile;
mod crash;
mod habits;
mod pattern;
mod project;
mod randomness;
mod refusal;
mod session;
mod source;
mod strictness;
mod support;
mod toolchain;

use std::path::{Path, PathBuf};
use std::process::Command;

use super::choice::rival_note;
use super::own_files::OwnFiles;
use super::{Language, Launch, Recipe};
use crate::archive::Entry;
use crate::driver::{Announced, Scratch, Session};
use crate::problem::Problem;
use crate::sandbox::{MAX_MEMORY_BYTES, Processes, Sandbox};
use crate::status::Unplayable;
use crate::transcript::State;
use compile::{Outcome, Workshop};
use project::{Candidate, Project};
use randomness::Randomness;
use session::Running;
use toolchain::{PROGRAM, Toolchain};

const MAX_SOURCES: usize = 500;
const MAX_SOURCE_BYTES: usize = 8 << 20;
/// How many equally likely programs are compiled before giving up.
const MAX_TRIES: usize = 4;

#[derive(Debug)]
pub(crate) struct Build {
    tools: &'static Toolchain,
    /// It holds the compiled program.
    scratch: Scratch,
    /// That program, and the libraries that it loads.
    readable: Vec<PathBuf>,
    own_files: OwnFiles,
    randomness: Randomness,
    unseen_reading: Option<String>,
    /// Whether the assignment asks for `-fsanitize=address`. That reserves terabytes of addresses,
    /// and reads /proc.
    is_sanitized: bool,
    notes: Vec<String>,
}

impl Build {
    pub fn language(&self) -> Language {
        self.tools.language
    }

    pub fn session(&self, launch: &Launch, folder: &Path) -> Result<Box<dyn Session>, Problem> {
        if let (Some(way), None) = (&self.unseen_reading, launch.whole_input) {
            return Err(refusal::unseen_reading(way));
        }
        self.own_files.put_in(folder, launch);
        let sandbox = Sandbox {
            readable: &self.readable,
            folder,
            memory: (!self.is_sanitized).then_some(MAX_MEMORY_BYTES),
            processes: Processes::Refused,
        };
        let set_up = |command: &mut Command| {
            command.args(launch.arguments);
            command.env(
                session::SETTINGS,
                session::settings(launch, &self.randomness),
            );
            command.envs(
                self.tools
                    .libraries
                    .iter()
                    .map(|it| ("LD_LIBRARY_PATH", it)),
            );
            if self.is_sanitized {
                // The search for leaks would need a second process.
                let options = format!(
                    "detect_leaks=0:hard_rss_limit_mb={}",
                    MAX_MEMORY_BYTES >> 19
                );
                command.env("ASAN_OPTIONS", options);
            }
            command.envs(cfg!(windows).then(|| ("PATH", self.tools.folder())));
        };
        let mut leash = None;
        let start = |stdio| {
            let command = Command::new(self.scratch.path().join(PROGRAM));
            let (tree, its_leash) = sandbox.start(command, set_up, stdio)?;
            leash = Some(its_leash);
            Ok(tree)
        };
        let program = Announced::start_with(start, launch.whole_input).map_err(|error| {
            Problem::new(
                format!("cannot start the compiled program: {error}"),
                "Check that programs may run from the temporary folder, or set TMPDIR to another.",
            )
        })?;
        Ok(Box::new(Running {
            program,
            unsettable: self.randomness.unsettable.clone(),
            new_dice: String::new(),
            state: State::Waiting,
            _leash: leash,
        }))
    }

    pub fn is_seeded(&self) -> bool {
        self.randomness.unsettable.is_none()
    }

    pub fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }
}

pub(super) fn require_compiler(language: Language) -> Result<(), Problem> {
    Toolchain::get(language).map(drop)
}

pub(super) fn build(
    language: Language,
    files: &[Entry],
    recipe: &Recipe,
) -> Result<Build, Unplayable> {
    let entries = Vec::from_iter(files.iter().filter(|it| Project::holds(language, it)));
    let bytes: usize = entries.iter().map(|it| it.bytes.len()).sum();
    if entries.len() > MAX_SOURCES || bytes > MAX_SOURCE_BYTES {
        return Err(refusal::too_large(MAX_SOURCES, MAX_SOURCE_BYTES));
    }
    let project = Project::new(language, &entries);
    let Some(first) = project.units().next() else {
        return Err(refusal::no_sources(language, files));
    };
    let mut candidates = project.candidates(recipe.main.as_deref());
    if candidates.is_empty() {
        // With no main in sight, a slip that the compiler can point at may be hiding it.
        candidates.push(project.candidate(first));
    }
    let tools = Toolchain::get(language)?;
    let scratch = Scratch::new()?;
    let workshop = Workshop::new(tools, scratch.path(), &project, &recipe.flags)?;

    let mut first_refusal = None;
    for program in candidates.iter().take(MAX_TRIES) {
        let mut randomness = Randomness::of(program);
        let (compiler_notes, has_dice) = match workshop.compile(program, &randomness)? {
            Outcome::Built { notes, has_dice } => (notes, has_dice),
            Outcome::Failed(run) => {
                first_refusal.get_or_insert_with(|| refusal::does_not_compile(&run, program));
                continue;
            }
        };
        if !has_dice {
            randomness.unsettable = Some("<random>".to_owned());
        }
        let mut notes = rival_notes(program, &candidates);
        notes.extend(compiler_notes);
        notes.extend(habits::notes(program));
        notes.extend(randomness.note.clone());
        let mut readable = vec![make_runnable(scratch.path())?];
        readable.extend(tools.libraries.clone());
        readable.extend(toolchain::named_folders(&recipe.flags));
        let is_sanitized =
            (recipe.flags.iter()).any(|it| it.starts_with("-fsanitize=") && it.contains("address"));
        readable.extend(is_sanitized.then(|| PathBuf::from("/proc")));
        let code = Vec::from_iter(program.read.iter().map(|it| &*it.uncommented));
        return Ok(Build {
            tools,
            scratch,
            readable,
            own_files: OwnFiles::of(files, &program.main.path, &code),
            randomness,
            unseen_reading: habits::unseen_reading(program),
            is_sanitized,
            notes,
        });
    }
    Err(first_refusal.expect("some candidate was tried"))
}

fn rival_notes(run: &Candidate, candidates: &[Candidate]) -> Vec<String> {
    let paths = candidates.iter().map(|it| &it.main.path);
    let rivals = paths.filter(|&path| *path != run.main.path);
    rivals
        .map(|rival| rival_note(&run.main.path, rival))
        .collect()
}

/// In the sandbox, the linker may not change a file's permissions.
fn make_runnable(folder: &Path) -> Result<PathBuf, Problem> {
    let file = folder.join(PROGRAM);
    #[cfg(unix)]
    std::fs::set_permissions(&file, std::os::unix::fs::PermissionsExt::from_mode(0o700))
        .map_err(|error| Problem::io("open", &file, &error))?;
    Ok(file)
}
