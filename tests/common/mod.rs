//! What the tests of the commands share: a folder to work in, and the command to run there.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use tempfile::TempDir;

/// A path in this repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// An empty folder that stands for a user's own, and is removed after the test.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and the folders above it.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// `testplan ARGS…`, ready to start in this folder.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_testplan"));
        command.current_dir(self.0.path()).args(args);
        command.env_remove("CLICOLOR_FORCE");
        command
    }

    /// Runs `testplan ARGS…` in this folder.
    pub fn testplan(&self, args: &[&str]) -> Assert {
        self.command(args).assert()
    }
}

/// Standard output, which must be one JSON value and nothing else.
pub fn json(ran: &Assert) -> serde_json::Value {
    serde_json::from_slice(&ran.get_output().stdout)
        .unwrap_or_else(|error| panic!("{error}: {ran:?}"))
}
