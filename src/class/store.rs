//! The folder of results. It keeps each student's record, so that a second run can go on from there.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::record::Record;
use crate::files::{self, DRAFT_PREFIX};
use crate::problem::Problem;

/// Where the records are, inside the folder of results.
pub(super) const FOLDER: &str = ".testplan-grade";

pub(crate) struct Store {
    out: PathBuf,
    /// Keeps a second run out. The system lets go of it however this run ends.
    _lock: File,
}

impl Store {
    pub fn open(out: &Path) -> Result<Self, Problem> {
        let folder = out.join(FOLDER);
        let lock = fs::create_dir_all(&folder)
            .and_then(|()| File::create(folder.join("lock")))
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
        let out = out.to_owned();
        Ok(Self { out, _lock: lock })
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
        let (path, stamp) = (self.path(name), self.private(name, "sha256"));
        let mut kept = None;
        let old = fs::read(&path).ok();
        if let Some(old) = &old
            && content != Some(old)
            && !fs::read_to_string(&stamp).is_ok_and(|known| known.contains(&digest([&old[..]])))
        {
            let mut copies = (1..).map(|number| self.path(&format!("edited-{number}-{name}")));
            let copy = copies
                .find(|it| !it.exists())
                .expect("numbers do not run out");
            files::write_whole(&copy, old)?;
            kept = Some(copy);
        }
        match content {
            Some(content) => {
                // Both are noted first, so that a run which is cut short here accuses nobody.
                let both = [old.as_deref().unwrap_or_default(), content].map(|it| digest([it]));
                files::write_whole(&stamp, both.join("\n").as_bytes())?;
                files::write_whole(&path, content)?;
            }
            None if old.is_some() => {
                fs::remove_file(&path).map_err(|error| Problem::io("remove", &path, &error))?;
            }
            None => {}
        }
        Ok(kept)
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
