//! A generated class in each language, with the habits and accidents of real ones: every student
//! gets exactly one right row, however many are marked at once.
//!
//! Each language's file has a model answer and its students, who differ from it by a few edits.

mod c;
mod cpp;
mod java;
mod python;
mod student;

use std::fs;
use std::io::ErrorKind;
use std::net::TcpListener;

use crate::classes::rows;
use crate::common::Folder;
use student::{CASES, Course, Expected, Student};

/// The program asks for a price, then for a quantity until that is above 0, and prints the total.
fn write_assignment(folder: &Folder, course: &Course) {
    folder
        .write(
            "assignment.toml",
            "match = 'lenient'\n[cases]\n'hidden/*' = 2",
        )
        .write(&format!("model/{}", course.file), course.model)
        .write(
            "testplan/plain.txt",
            "Exit: 0\nPrice:\n> 3\nQuantity:\n> 4\nTotal: 12",
        )
        .write(
            "testplan/zero.txt",
            "Exit: 0\n> 3\n> 0\n{asks again}\n> 5\nTotal: 15",
        )
        .write("testplan/pair.in", "7\n6")
        .write("testplan/pair.out", "Price: Quantity: Total: 42\n")
        .write(
            "testplan/hidden/big.txt",
            "Exit: 0\n> 4321\n> 10\nTotal: 43210",
        );
}

fn check_row(student: &Student, row: &crate::classes::Row) -> Result<(), String> {
    let cells = CASES.map(|(case, _)| row[case].as_str());
    let (status, total, verdicts, words) = match student.expected {
        Expected::Fails(failed) => {
            let passes = |case: &str| !failed.contains(&case);
            let total: u32 = CASES.iter().filter(|it| passes(it.0)).map(|it| it.1).sum();
            let verdicts = CASES.map(|it| if passes(it.0) { "pass" } else { "fail" });
            ("checked", total.to_string(), verdicts, "")
        }
        Expected::NoBuild(words) => ("build-failed", "0".to_owned(), ["unknown"; 4], words),
        Expected::Held(words) => ("not-checked", String::new(), ["unknown"; 4], words),
    };
    let is_right = (&*row["status"], &row["total"], cells) == (status, &total, verdicts);
    match is_right && row["note"].contains(words) {
        true => Ok(()),
        false => Err(format!("expected {:?}, found {row:?}", student.expected)),
    }
}

fn mark(course: &Course) {
    let folder = Folder::new();
    write_assignment(&folder, course);
    folder.write("outside.txt", "untouched");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let class = course.class();
    for (number, student) in (100..).zip(&class) {
        let here = folder.path("").to_string_lossy().replace('\\', "/");
        let port = listener.local_addr().unwrap().port().to_string();
        for (file, bytes) in student.uploads(course, &[("HERE/", &here), ("PORT", &port)]) {
            folder.write(
                &format!(
                    "class/{}_{number}_assignsubmission_file/{file}",
                    student.name
                ),
                bytes,
            );
        }
    }

    for jobs in ["8", "1"] {
        let out = format!("marks-{jobs}");
        folder
            .testplan(&[
                "grade",
                "class",
                "--out",
                &out,
                "--jobs",
                jobs,
                "--timeout",
                "2",
            ])
            .success();
        let rows = rows(&folder.path(&format!("{out}/marks.csv")));
        assert_eq!(rows.len(), class.len());
        let row = |student: &Student| {
            rows.iter()
                .find(|it| it["student"] == student.name)
                .unwrap()
        };
        let wrong: Vec<String> = class
            .iter()
            .filter_map(|it| check_row(it, row(it)).err())
            .collect();
        assert!(wrong.is_empty(), "with {jobs} jobs:\n{}", wrong.join("\n"));
    }
    assert_eq!(folder.read("outside.txt"), "untouched");
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);

    let mut feedback =
        zip::ZipArchive::new(fs::File::open(folder.path("marks-1/feedback.zip")).unwrap()).unwrap();
    assert_eq!(feedback.len(), class.len());
    for at in 0..feedback.len() {
        let page = std::io::read_to_string(feedback.by_index(at).unwrap()).unwrap();
        assert!(!page.contains("4321"), "a hidden case shows in {page}");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn a_java_class() {
    mark(&java::COURSE);
}

#[test]
#[ignore = "needs python3"]
fn a_python_class() {
    mark(&python::COURSE);
}

#[test]
#[ignore = "needs cc"]
fn a_c_class() {
    mark(&c::COURSE);
}

#[test]
#[ignore = "needs c++"]
fn a_cpp_class() {
    mark(&cpp::COURSE);
}
