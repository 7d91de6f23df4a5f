//! `testplan grade`, as far as it goes without a JDK. tests/java/ has the rest.

use std::fs::{self, File};

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

use crate::classes::{self, Files, Layout, Oddity, rows};
use crate::common::Folder;

fn grade(folder: &Folder, download: &str, more: &[&str]) -> Assert {
    let mut command = folder.command(&["grade", download, "--out", "marks"]);
    command
        .args(more)
        .env("PATH", "")
        .env_remove("JAVA_HOME")
        .assert()
}

#[test]
fn every_layout_gives_each_student_one_row_and_without_a_jdk_no_zero() {
    let class = classes::odd(2 * Oddity::all().len());
    for (layout, download) in [
        (Layout::BrightspaceFolders, "unpacked"),
        (Layout::BrightspaceFlat, "download.zip"),
        (Layout::Canvas, "download.zip"),
        (Layout::Moodle, "unpacked"),
    ] {
        let folder = Folder::new();
        classes::write(&class, layout, &folder.path(download));
        grade(&folder, download, &[])
            .success()
            .stdout(contains("Marked 0 of 52 students"));
        let rows = rows(&folder.path("marks/marks.csv"));
        assert_eq!(rows.len(), class.len());
        for student in &class {
            let row = classes::row_of(student, &rows);
            assert_eq!((&*row["status"], &*row["total"]), ("not-checked", ""));
            if !student.expected.has_total {
                continue;
            }
            assert!(row["note"].contains("JDK"), "{row:?}");
            for column in ["zip", "files", "headers", "plan"] {
                let fails = student.expected.fails.iter().any(|it| it == column);
                assert_eq!(row[column], if fails { "fail" } else { "pass" }, "{row:?}");
            }
        }
    }
}

#[test]
fn names_stay_text_and_feedback_reuses_the_downloads_folders() {
    let folder = Folder::new();
    let names = ["<b>bold", "=1+1", "bell\x07"];
    let paths = (1..)
        .zip(names)
        .map(|(id, name)| format!("{id}-9 - {name} - Dec 3, 2024 11:59 PM/"));
    let files = paths
        .clone()
        .map(|path| (path + "<i>.java", b"<script>\x1b".to_vec()));
    folder.write("download.zip", classes::zip(&Files::from_iter(files)));
    grade(&folder, "download.zip", &[])
        .success()
        .stdout(contains("bell<U+0007>"));

    let rows = rows(&folder.path("marks/marks.csv"));
    let students: Vec<&str> = rows.iter().map(|row| &*row["student"]).collect();
    assert_eq!(students, ["'=1+1", "<b>bold", "bell<U+0007>"]);
    assert!(
        folder
            .read("marks/marks.csv")
            .starts_with("\u{feff}student,")
    );
    assert!(folder.read("marks/index.html").contains("&lt;b&gt;bold"));
    for page in rows.iter().map(|row| &*row["page"]).chain(["index.html"]) {
        let html = folder.read(&format!("marks/{page}"));
        for raw in ["<b>bold", "<i>.java", "<script>\x1b", "\x07", "\x1b"] {
            assert!(!html.contains(raw), "{raw:?} in {page}");
        }
    }
    let mut feedback =
        zip::ZipArchive::new(File::open(folder.path("marks/feedback.zip")).unwrap()).unwrap();
    for path in paths {
        let page = std::io::read_to_string(feedback.by_name(&(path + "feedback.html")).unwrap());
        assert!(!page.unwrap().contains("index.html"));
    }
    let results = folder.read("marks/gradescope/b-bold-1/results.json");
    assert!(results.contains("A person will mark") && results.contains("\n  \"score\": "));
}

#[test]
fn a_second_run_keeps_the_graders_edits_and_drops_what_is_stale() {
    let (folder, class) = (Folder::new(), classes::tidy(2));
    classes::write(&class, Layout::Moodle, &folder.path("download.zip"));
    folder.write("roster.csv", classes::roster(&class));
    grade(&folder, "download.zip", &["--roster", "roster.csv"])
        .success()
        .stdout(contains("not marked"));
    let leaver = folder.path(&format!(
        "marks/{}",
        rows(&folder.path("marks/marks.csv"))[1]["page"]
    ));
    let draft = "marks/students/.testplan-draft-1";
    folder.write("marks/marks.csv", "mine").write(draft, "half");

    classes::write(&class[..1], Layout::Moodle, &folder.path("download.zip"));
    grade(&folder, "download.zip", &[])
        .success()
        .stdout(contains("edited-1-marks.csv"));
    assert_eq!(folder.read("marks/edited-1-marks.csv"), "mine");
    assert!(leaver.exists() && rows(&folder.path("marks/marks.csv")).len() == 2);
    for gone in [
        folder.path("marks/brightspace-import.csv"),
        folder.path(draft),
    ] {
        assert!(!gone.exists(), "{gone:?}");
    }
    grade(&folder, "download.zip", &[])
        .success()
        .stdout(contains("edited").not());
}

#[test]
fn results_inside_the_download_are_not_taken_for_a_student() {
    let folder = Folder::new();
    folder.write("ada/Nim.java", "").write("bo/Nim.java", "");
    for _ in 0..2 {
        grade(&folder, ".", &[])
            .success()
            .stdout(contains("of 2 students"));
    }
}

#[test]
fn a_bad_input_stops_the_run_before_anything_is_written() {
    let folder = Folder::new();
    folder
        .write("class/ada/Nim.java", "")
        .write("notes/todo.txt", "")
        .write("cut.zip", "PK\x03\x04")
        .write("rubric.toml", "[rules]\ncuont = 1")
        .write("huge.csv", vec![b'a'; 5 << 20]);
    for (download, flags, words) in [
        ("missing", &[][..], "missing: cannot read it"),
        ("notes", &[], "no submissions"),
        ("cut.zip", &[], "damaged"),
        ("class", &["--rubric", "rubric.toml"], "rubric.toml:2:"),
        ("class", &["--roster", "cut.zip"], "Save As"),
        ("class", &["--roster", "huge.csv"], "larger than 4 MB"),
        ("class", &["--jobs", "0"], "--jobs"),
    ] {
        grade(&folder, download, flags)
            .code(2)
            .stderr(contains(words));
        assert!(!folder.path("marks").exists());
    }
    fs::rename(folder.path("class"), folder.path("marks")).unwrap();
    grade(&folder, "marks", &[])
        .code(2)
        .stderr(contains("among the submissions"));
}

#[test]
fn a_students_page_shows_a_flag_on_their_plan() {
    let folder = Folder::new();
    folder
        .write("class/ada/Nim.java", "")
        .write("class/ada/Assign2.txt", "Name: Ada Byron");
    grade(&folder, "class", &[]).success();
    let page = folder.read("marks/students/ada.html");
    assert!(page.contains("The plan seems to hold no tests."), "{page}");
}
