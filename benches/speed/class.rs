//! A class of different Java submissions, against `javac` and five bare games for each in turn.

use std::fs::{self, File};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::classes::{self, Layout, Student};
use crate::measure::{peak_memory, seconds, succeed, testplan};

const STUDENTS: usize = 200;

pub fn run(with_baseline: bool, with_large_class: bool) {
    let class = classes::tidy(STUDENTS);
    let (ours, memory) = grade(&class);
    println!("{STUDENTS} submissions\n  testplan grade            {ours:7.1} s  {memory}");
    if with_baseline {
        let baseline = seconds(|| class.iter().for_each(compile_and_play));
        println!(
            "  javac and five bare games {baseline:7.1} s  {:.1} × as long",
            baseline / ours
        );
    }
    if with_large_class {
        let (large, memory) = grade(&classes::tidy(10 * STUDENTS));
        println!(
            "  ten times the class       {large:7.1} s  {:.1} × the time, {memory}",
            large / ours
        );
    }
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
