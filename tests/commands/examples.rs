//! The assignments in examples/: their models pass, and each changed program loses the right cases.

use std::fs;
use std::path::Path;
use std::process::Command;

use predicates::str::contains;

use crate::common::{Folder, json, repository};

fn model(example: &str, file: &str) -> String {
    fs::read_to_string(repository(&format!("examples/{example}/model/{file}"))).unwrap()
}

#[track_caller]
fn changed(source: &str, changes: &[(&str, &str)]) -> String {
    changes
        .iter()
        .fold(source.to_owned(), |source, (old, new)| {
            assert!(source.contains(old), "{old}");
            source.replace(old, new)
        })
}

/// The names of the example's cases, each with whether the program in `folder`/src passes it.
fn verdicts(folder: &Folder, example: &str) -> Vec<(String, bool)> {
    let assignment = repository(&format!("examples/{example}"));
    let flags = [
        "run",
        "--json",
        "--program",
        "src",
        "--assignment",
        assignment.to_str().unwrap(),
    ];
    let report = json(&folder.testplan(&flags));
    let cases = report["cases"].as_array().unwrap();
    assert!(!cases.is_empty(), "{report}");
    Vec::from_iter(cases.iter().map(|it| {
        (
            it["name"].as_str().unwrap().to_owned(),
            it["verdict"] == "pass",
        )
    }))
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_cafe_takes_other_layouts_and_catches_each_fault() {
    let source = model("cafe", "cafe.cpp");
    let layout = [
        ("text << '$' << cents", "text << cents"),
        ("\"Subtotal: \"", "\"Your SUBTOTAL:   \""),
    ];
    let faults = [
        (".ordered += ask", ".ordered = ask"),
        ("\"receipt.txt\"", "\"bill.txt\""),
        ("1, 20)", "1, 21)"),
        ("return 1;", "return 0;"),
    ];
    for (changes, lost) in [
        (&layout[..], ""),
        (
            &faults[..],
            "bad-answers no-price-list receipt hidden/same-item-twice",
        ),
    ] {
        let folder = Folder::new();
        folder.write("src/cafe.cpp", changed(&source, changes));
        // One from an earlier run must not count.
        folder.write(
            "src/receipt.txt",
            "1 x Tea 1.80\n2 x Bagel 7.00\nTotal: 9.94\n",
        );
        let failed = verdicts(&folder, "cafe").into_iter().filter(|it| !it.1);
        assert_eq!(Vec::from_iter(failed.map(|it| it.0)).join(" "), lost);
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_model_and_a_sample_become_an_assignment() {
    let folder = Folder::new();
    let example = |path: &str| fs::read(repository(&format!("examples/cafe/{path}"))).unwrap();
    folder
        .write("cafe.cpp", example("model/cafe.cpp"))
        .write("prices.txt", example("files/prices.txt"));
    folder
        .write("sample.txt", example("sample.txt"))
        .write("receipt.txt", "from a run");
    folder
        .testplan(&["init", "--model", "cafe.cpp", "lab"])
        .success()
        .stdout(contains("given prices.txt from"));
    let title = "The handout's sample run";
    folder
        .testplan(&[
            "new",
            "sample",
            "--from",
            "sample.txt",
            "--title",
            title,
            "--assignment",
            "lab",
        ])
        .success();
    assert_eq!(
        folder.read("lab/testplan/sample.txt").as_bytes(),
        example("testplan/sample.txt")
    );
    let cafe = repository("examples/cafe");
    folder
        .testplan(&["run", cafe.to_str().unwrap()])
        .success()
        .stdout(contains("9 passed"));
}

/// The verdict of a pair by the simplest means: the compiled program, with the input as its own.
fn passes_on_a_pipe(program: &Path, pair: &str) -> bool {
    let file = |ending| repository(&format!("examples/largest/testplan/{pair}.{ending}"));
    let mut command = assert_cmd::Command::new(program);
    let ran = command
        .write_stdin(fs::read(file("in")).unwrap())
        .output()
        .unwrap();
    let lines =
        |text: &str| Vec::from_iter(text.trim_end().lines().map(|it| it.trim_end().to_owned()));
    ran.status.code().is_some()
        && lines(&String::from_utf8_lossy(&ran.stdout))
            == lines(&fs::read_to_string(file("out")).unwrap())
}

#[test]
#[ignore = "needs a C compiler"]
fn pairs_get_the_verdicts_of_the_compiler_and_a_plain_pipe() {
    let source = model("largest", "largest.c");
    let programs: [(&[(&str, &str)], usize); 9] = [
        (&[], 7),
        (
            &[
                ("%ld\\nTimes: %d\\n", "%ld  \\nTimes: %d\\t\\n\\n"),
                ("return 0", "return 3"),
            ],
            7,
        ),
        (
            &[
                ("Times: %d\\n", "Times: %d"),
                ("\"%ld\", &", "\"%ld\\n\", &"),
            ],
            7,
        ),
        (
            &[(
                "    return 0",
                "    fprintf(stderr, \"debug\\n\"); return 0",
            )],
            7,
        ),
        (&[("times == 0 || ", "")], 6),
        (&[("number > largest", "number >= largest")], 6),
        (&[("    while", "    printf(\"Numbers: \"); while")], 0),
        (&[("Largest: ", " Largest: ")], 1),
        (
            &[(
                "    return 0",
                "    fflush(stdout); if (times > 1) *(volatile int *)0 = 1; return 0",
            )],
            6,
        ),
    ];
    for (changes, passes) in programs {
        let folder = Folder::new();
        folder.write("src/largest.c", changed(&source, changes));
        let mut compiler = Command::new("cc");
        compiler
            .arg(folder.path("src/largest.c"))
            .arg("-o")
            .arg(folder.path("plain.exe"));
        assert!(compiler.status().unwrap().success());
        let ours = verdicts(&folder, "largest");
        for (pair, has_passed) in &ours {
            assert_eq!(
                *has_passed,
                passes_on_a_pipe(&folder.path("plain.exe"), pair),
                "{pair}: {changes:?}"
            );
        }
        assert_eq!(ours.iter().filter(|it| it.1).count(), passes, "{changes:?}");
    }
}

#[test]
#[ignore = "needs python3"]
fn the_guessing_game_takes_other_draws_and_catches_each_fault() {
    const DRAW: &str = "random.randint(1, 100)";
    const COUNT: &str = "guesses += 1";
    let source = model("guess", "guess.py");
    for (change, lost) in [
        ((DRAW, DRAW), ""),
        ((DRAW, "int(random.random() * 100) + 1"), ""),
        ((DRAW, "100 - random.randrange(100)"), ""),
        ((DRAW, "random.randrange(1, 100)"), "highest"),
        ((DRAW, "random.randint(1, 101)"), "highest"),
        ((DRAW, "random.randint(0, 100)"), "lowest"),
        ((DRAW, "random.randint(2, 100)"), "lowest"),
        ((DRAW, "42"), "win"),
        (
            (COUNT, "guesses += 1; secret = random.randint(1, 100)"),
            "hidden/same-secret",
        ),
        (("guess < secret", "guess > secret"), "hints"),
    ] {
        let folder = Folder::new();
        folder.write("src/guess.py", changed(&source, &[change]));
        let failed = verdicts(&folder, "guess").into_iter().filter(|it| !it.1);
        let failed = Vec::from_iter(failed.map(|it| it.0));
        match lost {
            "" => assert_eq!(failed, [""; 0], "{change:?}"),
            _ => assert!(failed.iter().any(|it| it == lost), "{change:?}: {failed:?}"),
        }
    }
}
