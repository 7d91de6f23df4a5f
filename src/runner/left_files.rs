//! Reads the files that a program has left, for a case's `{file}` lines.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};

use crate::files::{self, MAX_TEXT_BYTES};

/// A file system's clock moves in steps of up to this long.
const CLOCK_STEP: Duration = Duration::from_millis(20);

/// The folder of a command, which runs where it is. A file there may be from an earlier run.
#[derive(Default)]
pub(super) struct UsedFolder {
    path: Option<PathBuf>,
    /// When each judged file that was there before the start was written.
    earlier: HashMap<String, SystemTime>,
}

impl UsedFolder {
    /// Takes note of the files `names` in `path`, before the program starts.
    pub fn before(path: Option<&Path>, names: &[String]) -> Self {
        let written = |name: &String| Some((name.clone(), modified(&path?.join(name))?));
        let earlier: HashMap<_, _> = names.iter().filter_map(written).collect();
        if !earlier.is_empty() {
            thread::sleep(CLOCK_STEP);
        }
        Self {
            path: path.map(Path::to_owned),
            earlier,
        }
    }

    /// The text of the file `name`, in the program's `fresh` folder if it has one, or what is wrong.
    pub fn read(&self, fresh: Option<&Path>, name: &str) -> Result<String, String> {
        let missing = || format!("there is no file {name}");
        let folder = fresh.or(self.path.as_deref()).ok_or_else(missing)?;
        let file = folder.join(name).canonicalize().map_err(|_| missing())?;
        // The program is confined and we are not, so a link could make us read the answers for it.
        let is_inside = folder.canonicalize().is_ok_and(|it| file.starts_with(it));
        if !is_inside || !file.is_file() {
            return Err(format!("{name} is not a plain file"));
        }
        if fresh.is_none() && self.earlier.get(name).copied() == modified(&file) {
            return Err(format!(
                "{name} is from an earlier run: the program has not written it"
            ));
        }
        files::read_text(&file).map_err(|_| {
            format!(
                "{name} cannot be read as text of at most {} MB",
                MAX_TEXT_BYTES >> 20
            )
        })
    }
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}
