//! Java programs: find the sources, compile them, and run them in confined JVMs.
//!
//! sources → compiler → rewrite → pool → session. The launcher that runs inside a JVM is in jvm/,
//! and protocol.rs is what the two sides say to each other.

mod bytecode;
mod classes;
mod classfile;
mod compiler;
mod dependencies;
mod explanation;
mod folder;
mod jdk;
mod needs;
mod outline;
mod pipes;
mod pool;
mod protocol;
mod randomness;
mod refusal;
mod rewrite;
mod session;
mod sources;
mod structure;
mod submission;
#[cfg(test)]
mod tests;
mod too_new;

use std::path::Path;
use std::sync::Arc;
use std::{env, fmt};

use super::launch::Launch;
use super::own_files::OwnFiles;
use super::recipe::Recipe;
use crate::archive::Entry;
use crate::driver::Session;
use crate::problem::Problem;
use crate::status::Unplayable;
use classes::Classes;
use compiler::Jdk;
use needs::Needs;
use pool::Pool;
use randomness::Randomness;
use session::Run;
pub(crate) use structure::{Evidence, StructureRule};
use submission::{Compilation, Submission};

/// A compiled program. Its JVMs end once it and all its sessions are dropped.
pub(crate) struct Build {
    pool: Arc<Pool>,
    classes: Arc<Classes>,
    /// `None` for a program that uses no files.
    own_files: Option<[OwnFiles; 2]>,
    randomness: Randomness,
    notes: Vec<String>,
}

impl Build {
    /// A new run. Several may go on at once, each in a JVM of its own.
    pub fn session(&self, launch: &Launch, folder: &Path) -> Result<Box<dyn Session>, Problem> {
        for files in self.own_files.iter().flatten() {
            files.put_in(folder, launch);
        }
        Ok(self.run(launch, self.own_files.is_some().then_some(folder)))
    }

    /// `None` if the program may use files.
    pub fn session_without_folder(&self, launch: &Launch) -> Option<Box<dyn Session>> {
        self.own_files.is_none().then(|| self.run(launch, None))
    }

    fn run(&self, launch: &Launch, folder: Option<&Path>) -> Box<dyn Session> {
        Box::new(Run::new(
            Arc::clone(&self.pool),
            Arc::clone(&self.classes),
            launch,
            folder,
            self.randomness.unsettable.clone(),
        ))
    }

    /// Whether the same seed and input always give the same conversation.
    pub fn is_seeded(&self) -> bool {
        self.randomness.unseeded.is_none()
    }

    pub fn notes(&self) -> Vec<String> {
        let notes = self.notes.iter().cloned();
        notes.chain(self.randomness.notes()).collect()
    }

    /// The evidence on each thing that `rule` asks for.
    pub fn check_structure(&self, rule: &StructureRule) -> Vec<Evidence> {
        rule.check(&self.classes)
    }
}

impl fmt::Debug for Build {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Build")
            .field("notes", &self.notes)
            .finish_non_exhaustive()
    }
}

/// Says why there is no working JDK, if there is none.
pub(crate) fn require_jdk() -> Result<(), Problem> {
    Jdk::Chosen.runtime().map(drop)
}

/// Ends the compilers that run, so that none outlives the command even for a moment.
pub(crate) fn stop_compiler() {
    compiler::stop();
}

/// Compiles the program that is among a submission's files, whatever their layout.
pub(crate) fn build(entries: &[Entry], recipe: &Recipe) -> Result<Build, Unplayable> {
    let Compilation {
        runtime,
        classes,
        notes,
    } = Submission::read(entries, recipe)?.compile()?;
    let needs = Needs::of(&classes.all);
    if let Some(window) = &needs.window {
        return Err(refusal::uses_windows(window));
    } else if let Some(way) = needs.raw_input {
        return Err(refusal::raw_input(way));
    }
    let randomness = Randomness::of(&classes);
    let mut options = Vec::new();
    if randomness.unseeded.is_none() {
        options.extend(pool::FIXED_HASHES);
    }
    if recipe.flags.iter().any(|flag| flag == "--enable-preview") {
        options.push("--enable-preview");
    }
    let is_shared = !needs.own_jvm && env::var_os("TESTPLAN_JVM").is_none_or(|it| it != "fresh");
    let main = classes.main().name().replace('/', ".");
    let pool = Pool {
        runtime,
        options,
        program: protocol::program(is_shared, &main, &rewritten(&classes)?),
        is_shared,
        idle: Default::default(),
    };
    Ok(Build {
        pool: Arc::new(pool),
        own_files: needs.files.then(|| own_files(entries, &classes)),
        classes: Arc::new(classes),
        randomness,
        notes,
    })
}

fn rewritten(classes: &Classes) -> Result<Vec<protocol::Class>, Unplayable> {
    let rewritten = classes.all.iter().map(|class| {
        Ok(protocol::Class {
            name: class.name().replace('/', "."),
            bytes: rewrite::rewrite(class, &classes.all)
                .ok_or_else(|| refusal::class_too_large(class.name()))?,
        })
    });
    rewritten.collect()
}

/// `java game.Main` is started above the package's folder, and an editor may start it inside.
fn own_files(entries: &[Entry], classes: &Classes) -> [OwnFiles; 2] {
    let mut code = Vec::from_iter(classes.sources.iter().map(|it| it.text.as_str()));
    // Code names a bundle without the end of its file's name.
    if code.iter().any(|text| text.contains("ResourceBundle")) {
        code.extend(
            entries
                .iter()
                .filter(|it| it.is("properties"))
                .map(Entry::name),
        );
    }
    let main = &classes.sources[0];
    [&main.path_without_package(), &main.path].map(|path| OwnFiles::of(entries, path, &code))
}
