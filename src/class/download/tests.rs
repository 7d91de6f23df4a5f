use std::fs;

use super::*;
use crate::archive::{self, Entry};

/// A download of these paths, for the built-in assignment.
fn class(paths: &[&str]) -> Vec<String> {
    let content = |path: &str| match path.ends_with(".zip") {
        true => archive::zip([Entry::new("Nim.java", path), Entry::new("Pile.java", "")]).unwrap(),
        false => Vec::new(),
    };
    let files = paths.iter().map(|path| Entry::new(*path, content(path)));
    opened(&crate::nim::assignment().submission, files.collect())
}

/// A download in which `.x` stands for the language's ending, and each such file is a program.
fn class_in(language: Language, required: &[&str], paths: &[&str]) -> Vec<String> {
    let ending = format!(".{}", language.extensions()[0]);
    let mut rules = SubmissionRules::any(language);
    rules.files = required
        .iter()
        .map(|it| it.replace(".x", &ending))
        .collect();
    let program = |path: &str| Entry::new(path.replace(".x", &ending), "main() {}");
    let file = |path: &&str| match path.ends_with(".zip") {
        true => Entry::new(*path, archive::zip([program("in/zipped.x")]).unwrap()),
        false => program(path),
    };
    let lines = opened(&rules, paths.iter().map(file).collect());
    lines.iter().map(|it| it.replace(&ending, ".x")).collect()
}

/// Opens these files as a folder and as a zip, which must agree. Gives a line for each student:
/// the name, then the files of the latest attempt, or the problem. A last line has any strays.
fn opened(rules: &SubmissionRules, files: Vec<Entry>) -> Vec<String> {
    let temp = tempfile::tempdir().unwrap();
    let (folder, zip) = (temp.path().join("given"), temp.path().join("given.zip"));
    for Entry { path, bytes } in &files {
        match path.strip_suffix('/') {
            Some(empty) => fs::create_dir_all(folder.join(empty)).unwrap(),
            None => crate::files::create(&folder.join(path), bytes).unwrap(),
        }
    }
    fs::write(&zip, archive::zip(files).unwrap()).unwrap();
    let lines = describe(rules, &folder);
    assert_eq!(lines, describe(rules, &zip));
    lines
}

fn describe(rules: &SubmissionRules, path: &Path) -> Vec<String> {
    let download = match Download::open(path, rules) {
        Ok(download) => download,
        Err(problem) => return vec![problem.what],
    };
    let line = |student: &Student| match download.load(student) {
        Ok(Submission { files, .. }) => {
            let names: Vec<&str> = files.iter().map(Entry::name).collect();
            let lacking = download.lacking(student, &files);
            let lacking: String = lacking.iter().map(|name| format!(" -{name}")).collect();
            format!("{}: {}{lacking}", student.slug, names.join(" "))
        }
        Err(problem) => format!("{}: {}", student.slug, problem.what),
    };
    let strays = Some(download.strays.join(" ")).filter(|it| !it.is_empty());
    download.students.iter().map(line).chain(strays).collect()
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
        "A B_1_assignsubmission_onlinetext_/onlinetext.html",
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
        "IMG_2024_12_03.png marks/",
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
        describe(&crate::nim::assignment().submission, folder.path()),
        [
            "ada: Nim.java",
            "bo: it is a link, and links are not followed"
        ]
    );
}

