//! A file in memory, and the parts of its path.

/// One file of a submission.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// Relative, with `/` between its parts, and safe to join to a folder on any system.
    /// A zip inside a zip shows as a folder: `old.zip/src/Main.java`.
    pub path: String,
    pub bytes: Vec<u8>,
}

impl Entry {
    pub fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        let (path, bytes) = (path.into(), bytes.into());
        Self { path, bytes }
    }

    /// The same file, inside `folder`.
    pub fn under(self, folder: &str) -> Self {
        Self::new(format!("{folder}/{}", self.path), self.bytes)
    }

    /// The last part of the path.
    pub fn name(&self) -> &str {
        file_name(&self.path)
    }

    /// Whether the name ends in `.extension`, in any letter case.
    pub fn is(&self, extension: &str) -> bool {
        has_extension(&self.path, extension)
    }

    pub(super) fn is_code(&self) -> bool {
        ["java", "py", "c", "cpp", "cc", "cxx"]
            .iter()
            .any(|it| self.is(it))
    }

    /// Whether this is meant as a bundle of files, be it one that we can open or not.
    pub fn is_archive(&self) -> bool {
        is_archive_name(&self.path)
            || (!self.name().contains('.') && self.bytes.starts_with(b"PK\x03\x04"))
    }
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The last part of the path, without its extension.
pub(crate) fn stem(path: &str) -> &str {
    match file_name(path).rsplit_once('.') {
        Some((stem, _)) if !stem.is_empty() => stem,
        _ => file_name(path),
    }
}

pub(crate) fn has_extension(path: &str, extension: &str) -> bool {
    path.rsplit_once('.')
        .is_some_and(|(_, found)| found.eq_ignore_ascii_case(extension))
}

pub(crate) fn is_archive_name(path: &str) -> bool {
    ["zip", "zipx", "rar", "7z", "tar", "gz", "tgz"]
        .iter()
        .any(|extension| has_extension(path, extension))
}
