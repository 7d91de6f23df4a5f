//! Finds the machine's Python. The command on PATH is often a script that chooses among several,
//! so it is asked once for the real interpreter and its library folders.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{env, fmt};

use serde::Deserialize;

use crate::problem::{PYTHON, Problem};

const OLDEST: Version = Version(3, 8);
/// On Windows `py` comes with Python, while `python3` and even `python` may only open the Store.
const COMMANDS: &[&str] = match cfg!(windows) {
    true => &["python", "py", "python3"],
    false => &["python3", "python"],
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(super) struct Version(pub u32, pub u32);

/// What runtime/probe.py prints.
#[derive(Debug, Deserialize)]
pub(super) struct Interpreter {
    pub version: Version,
    pub executable: PathBuf,
    standard_library: PathBuf,
    /// Where it looks for modules.
    pub path: Vec<PathBuf>,
}

impl Interpreter {
    pub fn get() -> Result<&'static Self, Problem> {
        static FOUND: LazyLock<Result<Interpreter, Problem>> = LazyLock::new(Interpreter::find);
        FOUND.as_ref().map_err(Problem::clone)
    }

    fn find() -> Result<Self, Problem> {
        let mut what = format!("there is no working `{PYTHON}` on PATH to run Python programs");
        for found in COMMANDS.iter().filter_map(|command| Self::ask(command)) {
            if found.version >= OLDEST {
                return Ok(found);
            }
            what = format!("the Python on PATH is {}, which is too old", found.version);
        }
        let next = format!("Install Python {OLDEST} or later, then open a new terminal.");
        Err(Problem::new(what, next))
    }

    fn ask(command: &str) -> Option<Self> {
        // A json.py in the current folder may be a student's, and must not run here.
        let script = concat!(
            "import sys; sys.path[:] = filter(None, sys.path)\n",
            include_str!("runtime/probe.py")
        );
        let mut command = Command::new(which::which(command).ok()?);
        // On standard input, since on Windows the command may be a batch file.
        let (input, mut keyboard) = std::io::pipe().ok()?;
        std::io::Write::write_all(&mut keyboard, script.as_bytes()).ok()?;
        drop(keyboard);
        command.args(["-E", "-"]).stdin(input).stderr(Stdio::null());
        let printed = command.output().ok()?.stdout;
        serde_json::from_slice(printed.rsplit(|&byte| byte == b'\n').next()?).ok()
    }

    /// What a confined program may read. A folder that was added to the path, as by `pip install
    /// -e`, may hold anything and is left out.
    pub fn readable(&self) -> Vec<PathBuf> {
        let is_library = |folder: &&PathBuf| {
            let names = ["site-packages", "dist-packages", "lib-dynload"];
            names.iter().any(|name| folder.ends_with(name))
        };
        let mut paths = vec![self.executable.clone(), self.standard_library.clone()];
        paths.extend(self.path.iter().filter(is_library).cloned());
        // `lib`, where pyenv and conda keep the shared libraries.
        paths.extend(self.standard_library.parent().map(Path::to_owned));
        paths.push("/usr/share/zoneinfo".into());
        paths
    }

    /// Makes `command` start the interpreter with runtime/boot.py. Its environment is cleared.
    pub fn set_up(&self, command: &mut Command, hash_seed: u64) {
        // No `site`, whose work the probe has done; no .pyc files; UTF-8 on every system.
        command.args(["-S", "-B", "-X", "utf8", "-c"]);
        command.arg(include_str!("runtime/boot.py"));
        command.env("PYTHONHASHSEED", hash_seed.to_string());
        // Otherwise numpy reserves more memory than a program may have.
        command.env("OPENBLAS_NUM_THREADS", "1");
        if cfg!(windows) {
            // conda's libraries are found only through it.
            command.envs(env::var_os("PATH").map(|path| ("PATH", path)));
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.0, self.1)
    }
}
