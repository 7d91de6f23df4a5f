//! Java programs: find the sources, compile them, and play games of them in a confined JVM.
//!
//! sources → compiler → rewrite → game. The launcher that runs inside the JVM is in jvm/.

mod classfile;
mod compiler;
mod game;
mod needs;
mod pipes;
mod refusal;
mod rewrite;
mod sources;
mod structure;

use std::path::Path;
use std::sync::Arc;
use std::{env, fmt};

use super::{Launch, Recipe};
use crate::archive::Entry;
use crate::driver::Session;
use crate::problem::Problem;
use crate::status::Unplayable;
use classfile::{ClassFile, Declared};
use compiler::{Compiled, Jdk};
use game::{Game, Stage};
use needs::Needs;
use pipes::Request;
use sources::Source;
pub(crate) use structure::{Evidence, StructureRule};

const MOST_SOURCES: usize = 500;
const MOST_SOURCE_BYTES: usize = 8 << 20;
/// How many equally likely programs are compiled before giving up.
const MOST_TRIES: usize = 4;
/// The largest file that is copied to the program's folder, and how many are.
const MOST_DATA_BYTES: usize = 256 << 10;
const MOST_DATA_FILES: usize = 50;

/// A compiled program. Its JVMs end once it and all its sessions are dropped.
#[derive(Clone)]
pub(crate) struct Build {
    stage: Arc<Stage>,
    notes: Vec<String>,
    main: ClassFile,
    classes: Vec<ClassFile>,
}

impl Build {
    /// A new game. Several may run at once, each in a JVM of its own.
    pub fn session(&self, launch: &Launch, _folder: &Path) -> Result<Box<dyn Session>, Problem> {
        Ok(Box::new(Game::new(Arc::clone(&self.stage), launch.seed)))
    }

    /// Whether the same seed and input always give the same game.
    pub fn is_seeded(&self) -> bool {
        self.stage.seeded
    }

    pub fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }

    /// The evidence on each thing that `rule` asks for.
    pub fn check_structure(&self, rule: &StructureRule) -> Vec<Evidence> {
        rule.check(&self.main, &self.classes)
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
    compiler::jdk().map(drop)
}

/// Ends the compiler, if it runs, so that it does not outlive the command even for a moment.
pub(crate) fn stop_compiler() {
    compiler::stop();
}

/// What a program can do on this machine that it could not on a recent Linux, to be said once.
pub(crate) fn containment_gap() -> Option<String> {
    let advice = "For code that you do not trust, use a virtual machine or a spare account.";
    crate::sandbox::gap()
        .map(|gap| format!("Java programs are not fully contained. {gap} {advice}"))
}

/// Compiles the program that is among a submission's files, whatever their layout.
pub(crate) fn build(entries: &[Entry], _recipe: &Recipe) -> Result<Build, Unplayable> {
    let visible = entries.iter().filter(|entry| sources::is_visible(entry));
    let (java, others): (Vec<&Entry>, Vec<&Entry>) = visible.partition(|entry| entry.is("java"));
    let bytes: usize = java.iter().map(|entry| entry.bytes.len()).sum();
    if java.len() > MOST_SOURCES || bytes > MOST_SOURCE_BYTES {
        return Err(refusal::too_large(MOST_SOURCES, MOST_SOURCE_BYTES));
    }
    let sources = sources::read(&java);
    if sources.is_empty() {
        return Err(refusal::no_sources());
    }
    let jdk = compiler::jdk()?;

    let candidates = sources::candidates(&sources);
    let mut first_failure = None;
    for files in candidates.iter().take(MOST_TRIES) {
        match compile(files, &jdk) {
            Ok(classes) => {
                let notes = choice_notes(files, &candidates);
                return prepare(jdk, files[0], &classes, &others, notes);
            }
            Err(failure) => first_failure = first_failure.or(Some(failure)),
        }
    }
    // With no main in sight, a slip that javac can point at may be hiding it.
    let all: Vec<&Source> = sources.iter().collect();
    Err(first_failure
        .or_else(|| compile(&all, &jdk).err())
        .unwrap_or_else(refusal::no_main))
}

