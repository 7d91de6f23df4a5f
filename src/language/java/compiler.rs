//! The javac process that every build shares. jvm/Compiler.java is its other end.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::classfile::ClassFile;
use super::jdk;
use super::pipes::{Fields, Heard, PATIENCE, Pipes, Request};
use super::sources::Source;
use crate::driver::Scratch;
use crate::problem::Problem;
use crate::threads::lock;

const GET_A_JDK: &str = "Install a JDK, version 11 or later (https://adoptium.net has one for \
                         every system), then put its bin folder on PATH or set JAVA_HOME to it.";

/// The launcher's sources, but for the one that depends on the JDK.
const LAUNCHER: [(&str, &str); 11] = [
    ("Console.java", include_str!("jvm/Console.java")),
    ("Dice.java", include_str!("jvm/Dice.java")),
    ("Dictation.java", include_str!("jvm/Dictation.java")),
    ("Generator.java", include_str!("jvm/Generator.java")),
    ("Hooks.java", include_str!("jvm/Hooks.java")),
    ("Keyboard.java", include_str!("jvm/Keyboard.java")),
    ("Launcher.java", include_str!("jvm/Launcher.java")),
    ("Loader.java", include_str!("jvm/Loader.java")),
    ("Traces.java", include_str!("jvm/Traces.java")),
    ("Watchdog.java", include_str!("jvm/Watchdog.java")),
    ("Wire.java", include_str!("jvm/Wire.java")),
];

/// Options for every JVM of ours. None lives long enough to repay the optimizing compiler or a
/// parallel collector, and perf data would leave files in the temporary folder.
pub(super) const LEAN: [&str; 5] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Xlog:disable",
];

/// javac's own classes need no verifying, and much of its code runs too seldom to be worth compiling.
const OPTIONS: [&str; 5] = [
    "-Xms64m",
    "-Xmx512m",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
    "-XX:CompileThresholdScaling=4",
];

/// Which JDK compiles.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Jdk {
    /// The one in JAVA_HOME, or else the one on PATH.
    Chosen,
    /// The one in this folder.
    Other(PathBuf),
}

/// What it takes to run a program on one JDK.
#[derive(Debug)]
pub(super) struct Runtime {
    pub java: PathBuf,
    pub version: u32,
    pub launcher: Vec<ClassFile>,
    /// The files and folders that make up the JDK.
    pub files: Vec<PathBuf>,
}

pub(super) enum Compiled {
    Classes(Vec<ClassFile>),
    Errors(Vec<CompileError>),
}

pub(super) struct CompileError {
    pub path: String,
    pub line: Option<usize>,
    /// javac's key for the message, such as `compiler.err.expected`.
    pub code: String,
    pub message: String,
}

struct Compiler {
    pipes: Pipes,
    runtime: Arc<Runtime>,
}

/// If [`stop`] is never called, each process ends by itself when the runner's pipe closes.
static SHARED: Mutex<BTreeMap<Jdk, Compiler>> = Mutex::new(BTreeMap::new());

pub(super) fn stop() {
    lock(&SHARED).clear();
}

impl Jdk {
    pub fn runtime(&self) -> Result<Arc<Runtime>, Problem> {
        self.with_compiler(|compiler| Ok(Arc::clone(&compiler.runtime)))
    }

    pub fn compile(&self, sources: &[&Source], flags: &[String]) -> Result<Compiled, Problem> {
        self.with_compiler(|compiler| compile_with(&mut compiler.pipes, sources, flags))
    }

    /// A compiler that has failed is ended, so that the next submission gets a new one.
    fn with_compiler<T>(
        &self,
        job: impl FnOnce(&mut Compiler) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let mut shared = lock(&SHARED);
        let mut compiler = shared.remove(self).map_or_else(|| self.start(), Ok)?;
        let done = job(&mut compiler)?;
        shared.insert(self.clone(), compiler);
        Ok(done)
    }

    fn start(&self) -> Result<Compiler, Problem> {
        let commands = match self {
            Self::Chosen => jdk::chosen(),
            Self::Other(home) => vec![jdk::java_in(home)],
        };
        let mut failure = None;
        for java in commands {
            match start(&java) {
                Ok(compiler) => return Ok(compiler),
                Err(problem) => failure = failure.or(Some(problem)),
            }
        }
        let none = || Problem::new("no JDK was found, and a Java program needs one", GET_A_JDK);
        Err(failure.unwrap_or_else(none))
    }
}

