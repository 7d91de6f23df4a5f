//! Generates a class of any size, as a download, and knows the row that each student should get.
//!
//! No two submissions are the same, and every name is invented. Whoever includes this module must
//! also include tests/programs/ as `programs`, beside it.

mod oddity;
mod zips;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use encoding_rs::{UTF_8, WINDOWS_1252};
use zip::write::{SimpleFileOptions, ZipWriter};

use super::programs::{self, Program};
pub use oddity::Oddity;
pub use zips::{Files, zip};

const FIRST: [&str; 23] = [
    "Amara", "Bastien", "Chidi", "Dalia", "Eamon", "Farah", "Goran", "Hana", "Ismael", "Juno",
    "Kenji", "Léa", "Mateo", "Noor", "Odile", "Priya", "Quentin", "Rosa", "Soren", "Thuy", "Umar",
    "Vera", "Zoë",
];
const LAST: [&str; 19] = [
    "Achterberg",
    "Belhumeur",
    "Castellan",
    "Dunmore",
    "Eskildsen",
    "Fairweather",
    "Galloway",
    "Hirano",
    "Ilunga",
    "Jaworski",
    "Kestrel",
    "Lindqvist",
    "Marchetti",
    "Nakagawa",
    "O'Rourke",
    "Pellerin",
    "Quiroga",
    "Rasmussen",
    "Van der Molen",
];

/// Programs with the prescribed files and classes, so that only their rules set them apart.
const PROGRAMS: [&str; 17] = [
    "sample",
    "bonus",
    "accepts-zero",
    "sample",
    "other-letter-is-c",
    "bonus",
    "accepts-zero",
    "other-words",
    "bad-count-loses-turn",
    "sample",
    "empty-pile-loses-turn",
    "always-takes-one",
    "bonus",
    "misreports-one-in-ten",
    "b-takes-from-c",
    "plays-on-at-zero",
    "throws-after-verdict",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    BrightspaceFolders,
    BrightspaceFlat,
    Canvas,
    Moodle,
}

#[derive(Clone)]
pub struct Student {
    pub id: usize,
    pub first: String,
    pub last: String,
    /// What Brightspace shows after the name.
    pub tag: String,
    /// The Java files and the plan, before they were packed.
    pub files: Files,
    /// Each attempt's time and uploads. The latest comes last.
    pub attempts: Vec<(&'static str, Files)>,
    pub expected: Expected,
}

/// What a student's row in marks.csv should say.
#[derive(Clone, Debug)]
pub struct Expected {
    pub status: &'static str,
    /// The columns that say `fail`, wording and the bonuses aside.
    pub fails: Vec<String>,
    pub has_total: bool,
    /// Words that the note holds.
    pub note: &'static str,
}

/// `size` students with a mix of programs, who all hand in correctly.
pub fn tidy(size: usize) -> Vec<Student> {
    let all = programs::all();
    let program = |number: usize| &all[PROGRAMS[number % PROGRAMS.len()]];
    (0..size)
        .map(|number| Student::new(number, program(number)))
        .collect()
}

/// The same, but every other student has an oddity, each in turn.
pub fn odd(size: usize) -> Vec<Student> {
    let mut class = tidy(size);
    for (student, oddity) in class
        .iter_mut()
        .step_by(2)
        .zip(Oddity::all().iter().cycle())
    {
        oddity.apply(student);
    }
    class
}

impl Student {
    pub fn new(number: usize, program: &Program) -> Self {
        // Names come round again in a large class, as they do in a real one.
        let mut student = Self {
            id: 10_000 + number,
            first: FIRST[number % FIRST.len()].to_owned(),
            last: LAST[number % LAST.len()].to_owned(),
            tag: String::new(),
            files: Files::new(),
            attempts: Vec::new(),
            expected: Expected {
                status: "checked",
                fails: program.fails.iter().cloned().collect(),
                has_total: true,
                note: "",
            },
        };
        student.write(program);
        student
    }

    /// Makes `program` this student's own, and hands it in correctly.
    pub fn write(&mut self, program: &Program) {
        let details = format!(
            "Name: {}\nSection: 301\nLab teacher: Ingrid Tallis\n",
            self.name()
        );
        let encoding = if program.windows { WINDOWS_1252 } else { UTF_8 };
        let own = |(path, bytes): (String, Vec<u8>)| {
            let text = encoding.decode(&bytes).0;
            let code = text
                .strip_prefix("/*")
                .and_then(|rest| rest.split_once("*/"));
            let code = code.map_or(&*text, |(_, code)| code);
            // The constant makes the compiled class differ too.
            let end = code.rfind('}').unwrap();
            let code = format!(
                "{}    static final int ID = {};\n}}\n",
                &code[..end],
                self.id
            );
            let text = format!("/*\n{details}*/{code}");
            (path, encoding.encode(&text).0.into_owned())
        };
        self.files = program.files().into_iter().map(own).collect();
        let plan =
            format!("{details}\n1. A count of 0 is refused\nInput: a, 0\nExpected: a refusal\n");
        self.files
            .insert("Assign2.txt".to_owned(), plan.into_bytes());
        self.hand_in(zip(&self.files));
    }

    pub fn name(&self) -> String {
        format!("{} {}", self.first, self.last)
    }

