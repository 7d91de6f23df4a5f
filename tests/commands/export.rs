//! `testplan export`.

use std::fs;
use std::io::Read;

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::{Folder, repository};
use crate::init::starter;
use crate::run::{TOO_MANY, plan_of};

const EXPORT: [&str; 7] = [
    "export",
    "--name",
    "Ada Byron",
    "--section",
    "010",
    "--teacher",
    "Charles Babbage",
];

fn export(folder: &Folder, flags: &[&str]) -> assert_cmd::assert::Assert {
    folder.testplan(&[&EXPORT, flags].concat())
}

fn document(folder: &Folder) -> String {
    let mut zip =
        zip::ZipArchive::new(fs::File::open(folder.path("Assign2.docx")).unwrap()).unwrap();
    let mut xml = String::new();
    zip.by_name("word/document.xml")
        .unwrap()
        .read_to_string(&mut xml)
        .unwrap();
    xml
}

#[test]
fn the_text_has_the_details_and_each_step_beside_its_output() {
    let folder = plan_of(TOO_MANY);
    folder.write("testplan/sub/other.txt", "Title: Not in this folder");
    folder.testplan(&["accept"]).success();
    export(&folder, &[])
        .success()
        .stderr(contains("reference game"));
    let text = folder.read("Assign2.txt");
    assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
    let text = text.replace("\r\n", "\n");
    for part in [
        "Name:           Ada Byron\nSection:        010\nLab teacher:    Charles Babbage\n",
        "Program tested: testplan's reference game (assign2)\n",
        "Result:         1 test: 1 passed, 0 failed\nOwn work:       1 of the 1 is the student's own\n",
        "\n1  PASS  boundary  A count larger than the pile is refused\n",
        "--- Test 1 (boundary, own): PASS ---",
        r#"
b                      Pick a number between 1 and 10  Welcome to the NIM game
11                     10 10 10                        We play by the misère rules
                       Does not print "Computer        A B C
"#,
    ] {
        assert!(text.contains(part), "{part}\n{text}");
    }
}

#[test]
fn a_failing_case_is_exported_as_failed_and_long_text_is_wrapped_whole() {
    let folder = plan_of(&format!(
        "Title: {}\n> {}\nnever\tprinted",
        "Zz ".repeat(80),
        "Q".repeat(250)
    ));
    export(&folder, &[]).code(1);
    let text = folder.read("Assign2.txt");
    assert!(
        text.contains("(own): FAIL") && text.contains("0 passed, 1 failed"),
        "{text}"
    );
    assert!(
        text.lines()
            .all(|line| line.chars().count() <= 100 && !line.contains('\t')),
        "{text}"
    );
    assert_eq!(text.matches("Zz").count(), 2 * 80);
    let table = &text[text.find("\nQ").unwrap()..];
    assert_eq!(table.matches('Q').count(), 2 * 250);
}

