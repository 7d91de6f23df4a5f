//! Each program in tests/programs/ gets the verdicts that the manifest gives it.

use std::collections::BTreeMap;
use std::process::Command;

use serde_json::Value;

use crate::Test;
use crate::common::{Folder, json};
use crate::programs::{self, Program};

pub fn tests() -> Vec<Test> {
    let mut tests = vec![
        Test::new("a_selection_of_java_programs", || {
            grade(|program| program.quick)
        }),
        Test::new("the_other_java_programs", || {
            grade(|program| !program.quick)
        })
        .slow(),
        Test::new("a_seed_gives_one_report", || {
            assert_eq!(rulings("7", ""), rulings("7", ""))
        })
        .slow(),
        Test::new(
            "first_letters_and_fixed_dice_get_a_note",
            first_letters_and_fixed_dice_get_a_note,
        )
        .slow(),
        Test::new("another_seed_gives_another", || {
            assert_ne!(rulings("7", ""), rulings("8", ""))
        })
        .slow(),
        Test::new("fresh_jvms_give_the_same_report", || {
            assert_eq!(rulings("7", ""), rulings("7", "fresh"))
        })
        .slow(),
    ];
    for (name, program) in programs::all() {
        // Only Linux can tell exactly when these wait.
        let is_quick = program.quick
            && !program.is_java()
            && cfg!(target_os = "linux")
            && which::which("python3").is_ok();
        // The Java programs get their 20 seeds in src/nim/referee/tests/, with one compiler for them all.
        if !program.is_java() {
            let program = program.clone();
            tests.push(
                Test::new(format!("twenty_seeds::{name}"), move || {
                    check(&program, 1..=20)
                })
                .slow(),
            );
        }
        let once = Test::new(name, move || check(&program, 1..=1));
        tests.push(if is_quick { once } else { once.slow() });
    }
    tests
}

/// Writes the program out, and returns the PROGRAM argument for it.
fn install(program: &Program, folder: &Folder) -> String {
    let game = program.write_to(&folder.path("game"));
    match program.from.as_str() {
        "python" => {
            // A version manager's script takes longer to start than a game takes to play.
            let mut python = Command::new(if cfg!(windows) { "python" } else { "python3" });
            let real = python
                .args(["-c", "import sys; print(sys.executable)"])
                .output()
                .expect("Python is installed");
            format!(
                "'{}' -S game/nim.py",
                String::from_utf8(real.stdout).unwrap().trim()
            )
        }
        "c" => {
            let built = Command::new("cc")
                .current_dir(game)
                .args(["nim.c", "-o", "nim"])
                .status();
            assert!(built.expect("cc is installed").success());
            "game/nim".to_owned()
        }
        _ => "game".to_owned(),
    }
}

fn check(program: &Program, seeds: impl Iterator<Item = u64>) {
    let folder = Folder::new();
    let argument = &install(program, &folder);
    for seed in seeds {
        let ran = folder.testplan(&[
            "check",
            argument,
            "--json",
            "--timeout",
            "2",
            "--seed",
            &seed.to_string(),
        ]);
        let report = json(&ran);
        let ruling = |id: &str| {
            report["rules"]
                .as_array()
                .unwrap()
                .iter()
                .find(|rule| rule["id"] == id)
                .unwrap()
        };
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let wrong = program.misjudged(&text(&report["status"]), |id| text(&ruling(id)["verdict"]));
        assert!(
            wrong.is_empty(),
            "{}, seed {seed}: {wrong:?}\n{report:#}",
            program.about
        );
        let is_sound = program.fails.is_none() && program.status.is_none();
        assert_eq!(ran.get_output().status.success(), is_sound, "{report:#}");
    }
}

/// `grade` gives the verdicts of `check`, and warms up one compiler for them all.
fn grade(is_wanted: fn(&Program) -> bool) {
    let folder = Folder::new();
    let mut selection = programs::all();
    selection.retain(|_, program| is_wanted(program) && program.is_java());
    for (name, program) in &selection {
        program.write_to(&folder.path("class").join(name));
    }
    folder
        .testplan(&["grade", "class", "--out", "out"])
        .success();
    let mut sheet = csv::Reader::from_path(folder.path("out/marks.csv")).unwrap();
    let mut wrong = Vec::new();
    for row in sheet.deserialize::<BTreeMap<String, String>>() {
        let row = row.unwrap();
        let (name, program) = selection.remove_entry(&row["student"]).unwrap();
        let faults = program.misjudged(&row["status"], |rule| row[rule].clone());
        if program.status.is_none() {
            let is_as_prescribed =
                ["java/sample", "java/bonus", "java/eclipse"].contains(&program.from.as_str());
            assert_eq!(row["structure"] == "pass", is_as_prescribed, "{name}");
        }
        wrong.extend(faults.iter().map(|fault| format!("{name}: {fault}")));
    }
    assert!(
        wrong.is_empty() && selection.is_empty(),
        "{wrong:#?} {selection:?}"
    );
}

/// All that `check` says of a program with static state, System.exit and a closed System.in.
fn rulings(seed: &str, jvm: &str) -> Value {
    let folder = Folder::new();
    let argument = &install(&programs::all()["accepts-too-many"], &folder);
    let mut command = folder.command(&["check", argument, "--json", "--seed", seed]);
    let mut report = json(&command.env("TESTPLAN_JVM", jvm).assert().code(1));
    assert_eq!(report["status"], "checked");
    report["rules"].take()
}

fn first_letters_and_fixed_dice_get_a_note() {
    let report = |program: &Program| {
        let folder = Folder::new();
        json(&folder.testplan(&["check", &install(program, &folder), "--json"]))
    };
    let notes = |name: &str| report(&programs::all()[name])["notes"].to_string();
    assert_eq!(notes("sample"), "[]");
    assert!(notes("nickname").contains("`ab` for pile A"));
    // With some seeds the first few throws, which are all that a game sees, miss a pile.
    for seed in [1, 7, 42, 123] {
        let mut program = programs::all()["sample"].clone();
        let edit = ("new Random()".into(), format!("new Random({seed})"));
        program.edits.push(edit);
        let report = report(&program);
        let rules = report["rules"].as_array().unwrap();
        let random = rules.iter().find(|rule| rule["id"] == "random").unwrap();
        assert_ne!(random["verdict"], "fail", "{random}");
        assert!(report.to_string().contains("fixed seed"), "{report:#}");
    }
}
