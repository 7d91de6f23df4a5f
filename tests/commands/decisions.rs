//! decisions.csv, lateness and regrading. No program is played, so a person gives every mark.

use std::collections::BTreeMap;
use std::fs::File;

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

use crate::classes::rows;
use crate::common::Folder;

const ADA: &str = "download/011-9 - Ada Byron - Dec 3, 2026 1159 PM/notes.txt";
pub const HEADINGS: &str = "student,id,item,value,comment\n";

/// Ada is on time, and the two called Bo Li are one minute and twenty days late.
pub fn class() -> Folder {
    let folder = Folder::new();
    let settings = "language = 'python'\ndue = 2026-12-03T23:59:00\nlate-penalty = 10\n[cases]\nsum = 6\n[person]\nstyle = 4";
    folder
        .write("assignment.toml", settings)
        .write("testplan/sum.txt", "> 2\n4")
        .write(ADA, "first")
        .write("download/12-9 - Bo Li - Dec 4, 2026 1200 AM/notes.txt", "")
        .write("download/13-9 - Bo Li - Dec 23, 2026 100 PM/notes.txt", "");
    grade(&folder, "download").success();
    folder
}

fn grade(folder: &Folder, download: &str) -> Assert {
    folder.testplan(&["grade", download, "--out", "marks"])
}

fn decide(folder: &Folder, text: impl AsRef<[u8]>) -> Assert {
    folder.write("marks/decisions.csv", text);
    grade(folder, "download")
}

pub fn column(folder: &Folder, name: &str) -> Vec<String> {
    let cell = |row: &BTreeMap<String, String>| row[name].clone();
    rows(&folder.path("marks/marks.csv"))
        .iter()
        .map(cell)
        .collect()
}

#[test]
fn decisions_reach_the_total_and_every_report() {
    let folder = class();
    assert_eq!(column(&folder, "total"), ["", "", ""]);
    assert!(
        folder
            .read("marks/decisions.csv")
            .contains("Bo Li,13,total,,")
    );
    let text = HEADINGS.to_owned()
        + "Ada Byron,,sum,pass,\n,11,Style,2.5,\"<b>Long</b> lines\n=1+1\"\n\
           Bo Li,12,sum,PASS,\nBo Li,12,style,3,\nBo Li,13,sum,fail,\nBo Li,13,style,4,\n";
    decide(&folder, &text).success();
    assert_eq!(folder.read("marks/decisions.csv"), text);
    assert_eq!(column(&folder, "total"), ["8.5", "8", "0"]);
    assert_eq!(column(&folder, "late"), ["0", "1", "10"]);
    assert_eq!(column(&folder, "style"), ["2.5", "3", "pass"]);
    assert!(
        column(&folder, "note")[0].contains("A person decided: sum (testplan: unknown), style.")
    );

    let mut feedback =
        zip::ZipArchive::new(File::open(folder.path("marks/feedback.zip")).unwrap()).unwrap();
    let page = std::io::read_to_string(feedback.by_index(0).unwrap()).unwrap();
    assert!(page.contains("8.5") && !page.contains("<b>Long"));
    let results: serde_json::Value =
        serde_json::from_str(&folder.read("marks/gradescope/ada-byron-011/results.json")).unwrap();
    assert_eq!(results["score"], 8.5);
    assert_eq!(
        results["tests"][1]["output"],
        "A person decided this. <b>Long</b> lines\n=1+1"
    );

    decide(&folder, text + "Bo Li,12,late,0,\nBo Li,13,total,7,\n").success();
    assert_eq!(column(&folder, "total"), ["8.5", "9", "7"]);
}

