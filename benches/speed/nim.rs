//! A class of different Nim games, against `javac` and five bare games for each in turn.

use std::fs::{self, File};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::classes::{self, Layout, Student};
use crate::measure::{STUDENTS, peak_memory, report, scaled_seconds, seconds, succeed, testplan};

pub fn run(with_large_class: bool) {
    let class = classes::tidy(STUDENTS);
    let baseline = scaled_seconds(&class, 10, compile_and_play);
    let large = with_large_class.then(|| grade(&classes::tidy(10 * STUDENTS)));
    report(
        "Nim games",
        "javac and five bare games",
        baseline,
        grade(&class),
        large,
    );
}

/// The seconds and the memory that it takes to give every student the right row.
fn grade(class: &[Student]) -> (f64, String) {
    let folder = TempDir::new().unwrap();
    classes::write(
        class,
        Layout::BrightspaceFolders,
        &folder.path().join("download.zip"),
    );
    let mut command = testplan(folder.path(), &["grade", "download.zip", "--out", "marks"]);
    let mut memory = String::new();
    let time = seconds(|| memory = peak_memory(command.stderr(Stdio::null())));
    classes::assert_marks(class, &folder.path().join("marks/marks.csv"));
    (time, memory)
}

/// Each game ends where its piped input does, so no game can keep the baseline waiting.
fn compile_and_play(student: &Student) {
    let folder = TempDir::new().unwrap();
    let mut javac = Command::new("javac");
    javac
        .args(["-encoding", "ISO-8859-1", "-d", "."])
        .current_dir(&folder);
    for (name, bytes) in student
        .files
        .iter()
        .filter(|(name, _)| name.ends_with(".java"))
    {
        fs::write(folder.path().join(name), bytes).unwrap();
        javac.arg(name);
    }
    succeed(&mut javac);
    let moves = folder.path().join("moves");
    fs::write(&moves, "a\n1\nb\n1\nc\n1\n").unwrap();
    for _ in 0..5 {
        let mut java = Command::new("java");
        let ran = java
            .arg("Assign2")
            .current_dir(&folder)
            .stdin(File::open(&moves).unwrap())
            .output()
            .unwrap();
        assert!(!ran.stdout.is_empty(), "{ran:?}");
    }
}
