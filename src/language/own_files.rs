//! A submission's own data files, such as a word list, which its program finds in its fresh folder.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use super::choice::{folder_of, is_own};
use super::launch::Launch;
use crate::archive::{Entry, file_name};

const MAX_FILES: usize = 50;
/// A larger file is copied only if the code names it.
const MAX_UNNAMED_BYTES: usize = 1 << 20;

/// Code, what is built from it, IDE projects and reports. They are left out unless the code names them.
const NOT_DATA: [&str; 29] = [
    "c", "cbp", "cc", "class", "cpp", "cxx", "depend", "dll", "doc", "docx", "exe", "filters", "h",
    "hpp", "iml", "jar", "java", "layout", "md", "o", "obj", "pdb", "pdf", "py", "pyc", "sln",
    "user", "vcxproj", "zip",
];

/// Each path is as the program sees it.
#[derive(Clone, Debug, Default)]
pub(super) struct OwnFiles(Vec<Entry>);

impl OwnFiles {
    /// The data among `files` for the program that the file `main` starts. `code` is the text of
    /// its sources: a file that is named there comes before any other.
    pub fn of(files: &[Entry], main: &str, code: &[&str]) -> Self {
        let is_named = |path: &str| code.iter().any(|text| text.contains(file_name(path)));
        let is_code = |file: &Entry| file.path == main || NOT_DATA.iter().any(|it| file.is(it));
        let is_quoted = |file: &Entry| {
            let opened = ['"', '\''].map(|quote| format!("({quote}{}{quote}", file.name()));
            opened.iter().any(|it| is_named(it))
        };
        let data = files.iter().filter(|file| {
            is_own(file)
                && (file.bytes.len() <= MAX_UNNAMED_BYTES || is_named(&file.path))
                && (!is_code(file) || is_quoted(file))
        });
        let folders = starting_folders(main);
        let mut placed: Vec<(&str, &Entry)> = (folders.iter())
            .flat_map(|folder| {
                let inside = move |file| Some((path_in(folder, file)?, file));
                data.clone().filter_map(inside)
            })
            .collect();
        placed.sort_by_cached_key(|(path, _)| (!is_named(path), path.matches('/').count()));
        let chosen = placed.into_iter().take(MAX_FILES);
        Self(Vec::from_iter(
            chosen.map(|(path, file)| Entry::new(path, &*file.bytes)),
        ))
    }

    /// Adds them to a `folder` that holds the launch's files, and never replaces one of those.
    pub fn put_in(&self, folder: &Path, launch: &Launch) {
        for file in &self.0 {
            let is_it = |judged: &String| judged.eq_ignore_ascii_case(&file.path);
            if launch.judged_files.iter().any(is_it) {
                continue;
            }
            let path = folder.join(&file.path);
            // Two names may clash on this system. The program then misses a file, as it would by hand.
            let _ = (path.parent().map_or(Ok(()), fs::create_dir_all))
                .and_then(|()| File::create_new(&path)?.write_all(&file.bytes));
        }
    }
}

/// Where a student may have started the program: above `src/` as an IDE does, or beside its file.
fn starting_folders(main: &str) -> Vec<&str> {
    let folder = folder_of(main);
    let above_src = format!("/{folder}").find("/src/").map(|at| &folder[..at]);
    above_src.into_iter().chain([folder]).collect()
}

fn path_in<'a>(folder: &str, file: &'a Entry) -> Option<&'a str> {
    file.path.strip_prefix(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn data_is_not_crowded_out_and_replaces_nothing() {
        let mut files = Vec::from_iter((0..99).map(|n| Entry::new(format!("p/{n}.xml"), "")));
        for path in ["p/src/words.txt", "p/stock.txt", "p/report.txt", "p/a.exe"] {
            files.insert(60, Entry::new(path, "the student's"));
        }
        files[63].bytes.resize(4 << 20, b' ');
        let code = r#"use("words.txt", "stock.txt", "report.txt")"#;
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("stock.txt"), "the assignment's").unwrap();
        let launch = Launch {
            judged_files: &["report.txt".to_owned()],
            ..Launch::default()
        };
        OwnFiles::of(&files, "p/src/main.c", &[code]).put_in(folder.path(), &launch);

        let read = |name| fs::read_to_string(folder.path().join(name)).ok();
        assert_eq!(read("words.txt").unwrap().trim(), "the student's");
        assert_eq!(read("stock.txt").unwrap(), "the assignment's");
        assert_eq!((read("report.txt"), read("a.exe")), (None, None));
    }
}
