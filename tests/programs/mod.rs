//! The test programs that manifest.toml lists, written out as their authors would hand them in.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

const REQUIRED: [&str; 9] = [
    "start", "letters", "count", "empty", "move", "computer", "random", "ending", "exits",
];

/// One table of manifest.toml, which explains the fields.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Program {
    pub about: String,
    pub from: String,
    pub edits: Vec<(String, String)>,
    pub fails: Option<String>,
    pub also: Vec<String>,
    pub expect: BTreeMap<String, String>,
    pub status: Option<String>,
    pub windows: bool,
    pub quick: bool,
}

/// Every program, by name.
pub fn all() -> BTreeMap<String, Program> {
    toml::from_str(include_str!("manifest.toml")).unwrap()
}

impl Program {
    pub fn is_java(&self) -> bool {
        self.from.starts_with("java/")
    }

    /// What is wrong with these verdicts, one line each.
    pub fn misjudged(&self, status: &str, verdict_of: impl Fn(&str) -> String) -> Vec<String> {
        let wanted_status = self.status.as_deref().unwrap_or("checked");
        if status != wanted_status {
            return vec![format!("the status is {status}, not {wanted_status}")];
        } else if status != "checked" {
            return Vec::new();
        }
        let judged = REQUIRED
            .into_iter()
            .filter(|&rule| !self.also.iter().any(|also| also == rule));
        let required = judged.map(|rule| {
            (
                rule,
                if self.fails.as_deref() == Some(rule) {
                    "fail"
                } else {
                    "pass"
                },
            )
        });
        let others = self
            .expect
            .iter()
            .map(|(rule, verdict)| (rule.as_str(), verdict.as_str()));
        required
            .chain(others)
            .filter(|&(rule, wanted)| verdict_of(rule) != wanted)
            .map(|(rule, wanted)| format!("{rule} is {}, not {wanted}", verdict_of(rule)))
            .collect()
    }

    /// Each file's relative path and bytes, with the edits made.
    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/programs")
            .join(&self.from);
        let mut files = Vec::new();
        read_folder(&root, "", &mut files);
        files.sort();
        for (old, new) in &self.edits {
            let found: usize = files
                .iter()
                .map(|(_, text)| text.matches(old).count())
                .sum();
            assert_eq!(found, 1, "{old:?} must occur once in {}", self.from);
            for (_, text) in &mut files {
                *text = text.replace(old, new);
            }
        }
        let save = |text: String| match self.windows {
            true => encoding_rs::WINDOWS_1252
                .encode(&text.replace('\n', "\r\n"))
                .0
                .into_owned(),
            false => text.into_bytes(),
        };
        files
            .into_iter()
            .map(|(path, text)| (path, save(text)))
            .collect()
    }

    /// Writes the files into `folder`, and returns it.
    pub fn write_to(&self, folder: &Path) -> PathBuf {
        for (path, bytes) in self.files() {
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        folder.to_owned()
    }
}

fn read_folder(folder: &Path, prefix: &str, files: &mut Vec<(String, String)>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = format!("{prefix}{}", path.file_name().unwrap().to_str().unwrap());
        if path.is_dir() {
            read_folder(&path, &format!("{name}/"), files);
        } else {
            files.push((
                name,
                fs::read_to_string(&path).unwrap().replace("\r\n", "\n"),
            ));
        }
    }
}
