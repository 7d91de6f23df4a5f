//! What `grade` and `pack` print and write.

use std::fs;

use insta::assert_snapshot;

use crate::common::Folder;
use crate::shown::{file, page, testplan, testplan_with_jdk, zip_entry, zip_names};
use crate::stored::{java_game, stored_bytes};

const ADA: &str = "download/101-900 - Ada Byron - Dec 3, 2024 1159 PM";
const ALAN: &str = "download/102-900 - Alan Turing - Dec 3, 2024 905 AM";
const GRACE: &str = "download/103-900 - Grace Hopper - Dec 2, 2024 130 PM";

const ROSTER: &str = "\
OrgDefinedId,Username,Last Name,First Name,\
Assignment 2 Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator\r
#0101,#byro0001,Byron,Ada,,#\r
#0102,#turi0002,Turing,Alan,,#\r
#0103,#hopp0003,Hopper,Grace,,#\r
";

const GRADE: [&str; 6] = [
    "grade",
    "download",
    "--out",
    "marks",
    "--roster",
    "roster.csv",
];

/// A Brightspace download. Ada's work is complete, and Grace handed in no program.
fn download() -> Folder {
    let folder = Folder::new();
    hand_in(&folder, ADA);
    folder
        .write(&format!("{GRACE}/notes.txt"), "I ran out of time.\n")
        .write("roster.csv", ROSTER);
    folder
}

/// Writes the four files of a correct submission into `place`.
fn hand_in(folder: &Folder, place: &str) {
    java_game(folder, place);
    let plan = stored_bytes("exports/Assign2.txt");
    folder.write(&format!("{place}/Assign2.txt"), plan);
}

/// Pins each file that `grade` wrote, under a name that starts with `name`.
fn pin_marks(name: &str, folder: &Folder) {
    let pin = |part: &str, text: String| assert_snapshot!(format!("{name}_{part}"), text);
    pin("csv", file(folder, "marks/marks.csv"));
    pin("import", file(folder, "marks/brightspace-import.csv"));
    pin("class_page", page(folder, &folder.read("marks/index.html")));
    pin("feedback_names", zip_names(folder, "marks/feedback.zip"));
    for entry in fs::read_dir(folder.path("marks/gradescope")).unwrap() {
        let student = entry.unwrap().file_name().into_string().unwrap();
        let results = file(folder, &format!("marks/gradescope/{student}/results.json"));
        pin(&format!("{student}_gradescope"), results);
        let html = folder.read(&format!("marks/students/{student}.html"));
        pin(&format!("{student}_page"), page(folder, &html));
    }
    let names = zip_names(folder, "marks/feedback.zip");
    let feedback = zip_entry(folder, "marks/feedback.zip", names.lines().next().unwrap());
    pin("feedback_page", page(folder, &feedback));
}

#[test]
fn a_class_that_cannot_be_played() {
    let folder = download();
    assert_snapshot!("unplayed_terminal", testplan(&folder, &GRADE));
    assert_snapshot!("default_rubric", file(&folder, "marks/rubric.toml"));
    pin_marks("unplayed", &folder);
}

#[test]
#[ignore = "needs a JDK"]
fn a_class_with_marks() {
    let folder = download();
    // Alan's game takes a count of 0, and Grace's does not compile.
    folder.write(&format!("{GRACE}/Nim.java"), "class Nim { int size }\n");
    java_game(&folder, ALAN);
    let nim = format!("{ALAN}/Nim.java");
    folder.write(&nim, folder.read(&nim).replace("amount < 1", "amount < 0"));
    assert_snapshot!("marked_terminal", testplan_with_jdk(&folder, &GRADE));
    pin_marks("marked", &folder);
}

#[test]
fn item_chooses_among_the_columns_of_the_gradebook() {
    let folder = download();
    let roster = ROSTER
        .replace("Assignment 2", "Quiz Points Grade,Final project")
        .replace(",,#", ",,,#");
    folder.write("roster.csv", roster);
    let grade = |flags: &[&str]| testplan(&folder, &[&GRADE, flags].concat());
    assert_snapshot!("item_not_chosen", grade(&[]) + &grade(&["--item", "Lab"]));
    assert!(!folder.path("marks").exists());
    assert_snapshot!("item_chosen", grade(&["--item", "final project"]));
    assert_eq!(
        folder.read("marks/brightspace-import.csv"),
        "OrgDefinedId,Username,Final project Points Grade,End-of-Line Indicator\r\n"
    );
}

const PACK: [&str; 5] = ["pack", "--first", "Ada", "--last", "Byron"];

#[test]
fn pack_without_a_jdk() {
    let folder = Folder::new();
    hand_in(&folder, "src");
    assert_snapshot!(testplan(&folder, &PACK));
}

#[test]
fn pack_with_nothing_to_pack() {
    assert_snapshot!(testplan(&Folder::new(), &PACK));
}

#[test]
#[ignore = "needs a JDK"]
fn pack_with_problems() {
    let folder = Folder::new();
    java_game(&folder, "src");
    let pile = folder.read("src/Pile.java");
    folder.write("src/Pile.java", pile.replace(" * Section: 301\n", ""));
    let details = [
        "--name",
        "Ada Byron",
        "--section",
        "301",
        "--teacher",
        "Charles Babbage",
    ];
    folder.write("testplan/start.txt", "Welcome\n");
    folder.testplan(&["accept"]).success();
    folder
        .testplan(&[&["export"], &details[..]].concat())
        .success();
    assert_snapshot!(testplan_with_jdk(&folder, &PACK));
}

#[test]
#[ignore = "needs a JDK"]
fn pack() {
    let folder = Folder::new();
    hand_in(&folder, "src");
    let report = testplan_with_jdk(&folder, &PACK);
    assert_snapshot!(report + &zip_names(&folder, "ByronAdaAssign2.zip"));
}
