//! The ways in which real hand-ins differ from a correct zip, and what each should cost.

use clap::ValueEnum;

use super::zips::{self, Files, patch, zip};
use super::{Student, programs};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Oddity {
    WrappingFolder,
    MacTwins,
    ZipInZip,
    Backslashes,
    UnflaggedUtf8,
    Deflate64,
    EclipseProject,
    Rar,
    EmptyZip,
    EmptyFile,
    Corrupt,
    Oversized,
    LooseFiles,
    WrongZipName,
    WrongCapitals,
    NoHeader,
    NoPlan,
    WordPlan,
    ReferencePlan,
    EarlierAttempts,
    LaterExtraFile,
    LaterWithoutPlan,
    NumberInName,
    Namesake,
    DoesNotCompile,
    Swing,
}

use Oddity::*;

impl Oddity {
    pub fn all() -> &'static [Self] {
        Self::value_variants()
    }

    pub fn apply(self, student: &mut Student) {
        match self {
            DoesNotCompile => student.write(&programs::all()["missing-semicolon"]),
            Swing => student.write(&programs::all()["swing"]),
            NumberInName => student.tag = format!(" (user{})", student.id),
            Namesake => (student.first, student.last) = ("Sam".to_owned(), "Lee".to_owned()),
            _ => {}
        }
        student.hand_in(self.zip(student));
        self.change_attempts(student);

        let expected = &mut student.expected;
        match self {
            ZipInZip | EclipseProject | WrongCapitals => expected.fails.push("files".to_owned()),
            LooseFiles | WrongZipName => expected.fails.push("zip".to_owned()),
            NoHeader => expected.fails.push("headers".to_owned()),
            NoPlan | ReferencePlan | LaterWithoutPlan => expected.fails.push("plan".to_owned()),
            DoesNotCompile => (expected.status, expected.fails) = ("build-failed", Vec::new()),
            Rar | EmptyZip | EmptyFile | Corrupt | Oversized | LaterExtraFile | Swing => {
                (expected.status, expected.has_total) = ("not-checked", false);
            }
            _ => {}
        }
        expected.note = match self {
            Rar => "RAR",
            EmptyZip | EmptyFile => "empty",
            Corrupt => "damaged",
            Oversized => "more than 64 MB",
            LaterExtraFile => "lacks Assign2.java, Nim.java and Pile.java",
            LaterWithoutPlan => "lacks Assign2.txt",
            DoesNotCompile => "';' expected",
            Swing => "dialogs",
            _ => "",
        };
    }

    fn zip(self, student: &Student) -> Vec<u8> {
        let mut files = student.files.clone();
        let under = |folder: &str| -> Files {
            let moved = student.files.iter();
            moved
                .map(|(name, bytes)| (format!("{folder}{name}"), bytes.clone()))
                .collect()
        };
        let mut add = |name: &str, bytes: &[u8]| files.insert(name.to_owned(), bytes.to_vec());
        match self {
            WrappingFolder => files = under("Assignment 2/"),
            Backslashes => files = under("work\\src\\"),
            MacTwins => {
                for name in ["__MACOSX/._Nim.java", "._Pile.java", ".DS_Store"] {
                    add(name, b"\0\x05\x16\x07");
                }
            }
            ZipInZip => files = Files::from([("inner.zip".to_owned(), zip(&files))]),
            UnflaggedUtf8 => return patch(zip(&under("misère/")), zips::UTF8_FLAG, &[0]),
            // Deflate is also valid Deflate64 as long as no match is 258 bytes long.
            Deflate64 => return patch(zip(&files), zips::METHOD, &[9]),
            EclipseProject => {
                files = under("Nim/src/");
                for name in [
                    ".project",
                    ".classpath",
                    ".settings/jdt.prefs",
                    "bin/Nim.class",
                ] {
                    files.insert(format!("Nim/{name}"), b"stale".to_vec());
                }
            }
            Rar => return b"Rar!\x1a\x07\x01\x00".to_vec(),
            EmptyZip => files.clear(),
            EmptyFile => return Vec::new(),
            Corrupt => return zip(&files)[..500].to_vec(),
            Oversized => return patch(zip(&files), zips::SIZE, &(1_u32 << 30).to_le_bytes()),
            WrongCapitals => {
                let nim = files.remove("Nim.java").unwrap();
                files.insert("Nim.Java".to_owned(), nim);
            }
            NoHeader => {
                let pile = files.get_mut("Pile.java").unwrap();
                pile.drain(..pile.windows(2).position(|it| it == b"*/").unwrap() + 2);
            }
            NoPlan | LaterWithoutPlan => drop(files.remove("Assign2.txt")),
            WordPlan => {
                let plan = String::from_utf8(files.remove("Assign2.txt").unwrap()).unwrap();
                let lines = plan
                    .lines()
                    .map(|it| format!("<w:p><w:r><w:t>{it}</w:t></w:r></w:p>"));
                let xml = format!(
                    "<w:document xmlns:w='word'>{}</w:document>",
                    lines.collect::<String>()
                );
                let body = ("word/document.xml".to_owned(), xml.into_bytes());
                files.insert("Assign2.docx".to_owned(), zip(&Files::from([body])));
            }
            ReferencePlan => {
                let line = b"Program tested: testplan's reference game (assign2)";
                files.get_mut("Assign2.txt").unwrap().extend(line);
            }
            _ => {}
        }
        zip(&files)
    }

    fn change_attempts(self, student: &mut Student) {
        let only = |name: &str, bytes: &[u8]| Files::from([(name.to_owned(), bytes.to_vec())]);
        let (name, whole) = (student.zip_name(), zip(&student.files));
        let attempts = &mut student.attempts;
        match self {
            LooseFiles => attempts[0].1 = student.files.clone(),
            WrongZipName => attempts[0].1 = only("homework.zip", &whole),
            EarlierAttempts => {
                // As text, or as plain numbers, each of these would come after the real latest.
                let draft = only(&name, &zip(&only("Nim.java", b"draft")));
                attempts[0].0 = "10 December, 2024 112 PM";
                for time in [
                    "Dec 10, 2024 11:59 AM",
                    "Dec 10, 2024 12 30 PM",
                    "Dec 9, 2024 959 PM",
                ] {
                    attempts.insert(0, (time, draft.clone()));
                }
            }
            LaterExtraFile => attempts.push((
                "Dec 4, 2024 1205 AM",
                only("Assign2.txt", &student.files["Assign2.txt"]),
            )),
            LaterWithoutPlan => attempts.insert(0, ("Nov 30, 2024 900 AM", only(&name, &whole))),
            _ => {}
        }
    }
}
