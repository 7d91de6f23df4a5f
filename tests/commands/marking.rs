//! `grade` and `kit` on an assignment's cases.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::Path;

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;

use crate::classes::rows;
use crate::common::{Folder, repository};

const READ: &str = "n = list(map(int, input().split()))\n";
const GRADE: [&str; 4] = ["grade", "class", "--out", "marks"];

/// The largest of some numbers. The hidden case has 31337 in it, and a data file of its own.
fn assignment() -> Folder {
    let folder = Folder::new();
    folder
        .write(
            "assignment.toml",
            "# hidden/whopper is the hard one\n[cases]\n'hidden/whop*' = 2\nfirst = 1.5",
        )
        .write("model/max.py", format!("{READ}print(max(n))"))
        .write("files/open.txt", "for all")
        .write("files/whopper.dat", "31337")
        .write("testplan/first.in", "9 2 4\n")
        .write("testplan/first.out", "9\n")
        .write(
            "testplan/hidden/whopper.txt",
            "Title: A large one\nRun: {program} whopper.dat\n\n> 1 31337 5\n31337",
        );
    folder
}

fn totals(folder: &Folder) -> Vec<String> {
    rows(&folder.path("marks/marks.csv"))
        .iter()
        .map(|it| it["total"].clone())
        .collect()
}

/// Every file under `path` by its name there, with any zip opened.
fn files(path: &Path) -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    if path.is_dir() {
        for child in fs::read_dir(path).unwrap().flatten() {
            let name = child.file_name().into_string().unwrap();
            found.extend(
                files(&child.path())
                    .into_iter()
                    .map(|(below, text)| (format!("/{name}{below}"), text)),
            );
        }
    } else if let Ok(mut zip) = zip::ZipArchive::new(File::open(path).unwrap()) {
        for at in 0..zip.len() {
            found.insert(
                format!("/{at}"),
                std::io::read_to_string(zip.by_index(at).unwrap()).unwrap(),
            );
        }
    } else {
        found.insert(String::new(), fs::read_to_string(path).unwrap());
    }
    found
}

fn assert_hides(folder: &Folder, name: &str) {
    let all = format!("{:?}", files(&folder.path(name)));
    assert!(all.contains("first"), "{name}: {all}");
    assert!(
        !all.contains("31337") && !all.contains("whop"),
        "{name}: {all}"
    );
}

#[test]
#[ignore = "needs python3"]
fn nothing_of_a_hidden_case_reaches_a_student() {
    let folder = assignment();
    let spy = "import os\nprint([(f, open(f).read()) for f in os.listdir() if os.path.isfile(f)], input())";
    folder
        .write("class/ada/a.py", format!("{READ}print(max(n))"))
        .write("class/bo/a.py", spy.replace("input()", "input() * 2"))
        .write(
            "class/cy/a.py",
            format!("{READ}assert n[0] == 9, n\nprint(9)"),
        );
    folder.testplan(&GRADE).success();
    assert_eq!(totals(&folder)[0], "3.5");
    assert_eq!(totals(&folder)[2], "1.5");
    assert!(folder.read("marks/students/cy.html").contains("31337"));
    assert!(
        folder
            .read("marks/gradescope/cy/results.json")
            .contains("A large one")
    );
    assert_hides(&folder, "marks/feedback.zip");
    assert_hides(&folder, "marks/gradescope");

    folder
        .testplan(&["kit", "--out", "kit"])
        .success()
        .stdout(contains("1 case"));
    assert_hides(&folder, "kit");
    assert!(folder.path("kit/files/open.txt").exists() && !folder.path("kit/model").exists());
    for (student, code) in [("../class/cy", 0), ("../class/bo", 1)] {
        folder
            .command(&["run", "--program", student])
            .current_dir(folder.path("kit"))
            .assert()
            .code(code);
    }
    folder
        .testplan(&["kit", "--out", "testplan/kit"])
        .code(2)
        .stderr(contains("part of the assignment"));
}

