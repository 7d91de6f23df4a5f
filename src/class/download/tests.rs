use std::fs;

use super::*;
use crate::archive::{self, Entry};

/// Opens a download of these paths, as a folder and as a zip, which must agree. Gives a line for
/// each student: the name, then the files of the latest attempt, or the problem.
fn class(paths: &[&str]) -> Vec<String> {
    let content = |path: &str| match path.ends_with(".zip") {
        true => archive::zip([Entry::new("Nim.java", path), Entry::new("Pile.java", "")]).unwrap(),
        false => Vec::new(),
    };
    let temp = tempfile::tempdir().unwrap();
    let (folder, zip) = (temp.path().join("given"), temp.path().join("given.zip"));
    for path in paths {
        match path.strip_suffix('/') {
            Some(empty) => fs::create_dir_all(folder.join(empty)).unwrap(),
            None => crate::files::write_whole(&folder.join(path), &content(path)).unwrap(),
        }
    }
    let entries = paths.iter().map(|path| Entry::new(*path, content(path)));
    fs::write(&zip, archive::zip(entries).unwrap()).unwrap();
    let lines = describe(&folder);
    assert_eq!(lines, describe(&zip));
    lines
}

fn describe(path: &Path) -> Vec<String> {
    let download = Download::open(path, &crate::nim::assignment().submission).unwrap();
    let line = |student: &Student| match download.load(student) {
        Ok(Submission { files, .. }) => {
            let names: Vec<&str> = files.iter().map(Entry::name).collect();
            let lacking = download.lacking(student, &files);
            let lacking: String = lacking.iter().map(|name| format!(" -{name}")).collect();
            format!("{}: {}{lacking}", student.slug, names.join(" "))
        }
        Err(problem) => format!("{}: {}", student.slug, problem.what),
    };
    download.students.iter().map(line).collect()
}

#[test]
fn brightspace_groups_by_id_and_takes_the_latest_attempt() {
    let found = class(&[
        "all/index.html",
        "all/1-9 - Ada Byron - Dec 3, 2024 1102 AM/a.zip",
        "all/1-9 - Ada King - Dec 3, 2024 112 PM/Nim.java",
        "all/2-9 - Ada King - Dec 10, 2024 900 AM - a.zip",
        "all/2-9 - Ada King - Dec 10, 2024 900 AM - Assign2.txt",
        "all/2-9 - Ada King - Dec 9, 2024 900 AM - Nim.java",
        "all/3-9 - Bo Li - Dec 9, 2024 900 AM/",
        "all/4-9 - Cy Wu - 9.12.2024 9.00/a.zip",
        "all/4-9 - Cy Wu - 10.12.2024 9.00/a.zip",
        "all/by email.zip",
    ]);
    let expected = [
        "ada-king-1: Nim.java -Pile.java",
        "ada-king-2: Assign2.txt Nim.java Pile.java",
        "bo-li-3: ",
        "by-email: Nim.java Pile.java",
        "cy-wu-4: there are several attempts, and the dates in their names cannot be read",
    ];
    assert_eq!(found, expected);
}

#[test]
fn canvas_and_moodle_gather_each_students_files() {
    let canvas = ["ab_1_5_Nim.java", "ab_LATE_1_7_Nim-1.java", "ab_1_6_a.zip"];
    assert_eq!(class(&canvas), ["ab-1: Nim.java Pile.java"]);
    let moodle = [
        "A B_1_assignsubmission_file_/a.zip",
        "C D_2_assignsubmission_file_Nim.java",
    ];
    assert_eq!(
        class(&moodle),
        ["a-b-1: Nim.java Pile.java", "c-d-2: Nim.java"]
    );
}

#[test]
fn a_plain_folder_has_a_student_for_each_zip_or_folder() {
    let found = class(&[
        "ada.zip",
        "ada/Nim.java",
        "con!/src/Nim.java",
        "empty/",
        "IMG_2024_12_03.png",
        "marks/.testplan-grade/",
        "marks/feedback.zip",
        "section 2/AbAssign2.zip",
        "section 2/CdAssign2.zip",
        "section 3/a/Assign2.java",
        "section 3/b/Assign2.java",
        "section 3/c/Assign2.java",
        "Zoë/Nim.java",
        "zoe!/Nim.java",
    ]);
    let expected = [
        "ada: Nim.java Pile.java",
        "studentcon: Nim.java",
        "empty: ",
        "section-2: several zips hold different versions of Nim.java",
        "section-3: it holds several hand-ins",
        "zoe: Nim.java",
        "zoe-2: Nim.java",
    ];
    assert_eq!(found, expected);
}

#[test]
fn one_submission_is_not_taken_for_a_class() {
    assert_eq!(
        class(&["Nim.java", "old/Pile.java"]),
        ["given: Nim.java Pile.java"]
    );
    assert_eq!(
        class(&["src/Nim.java", "bin/Nim.class"]),
        ["given: Nim.class Nim.java"]
    );
    assert_eq!(
        class(&["doc/Assign2.txt", "code/Nim.java"]),
        ["given: Nim.java Assign2.txt"]
    );
    assert_eq!(
        class(&["app/Assign2.java", "game/Nim.java", "game/Pile.java"]),
        ["given: Assign2.java Nim.java Pile.java"]
    );
}

#[cfg(unix)]
#[test]
fn a_student_who_is_only_a_link_still_has_a_row() {
    let folder = tempfile::tempdir().unwrap();
    crate::files::write_whole(&folder.path().join("ada/Nim.java"), b"").unwrap();
    std::os::unix::fs::symlink("ada/Nim.java", folder.path().join("bo.zip")).unwrap();
    assert_eq!(
        describe(folder.path()),
        [
            "ada: Nim.java",
            "bo: it is a link, and links are not followed"
        ]
    );
}
