//! The machine's compiler: found once, tried once, and always run in the sandbox.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;
use std::{env, fs};

use super::support;
use crate::driver::{Announced, Limits, Scratch, Session};
use crate::language::Language;
use crate::problem::Problem;
use crate::sandbox::{Processes, Sandbox};
use crate::text::{self, excerpt::shortened};
use crate::transcript::State;

const LIMITS: Limits = Limits {
    time: Duration::from_secs(60),
    output: 1 << 20,
};
const MAX_COMPILER_BYTES: u64 = 2 << 30;

/// The files that the compiler's folder gets, and that it makes.
pub(super) const SUPPORT_OBJECT: &str = "support.o";
pub(super) const PROGRAM: &str = if cfg!(windows) {
    "program.exe"
} else {
    "program"
};

#[derive(Debug)]
pub(super) struct Toolchain {
    pub language: Language,
    compiler: PathBuf,
    /// The compiler's own programs, headers and libraries.
    readable: Vec<PathBuf>,
    /// Where the libraries lie that its programs load, which need not be the system's.
    pub libraries: Option<PathBuf>,
    /// The support code, compiled once for all programs.
    pub support: Vec<u8>,
}

/// One run of the compiler.
pub(super) struct Run {
    pub state: State,
    /// Both of its streams.
    pub said: String,
}

impl Run {
    pub fn succeeded(&self) -> bool {
        self.state == State::Exited(0)
    }
}

impl Toolchain {
    pub fn get(language: Language) -> Result<&'static Self, Problem> {
        static FOUND: [OnceLock<Result<Toolchain, Problem>>; 2] = [const { OnceLock::new() }; 2];
        let found =
            FOUND[usize::from(language == Language::Cpp)].get_or_init(|| Self::find(language));
        found.as_ref().map_err(Problem::clone)
    }

    fn find(language: Language) -> Result<Self, Problem> {
        let mut tools = Self {
            language,
            compiler: find_compiler(language)?,
            readable: Vec::new(),
            libraries: None,
            support: Vec::new(),
        };
        let scratch = Scratch::new()?;
        let folder = scratch.path();
        if cfg!(target_os = "linux") {
            tools.find_own_files(folder)?;
        }
        // What fails here is the machine's fault. After this, a failure is the program's.
        support::write_code(folder)?;
        let compile = [
            "-c",
            "-w",
            "-x",
            "c",
            "-std=gnu11",
            support::SOURCE,
            "-o",
            SUPPORT_OBJECT,
        ];
        tools.require(folder, &compile)?;
        support::write(
            folder,
            "empty",
            b"#include <stdio.h>\nint main(void) { return 0; }\n",
        )?;
        let link = [
            "-x",
            tools.language_flag(),
            "empty",
            "-x",
            "none",
            SUPPORT_OBJECT,
            "-o",
            PROGRAM,
        ];
        tools.require(folder, &[&link, LIBRARY_FLAGS].concat())?;
        let object = folder.join(SUPPORT_OBJECT);
        tools.support = fs::read(&object).map_err(|error| Problem::io("read", &object, &error))?;
        Ok(tools)
    }

    /// What `-x` calls the language.
    pub fn language_flag(&self) -> &'static str {
        if self.language == Language::C {
            "c"
        } else {
            "c++"
        }
    }

    /// Asks the compiler where it lives. Only those places are opened to it, and not all of /usr or
    /// /opt, where a course's files may lie too.
    fn find_own_files(&mut self, folder: &Path) -> Result<(), Problem> {
        self.readable = vec![PathBuf::from("/")];
        let ask = |words: &[&str]| self.require(folder, words);
        let steps = ask(&["-v", "-E", "-x", self.language_flag(), "/dev/null"])?;
        let headers = (steps.lines().skip_while(|it| !it.starts_with("#include <")))
            .skip(1)
            .map_while(|it| it.strip_prefix(' '));
        let mut own: Vec<PathBuf> = headers.map(PathBuf::from).collect();
        let searched = ask(&["-print-search-dirs"])?;
        let lists = searched.lines().filter_map(|it| it.split_once(": ="));
        own.extend(lists.flat_map(|(_, list)| env::split_paths(list)));
        own.extend(["/bin", "/usr/bin", "/usr/libexec"].map(PathBuf::from));
        own.push(self.compiler.clone());
        for tool in ["as", "ld"] {
            own.extend(which::which(
                ask(&[&format!("-print-prog-name={tool}")])?.trim(),
            ));
        }
        let runtime = fs::canonicalize(ask(&["-print-file-name=libstdc++.so"])?.trim());
        self.libraries = (runtime.ok().and_then(|it| Some(it.parent()?.to_owned()))).filter(|it| {
            !["/usr/lib", "/usr/lib64"]
                .iter()
                .any(|system| it.starts_with(system))
        });
        own.extend(self.libraries.clone());
        // A compiler that is installed apart loads libraries from beside its bin folder.
        let real = fs::canonicalize(&self.compiler);
        own.extend(
            real.iter()
                .filter_map(|it| Some(it.parent()?.with_file_name("lib"))),
        );
        self.readable = own.iter().flat_map(fs::canonicalize).collect();
        self.readable.sort();
        self.readable
            .dedup_by(|inner, outer| inner.starts_with(outer));
        Ok(())
    }

    /// Runs the compiler in `folder`. It may also read the folders that `-I` and `-L` name.
    pub fn run(&self, folder: &Path, words: &[&str]) -> Result<Run, Problem> {
        let sandbox = Sandbox {
            readable: &[&self.readable[..], &named_folders(words)].concat(),
            folder,
            memory: Some(MAX_COMPILER_BYTES),
            processes: Processes::Allowed,
        };
        let mut command = Command::new(&self.compiler);
        let _leash = sandbox.confine(&mut command)?;
        // The last two tell the compiler of a Mac where its headers are.
        for name in ["PATH", "DEVELOPER_DIR", "SDKROOT"] {
            command.envs(env::var_os(name).map(|value| (name, value)));
        }
        command.env("LC_ALL", "C").args(words);
        let mut compiler = Announced::start(command, Some(&[]))
            .map_err(|error| self.broken(&error.to_string()))?;
        let reply = compiler.exchange(None, LIMITS)?;
        Ok(Run {
            state: reply.state,
            said: text::decode(&[reply.bytes, compiler.error_output()].concat()),
        })
    }

    fn require(&self, folder: &Path, words: &[&str]) -> Result<String, Problem> {
        let run = self.run(folder, words)?;
        match run.succeeded() {
            true => Ok(run.said),
            false => Err(self.broken(&run.said)),
        }
    }

    /// Windows looks for a program's libraries on PATH, and they lie beside the compiler.
    pub fn folder(&self) -> &Path {
        self.compiler.parent().unwrap_or(&self.compiler)
    }

    fn broken(&self, said: &str) -> Problem {
        let what = format!(
            "this compiler cannot build a program: {}",
            shortened(said.trim(), 600)
        );
        Problem::new(what, install_advice(self.language)).in_file(&self.compiler)
    }
}