#[test]
#[ignore = "needs python3"]
fn only_what_an_edit_affects_is_played_again() {
    let folder = assignment();
    folder
        .write("class/ada/a.py", format!("{READ}print(max(n))"))
        .write("class/bo/a.py", format!("{READ}print(n[0])"));
    let grade = |unchanged: bool, expected: [&str; 2]| -> Assert {
        let ran = folder.testplan(&GRADE).success();
        assert_eq!(
            String::from_utf8_lossy(&ran.get_output().stdout).contains("2 unchanged"),
            unchanged
        );
        assert_eq!(totals(&folder), expected);
        ran
    };
    grade(false, ["3.5", "1.5"]);
    folder.write("assignment.toml", "[cases]\nfirst = 5");
    grade(true, ["6", "5"]);
    folder.write("testplan/first.in", "2 9 4\n");
    grade(false, ["6", "0"]);
    folder.write("files/open.txt", "changed");
    grade(false, ["6", "0"]);

    // A student who is not in this download has no verdict on a case that changed.
    folder.write("testplan/first.in", "9\n");
    folder
        .testplan(&["grade", "class/bo", "--out", "marks"])
        .success()
        .stdout(contains("grade it again"));
    assert_eq!(totals(&folder), ["", "5"]);

    folder.write("model/max.py", "print(0)");
    folder.testplan(&GRADE).code(2).stderr(
        contains("model answer does not pass the case first").and(contains("testplan/first.")),
    );
    assert_eq!(totals(&folder), ["", "5"]);
}

/// `right` and `wrong` are Python expressions that give a program's text from `n`.
fn accept_the_rewordings(model: &str, inputs: &[(&str, &str)], right: [&str; 5], wrong: [&str; 5]) {
    let folder = Folder::new();
    let program = |text: &str| format!("{READ}print({text})");
    folder
        .write("assignment.toml", "")
        .write("model/a.py", program(model));
    for (number, (input, answer)) in inputs.iter().enumerate() {
        folder
            .write(&format!("testplan/{number}.in"), input)
            .write(&format!("testplan/{number}.out"), answer);
    }
    for student in 0..100 {
        let (kind, text) = match student % 4 {
            0 | 1 => ("right", right[student % 5]),
            2 => ("right", model),
            _ => ("wrong", wrong[student % 5]),
        };
        folder.write(&format!("class/{kind} {student}/a.py"), program(text));
    }
    folder
        .testplan(&GRADE)
        .success()
        .stdout(contains("in other words"));
    let groups: Vec<Value> = serde_json::from_str(&folder.read("marks/groups.json")).unwrap();
    let same: BTreeSet<&str> = groups
        .iter()
        .filter(|it| it["same_values"] == true)
        .map(|it| it["id"].as_str().unwrap())
        .collect();
    assert!(same.len() <= 6, "{groups:#?}");
    let lines = String::from_iter(same.iter().map(|id| format!("group:{id},,,pass,\n")));
    folder.write(
        "marks/decisions.csv",
        format!("student,id,item,value,comment\n{lines}"),
    );
    folder
        .testplan(&GRADE)
        .success()
        .stdout(contains("in other words").not());
    for row in rows(&folder.path("marks/marks.csv")) {
        assert_eq!(
            row["total"] == row["out-of"],
            row["student"].starts_with("right"),
            "{row:?}"
        );
    }
}

#[test]
#[ignore = "needs python3"]
fn a_few_decisions_clear_every_reworded_number() {
    accept_the_rewordings(
        "max(n)",
        &[("3 7 5", "7"), ("12 1 4", "12"), ("-4 -9 -2", "-2")],
        [
            "'The largest is', max(n)",
            "f'Max: {max(n)}.'",
            "f'{max(n)}.0'",
            "'Enter numbers:\\nbiggest =', max(n)",
            "max(n), 'wins'",
        ],
        [
            "'The largest is', min(n)",
            "'Max:', max(n + [0])",
            "*n",
            "'Max:', abs(max(n))",
            "'The largest is not', max(n)",
        ],
    );
}