#[test]
fn every_layout_is_read_in_every_language() {
    let layouts: [(&[&str], &[&str]); 7] = [
        (
            &[
                "1-9 - Ada Byron- Dec 3, 2024 112 PM - a.x",
                "2-9 - Bo Li - Dec 3, 2024 112 PM/b.zip",
            ],
            &["ada-byron-1: a.x", "bo-li-2: zipped.x"],
        ),
        (
            &["ada_1_7_a-1.x", "bo_LATE_2_8_helper.x", "bo_LATE_2_9_b.zip"],
            &["ada-1: a.x", "bo-2: helper.x zipped.x"],
        ),
        (
            &[
                "anon_k3Xq9_7_a.x",
                "LATE_anon_k3xq9_8_a.x",
                "anon_k3Xq9_9_b.x",
            ],
            &["anon-k3xq9: a.x b.x", "anon-k3xq9-2: a.x"],
        ),
        (
            &[
                "Ada_1_assignsubmission_file_/a.x",
                "Bo_2_assignsubmission_file_b.zip",
            ],
            &["ada-1: a.x", "bo-2: zipped.x"],
        ),
        (
            &[
                "ada.x",
                "ada.txt",
                "bo.x",
                "cy.zip",
                "di/main.x",
                "notes.txt",
            ],
            &[
                "ada: ada.x ada.txt",
                "bo: bo.x",
                "cy: zipped.x",
                "di: main.x",
                "notes.txt",
            ],
        ),
        (
            &["ada_2024_1203_a.x", "bo_2024_1203_a.x"],
            &[
                "ada-2024-1203-a: ada_2024_1203_a.x",
                "bo-2024-1203-a: bo_2024_1203_a.x",
            ],
        ),
        (
            &["main.x", "my try.x", "old/main.x", "v2/a.x"],
            &["given: main.x my try.x main.x a.x"],
        ),
    ];
    // The files come in order of name, which the ending would change.
    let words = |line: &str| BTreeSet::from_iter(line.split(' ').map(str::to_owned));
    for language in Language::ALL {
        for (paths, expected) in layouts {
            let found = class_in(language, &[], paths);
            assert!(
                found
                    .iter()
                    .map(|it| words(it))
                    .eq(expected.iter().map(|it| words(it))),
                "{language:?}: {found:?}"
            );
        }
    }
}

#[test]
fn a_file_keeps_or_gets_the_name_that_the_assignment_asks_for() {
    let class = |paths| class_in(Language::Python, &["lab-1.x"], paths);
    assert_eq!(class(&["ada.x", "bo.x"]), ["ada: lab-1.x", "bo: lab-1.x"]);
    assert_eq!(
        class(&["ada_1_7_lab-1.x", "bo_2_8_lab-1-1.x"]),
        ["ada-1: lab-1.x", "bo-2: lab-1.x"]
    );
}

#[test]
fn loose_files_that_use_each_other_are_one_program() {
    for (language, files) in [
        (
            Language::Python,
            [
                ("game.py", "from dice import roll"),
                ("dice.py", "x = 1"),
                ("notes.py", "x = 2"),
            ],
        ),
        (
            Language::Python,
            [
                ("game.py", "import dice, ui.menu"),
                ("dice/a.py", "x = 1"),
                ("ui/menu.py", "x = 2"),
            ],
        ),
        (
            Language::C,
            [
                ("game.c", "int main() {}"),
                ("dice.c", "int roll() {}"),
                ("dice.h", ""),
            ],
        ),
        (
            Language::Java,
            [
                ("Game.java", "main() { Dice d; }"),
                ("Dice.java", "main() {}"),
                ("Cup.java", ""),
            ],
        ),
    ] {
        let found = opened(
            &SubmissionRules::any(language),
            files.map(|it| Entry::new(it.0, it.1)).into(),
        );
        assert!(
            matches!(&found[..], [only] if only.starts_with("given:")),
            "{found:?}"
        );
    }
}

#[test]
fn a_project_among_students_zips_hides_none_of_them() {
    for (project, strays) in [
        (&["src/Nim.java"][..], "src/"),
        (
            &["Assign2.java", "Nim.java", "Pile.java"],
            "Assign2.java Nim.java Pile.java",
        ),
    ] {
        let found = class(&[project, &["ada.zip", "bo.zip"]].concat());
        assert_eq!(
            found,
            ["ada: Nim.java Pile.java", "bo: Nim.java Pile.java", strays]
        );
    }
}

#[test]
fn a_student_who_ran_grade_in_their_own_folder_keeps_their_row() {
    let found = class(&[
        "ada/.testplan-grade/lock",
        "ada/feedback.zip",
        "ada/Nim.java",
        "bo/Nim.java",
        "bo/marks/.testplan-grade/",
        "bo/marks/jplag/bo/Nim.java",
        "3-9 - Cy Wu - Dec 9, 2024 900 AM/.testplan-grade/lock",
    ]);
    assert_eq!(
        found,
        ["ada: Nim.java", "bo: Nim.java", "cy-wu-3: ", "bo/marks/"]
    );
}

#[test]
fn a_class_in_another_language_is_said_to_be() {
    for paths in [
        ["ada.c", "bo.c"],
        ["ada_1_7_a.c", "bo_2_8_a.c"],
        ["ada/a.c", "bo/a.c"],
    ] {
        assert!(class(&paths)[0].ends_with("Its programs are in C"));
    }
}
