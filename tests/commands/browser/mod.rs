//! The pages in a real browser. These need chromium, pdftotext and python3.

mod chromium;
mod deciding;
mod reading;

use crate::common::Folder;

const GRADE: [&str; 6] = [
    "grade",
    "download",
    "--out",
    "marks",
    "--roster",
    "roster.csv",
];

const MODEL: &str = "import random\n\
    n = list(map(int, input().split()))\n\
    print('Largest:', max(n))\n\
    print('Lucky:', random.randint(1, 6) if n == [0] else 1)\n";

const FIRST_NAMES: [&str; 6] = ["Søren", "Łukasz", "Đức", "Kim", "Zoë", "Ada"];
const LAST_NAMES: [&str; 5] = ["Byron", "Lee", "O'Brien", "Quiroga", "Wu"];

/// The students who are not simply right and on time. Each is a place in the class, from 0.
const RAR: usize = 1;
const NO_DICE: usize = 2;
const LATE: usize = 3;
const WRONG: usize = 4;
const REWORDED: [usize; 2] = [5, 6];
const UNBUILT: usize = 7;

/// A marked class. Its three cases are worth 6, and `style` 4. After 30 the names come round
/// again, and nobody hands in a program.
fn class(size: usize) -> Folder {
    let folder = Folder::new();
    let settings = "due = 2026-12-03T23:59:00\nlate-penalty = 10\n[cases]\n'*' = 2\n'hidden/*' = 2\n[person]\nstyle = 4";
    folder
        .write("assignment.toml", settings)
        .write("model/max.py", MODEL)
        .write("testplan/first.in", "9 2 4\n")
        .write("testplan/first.out", "Largest: 9\nLucky: 1\n")
        .write("testplan/lucky.txt", "{dice 5 of 1..6}\n> 0\nLucky: 5")
        .write(
            "testplan/hidden/cold.txt",
            "> -31 -37\nLargest: -31\nLucky: 1",
        );
    let mut roster =
        "OrgDefinedId,Username,Last Name,First Name,Lab Points Grade,End-of-Line Indicator\n"
            .to_owned();
    for at in 0..size {
        let (first, last, id) = (FIRST_NAMES[at % 6], LAST_NAMES[at % 5], 100 + at);
        roster += &format!("#{id},#user{id},{last},{first},,#\n");
        let (file, text) = match at {
            RAR => ("max.rar", "Rar!\x1a\x07\0".to_owned()),
            NO_DICE => ("max.py", MODEL.replace("random.randint(1, 6)", "3")),
            WRONG => (
                "max.py",
                MODEL.replace("max(n)", &format!("n[-1], '{}', 'edge'", "o ".repeat(90))),
            ),
            30.. => ("notes.txt", String::new()),
            UNBUILT => ("max.py", "def".to_owned()),
            _ if REWORDED.contains(&at) => ("max.py", MODEL.replace("Largest:", "The largest is")),
            _ => ("max.py", MODEL.to_owned()),
        };
        let day = if at == LATE { 5 } else { 3 };
        folder.write(
            &format!("download/{id}-9 - {first} {last} - Dec {day}, 2026 900 PM/{file}"),
            text,
        );
    }
    folder
        .write("roster.csv", roster)
        .testplan(&GRADE)
        .success();
    folder
}

/// The path of a student's page in the folder of results.
fn page_of(folder: &Folder, at: usize) -> String {
    let rows = crate::classes::rows(&folder.path("marks/marks.csv"));
    rows.iter()
        .find(|it| it["id"] == (100 + at).to_string())
        .unwrap()["page"]
        .clone()
}

/// Copies the student's own page out of feedback.zip, and returns its name.
fn feedback_of(folder: &Folder, at: usize) -> &'static str {
    let file = std::fs::File::open(folder.path("marks/feedback.zip")).unwrap();
    let mut zip = zip::ZipArchive::new(file).unwrap();
    let is_theirs = |name: &str| name.starts_with(&format!("{}-9 ", 100 + at));
    let index = (0..zip.len()).find(|&it| is_theirs(&zip.by_index(it).unwrap().name().unwrap()));
    folder.write(
        "feedback.html",
        std::io::read_to_string(zip.by_index(index.unwrap()).unwrap()).unwrap(),
    );
    "feedback.html"
}
