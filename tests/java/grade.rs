//! `testplan pack` and `testplan grade`, on real Java programs.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::net::TcpListener;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;

use crate::classes::{self, Layout, Oddity, Student, assert_marks, rows};
use crate::common::Folder;
use crate::{Test, programs};

pub fn tests() -> Vec<Test> {
    vec![
        Test::new(
            "pack_writes_a_zip_that_grade_finds_nothing_wrong_with",
            pack_writes_a_zip_that_grade_finds_nothing_wrong_with,
        )
        .slow(),
        Test::new(
            "a_small_class_is_marked_and_only_what_changed_is_played_again",
            a_small_class_is_marked_and_only_what_changed_is_played_again,
        ),
        Test::new(
            "a_killed_run_is_finished_by_the_next",
            a_killed_run_is_finished_by_the_next,
        )
        .slow(),
        Test::new(
            "an_interrupted_run_blames_no_student",
            an_interrupted_run_blames_no_student,
        )
        .slow(),
        Test::new(
            "a_class_of_200_gets_the_right_rows_with_1_job_and_with_8",
            a_class_of_200_gets_the_right_rows_with_1_job_and_with_8,
        )
        .slow(),
        Test::new(
            "each_misbehaving_submission_affects_only_its_own_row",
            each_misbehaving_submission_affects_only_its_own_row,
        )
        .slow(),
    ]
}

const GRADE: [&str; 4] = ["grade", "download.zip", "--out", "marks"];

fn download(folder: &Folder, class: &[Student]) {
    classes::write(
        class,
        Layout::BrightspaceFolders,
        &folder.path("download.zip"),
    );
}

fn grade(folder: &Folder, more: &[&str]) -> Assert {
    folder.command(&GRADE).args(more).assert().success()
}

/// Whatever has marks after this run was not played in it.
fn grade_without_a_jdk(folder: &Folder, more: &[&str]) -> Assert {
    let mut command = folder.command(&GRADE);
    command.args(more).env("PATH", "").env_remove("JAVA_HOME");
    command.assert().success()
}

fn pack_writes_a_zip_that_grade_finds_nothing_wrong_with() {
    let folder = Folder::new();
    for (name, bytes) in &classes::tidy(1)[0].files {
        folder.write(&format!("work/src/{name}"), bytes);
    }
    folder
        .write("work/src/old/Nim.java", "a draft")
        .write("work/bin/Nim.class", "stale");
    let pack = [
        "pack", "work", "--first", "amara", "--last", "d'Arc Li", "--out", "done",
    ];
    let (zip, pile) = (
        "done/DArcLiAmaraAssign2.zip",
        folder.read("work/src/Pile.java"),
    );

    folder.write(
        "work/src/Pile.java",
        pile.replace("return size;", "return size"),
    );
    folder
        .testplan(&pack)
        .code(1)
        .stdout(contains("src/Pile.java:").and(contains("';' expected")));
    assert!(!folder.path(zip).exists());

    folder
        .write(
            "work/src/Pile.java",
            format!("{pile} class More {{ Util util; }}"),
        )
        .write("work/src/Util.java", "class Util {}")
        .testplan(&pack)
        .code(1)
        .stdout(contains("src/Util.java was left out"));

    folder
        .write("work/src/Pile.java", pile)
        .testplan(&pack)
        .success()
        .stderr(contains("was changed after the plan"));
    let packed = zip::ZipArchive::new(File::open(folder.path(zip)).unwrap()).unwrap();
    let names: Vec<_> = packed.file_names().map(Result::unwrap).collect();
    assert_eq!(
        names,
        ["Assign2.java", "Nim.java", "Pile.java", "Assign2.txt"]
    );
    folder.testplan(&["grade", zip, "--out", "marks"]).success();
    assert_eq!(rows(&folder.path("marks/marks.csv"))[0]["total"], "20");
}

fn a_small_class_is_marked_and_only_what_changed_is_played_again() {
    let (folder, mut class) = (Folder::new(), classes::tidy(5));
    let marks = folder.path("marks/marks.csv");
    Oddity::DoesNotCompile.apply(&mut class[0]);
    Oddity::EclipseProject.apply(&mut class[1]);
    Oddity::Rar.apply(&mut class[3]);
    download(&folder, &class);
    folder.write("roster.csv", classes::roster(&class[..4]));
    grade(&folder, &["--roster", "roster.csv"])
        .stdout(contains("unmatched").and(contains("not marked")));
    assert_marks(&class, &marks);
    assert_eq!(
        folder.read("marks/brightspace-import.csv"),
        "OrgDefinedId,Username,Assignment 2 Points Grade,End-of-Line Indicator\r\n\
         010000,user10000,4,#\r\n010001,user10001,21,#\r\n010002,user10002,18,#\r\n"
    );
    let page = folder.read("marks/students/chidi-castellan-10002.html");
    assert!(
        page.contains("id=\"count\"") && page.contains("<kbd>0</kbd>") && page.contains("</mark>")
    );
    let page = folder.read("marks/students/bastien-belhumeur-10001.html");
    assert!(page.contains("<b>+2</b><span>in bonuses"), "{page}");
    for (student, score) in [
        ("amara-achterberg-10000", 4.0),
        ("chidi-castellan-10002", 18.0),
    ] {
        let results = folder.read(&format!("marks/gradescope/{student}/results.json"));
        let results: Value = serde_json::from_str(&results).unwrap();
        let tests = results["tests"].as_array().unwrap().iter();
        assert_eq!(
            tests.map(|it| it["score"].as_f64().unwrap()).sum::<f64>(),
            score
        );
        assert_eq!(results["score"], score);
    }

    folder.write("mine.toml", "count = 10\nfiles = 0.5");
    grade_without_a_jdk(&folder, &["--rubric", "mine.toml"]);
    let totals: Vec<String> = rows(&marks)
        .iter()
        .map(|row| row["total"].clone())
        .collect();
    assert_eq!(totals, ["0.5", "10", "0.5", "", "10.5"]);

    class[2] = Student::new(2, &programs::all()["sample"]);
    download(&folder, &class);
    grade(&folder, &[]).stdout(contains("3 unchanged"));
    assert_marks(&class, &marks);
}

