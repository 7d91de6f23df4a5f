//! The JDK, and the one javac process that every build shares. jvm/Compiler.java is its other end.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::classfile::ClassFile;
use super::pipes::{Heard, PATIENCE, Pipes, Request, take_field};
use super::sources::Source;
use crate::driver::Scratch;
use crate::problem::Problem;
use crate::sandbox::Readable;
use crate::threads::lock;

const GET_A_JDK: &str = "Install a JDK, version 11 or later (https://adoptium.net has one for \
                         every system), then put its bin folder on PATH or set JAVA_HOME to it.";

const LAUNCHER: [(&str, &str); 7] = [
    ("Console.java", include_str!("jvm/Console.java")),
    ("Dice.java", include_str!("jvm/Dice.java")),
    ("Hooks.java", include_str!("jvm/Hooks.java")),
    ("Keyboard.java", include_str!("jvm/Keyboard.java")),
    ("Launcher.java", include_str!("jvm/Launcher.java")),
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

/// What it takes to run a program.
#[derive(Debug)]
pub(super) struct Jdk {
    pub java: PathBuf,
    pub version: u32,
    pub launcher: Vec<ClassFile>,
    pub readable: Readable,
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
    jdk: Arc<Jdk>,
}

/// If [`stop`] is never called, the process ends by itself when the runner's pipe closes.
static SHARED: Mutex<Option<Compiler>> = Mutex::new(None);

pub(super) fn stop() {
    lock(&SHARED).take();
}

pub(super) fn jdk() -> Result<Arc<Jdk>, Problem> {
    with_compiler(|compiler| Ok(Arc::clone(&compiler.jdk)))
}

pub(super) fn compile(sources: &[&Source]) -> Result<Compiled, Problem> {
    with_compiler(|compiler| compile_with(&mut compiler.pipes, sources))
}

/// A compiler that has failed is ended, so that the next submission gets a new one.
fn with_compiler<T>(job: impl FnOnce(&mut Compiler) -> Result<T, Problem>) -> Result<T, Problem> {
    let mut shared = lock(&SHARED);
    let mut compiler = shared.take().map_or_else(start_any, Ok)?;
    let done = job(&mut compiler)?;
    *shared = Some(compiler);
    Ok(done)
}

/// Tries the JDK in JAVA_HOME, then the one on PATH.
fn start_any() -> Result<Compiler, Problem> {
    let home = env::var_os("JAVA_HOME").filter(|home| !home.is_empty());
    let in_home = home.map(|home| tool(&Path::new(&home).join("bin"), "javac"));
    let mut failure = None;
    for javac in in_home.into_iter().chain(which::which("javac")) {
        // A JRE on PATH may come before the JDK, so take the java that belongs to this javac.
        let beside =
            |javac: &Path| Some(tool(javac.parent()?, "java")).filter(|java| java.is_file());
        let linked = fs::read_link(&javac)
            .and_then(|_| fs::canonicalize(&javac))
            .ok();
        let java = linked
            .as_deref()
            .and_then(beside)
            .or_else(|| beside(&javac));
        match java.filter(|_| javac.is_file()).map(|java| start(&java)) {
            Some(Ok(compiler)) => return Ok(compiler),
            Some(Err(problem)) => failure = failure.or(Some(problem)),
            None => {}
        }
    }
    let none = || Problem::new("no JDK was found, and a Java program needs one", GET_A_JDK);
    Err(failure.unwrap_or_else(none))
}

fn tool(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}{}", env::consts::EXE_SUFFIX))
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

    let sources = LAUNCHER.map(|(path, text)| Source::new(path, text.to_owned()));
    let launcher = match compile_with(&mut pipes, &sources.each_ref())? {
        Compiled::Classes(classes) => classes,
        Compiled::Errors(errors) => {
            return Err(failed(errors.first().map_or("", |error| &error.message)));
        }
    };
    let jdk = Arc::new(Jdk {
        java: tool(&home.join("bin"), "java"),
        version: text(version).parse().unwrap_or_default(),
        launcher,
        readable: Readable::for_jdk(&home, pipes.id()),
    });
    Ok(Compiler { pipes, jdk })
}

fn compile_with(pipes: &mut Pipes, sources: &[&Source]) -> Result<Compiled, Problem> {
    let failed = |why: &str| {
        let next = "Compile the program yourself with javac, to see whether it is at fault.";
        Problem::new(format!("the Java compiler broke down: {why}"), next)
    };
    let mut request = Request::default().int(sources.len());
    for source in sources {
        request = request
            .field(&source.path)
            .field(&source.public_class)
            .field(&source.text);
    }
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
        other => Err(failed(&text(
            &other.map(|(_, why)| why.concat()).unwrap_or_default(),
        ))),
    }
}

/// The fields of the compiler's next message, or why none came.
fn answer(pipes: &mut Pipes) -> Result<Vec<Vec<u8>>, String> {
    let mut printed = Vec::new();
    match pipes.listen(&mut printed, 16 << 10, Instant::now() + PATIENCE) {
        Heard::Message(message) => {
            let mut rest = message.as_slice();
            Ok(std::iter::from_fn(|| take_field(&mut rest).map(<[u8]>::to_vec)).collect())
        }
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
