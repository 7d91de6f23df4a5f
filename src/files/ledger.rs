//! A folder of files that we write again and again, and the list of what we last put in each.
//!
//! The list only grows during a run, a line of JSON at a time, and a name's last line counts. So
//! noting a file costs the same in a folder of any size, and a run may be killed at any moment.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::rule::{self, checksum};
use super::whole::write_whole;
use crate::problem::Problem;
use crate::threads::lock;

pub(crate) struct Ledger {
    folder: PathBuf,
    list: PathBuf,
    state: Mutex<State>,
}

struct State {
    /// For each name, the checksums that the file may have if nobody has changed it.
    ours: BTreeMap<String, Vec<String>>,
    list: File,
}

impl Ledger {
    /// Opens the `list` of `folder`. If there is none yet, it starts with what `adopt` gives: the
    /// name and the [`checksum`] of each file that is known to be ours in some other way.
    pub fn open(
        folder: &Path,
        list: &Path,
        adopt: impl FnOnce() -> Result<Vec<(String, String)>, Problem>,
    ) -> Result<Self, Problem> {
        let mut ours: BTreeMap<String, Vec<String>> = BTreeMap::new();
        match rule::existing(list)? {
            // A line that was cut short is about a change that had not begun, or was complete.
            Some(bytes) => ours.extend(
                (bytes.split(|&it| it == b'\n'))
                    .filter_map(|line| serde_json::from_slice::<(_, _)>(line).ok()),
            ),
            None => ours.extend(adopt()?.into_iter().map(|(name, sum)| (name, vec![sum]))),
        }
        ours.retain(|_, sums| !sums.is_empty());
        let lines: String = ours.iter().map(|(name, sums)| line(name, sums)).collect();
        write_whole(list, lines.as_bytes())?;
        let file = File::options().append(true).open(list);
        let file = file.map_err(|error| Problem::io("write", list, &error))?;
        Ok(Self {
            folder: folder.to_owned(),
            list: list.to_owned(),
            state: Mutex::new(State { ours, list: file }),
        })
    }

    /// Writes the file `name`, which may hold sub-folders, or with `None` removes it. Returns where
    /// the earlier file is kept, if it was not ours to replace.
    pub fn replace(&self, name: &str, content: Option<&[u8]>) -> Result<Option<PathBuf>, Problem> {
        let before = lock(&self.state).ours.get(name).cloned();
        let before = before.unwrap_or_default();
        let after = Vec::from_iter(content.map(checksum));
        let changes = before != after;
        if changes {
            // Both are ours for now, so that a run which is killed here accuses nobody.
            self.note(name, [&before[..], &after[..]].concat())?;
        }
        let path = self.folder.join(name);
        let copy = rule::replace(&path, content, |old| before.contains(&checksum(old)))?;
        if changes {
            self.note(name, after)?;
        }
        if content.is_none() {
            // This removes only the folders that are now empty.
            let folders = path.ancestors().skip(1);
            let _ = (folders.take_while(|it| *it != self.folder)).try_for_each(fs::remove_dir);
        }
        Ok(copy)
    }

    /// The files that we have written and not removed, in any run.
    pub fn names(&self) -> Vec<String> {
        let state = lock(&self.state);
        let written = state.ours.iter().filter(|(_, sums)| !sums.is_empty());
        written.map(|(name, _)| name.clone()).collect()
    }

    fn note(&self, name: &str, sums: Vec<String>) -> Result<(), Problem> {
        let mut state = lock(&self.state);
        let written = state.list.write_all(line(name, &sums).as_bytes());
        state.ours.insert(name.to_owned(), sums);
        written.map_err(|error| Problem::io("write", &self.list, &error))
    }
}

fn line(name: &str, sums: &[String]) -> String {
    format!("{}\n", serde_json::json!([name, sums]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn open(folder: &Path) -> Ledger {
        Ledger::open(folder, &folder.join("list"), || Ok(Vec::new())).unwrap()
    }

    #[test]
    fn an_edit_is_kept_each_time_that_it_is_in_the_way() {
        let folder = tempfile::tempdir().unwrap();
        let write = |content: Option<&[u8]>| open(folder.path()).replace("a/b.csv", content);
        let (file, copy) = (
            folder.path().join("a/b.csv"),
            folder.path().join("a/edited-1-b.csv"),
        );
        assert_eq!(write(Some(b"one")), Ok(None));
        assert_eq!(write(Some(b"two")), Ok(None));
        // A person may well change it back to what it once was.
        fs::write(&file, "one").unwrap();
        for content in [Some(&b"two"[..]), Some(b"three"), None] {
            assert_eq!(write(content), Ok(Some(copy.clone())));
            assert_eq!(fs::read(&file).ok().as_deref(), content);
            assert_eq!(fs::read(&copy).unwrap(), b"one");
            fs::rename(&copy, &file).unwrap();
        }
    }

    #[test]
    fn removing_our_file_removes_its_empty_folders() {
        let folder = tempfile::tempdir().unwrap();
        let ledger = open(folder.path());
        ledger.replace("a/b/c", Some(b"ours")).unwrap();
        assert_eq!(ledger.names(), ["a/b/c"]);
        assert_eq!(ledger.replace("a/b/c", None), Ok(None));
        assert!(ledger.names().is_empty() && !folder.path().join("a").exists());
    }

    #[test]
    fn a_run_that_is_killed_at_any_moment_accuses_nobody() {
        let folder = tempfile::tempdir().unwrap();
        let (list, file) = (folder.path().join("list"), folder.path().join("a"));
        open(folder.path()).replace("a", Some(b"old")).unwrap();
        open(folder.path()).replace("a", Some(b"new")).unwrap();
        let text = fs::read_to_string(&list).unwrap();
        let ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at + 1).collect();
        // The file changes between the second line and the third.
        for (content, lengths) in [("old", ends[0]..=ends[1]), ("new", ends[1]..=ends[2])] {
            for length in lengths {
                fs::write(&list, &text[..length]).unwrap();
                fs::write(&file, content).unwrap();
                assert_eq!(open(folder.path()).replace("a", Some(b"next")), Ok(None));
            }
        }
    }
}
