//! From a submission's files to its classes: which files, which JDK, and which main method.

use std::sync::Arc;

use super::classes::Classes;
use super::classfile::{ClassFile, Declared};
use super::compiler::{Compiled, Jdk, Runtime};
use super::jdk;
use super::refusal::{self, FailedBuild};
use super::sources::{self, Candidate, Source};
use crate::archive::Entry;
use crate::language::choice::{is_own, rival_note};
use crate::language::recipe::Recipe;
use crate::status::Unplayable;

const MAX_SOURCES: usize = 500;
const MAX_SOURCE_BYTES: usize = 8 << 20;
/// How many equally likely programs are compiled before giving up.
const MAX_TRIES: usize = 4;

pub(super) struct Submission<'a> {
    sources: Vec<Source>,
    recipe: &'a Recipe,
    /// The path of a .jar file that came with it.
    library: Option<&'a str>,
}

pub(super) struct Compilation {
    pub runtime: Arc<Runtime>,
    pub classes: Classes,
    /// For the student, on the choices that were made.
    pub notes: Vec<String>,
}

impl<'a> Submission<'a> {
    pub fn read(entries: &'a [Entry], recipe: &'a Recipe) -> Result<Self, Unplayable> {
        let mut own = entries.iter().filter(|entry| is_own(entry));
        let java = Vec::from_iter(own.clone().filter(|entry| entry.is("java")));
        let bytes: usize = java.iter().map(|entry| entry.bytes.len()).sum();
        if java.len() > MAX_SOURCES || bytes > MAX_SOURCE_BYTES {
            return Err(refusal::too_large(MAX_SOURCES, MAX_SOURCE_BYTES));
        }
        let sources = sources::read(&java);
        if sources.is_empty() {
            return Err(refusal::no_sources());
        }
        Ok(Self {
            sources,
            recipe,
            library: own.find(|it| it.is("jar")).map(|it| it.path.as_str()),
        })
    }

    /// What the JDK on PATH refuses may only be too new for it, so the newest JDK has the last
    /// word. Whoever sets JAVA_HOME has chosen, and gets no other.
    pub fn compile(&self) -> Result<Compilation, Unplayable> {
        let version = Jdk::Chosen.runtime()?.version;
        self.compile_on(&Jdk::Chosen).or_else(|failure| {
            let newest = jdk::newer_than(version).filter(|_| jdk::java_home().is_none());
            let newest = newest.map(|it| Jdk::Other(it.home));
            let Some(newest) = newest.filter(|it| it.runtime().is_ok()) else {
                return Err(failure);
            };
            let mut compilation = self.compile_on(&newest)?;
            compilation.notes.push(format!(
                "JDK {version} does not take this program, so it was run on JDK {}.",
                compilation.runtime.version
            ));
            Ok(compilation)
        })
    }

    fn compile_on(&self, jdk: &Jdk) -> Result<Compilation, Unplayable> {
        let runtime = jdk.runtime()?;
        let candidates = sources::candidates(&self.sources, self.recipe.main.as_deref());
        let mut first_failure = None;
        for files in candidates.iter().take(MAX_TRIES) {
            match self.classes_of(files, jdk, runtime.version) {
                Ok(all) => {
                    let main = main_class(files[0], &all, runtime.version)?;
                    let sources = files.iter().map(|&it| it.clone()).collect();
                    return Ok(Compilation {
                        runtime,
                        classes: Classes { all, main, sources },
                        notes: choice_notes(files, &candidates),
                    });
                }
                Err(failure) => first_failure = first_failure.or(Some(failure)),
            }
        }
        // With no main in sight, a slip that javac can point at may be hiding it.
        let all = Vec::from_iter(&self.sources);
        Err(first_failure
            .or_else(|| self.classes_of(&all, jdk, runtime.version).err())
            .unwrap_or_else(refusal::no_main))
    }

    fn classes_of(
        &self,
        files: &[&Source],
        jdk: &Jdk,
        version: u32,
    ) -> Result<Vec<ClassFile>, Unplayable> {
        let flags = &self.recipe.flags;
        let sets_version = |flag: &String| {
            ["release", "source"]
                .iter()
                .any(|it| flag.trim_start_matches('-').starts_with(it))
        };
        match jdk.compile(files, flags)? {
            Compiled::Classes(classes) => Ok(classes),
            Compiled::Errors(errors) => Err(FailedBuild {
                errors: &errors,
                files,
                version,
                is_version_prescribed: flags.iter().any(sets_version),
                library: self.library,
            }
            .refusal()),
        }
    }
}

fn choice_notes(files: &[&Source], candidates: &[Candidate]) -> Vec<String> {
    let run = &files[0].path;
    let rivals = candidates.iter().map(|files| &files[0].path);
    let rivals = rivals.filter(|&it| it != run).map(|it| rival_note(run, it));
    let misnamed = files.iter().filter(|file| file.is_misnamed()).map(|file| {
        format!(
            "{} should be named {}.java, and was compiled as if it were.",
            file.path, file.public_class
        )
    });
    rivals.chain(misnamed).collect()
}

/// The index among `classes` of the one in `source` that `java` would start.
fn main_class(source: &Source, classes: &[ClassFile], version: u32) -> Result<usize, Unplayable> {
    const ARGUMENTS: &str = "([Ljava/lang/String;)V";
    let find = |fits: &dyn Fn(&Declared) -> bool| {
        source.class_names().find_map(|name| {
            classes.iter().position(|class| {
                class.name().split('$').next() == Some(&name)
                    && (class.methods.iter()).any(|it| it.name == "main" && fits(it))
            })
        })
    };
    if let Some(index) = find(&|main| main.is_public_static() && main.descriptor == ARGUMENTS) {
        return Ok(index);
    }
    let since_25 =
        |main: &Declared| !main.is_private() && matches!(&*main.descriptor, ARGUMENTS | "()V");
    let index = find(&since_25).ok_or_else(refusal::no_main)?;
    let class = &classes[index];
    let is_static_main = |it: &Declared| it.name == "main" && it.is_static();
    let makes_one =
        |it: &Declared| it.name == "<init>" && it.descriptor == "()V" && !it.is_private();
    let can_be_made = !class.is_abstract() && class.methods.iter().any(makes_one);
    if !can_be_made && !class.methods.iter().any(is_static_main) {
        Err(refusal::main_without_object(source))
    } else if version < 25 {
        Err(refusal::main_needs_25(source, version))
    } else {
        Ok(index)
    }
}
