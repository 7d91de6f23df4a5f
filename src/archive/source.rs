//! A folder, zip or file whose names are known, and whose files are read only when asked for.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use super::entry::Entry;
use super::refusal::{damaged, refuse_another_kind, refuse_unusual_compression};
use crate::problem::Problem;
use crate::threads::lock;

/// The most that one submission may hold once unpacked. An Eclipse project is well under 1 MB.
const MAX_BYTES: u64 = 64 << 20;
/// The most files that one submission may hold.
const MAX_FILES: usize = 10_000;
/// The most files that a class download may hold.
const MAX_LISTED: usize = 500_000;

/// What a submission may still use of the limits.
pub(crate) struct Budget {
    bytes: u64,
    files: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            bytes: MAX_BYTES,
            files: MAX_FILES,
        }
    }
}

impl Budget {
    /// Refuses files by their declared size, before any time or memory goes into them.
    fn admit(&self, files: usize, bytes: u64) -> Result<(), Problem> {
        if files > self.files {
            Err(too_many(MAX_FILES))
        } else if bytes > self.bytes {
            Err(Problem::new(
                format!("it holds more than {} MB", MAX_BYTES >> 20),
                ONLY_THESE,
            ))
        } else {
            Ok(())
        }
    }
}

const ONLY_THESE: &str = "Copy the files to hand in to a folder of their own, and use that.";

fn too_many(limit: usize) -> Problem {
    Problem::new(format!("it holds more than {limit} files"), ONLY_THESE)
}

trait Seekable: Read + Seek + Send {}
impl<T: Read + Seek + Send> Seekable for T {}

pub(crate) struct Source<'a> {
    /// In order of path.
    files: Vec<Listed>,
    hollow: Vec<String>,
    zip: Option<Mutex<Zip<'a>>>,
}

type Zip<'a> = ZipArchive<Box<dyn Seekable + 'a>>;

struct Listed {
    path: String,
    size: u64,
    place: Place,
}

enum Place {
    Disk(PathBuf),
    Zip(usize),
}

impl<'a> Source<'a> {
    /// Lists a folder or a zip.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        if path.is_dir() {
            return Self::folder(path);
        }
        let file = File::open(path).map_err(|error| Problem::io("read", path, &error))?;
        Self::zip(Box::new(BufReader::new(file))).map_err(|problem| problem.in_file(path))
    }

    /// Lists one file as it is, even if it is a zip.
    pub fn file(path: &Path) -> Self {
        let listed = Listed {
            path: tidy(&path.file_name().unwrap_or_default().to_string_lossy()),
            size: fs::metadata(path).map_or(0, |about| about.len()),
            place: Place::Disk(path.to_owned()),
        };
        Self::new(vec![listed], Vec::new(), None)
    }

    pub(super) fn in_memory(bytes: &'a [u8]) -> Result<Self, Problem> {
        // The zip reader keeps a record for each entry, so count their marks before it starts.
        let marks = bytes.windows(4).filter(|four| four == b"PK\x01\x02");
        if marks.count() > 2 * MAX_FILES {
            return Err(too_many(MAX_FILES));
        }
        Self::zip(Box::new(Cursor::new(bytes)))
    }

    fn zip(mut reader: Box<dyn Seekable + 'a>) -> Result<Self, Problem> {
        let mut start = Vec::new();
        let peek = reader.by_ref().take(262).read_to_end(&mut start);
        peek.map_err(|error| damaged(&error.into()))?;
        refuse_another_kind(&start)?;
        let zip = ZipArchive::new(reader).map_err(|error| damaged(&error))?;
        if zip.len() > MAX_LISTED {
            return Err(too_many(MAX_LISTED));
        }
        let (mut files, mut hollow) = (Vec::new(), Vec::new());
        for index in 0..zip.len() {
            let file = zip.by_index_data(index).map_err(|error| damaged(&error))?;
            // Many zip programs write UTF-8 names and do not set the flag that says so.
            let name = match str::from_utf8(file.name_raw()) {
                Ok(name) => name.into(),
                Err(_) => file.name().map_err(|error| damaged(&error))?,
            };
            let path = tidy(&name);
            if path.is_empty() || path.split('/').any(is_litter) {
                continue;
            } else if file.is_dir() || name.ends_with('\\') {
                hollow.push(path + "/");
            } else if file.is_symlink() {
                hollow.push(path);
            } else {
                files.push(Listed {
                    path,
                    size: file.size(),
                    place: Place::Zip(index),
                });
            }
        }
        Ok(Self::new(files, hollow, Some(Mutex::new(zip))))
    }

    fn folder(root: &Path) -> Result<Self, Problem> {
        let (mut files, mut hollow) = (Vec::new(), Vec::new());
        let mut folders = vec![(root.to_owned(), String::new())];
        while let Some((folder, prefix)) = folders.pop() {
            let unreadable = |error: io::Error| Problem::io("read", &folder, &error);
            for child in fs::read_dir(&folder).map_err(unreadable)? {
                let child = child.map_err(unreadable)?;
                let name = child.file_name().to_string_lossy().into_owned();
                // This describes a link itself, which is then neither a file nor a folder.
                let about = child.metadata().map_err(unreadable)?;
                let path = tidy(&format!("{prefix}/{name}"));
                if is_litter(&name) || path.is_empty() {
                    continue;
                } else if about.is_dir() {
                    hollow.push(format!("{path}/"));
                    folders.push((child.path(), path));
                } else if about.is_file() {
                    files.push(Listed {
                        path,
                        size: about.len(),
                        place: Place::Disk(child.path()),
                    });
                } else {
                    hollow.push(path);
                }
            }
            if files.len() + hollow.len() > MAX_LISTED {
                return Err(too_many(MAX_LISTED).in_file(root));
            }
        }
        Ok(Self::new(files, hollow, None))
    }

    fn new(mut files: Vec<Listed>, hollow: Vec<String>, zip: Option<Mutex<Zip<'a>>>) -> Self {
        leave_out_python_environments(&mut files);
        files.sort_by(|a, b| a.path.cmp(&b.path));
        files.dedup_by(|a, b| a.path == b.path);
        Self { files, hollow, zip }
    }

    /// The files' paths. A path's position is its index for [`Self::load`].
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| file.path.as_str())
    }

    /// The paths that have nothing to load: links, and folders, which end in `/`.
    pub fn hollow_paths(&self) -> impl Iterator<Item = &str> {
        self.hollow.iter().map(String::as_str)
    }

    pub fn load(&self, index: usize, budget: &mut Budget) -> Result<Entry, Problem> {
        let file = &self.files[index];
        budget.admit(1, file.size)?;
        // A zip can lie about a size, so the read has a limit of its own.
        let limit = budget.bytes + 1;
        let mut bytes = Vec::with_capacity(file.size as usize);
        match (&file.place, &self.zip) {
            (Place::Disk(path), _) => File::open(path)
                .and_then(|file| file.take(limit).read_to_end(&mut bytes))
                .map_err(|error| Problem::io("read", path, &error))?,
            (Place::Zip(index), Some(zip)) => {
                let mut zip = lock(zip);
                let about = zip.by_index_data(*index).map_err(|error| damaged(&error))?;
                refuse_unusual_compression(about.compression())?;
                zip.by_index(*index)
                    .and_then(|file| Ok(file.take(limit).read_to_end(&mut bytes)?))
                    .map_err(|error| damaged(&error))?
            }
            (Place::Zip(_), None) => unreachable!("only a zip lists entries of a zip"),
        };
        budget.admit(1, bytes.len() as u64)?;
        budget.files -= 1;
        budget.bytes -= bytes.len() as u64;
        Ok(Entry::new(safe_path(&file.path), bytes))
    }

    pub(super) fn load_all(&self, budget: &mut Budget) -> Result<Vec<Entry>, Problem> {
        let sizes = self.files.iter().map(|file| file.size);
        budget.admit(self.files.len(), sizes.fold(0, u64::saturating_add))?;
        (0..self.files.len())
            .map(|index| self.load(index, budget))
            .collect()
    }
}

