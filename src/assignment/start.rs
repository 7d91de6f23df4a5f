//! The files of a new assignment, made from a model answer.

use std::fs;
use std::path::Path;

use super::read::{FILE, FILES, MODEL};
use crate::archive::{self, Entry, stem};
use crate::language::Language;
use crate::problem::Problem;
use crate::text::decode;

/// A line that names a file and holds one of these writes that file, so it is no data for students.
const WRITING: [&str; 7] = [
    "\"w\"",
    "'w'",
    "\"wb\"",
    "ofstream",
    "Writer",
    "PrintStream",
    "OutputStream",
];

pub(crate) struct Model {
    pub language: Language,
    pub sources: Vec<Entry>,
    /// The files beside the sources that the code names.
    pub data: Vec<Entry>,
}

impl Model {
    /// From a folder, a zip, or one source file with the files beside it that it needs.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        if !path.exists() {
            let next = "Check the spelling, and which folder you are in.";
            return Err(Problem::new("there is no such file or folder", next).in_file(path));
        }
        let mut files = archive::read(path)?;
        files.retain(|file| {
            !file
                .path
                .split('/')
                .any(|part| part.starts_with('.') || part == "__MACOSX")
        });
        let language = Language::of(&files).ok_or_else(|| {
            let next = "Name the model answer's source file, or a folder or zip of its sources.";
            Problem::new("there is no Java, Python, C or C++ source here", next).in_file(path)
        })?;
        if path.is_file() && language.is_source(&path.to_string_lossy()) {
            add_needed_neighbours(&mut files, path, language)?;
        }
        let (sources, mut data): (Vec<_>, Vec<_>) = files
            .into_iter()
            .partition(|it| language.is_source(&it.path));
        let code: String = sources
            .iter()
            .map(|file| decode(&file.bytes) + "\n")
            .collect();
        data.retain_mut(|file| is_read_by(&code, file));
        Ok(Self {
            language,
            sources,
            data,
        })
    }

    /// Every file of the assignment, by its path from the assignment's folder.
    pub fn assignment_files(&self, title: &str) -> Vec<Entry> {
        let inside = |folder: &str, file: &Entry| {
            Entry::new(format!("{folder}/{}", file.path), &*file.bytes)
        };
        let title = toml::Value::from(title);
        let language = self.language.name().to_lowercase();
        let settings = format!(
            "title = {title}\nlanguage = \"{language}\"\n{}",
            include_str!("start.toml")
        );
        let sources = self.sources.iter().map(|file| inside(MODEL, file));
        let data = self.data.iter().map(|file| inside(FILES, file));
        sources
            .chain(data)
            .chain([Entry::new(FILE, settings)])
            .collect()
    }
}

/// Whether the code reads `file`, which then gets the path by which the code opens it.
fn is_read_by(code: &str, file: &mut Entry) -> bool {
    let mut tails = [0]
        .into_iter()
        .chain(file.path.match_indices('/').map(|(at, _)| at + 1));
    let lines_naming = |name: &str| {
        let quoted = ['"', '\''].map(|quote| format!("{quote}{name}{quote}"));
        code.lines()
            .filter(move |line| quoted.iter().any(|it| line.contains(it)))
    };
    let is_read = |line: &str| !WRITING.iter().any(|it| line.contains(it));
    let found = tails.find(|&at| lines_naming(&file.path[at..]).any(is_read));
    found.map(|at| file.path.drain(..at)).is_some()
}

fn add_needed_neighbours(
    files: &mut Vec<Entry>,
    file: &Path,
    language: Language,
) -> Result<(), Problem> {
    let folder = file.with_file_name(".");
    let listed = fs::read_dir(&folder).map_err(|error| Problem::io("open", &folder, &error))?;
    let mut others = Vec::from_iter(listed.flatten().filter(|it| it.path().is_file()));
    others.retain(|it| Some(&*it.file_name()) != file.file_name());
    others.sort_by_key(fs::DirEntry::file_name);
    let mut next = 0;
    while let Some(source) = files.get(next) {
        next += 1;
        if !language.is_source(&source.path) {
            continue;
        }
        let code = decode(&source.bytes);
        let is_needed = |other: &mut fs::DirEntry| {
            let name = other.file_name().to_string_lossy().into_owned();
            match language.is_source(&name) {
                true => uses(&code, stem(&name), language),
                false => code.contains(&name),
            }
        };
        for other in others.extract_if(.., is_needed) {
            files.extend(archive::read(&other.path())?);
        }
    }
    Ok(())
}

/// Whether `code` uses the class, module or header called `name`.
fn uses(code: &str, name: &str, language: Language) -> bool {
    let can_name_it = |line: &&str| match language {
        Language::Java => true,
        Language::Python => line.contains("import "),
        Language::C | Language::Cpp => line.contains("#include") && line.contains('"'),
    };
    let mut lines = code.lines().filter(can_name_it);
    lines.any(|line| {
        line.split(|c: char| !c.is_alphanumeric() && c != '_')
            .any(|word| word == name)
    })
}