/// `sqrt` needs the first. With `--as-needed`, a program that uses none of them starts sooner.
pub(super) const LIBRARY_FLAGS: &[&str] = match cfg!(target_os = "linux") {
    true => &["-Wl,--as-needed", "-lm", "-ldl", "-lpthread"],
    false => &["-lm"],
};

/// The folders outside that an assignment's flags name.
pub(super) fn named_folders(words: &[impl AsRef<str>]) -> Vec<PathBuf> {
    let mut words = words.iter().map(AsRef::as_ref);
    let mut folders = Vec::new();
    while let Some(word) = words.next() {
        match ["-I", "-L"].iter().find_map(|flag| word.strip_prefix(flag)) {
            Some("") => folders.extend(words.next().map(PathBuf::from)),
            joined => folders.extend(joined.map(PathBuf::from)),
        }
    }
    folders.retain(|it| it.is_absolute());
    folders
}

/// The variable that names a compiler, and the usual names of one.
fn names(language: Language) -> (&'static str, [&'static str; 3]) {
    match language {
        Language::C => ("CC", ["cc", "gcc", "clang"]),
        _ => ("CXX", ["c++", "g++", "clang++"]),
    }
}

fn find_compiler(language: Language) -> Result<PathBuf, Problem> {
    let (variable, usual) = names(language);
    let (found, what) = match env::var(variable).ok().filter(|it| !it.is_empty()) {
        Some(chosen) => (
            which::which(&chosen).ok(),
            format!("{variable} is set to `{chosen}`, and there is no such program"),
        ),
        None => (
            usual.iter().find_map(|name| which::which(name).ok()),
            format!("there is no {} compiler on this machine", language.name()),
        ),
    };
    found.ok_or_else(|| Problem::new(what, install_advice(language)))
}

fn install_advice(language: Language) -> String {
    let how = match env::consts::OS {
        "windows" => "Install GCC, from MSYS2 or WinLibs, and put its bin folder on PATH",
        "macos" => "Run `xcode-select --install`",
        _ => "Install GCC, as with `sudo apt install build-essential`",
    };
    format!(
        "{how}. Or set {} to the path of a GCC or Clang that works.",
        names(language).0
    )
}