#[test]
fn the_document_has_a_table_with_typed_input_in_green() {
    let folder = plan_of(TOO_MANY);
    folder.write("testplan/second.txt", "Title: <b> & \x07\n> =1+1");
    folder.testplan(&["accept"]).success();
    export(&folder, &["--out", "Assign2.docx"]).success();
    let xml = document(&folder);
    assert_eq!(xml.matches("<w:tbl>").count(), 2);
    assert!(xml.contains(r#"remove? </w:t></w:r><w:r><w:rPr><w:b/><w:color w:val="008000"/></w:rPr><w:t xml:space="preserve">11<"#));
    assert!(xml.contains("&lt;b&gt; &amp; &lt;U+0007&gt;") && xml.contains("Charles Babbage"));
}

#[test]
fn missing_details_are_named_and_plan_toml_can_give_them() {
    let folder = plan_of(TOO_MANY);
    folder.testplan(&["accept"]).success();
    let ran = folder
        .testplan(&["export", "--name", "Ada", "--section", " "])
        .code(2);
    ran.stderr(
        contains("--section")
            .and(contains("--teacher"))
            .and(contains("--name").not()),
    );
    assert!(!folder.path("Assign2.txt").exists());
    folder.write(
        "testplan/plan.toml",
        "name = 'Old'\nsection = 10\nteacher = 'Charles'",
    );
    folder
        .command(&["export", "--name", "Ada"])
        .current_dir(folder.path("testplan"))
        .assert()
        .success();
    assert!(
        folder
            .read("Assign2.txt")
            .contains("Ada\r\nSection:        10\r\nLab teacher:    Charles")
    );
}

#[test]
fn nothing_is_written_in_a_wrong_place_or_from_a_broken_plan() {
    let folder = plan_of(TOO_MANY);
    export(&folder, &["--out", "plan.pdf"])
        .code(2)
        .stderr(contains(".docx"));
    export(&folder, &["--out", "testplan/row.txt"]).code(2);
    assert_eq!(folder.read("testplan/row.txt"), TOO_MANY);
    folder.write("testplan/bad.txt", "Titel: x");
    export(&folder, &[]).code(2);
    assert!(!folder.path("Assign2.txt").exists());
}

#[cfg(unix)]
#[test]
fn the_actual_output_is_that_of_the_program_that_it_names() {
    let folder = plan_of("> Ada\nHello Ada");
    folder.write("game.sh", "read name; echo Hello $name, from mine");
    export(&folder, &["--program", "sh game.sh"]).success();
    let text = folder.read("Assign2.txt");
    assert!(
        text.contains("Program tested: sh game.sh")
            && text.contains("from mine")
            && !text.contains("reference")
    );
}

#[test]
fn the_starter_plan_is_short_and_says_who_wrote_what() {
    let folder = starter();
    let changed = folder
        .read("testplan/13-count-zero.txt")
        .replace("> a", "> b");
    folder
        .write("testplan/50-mine.txt", "Title: Mine\n> c\n> 100\n{refused}")
        .write("testplan/51-copy.txt", "Title: Copied\n>d\n{refused}")
        .write("testplan/52-ours.txt", "Run: assign2 --seed 5\n> a")
        .write("testplan/13-count-zero.txt", changed);
    let exported = |flags: &[&str]| {
        export(&folder, flags).success();
        folder.read("Assign2.txt").replace("\r\n", "\n")
    };
    let text = exported(&["--program", "assign2 --bonus"]);
    assert!(text.lines().count() <= 450, "{text}");
    assert_eq!(text.matches("Welcome to the NIM game").count(), 1);
    let overview = Vec::from_iter(text.lines().take(55)).join("\n");
    for part in [
        "3 of the 46 are the student's own, 1 with the same steps as a starter case; 43 came",
        "The student's own tests (1)\n 1  PASS            Mine\n",
        "as a starter case (1)\n 2  PASS            Copied\n",
        "that the student changed (1)\n 3  PASS  boundary  A count of 0",
        "27  PASS  normal    Bonus: each pile",
        "28  PASS  normal    Bonus: the computer",
        "do not apply to this program: 17 starter cases, and 52-ours.\n",
    ] {
        assert!(overview.contains(part), "{part}\n{text}");
    }
    let plain = exported(&["--program", "assign2"]);
    assert!(!plain.contains("Bonus") && plain.contains("19 starter cases"));
    let full = exported(&["--program", "assign2", "--full"]);
    assert_eq!(full.matches("Welcome to the NIM game").count(), 26);
    assert_eq!(full.matches("): SKIPPED").count(), 20);
    assert!(text.contains("lines left out") && !full.contains("lines left out"));
}

#[test]
fn a_long_game_keeps_the_line_at_which_it_fails() {
    let folder = plan_of(&format!("{}> k\n! Invalid\n", "> z\n".repeat(40)));
    export(&folder, &[]).code(1);
    let text = folder.read("Assign2.txt");
    assert!(text.contains("select a, b or c  [<--]"), "{text}");
    assert!(text.matches("Select a pile: z").count() < 10, "{text}");
}

#[test]
fn a_long_test_that_passed_leaves_out_only_the_checks_that_repeat() {
    let letters = "> z\n{refused}\n".repeat(5);
    let folder = plan_of(&format!("{letters}> a\n> 0\n{{refused}}\n{letters}"));
    export(&folder, &["--program", "assign2"]).success();
    let text = folder.read("Assign2.txt");
    assert!(
        text.contains("Pick a number") && text.contains("[4 more checks like"),
        "{text}"
    );
}

#[test]
#[ignore = "needs python3"]
fn an_assignment_gives_the_title_and_the_name_and_keeps_its_hidden_cases() {
    let folder = Folder::new();
    let model = "import random, sys\nprint('Sum', int(input()) + random.randint(1, 1 + 5 * len(sys.argv[1:])))\n\
                 open('log.txt', 'w').write('logged')";
    folder
        .write(
            "lab/assignment.toml",
            "title = 'Adding'\n[submission]\nplan = 'Lab3'",
        )
        .write("lab/model/add.py", model)
        .write("lab/testplan/more/pair.in", "41\n")
        .write("lab/testplan/more/pair.out", "Sum 42\n")
        .write("lab/testplan/hidden/secret.txt", "> 770\nSum 771")
        .write(
            "lab/testplan/dice.txt",
            "Run: {program} 'two words'\n{dice 4 of 1..6}\n> 3\nSum 7\n{file log.txt}\nlogged",
        );
    folder
        .testplan(&["export", "--assignment", "lab"])
        .success()
        .stderr(contains("the model answer"));
    let text = folder.read("lab/Lab3.txt");
    let words = Vec::from_iter(text.split_whitespace()).join(" ");
    for part in [
        "Test Plan: Adding",
        "2 tests: 2 passed",
        "two words",
        "The random number is",
        "[log.txt, as the program left it:] logged",
        "Sum 42 Sum 42",
    ] {
        assert!(words.contains(part), "{part}\n{text}");
    }
    for part in ["secret", "770", "Name:", "own", "starter"] {
        assert!(!words.contains(part), "{part}\n{text}");
    }
    folder
        .testplan(&["accept", "--assignment", "lab"])
        .success()
        .stderr(contains("need no snapshots"));
    assert!(!folder.path("lab/snapshots").exists());
}

#[test]
#[ignore = "for CI: it is about this repository's own files. RENEW=1 writes them"]
fn the_examples_are_exports_of_the_starter_plan() {
    let folder = Folder::new();
    folder.testplan(&["init"]).success();
    for name in ["Assign2.txt", "Assign2.docx"] {
        export(&folder, &["--out", name]).success();
        crate::init::assert_current(
            &repository("examples").join(name),
            &fs::read(folder.path(name)).unwrap(),
        );
    }
}