#[test]
#[ignore = "needs python3"]
fn a_few_decisions_clear_every_reworded_word() {
    let say = |leap: &str, other: &str| format!("'{leap}' if n[0] % 4 == 0 else '{other}'");
    let right = [
        say("LEAP YEAR", "NOT LEAP YEAR"),
        say("It is a leap year", "It is not a leap year"),
        say("Result: leap year!", "Result: not leap year!"),
        say("Answer - Leap year", "Answer - Not a leap year"),
        say("That would be a leap year", "That would not be a leap year"),
    ];
    let wrong = [
        say("It is not a leap year", "It is a leap year"),
        say("It is a leap year", "It is a leap year"),
        say("Leap Year", "Not Leap YearLeap Year"),
        say("Leap Year\\nNot Leap Year", "Not Leap Year"),
        say("Common year", "Not Leap Year"),
    ];
    accept_the_rewordings(
        &say("Leap Year", "Not Leap Year"),
        &[
            ("2024", "Leap Year"),
            ("2023", "Not Leap Year"),
            ("1996", "Leap Year"),
        ],
        right.each_ref().map(String::as_str),
        wrong.each_ref().map(String::as_str),
    );
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[ignore = "needs python3"]
fn the_autograder_writes_results_whatever_is_uploaded() {
    let folder = assignment();
    folder
        .testplan(&[
            "kit",
            "--gradescope",
            "--out",
            "out",
            "--linux-testplan",
            "model/max.py",
        ])
        .code(2)
        .stderr(contains("another system"));
    // The real executable would take long to zip, so its first bytes stand for it.
    let exe = env!("CARGO_BIN_EXE_testplan");
    folder.write("exe", &fs::read(exe).unwrap()[..64]);
    folder
        .testplan(&[
            "kit",
            "--gradescope",
            "--out",
            "out",
            "--linux-testplan",
            "exe",
        ])
        .success();
    let mut zip =
        zip::ZipArchive::new(File::open(folder.path("out/autograder.zip")).unwrap()).unwrap();
    zip.extract(folder.path("auto/source")).unwrap();
    fs::remove_file(folder.path("auto/source/testplan")).unwrap();
    std::os::unix::fs::symlink(exe, folder.path("auto/source/testplan")).unwrap();
    fs::copy(
        folder.path("auto/source/run_autograder"),
        folder.path("auto/run_autograder"),
    )
    .unwrap();
    for (name, text, score) in [
        ("notes.txt", String::new(), 0.0),
        ("a.py", "def".to_owned(), 0.0),
        ("a.py", format!("{READ}print(max(n))"), 3.5),
    ] {
        folder.write(&format!("auto/submission/{name}"), text);
        assert_cmd::Command::new("sh")
            .arg(folder.path("auto/run_autograder"))
            .assert()
            .success();
        let results: Value =
            serde_json::from_str(&folder.read("auto/results/results.json")).unwrap();
        assert_eq!(results["score"].as_f64(), Some(score), "{results}");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn a_class_that_is_not_nim_is_told_so_and_gets_no_totals() {
    let folder = Folder::new();
    for (name, text) in files(&repository("examples/marbles/model")) {
        folder
            .write(&format!("class/ada{name}"), &text)
            .write(&format!("class/bo{name}"), &text);
    }
    folder
        .testplan(&GRADE)
        .success()
        .stdout(contains("Most of these programs are not").and(contains("init --model")));
    assert_eq!(totals(&folder), ["", ""]);
}

#[test]
#[ignore = "needs python3"]
fn feedback_never_tells_a_student_to_change_the_case() {
    let folder = Folder::new();
    let model = "a = input('A? ')\nb = input('B? ')\nprint('One', a)\nprint('Two', b)\n";
    folder
        .write("assignment.toml", "")
        .write("model/two.py", model)
        .write(
            "testplan/turns.txt",
            "Exit: 0\nTimeout: 1\n\n> x\n> y7\nOne x\nTwo y7\n{nothing else}",
        )
        .write("testplan/pair.in", "x\r\ny\r\n")
        .write("testplan/pair.out", "A? B? One x\nTwo y\n");
    for (student, source) in [
        ("early", "input('A? ')".to_owned()),
        ("waits", format!("{model}input()")),
        ("code", format!("{model}raise SystemExit(3)")),
        (
            "spins",
            "a = input()\nwhile a == 'x' and input() == 'y7':\n    while True: pass".to_owned(),
        ),
        ("small", model.replace("One", "one")),
        (
            "order",
            format!("{}print('One', a)", model.replace("print('One', a)\n", "")),
        ),
        ("more", format!("{model}print('Bye')")),
    ] {
        folder.write(&format!("class/{student}/two.py"), source);
    }
    folder.testplan(&GRADE).success();
    let feedback = files(&folder.path("marks/feedback.zip"));
    assert_eq!(feedback.len(), 7);
    let words = "the case|line if|file if|Exit|toml|remove|here or|Put the|expect that|save it";
    let about_the_case = regex::Regex::new(words).unwrap();
    for (name, page) in &feedback {
        assert!(page.contains("class=\"problem\""), "{name}: {page}");
        for advice in page.split("<p class=\"faint lines\">").skip(1) {
            let advice = advice.split("</p>").next().unwrap();
            assert!(!about_the_case.is_match(advice), "{name}: {advice}");
        }
    }
    let names_the_line = |page: &String| page.contains("read this line</p><pre>&gt; y7");
    assert!(feedback.values().any(names_the_line));
}