fn compile(files: &[&Source], jdk: &Jdk) -> Result<Vec<ClassFile>, Unplayable> {
    match compiler::compile(files)? {
        Compiled::Classes(classes) => Ok(classes),
        Compiled::Errors(errors) => Err(refusal::does_not_compile(&errors, files, jdk.version)),
    }
}

fn choice_notes(files: &[&Source], candidates: &[sources::Candidate]) -> Vec<String> {
    let played = &files[0].path;
    let rivals = candidates
        .iter()
        .map(|files| &files[0].path)
        .filter(|&path| path != played);
    let rivals = rivals
        .map(|rival| format!("{rival} has a main method too. The one in {played} was played."));
    let misnamed = files.iter().filter(|file| file.is_misnamed()).map(|file| {
        format!(
            "{} should be named {}.java, and was compiled as if it were.",
            file.path, file.public_class
        )
    });
    rivals.chain(misnamed).collect()
}

fn prepare(
    jdk: Arc<Jdk>,
    source: &Source,
    classes: &[ClassFile],
    others: &[&Entry],
    mut notes: Vec<String>,
) -> Result<Build, Unplayable> {
    let main = main_class(source, classes, jdk.version)?;
    let needs = Needs::of(classes);
    if let Some(window) = &needs.window {
        return Err(refusal::uses_windows(window));
    } else if needs.raw_input {
        return Err(refusal::raw_input());
    }
    notes.extend(needs.unseeded.iter().map(|used| {
        format!(
            "The program uses {used}, which a seed does not fix, so its games may not repeat \
             exactly."
        )
    }));

    let dotted = |class: &ClassFile| class.name().replace('/', ".");
    let mut program = Request::default().field(dotted(main)).int(classes.len());
    for class in classes {
        let bytes = rewrite::rewrite(class, classes)
            .ok_or_else(|| refusal::class_too_large(class.name()))?;
        program = program.field(dotted(class)).field(bytes);
    }
    let stage = Stage {
        jdk,
        program,
        // A program that opens files is among those that get a JVM for each game.
        data: if needs.own_jvm {
            data_files(source, others)
        } else {
            Vec::new()
        },
        seeded: needs.unseeded.is_none(),
        shared: !needs.own_jvm && env::var_os("TESTPLAN_JVM").is_none_or(|way| way != "fresh"),
        idle: Default::default(),
    };
    Ok(Build {
        stage: Arc::new(stage),
        notes,
        main: main.clone(),
        classes: classes.to_vec(),
    })
}

fn main_class<'a>(
    source: &Source,
    classes: &'a [ClassFile],
    version: u32,
) -> Result<&'a ClassFile, Unplayable> {
    const ARGUMENTS: &str = "([Ljava/lang/String;)V";
    let find = |fits: &dyn Fn(&Declared) -> bool| {
        source.class_names().find_map(|name| {
            let mut inside = classes
                .iter()
                .filter(|class| class.name().split('$').next() == Some(&name));
            inside.find(|class| {
                class
                    .methods
                    .iter()
                    .any(|method| method.name == "main" && fits(method))
            })
        })
    };
    let classic = find(&|main| main.is_public_static() && main.descriptor == ARGUMENTS);
    let since_25 =
        find(&|main| !main.is_private() && matches!(&*main.descriptor, ARGUMENTS | "()V"));
    match (classic, since_25) {
        (Some(class), _) => Ok(class),
        (None, Some(class)) if version >= 25 => Ok(class),
        (None, Some(_)) => Err(refusal::main_needs_25(source, version)),
        (None, None) => Err(refusal::no_main()),
    }
}

fn data_files(main: &Source, others: &[&Entry]) -> Vec<Entry> {
    let small = others
        .iter()
        .filter(|entry| !entry.is("class") && entry.bytes.len() <= MOST_DATA_BYTES);
    let in_project = small.filter_map(|entry| {
        let path = entry.path.strip_prefix(main.project_folder())?.to_owned();
        Some(Entry {
            path,
            bytes: entry.bytes.clone(),
        })
    });
    in_project.take(MOST_DATA_FILES).collect()
}
