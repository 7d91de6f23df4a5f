//! A single file that a command makes. It ends in a seal, a checksum of the rest, so that any
//! later run on any machine can tell whether a person has changed it.

use std::path::{Path, PathBuf};

use super::rule::{self, checksum};
use crate::problem::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// With CRLF line ends. The seal is its last line.
    Text,
    /// HTML or XML. The seal is a comment.
    Markup,
    /// A zip with no comment, which a Word document is too. The seal becomes its comment.
    Zip,
}

pub(crate) struct Output {
    path: PathBuf,
    format: Format,
}

impl Output {
    /// Refuses a file for which a copy would not do: a case or a source must stay where it is.
    pub fn new(path: &Path, format: Format) -> Result<Self, Problem> {
        let old = rule::existing(path)?.unwrap_or_default();
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let may_be_a_report = ["html", "htm", "xml"].iter().any(|it| ending == *it)
            || old.trim_ascii_start().first().is_none_or(|&it| it == b'<');
        if format == Format::Markup && !may_be_a_report {
            return Err(Problem::new(
                "this file is not a report, and the report would replace it",
                "Give the report a name of its own, such as report.html or report.xml.",
            )
            .in_file(path));
        }
        let path = path.to_owned();
        Ok(Self { path, format })
    }

    /// Refuses two outputs of one command if the second would replace the first.
    pub fn check_apart(&self, other: &Self) -> Result<(), Problem> {
        let place = |path: &Path| {
            let whole = std::path::absolute(path).ok()?;
            let real = |folder: &Path| folder.canonicalize().unwrap_or(folder.to_owned());
            Some(real(whole.parent()?).join(whole.file_name()?))
        };
        if place(&self.path) == place(&other.path) {
            let next = "Give each report a name of its own.";
            return Err(Problem::new("two reports cannot share one file", next).in_file(&self.path));
        }
        Ok(())
    }

    /// Returns where the earlier file is kept, if it was not ours to replace.
    pub fn write(&self, content: &[u8]) -> Result<Option<PathBuf>, Problem> {
        let is_ours = |old: &[u8]| old.is_empty() || self.format.is_sealed(old);
        rule::replace(&self.path, Some(&self.format.sealed(content)), is_ours)
    }
}

impl Format {
    /// How many bytes at the end of the content the seal takes the place of.
    fn overlap(self) -> usize {
        match self {
            // A zip ends in the length of its comment.
            Self::Zip => 2,
            Self::Text | Self::Markup => 0,
        }
    }

    fn seal(self, body: &[u8]) -> Vec<u8> {
        let words = format!("Written by testplan. Checksum {}", checksum(body));
        match self {
            Self::Text => format!("{words}\r\n").into_bytes(),
            Self::Markup => format!("<!-- {words} -->\n").into_bytes(),
            Self::Zip => [&(words.len() as u16).to_le_bytes(), words.as_bytes()].concat(),
        }
    }

    fn sealed(self, content: &[u8]) -> Vec<u8> {
        let body = &content[..content.len().saturating_sub(self.overlap())];
        [body, &self.seal(body)].concat()
    }

    fn is_sealed(self, file: &[u8]) -> bool {
        let (body, seal) = file.split_at(file.len().saturating_sub(self.seal(b"").len()));
        seal == self.seal(body)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_change_breaks_the_seal() {
        for format in [Format::Text, Format::Markup, Format::Zip] {
            let file = format.sealed(b"some content\0\0");
            assert!(format.is_sealed(&file));
            assert!(!format.is_sealed(&[&file[..], b"more"].concat()));
            for place in 0..file.len() {
                let mut changed = file.clone();
                changed[place] ^= 1;
                assert!(!format.is_sealed(&changed), "{format:?} {place}");
                assert!(!format.is_sealed(&file[..place]), "{format:?} {place}");
            }
        }
    }
}
