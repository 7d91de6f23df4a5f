//! The folder of results. It keeps each student's record, so that a second run can go on from there.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::digest::digest;
use super::older_results;
use super::record::Record;
use super::setup::Setup;
use crate::files::{self, DRAFT_PREFIX, Ledger};
use crate::problem::Problem;

/// Where the records are, inside the folder of results.
const FOLDER: &str = super::download::STORE_FOLDER;

const SETUP: &str = "setup";
const DECIDED_WORK: &str = "decided-work";

/// For a digest of each decision, the digest of the work that it was about.
pub(super) type DecidedWork = BTreeMap<String, String>;

pub(crate) struct Store {
    out: PathBuf,
    ledger: Ledger,
    /// Keeps a second run out. The system lets go of it however this run ends.
    _lock: File,
}

impl Store {
    pub fn open(out: &Path) -> Result<Self, Problem> {
        let folder = out.join(FOLDER);
        // Appending leaves its time as it is, for `older_results`.
        let lock = fs::create_dir_all(&folder)
            .and_then(|()| {
                File::options()
                    .create(true)
                    .append(true)
                    .open(folder.join("lock"))
            })
            .map_err(|error| Problem::io("write in", out, &error))?;
        // Some network drives have no locks, which is no reason to stop.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Problem::new(
                "another testplan grade or review is using this folder",
                "Wait for the grade to end, or stop the review with Ctrl-C. Its decisions are saved.",
            )
            .in_file(out));
        }
        remove_drafts(out, 2);
        let ledger = Ledger::open(out, &folder.join("written"), || {
            older_results::unchanged_files(out, &folder, |bytes| digest([bytes]))
        })?;
        let out = out.to_owned();
        Ok(Self {
            out,
            ledger,
            _lock: lock,
        })
    }

    /// Opens a folder that `grade` has written, and makes no new one.
    pub fn open_graded(out: &Path) -> Result<Self, Problem> {
        match out.join(FOLDER).is_dir() {
            true => Self::open(out),
            false => Err(not_graded(out)),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.out.join(name)
    }

    fn private(&self, name: &str) -> PathBuf {
        self.out.join(FOLDER).join(name)
    }

    fn read<T: DeserializeOwned>(&self, name: &str) -> Result<T, Problem> {
        let path = self.private(name);
        let bytes = fs::read(&path).map_err(|error| Problem::io("read", &path, &error))?;
        serde_json::from_slice(&bytes).map_err(|error| Problem::io("read", &path, &error.into()))
    }

    fn write(&self, name: &str, value: &impl Serialize) -> Result<(), Problem> {
        let path = self.private(name);
        let bytes = serde_json::to_vec(value)
            .map_err(|error| Problem::io("write", &path, &error.into()))?;
        files::write_whole(&path, &bytes)
    }

    pub fn load(&self, slug: &str) -> Result<Record, Problem> {
        self.read(&format!("{slug}.json"))
    }

    pub(super) fn save(&self, record: &Record) -> Result<(), Problem> {
        self.write(&format!("{}.json", record.student.slug), record)
    }

    /// What the last `grade` was given.
    pub fn setup(&self) -> Result<Setup, Problem> {
        self.read(SETUP).map_err(|_| not_graded(&self.out))
    }

    pub fn save_setup(&self, setup: &Setup) -> Result<(), Problem> {
        self.write(SETUP, setup)
    }

    pub(super) fn decided_work(&self) -> DecidedWork {
        self.read(DECIDED_WORK).unwrap_or_default()
    }

    pub(super) fn save_decided_work(&self, work: &DecidedWork) -> Result<(), Problem> {
        self.write(DECIDED_WORK, work)
    }

    /// The files that [`Self::replace`] has written, in any run.
    pub fn written(&self) -> Vec<String> {
        self.ledger.names()
    }

    /// Everyone who has a record, also from an earlier download.
    pub fn slugs(&self) -> Vec<String> {
        let files = fs::read_dir(self.path(FOLDER))
            .into_iter()
            .flatten()
            .flatten();
        let slugs = files
            .filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".json")?.to_owned()));
        let mut slugs: Vec<String> = slugs.collect();
        slugs.sort();
        slugs
    }

    /// Writes a file that a grader may edit, or with `None` removes it. If the one that is there is
    /// not as the last run left it, it is kept under another name, which is returned.
    pub fn replace(&self, name: &str, content: Option<&[u8]>) -> Result<Option<PathBuf>, Problem> {
        self.ledger.replace(name, content)
    }
}

fn not_graded(out: &Path) -> Problem {
    let next = "Mark the class first, as in: testplan grade download.zip --out marks";
    Problem::new("this testplan has marked no class in this folder", next).in_file(out)
}

/// Removes what a killed run had not finished writing.
fn remove_drafts(folder: &Path, depth: usize) {
    for child in fs::read_dir(folder).into_iter().flatten().flatten() {
        if child
            .file_name()
            .to_string_lossy()
            .starts_with(DRAFT_PREFIX)
        {
            // One that stays does no harm: nothing reads it.
            let _ = fs::remove_file(child.path());
        } else if depth > 0 && child.file_type().is_ok_and(|kind| kind.is_dir()) {
            remove_drafts(&child.path(), depth - 1);
        }
    }
}