#[test]
fn the_file_is_read_as_excel_saves_it_in_any_country() {
    let folder = class();
    let german =
        "Student;ID;Item;Value;Comment;Notiz\r\nAda Byron;11;total;7,5;Très bien;mine\r\n;;;;;\r\n";
    let utf16 = format!("\u{feff}{}", german.replace(';', "\t"));
    for bytes in [
        encoding_rs::WINDOWS_1252.encode(german).0.into_owned(),
        format!("sep=;\r\n{german}").into_bytes(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("\u{feff}{HEADINGS}Ada Byron,11,total,\"7,5\",Très bien").into_bytes(),
    ] {
        decide(&folder, bytes).success();
        assert_eq!(column(&folder, "total")[0], "7.5");
        assert_eq!(column(&folder, "comment")[0], "total: Très bien");
    }
}

#[test]
fn a_wrong_line_is_named_and_nothing_is_lost() {
    let folder = class();
    for (line, words) in [
        ("Ada Biron,,style,1,", "Did you mean Ada Byron?"),
        ("Ada Byron,99,style,1,", "no student has the id 99"),
        ("Bo Li,,style,1,", "more than one student"),
        ("Ada Byron,,stlye,1,", "Did you mean style?"),
        ("Ada Byron,,style,4.5,", "Give at most 4"),
        ("Ada Byron,,total,11,", "Give at most 10"),
        ("Ada Byron,,style,-1,", "not negative"),
        ("Ada Byron,,late,pass,", "0 excuses"),
        ("Ada Byron,,,3,", "Name an item"),
        ("Ada Byron,,style,2,5,Good", "more cells"),
        (
            "Ada Byron,,style,2,\"Good\nBo Li,12,style,1,",
            "never closed",
        ),
        ("group:ab,,sum,pass,", "has no item"),
    ] {
        let text = format!("{HEADINGS}Ada Byron,,,,\"Two\nlines\"\n{line}\n");
        decide(&folder, &text)
            .code(2)
            .stderr(contains("decisions.csv:4:").and(contains(words)));
        assert_eq!(folder.read("marks/decisions.csv"), text);
    }
    decide(&folder, "Ada Byron,,style,1,\n".to_owned() + HEADINGS)
        .code(2)
        .stderr(contains("headings"));
    let text = HEADINGS.to_owned() + "group:ab,,,pass,\n,11,total,1,\n,11,total,2,";
    decide(&folder, text)
        .success()
        .stdout(contains("line 2: no failure").and(contains("line 4: line 3")));
    assert_eq!(column(&folder, "total")[0], "2");
}

#[test]
fn one_students_new_work_changes_their_row_and_flags_their_decision() {
    let folder = class();
    // No run has seen these decisions when the new work comes.
    folder.write(
        "marks/decisions.csv",
        HEADINGS.to_owned() + ",11,total,5,\n,12,total,6,\n",
    );
    folder.write("appeal/Byron, Ada/sum.py", "def");
    grade(&folder, "appeal")
        .success()
        .stdout(contains("lacks 2 students"));
    assert_eq!(column(&folder, "id"), ["011", "12", "13"]);
    assert_eq!(column(&folder, "total"), ["5", "6", ""]);
    let is_flagged = || {
        Vec::from_iter(
            column(&folder, "note")
                .iter()
                .map(|it| it.contains("replaced")),
        )
    };
    assert_eq!(is_flagged(), [true, false, false]);

    folder.write(
        "marks/decisions.csv",
        HEADINGS.to_owned() + ",11,total,5,Looked again\n",
    );
    grade(&folder, "appeal").success();
    assert_eq!(is_flagged(), [false; 3]);
}

#[test]
fn a_download_without_times_leaves_lateness_to_a_person() {
    let folder = class();
    folder
        .write("canvas/wucy_LATE_21_901_sum.py", "")
        .write("canvas/ekdi_22_902_sum.py", "");
    let all_marks = |id| format!(",{id},sum,pass,\n,{id},style,pass,\n");
    folder.write(
        "other/decisions.csv",
        HEADINGS.to_owned() + &all_marks(21) + &all_marks(22),
    );
    folder
        .testplan(&["grade", "canvas", "--out", "other"])
        .success()
        .stdout(contains("not by how much"));
    let totals = rows(&folder.path("other/marks.csv"))
        .into_iter()
        .map(|it| it["total"].clone());
    assert_eq!(Vec::from_iter(totals), ["10", ""]);

    folder.write("moodle/Cy Wu_21_assignsubmission_file/sum.py", "");
    folder
        .testplan(&["grade", "moodle", "--out", "third"])
        .success()
        .stdout(contains("does not say when"));
}