    pub fn zip_name(&self) -> String {
        format!("{}{}Assign2.zip", self.last, self.first).replace([' ', '\''], "")
    }

    /// Makes `zip` the only upload of the only attempt.
    pub fn hand_in(&mut self, zip: Vec<u8>) {
        self.attempts = vec![("Dec 3, 2024 1159 PM", Files::from([(self.zip_name(), zip)]))];
    }

    /// The student's entries in a download. Only Brightspace keeps earlier attempts.
    fn entries(&self, layout: Layout) -> Vec<(String, &[u8])> {
        let (id, name, tag) = (self.id, self.name(), &self.tag);
        let earlier = match layout {
            Layout::BrightspaceFolders | Layout::BrightspaceFlat => 0,
            Layout::Canvas | Layout::Moodle => self.attempts.len() - 1,
        };
        let mut entries = Vec::new();
        for (time, uploads) in &self.attempts[earlier..] {
            for (file, bytes) in uploads {
                let path = match layout {
                    Layout::BrightspaceFolders => {
                        format!("{id}-67890 - {name}{tag} - {time}/{file}")
                    }
                    Layout::BrightspaceFlat => {
                        format!("{id}-67890 - {name}{tag} - {time} - {file}")
                    }
                    Layout::Canvas => {
                        let name = format!("{}{}", self.last, self.first)
                            .to_lowercase()
                            .replace([' ', '\''], "");
                        let late = ["", "_LATE"][id % 2];
                        format!("{name}{late}_{id}_{}_{file}", 99_000 + entries.len())
                    }
                    Layout::Moodle => {
                        let end = ["/", "_/", "_"][id % 3];
                        format!("{name}_{id}_assignsubmission_file{end}{file}")
                    }
                };
                entries.push((path, &bytes[..]));
            }
        }
        entries
    }
}

/// Writes the download: a zip if `path` ends in .zip, and otherwise a folder.
pub fn write(class: &[Student], layout: Layout, path: &Path) {
    let index =
        (layout == Layout::BrightspaceFolders).then(|| ("index.html".to_owned(), &b"<html>"[..]));
    let entries = class.iter().flat_map(|it| it.entries(layout)).chain(index);
    if path.extension().is_some_and(|it| it == "zip") {
        let mut zip = ZipWriter::new(File::create(path).unwrap());
        for (name, bytes) in entries {
            zip.start_file(name, SimpleFileOptions::default()).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap();
    } else {
        for (name, bytes) in entries {
            // As Windows does when it unpacks a name with a colon.
            let file = path.join(name.replace(':', "_"));
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, bytes).unwrap();
        }
    }
}

/// The gradebook's export for this class.
pub fn roster(class: &[Student]) -> String {
    let row = |it: &Student| format!("#0{0},#user{0},{1},{2},,#\r\n", it.id, it.last, it.first);
    format!(
        "\u{feff}OrgDefinedId,Username,Last Name,First Name,\
         Assignment 2 Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator\r\n{}",
        class.iter().map(row).collect::<String>()
    )
}

/// A row of a CSV file, by column.
pub type Row = BTreeMap<String, String>;

pub fn rows(csv: &Path) -> Vec<Row> {
    let rows = csv::Reader::from_path(csv).unwrap().into_deserialize();
    rows.map(Result::unwrap).collect()
}

/// The default rubric, stated apart from the tool's own file.
const WORTH: [(&str, u32); 14] = [
    ("start", 1),
    ("letters", 1),
    ("count", 2),
    ("empty", 2),
    ("move", 2),
    ("computer", 2),
    ("random", 1),
    ("ending", 2),
    ("exits", 1),
    ("structure", 2),
    ("zip", 1),
    ("files", 1),
    ("headers", 1),
    ("plan", 1),
];

/// Asserts that `marks` has exactly one row for each student, and that the row is right.
pub fn assert_marks(class: &[Student], marks: &Path) {
    let rows = rows(marks);
    assert_eq!(rows.len(), class.len());
    for student in class {
        assert_row(student, row_of(student, &rows));
    }
}

pub fn row_of<'a>(student: &Student, rows: &'a [Row]) -> &'a Row {
    rows.iter()
        .find(|row| row["id"] == student.id.to_string())
        .unwrap()
}

pub fn assert_row(Student { expected, .. }: &Student, row: &Row) {
    let context = format!("{expected:?}\n{row:#?}");
    assert_eq!(row["status"], expected.status, "{context}");
    assert!(row["note"].contains(expected.note), "{context}");
    if !expected.has_total {
        assert!(
            row["total"].is_empty() && !row["note"].is_empty(),
            "{context}"
        );
        return;
    }
    let bonuses = ["bonus-piles", "bonus-strategy"].iter();
    let mut total = bonuses.filter(|it| row[**it] == "pass").count() as u32;
    for (at, (column, worth)) in WORTH.into_iter().enumerate() {
        let verdict = match expected.fails.iter().any(|it| it == column) {
            true => "fail",
            false if expected.status == "build-failed" && at < 10 => "unknown",
            false => "pass",
        };
        assert_eq!(row[column], verdict, "{column}: {context}");
        total += if verdict == "pass" { worth } else { 0 };
    }
    assert_eq!(row["total"], total.to_string(), "{context}");
}