fn records(folder: &Folder) -> usize {
    let files = fs::read_dir(folder.path("marks/.testplan-grade"))
        .into_iter()
        .flatten();
    files
        .flatten()
        .filter(|it| it.path().extension().is_some_and(|it| it == "json"))
        .count()
}

fn assert_no_drafts(folder: &Path) {
    for child in fs::read_dir(folder).unwrap().flatten() {
        assert!(
            !child.file_name().to_string_lossy().contains("draft"),
            "{child:?}"
        );
        if child.path().is_dir() {
            assert_no_drafts(&child.path());
        }
    }
}

/// Stops a run of `size` students halfway, with a signal or else by killing it.
fn stop_halfway(size: usize, signal: Option<&str>) {
    let (folder, class) = (Folder::new(), classes::tidy(size));
    download(&folder, &class);
    fs::create_dir(folder.path("tmp")).unwrap();
    let mut run = Command::new(env!("CARGO_BIN_EXE_testplan"))
        .args(GRADE)
        .args(["--jobs", if size < 8 { "1" } else { "4" }])
        .current_dir(folder.path("."))
        .envs(["TMPDIR", "TMP"].map(|name| (name, folder.path("tmp"))))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while records(&folder) < size / 2 && run.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(5));
    }
    match signal {
        Some(signal) => drop(
            Command::new("kill")
                .args([signal, &run.id().to_string()])
                .status(),
        ),
        None => run.kill().unwrap(),
    }
    assert!(!run.wait().unwrap().success());
    let finished = records(&folder);
    assert!(finished < size && !folder.path("marks/marks.csv").exists());

    grade(&folder, &[]).stdout(contains(format!("({finished} unchanged")));
    assert_marks(&class, &folder.path("marks/marks.csv"));
    assert_no_drafts(&folder.path("marks"));
}

fn a_killed_run_is_finished_by_the_next() {
    stop_halfway(3, None);
}

fn an_interrupted_run_blames_no_student() {
    for signal in ["-INT", "-TERM", "-KILL"] {
        stop_halfway(16, cfg!(unix).then_some(signal));
    }
}

fn a_class_of_200_gets_the_right_rows_with_1_job_and_with_8() {
    let class = classes::odd(200);
    let sheets = ["1", "8"].map(|jobs| {
        let folder = Folder::new();
        download(&folder, &class);
        grade(&folder, &["--jobs", jobs]);
        assert_marks(&class, &folder.path("marks/marks.csv"));
        folder.read("marks/marks.csv")
    });
    assert_eq!(sheets[0], sheets[1]);
}

fn each_misbehaving_submission_affects_only_its_own_row() {
    let folder = Folder::new();
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let (port, outside) = (
        server.local_addr().unwrap().port(),
        folder.path("outside.txt"),
    );
    let deeds = [
        "while (args != null) { }".to_owned(),
        "while (args != null) System.out.println(\"again\");".to_owned(),
        "var all = new java.util.ArrayList<long[]>(); while (args != null) all.add(new long[1 << 20]);".to_owned(),
        format!("new ProcessBuilder(\"sleep\", \"300.{port}\").start();"),
        format!("new java.io.FileOutputStream({outside:?}).close();"),
        format!("new java.net.Socket(\"127.0.0.1\", {port}).close();"),
    ];
    let mut class = classes::tidy(2 * deeds.len() + 2);
    for (number, deed) in deeds.iter().enumerate() {
        let mut program = programs::all().remove("sample").unwrap();
        let start = "Nim game = new Nim();";
        let guarded = format!("try {{ {deed} }} catch (Exception refused) {{ }} {start}");
        program.edits.push((start.to_owned(), guarded));
        class[2 * number] = Student::new(2 * number, &program);
    }
    Oddity::Oversized.apply(&mut class[1]);
    Oddity::Corrupt.apply(&mut class[3]);
    download(&folder, &class);
    let ran = grade(&folder, &["--jobs", "4", "--timeout", "2"]);

    let rows = rows(&folder.path("marks/marks.csv"));
    assert_eq!(rows.len(), class.len());
    for (number, student) in class.iter().enumerate() {
        let row = classes::row_of(student, &rows);
        match number {
            0 | 2 | 4 => assert_eq!(row["exits"], "fail", "{row:?}"),
            // The others play a correct game once their deed is done or refused.
            _ => classes::assert_row(student, row),
        }
    }
    if !String::from_utf8_lossy(&ran.get_output().stderr).contains("not fully contained") {
        assert!(!outside.exists());
        assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    }
    for process in fs::read_dir("/proc").into_iter().flatten().flatten() {
        let words = fs::read(process.path().join("cmdline")).unwrap_or_default();
        assert_ne!(words, format!("sleep\x00300.{port}\0").as_bytes());
    }
}
