//! Files that users already have, which every later build must open.
//!
//! version-1/ holds them as commit a2d8d17 stored them. Never edit or renew them: if one of
//! these tests fails, so do somebody's files. A new format gets a new folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use predicates::str::contains;

use crate::common::{Folder, json, repository};
use crate::shown::testplan;

const EXPORTS: [&str; 2] = ["Assign2.txt", "Assign2.docx"];

fn stored(name: &str) -> PathBuf {
    repository("tests/released/version-1").join(name)
}

pub fn stored_bytes(name: &str) -> Vec<u8> {
    fs::read(stored(name)).unwrap()
}

pub fn stored_text(name: &str) -> String {
    fs::read_to_string(stored(name)).unwrap()
}

/// Writes a student's correct game, in three Java files, into `place`.
pub fn java_game(folder: &Folder, place: &str) {
    copy(&stored("own-program/src"), folder, place);
}

fn copy(from: &Path, folder: &Folder, to: &str) {
    if from.is_file() {
        folder.write(to, fs::read(from).unwrap());
        return;
    }
    for entry in fs::read_dir(from).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        copy(&from.join(&name), folder, &format!("{to}/{name}"));
    }
}

/// A copy of a stored folder, so that no command can change the original.
fn copy_of(name: &str) -> Folder {
    let folder = Folder::new();
    copy(&stored(name), &folder, ".");
    folder
}

fn assert_all_pass(plan: &str, cases: usize) {
    let report = json(&copy_of(plan).testplan(&["run", "--json"]).success());
    assert_eq!(report["summary"]["pass"], cases, "{report:#}");
    assert_eq!(report["orphans"], serde_json::json!([]));
}

#[test]
fn every_kind_of_line_passes_against_its_snapshot() {
    assert_all_pass("with-rules", 9);
}

#[test]
fn a_plan_without_rules_has_the_meanings_of_nim() {
    assert_all_pass("without-rules", 3);
}

#[test]
#[ignore = "needs a JDK"]
fn a_plan_runs_on_the_program_that_it_names() {
    assert_all_pass("own-program", 1);
}

#[test]
fn points_on_the_first_line_is_text_to_expect() {
    let folder = copy_of("points");
    folder.testplan(&["run"]).success();
    folder.write("score.txt", "Lives: 0\n");
    // With no snapshot to notice the change, only the expectation can fail.
    fs::remove_dir_all(folder.path("snapshots")).unwrap();
    let report = json(&folder.testplan(&["run", "--json"]).code(1));
    assert_eq!(report["cases"][0]["verdict"], "fail");
    assert_eq!(report["cases"][0]["reasons"][0]["line"], 1);
}

#[test]
fn the_export_takes_its_details_from_plan_toml() {
    let folder = copy_of("with-rules");
    folder.testplan(&["export"]).success();
    let export = folder.read("Assign2.txt");
    for detail in ["Ada Byron", "301", "Charles Babbage"] {
        assert!(export.contains(detail), "no {detail} in {export}");
    }
}

/// The stored game and one of the stored exports, in `Ada Byron/`.
fn submission(export: &str) -> Folder {
    let folder = Folder::new();
    java_game(&folder, "Ada Byron");
    let plan = stored_bytes(&format!("exports/{export}"));
    folder.write(&format!("Ada Byron/{export}"), plan);
    folder
}

/// Grades that submission with no JDK, and gives its row of marks.csv by column.
fn marks(folder: &Folder, flags: &[&str]) -> BTreeMap<String, String> {
    let grade = [&["grade", "Ada Byron", "--out", "marks"], flags].concat();
    let report = testplan(folder, &grade);
    assert!(report.ends_with("exit code 0\n"), "{report}");
    let mut sheet = csv::Reader::from_path(folder.path("marks/marks.csv")).unwrap();
    sheet.deserialize().next().unwrap().unwrap()
}

#[test]
fn grade_takes_the_rubrics() {
    for (rubric, out_of, so_far) in [
        ("rubric.toml", "26", "6.75"),
        ("default-rubric.toml", "20", "4"),
    ] {
        let folder = submission("Assign2.txt");
        folder.write(rubric, stored_bytes(rubric));
        let row = marks(&folder, &["--rubric", rubric]);
        assert_eq!((&*row["out-of"], &*row["so-far"]), (out_of, so_far));
    }
}

#[test]
fn grade_reads_both_exports() {
    for export in EXPORTS {
        let folder = submission(export);
        assert_eq!(marks(&folder, &[])["plan"], "pass", "{export}");
    }
}

#[test]
fn grade_knows_both_exports_of_the_reference_game() {
    for export in EXPORTS {
        let folder = submission(export);
        let plan = stored_bytes(&format!("exports/reference-game/{export}"));
        folder.write(&format!("Ada Byron/{export}"), plan);
        let row = marks(&folder, &[]);
        assert_eq!(row["plan"], "fail", "{export}");
        let page = folder.read(&format!("marks/{}", row["page"]));
        assert!(page.contains("reference game"), "{page}");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn pack_reads_both_exports() {
    for export in EXPORTS {
        submission(export)
            .testplan(&["pack", "--first", "Ada", "--last", "Byron"])
            .success()
            .stdout(contains(export))
            .stdout(contains("keeps the hand-in rules"));
    }
}

#[test]
fn a_paused_game_ends_as_it_would_have() {
    let home = Folder::new();
    let saved = stored_text("paused/board-gcf-paused");
    home.write(".board-gcf-paused", &saved);
    for resume in [&["--resume", saved.trim()][..], &["--resume"]] {
        let ran = Command::new(env!("CARGO_BIN_EXE_board-gcf"))
            .args(resume)
            .envs([("HOME", home.path("")), ("USERPROFILE", home.path(""))])
            .write_stdin(stored_text("paused/picks.txt"))
            .assert()
            .success();
        let game = String::from_utf8_lossy(&ran.get_output().stdout).replace("\r\n", "\n");
        assert_eq!(game, stored_text("paused/rest-of-game.txt"));
    }
}
