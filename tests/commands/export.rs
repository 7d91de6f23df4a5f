//! `testplan export`.

use std::fs;
use std::io::Read;

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::{Folder, repository};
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
        "Test 1 (boundary)\nDescription:    A count larger than the pile is refused\nVerdict:        PASS\n",
        r#"
b                                                           Select a pile: b
11                   Pick a number between 1 and 10         How many do you want to remove? 11
                     10 10 10                               Pick a number between 1 and 10
                     Does not print "Computer takes"        A B C
"#,
        "Summary\n1 test: 1 passed, 0 failed\n",
    ] {
        assert!(text.contains(part), "{part}\n{text}");
    }
}

#[test]
fn a_failing_row_is_exported_as_failed_and_long_text_is_wrapped_whole() {
    let folder = plan_of(&format!(
        "Title: {}\n> {}\nnever\tprinted",
        "Zz ".repeat(80),
        "Q".repeat(250)
    ));
    export(&folder, &[]).code(1);
    let text = folder.read("Assign2.txt");
    assert!(
        text.contains("Verdict:        FAIL") && text.contains("Failed tests: 1"),
        "{text}"
    );
    assert!(
        text.lines()
            .all(|line| line.chars().count() <= 100 && !line.contains('\t')),
        "{text}"
    );
    assert_eq!(text.matches("Zz").count(), 80);
    let table = text.split_once("Actual Output").unwrap().1;
    assert_eq!(table.matches('Q').count(), 2 * 250);
}

#[test]
fn the_document_has_a_table_with_typed_input_in_green() {
    let folder = plan_of(TOO_MANY);
    folder.write("testplan/second.txt", "Title: <b> & \x07\n> =1+1");
    folder.testplan(&["accept"]).success();
    export(&folder, &["--out", "Assign2.docx"]).success();
    let xml = document(&folder);
    assert_eq!(xml.matches("<w:tr>").count(), 3);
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