fn start(java: &Path) -> Result<Compiler, Problem> {
    let failed =
        |why: &str| Problem::new(format!("this JDK did not start: {why}"), GET_A_JDK).in_file(java);
    let scratch = Scratch::new()?;
    let source = scratch.path().join("Compiler.java");
    fs::write(&source, include_str!("jvm/Compiler.java"))
        .map_err(|error| Problem::io("write", &source, &error))?;
    let mut command = Command::new(java);
    // The environment stays, since `java` may be a version manager's script.
    for added_options in [
        "JAVA_TOOL_OPTIONS",
        "JDK_JAVA_OPTIONS",
        "_JAVA_OPTIONS",
        "CLASSPATH",
    ] {
        command.env_remove(added_options);
    }
    // On Windows, java loses any letter of an argument that the system's code page lacks, and the
    // temporary folder has the user's name in it. The scratch folder's own name is ASCII.
    let folder = match (scratch.path().parent(), scratch.path().file_name()) {
        (Some(above), Some(name)) if cfg!(windows) => {
            command.current_dir(above);
            Path::new(name)
        }
        _ => scratch.path(),
    };
    // Without a class path, javac would look into the folder that the user is in.
    command
        .args(LEAN)
        .args(OPTIONS)
        .arg("-cp")
        .arg(folder)
        .arg(folder.join("Compiler.java"));
    let mut pipes = Pipes::spawn(command).map_err(|error| failed(&error.to_string()))?;
    let greeting = answer(&mut pipes).map_err(|why| failed(&why))?;
    let [_, home, version] = greeting.as_slice() else {
        return Err(failed("it did not say where it is"));
    };
    let home = PathBuf::from(text(home));

    let version = text(version).parse().unwrap_or_default();
    let ranged = match version {
        17.. => include_str!("jvm/since17/Ranged.java"),
        _ => include_str!("jvm/before17/Ranged.java"),
    };
    let sources = LAUNCHER.into_iter().chain([("Ranged.java", ranged)]);
    let sources = Vec::from_iter(sources.map(|(path, text)| Source::new(path, text.to_owned())));
    let launcher = match compile_with(&mut pipes, &Vec::from_iter(&sources), &[])? {
        Compiled::Classes(classes) => classes,
        Compiled::Errors(errors) => {
            return Err(failed(errors.first().map_or("", |error| &error.message)));
        }
    };
    let runtime = Arc::new(Runtime {
        java: jdk::java_in(&home),
        version,
        launcher,
        files: jdk::files_of(&home, pipes.id()),
    });
    Ok(Compiler { pipes, runtime })
}

fn compile_with(
    pipes: &mut Pipes,
    sources: &[&Source],
    flags: &[String],
) -> Result<Compiled, Problem> {
    let failed = |why: &str| {
        let next = "Compile the program yourself with javac, to see whether it is at fault.";
        Problem::new(format!("the Java compiler broke down: {why}"), next)
    };
    let request = Request::default().list(flags, Request::field);
    let request = request.list(sources, |request, source| {
        request
            .field(&source.path)
            .field(source.name_for_javac())
            .field(&source.public_class)
            .field(source.text_for_javac())
    });
    pipes.send(&request);
    match answer(pipes).map_err(|why| failed(&why))?.split_first() {
        Some((kind, classes)) if kind == b"classes" => {
            let classes: Option<_> = classes
                .iter()
                .map(|bytes| ClassFile::parse(bytes))
                .collect();
            classes
                .map(Compiled::Classes)
                .ok_or_else(|| failed("it wrote a class in an unknown format"))
        }
        Some((kind, fields)) if kind == b"errors" => {
            let error = |[path, line, code, message]: &[Vec<u8>; 4]| CompileError {
                path: text(path),
                line: text(line).parse().ok(),
                code: text(code),
                message: text(message).replace('\r', ""),
            };
            Ok(Compiled::Errors(
                fields.as_chunks().0.iter().map(error).collect(),
            ))
        }
        Some((kind, why)) if kind == b"flags" => Err(Problem::new(
            format!(
                "javac does not take the assignment's flags: {}",
                text(&why.concat())
            ),
            "Correct `flags` in assignment.toml. Each word is a string of its own, as in \
             [\"--release\", \"17\"].",
        )),
        other => Err(failed(&text(
            &other.map(|(_, why)| why.concat()).unwrap_or_default(),
        ))),
    }
}

/// The fields of the compiler's next message, or why none came.
fn answer(pipes: &mut Pipes) -> Result<Fields, String> {
    let mut printed = Vec::new();
    match pipes.listen(&mut printed, 16 << 10, Instant::now() + PATIENCE) {
        Heard::Message(fields) => Ok(fields),
        Heard::Nothing => Err(format!("no answer in {} seconds", PATIENCE.as_secs())),
        Heard::Ended(_) | Heard::TooMuch if printed.is_empty() => {
            Err("it ended without a word".to_owned())
        }
        Heard::Ended(_) | Heard::TooMuch => Err(text(&printed).trim().to_owned()),
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