/// A relative path with `/` between its parts, none of which leads upwards or names a drive.
fn tidy(name: &str) -> String {
    let name = match name.as_bytes() {
        [drive, b':', b'/' | b'\\', ..] if drive.is_ascii_alphabetic() => &name[2..],
        _ => name,
    };
    // Windows drops dots and spaces at the end of a name, so ".. " leads upwards too.
    let parts = name.split(['/', '\\']);
    let parts = parts.filter(|part| !part.trim_matches(['.', ' ']).is_empty());
    // macOS stores an accent apart from its letter.
    parts.collect::<Vec<_>>().join("/").nfc().collect()
}

/// A path that can be joined to a folder. On Windows a colon would name a drive or a hidden stream.
pub(crate) fn safe_path(path: &str) -> String {
    tidy(path).replace(|c: char| c == ':' || c.is_control(), "_")
}

/// What a system or a tool adds to a folder without the student's knowing.
fn is_litter(name: &str) -> bool {
    let litter = [
        "__MACOSX",
        ".DS_Store",
        "Thumbs.db",
        "desktop.ini",
        ".git",
        ".metadata",
        ".vs",
        ".ipynb_checkpoints",
        "__pycache__",
        "CMakeFiles",
    ];
    name.starts_with("._") || litter.iter().any(|it| it.eq_ignore_ascii_case(name))
}

/// PyCharm puts a copy of Python's libraries in each project: thousands of files, and none of them
/// the student's. A pyvenv.cfg marks the folder, whatever its name.
fn leave_out_python_environments(files: &mut Vec<Listed>) {
    const PARTS: [&str; 8] = [
        "pyvenv.cfg",
        ".gitignore",
        "bin",
        "include",
        "lib",
        "lib64",
        "scripts",
        "share",
    ];
    let marked = files.iter().filter_map(|it| it.path.strip_suffix(PARTS[0]));
    let folders: HashSet<String> = marked.map(str::to_owned).collect();
    files.retain(|Listed { path, .. }| {
        let mut start = 0;
        !path.split('/').any(|part| {
            let folder = &path[..start];
            start += part.len() + 1;
            folders.contains(folder) && PARTS.iter().any(|it| it.eq_ignore_ascii_case(part))
        })
    });
}
