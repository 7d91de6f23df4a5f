//! The folder of results. It keeps each student's record, so that a second run can go on from there.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::older_results;
use super::record::Record;
use crate::files::{self, DRAFT_PREFIX, Ledger};
use crate::problem::Problem;

/// Where the records are, inside the folder of results.
const FOLDER: &str = super::download::STORE_FOLDER;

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
                "another testplan grade is writing to this folder",
                "Wait for it to end, or choose another --out.",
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

    pub fn path(&self, name: &str) -> PathBuf {
        self.out.join(name)
    }

    fn private(&self, name: &str, extension: &str) -> PathBuf {
        self.out.join(FOLDER).join(format!("{name}.{extension}"))
    }

    pub fn load(&self, slug: &str) -> Result<Record, Problem> {
        let path = self.private(slug, "json");
        let bytes = fs::read(&path).map_err(|error| Problem::io("read", &path, &error))?;
        serde_json::from_slice(&bytes).map_err(|error| Problem::io("read", &path, &error.into()))
    }

    pub(super) fn save(&self, slug: &str, record: &Record) -> Result<(), Problem> {
        let path = self.private(slug, "json");
        let bytes = serde_json::to_vec(record);
        files::write_whole(
            &path,
            &bytes.map_err(|error| Problem::io("write", &path, &error.into()))?,
        )
    }

    /// Everyone who has a record, also from an earlier download.
    pub fn slugs(&self) -> Vec<String> {
        let files = fs::read_dir(self.path(FOLDER))
            .into_iter()
            .flatten()
            .flatten();
        files
            .filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".json")?.to_owned()))
            .collect()
    }

    /// Writes a file that a grader may edit, or with `None` removes it. If the one that is there is
    /// not as the last run left it, it is kept under another name, which is returned.
    pub fn replace(&self, name: &str, content: Option<&[u8]>) -> Result<Option<PathBuf>, Problem> {
        self.ledger.replace(name, content)
    }
}

pub(super) fn digest<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.len() as u64).to_le_bytes());
        hash.update(part);
    }
    hash.finalize()
        .iter()
        .map(|it| format!("{it:02x}"))
        .collect()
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
