//! The exported plan, as text and as a Word document.

use insta::assert_snapshot;

use crate::common::Folder;
use crate::run::mixed_plan;
use crate::shown::{file, portable, replace, testplan, zip_entry, zip_names};

fn export(folder: &Folder, flags: &[&str]) -> String {
    let details = [
        "--name",
        "Ada Byron",
        "--section",
        "010",
        "--teacher",
        "Charles Babbage",
    ];
    testplan(folder, &[&["export"], flags, &details].concat())
}

#[test]
fn text() {
    let folder = mixed_plan();
    assert_snapshot!("terminal", export(&folder, &[]));
    assert_snapshot!("text", file(&folder, "Assign2.txt"));
}

#[test]
fn text_for_a_given_program() {
    let folder = mixed_plan();
    export(&folder, &["--program", "assign2", "--out", "Lab3.txt"]);
    assert_snapshot!(file(&folder, "Lab3.txt"));
}

#[test]
fn text_in_full() {
    let folder = mixed_plan();
    export(&folder, &["--full"]);
    assert_snapshot!(file(&folder, "Assign2.txt"));
}

#[test]
fn word() {
    let folder = mixed_plan();
    export(&folder, &["--out", "Assign2.docx"]);
    assert_snapshot!("word_parts", zip_names(&folder, "Assign2.docx"));
    let xml = zip_entry(&folder, "Assign2.docx", "word/document.xml");
    let a_paragraph_a_line = replace(&xml, r"<w:(?:p|tr)>", "\n$0");
    assert_snapshot!("word_document", portable(&folder, &a_paragraph_a_line));
}

#[test]
fn missing_details() {
    assert_snapshot!(testplan(&mixed_plan(), &["export"]));
}
