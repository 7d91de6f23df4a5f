//! Finding the program, and saying whose fault it is if it cannot run.

use std::fs::File;
use std::io::Write;

use predicates::str::contains;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::{assert_all_pass, assignment};
use crate::common::{Folder, json};

#[test]
#[ignore = "needs python3"]
fn a_folder_a_zip_and_one_file_give_the_same_program() {
    let files: [(&str, &[u8]); 4] = [
        (
            "hw/play.py",
            b"from words import *\r\nprint(word(), input(), '\xe8')\r\n",
        ),
        (
            "hw/words.py",
            b"def word():\n    return open(__file__[:-8] + 'words.txt').read()",
        ),
        ("hw/words.txt", b"hello"),
        ("hw/old/play.py", b"print(input("),
    ];
    let folder = Folder::new();
    let mut zip = ZipWriter::new(File::create(folder.path("hw.zip")).unwrap());
    for (path, bytes) in files {
        folder.write(path, bytes);
        zip.start_file(path, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
    folder.write("testplan/a.txt", "> Ada\nhello Ada è");
    for program in ["hw", "hw.zip", "hw/play.py"] {
        folder.testplan(&["run", "--program", program]).success();
    }
    assert_eq!(folder.path("hw").read_dir().unwrap().count(), 4);
}

#[test]
#[ignore = "needs python3"]
fn only_the_students_own_slip_is_a_failed_build() {
    let folder = Folder::new();
    folder.write("src/main.py", "import menu\ninput()");
    for (menu, status, words) in [
        (
            "x = 1\nif x = 2:\n  pass",
            "build-failed",
            "menu.py:2: SyntaxError",
        ),
        (
            "if True:\nprint(1)",
            "build-failed",
            "menu.py:2: IndentationError",
        ),
        (
            "\nimport no_such_library",
            "not-checked",
            "menu.py:2: there is no no_such_library.py",
        ),
        (
            "import tkinter as tk\ntk.Tk()",
            "not-checked",
            "opens a window",
        ),
    ] {
        folder.write("src/menu.py", menu);
        assert_eq!(
            json(&folder.testplan(&["check", "src", "--json"]))["status"],
            status
        );
        let said = folder.testplan(&["check", "src"]).failure();
        let said = [&*said.get_output().stdout, &said.get_output().stderr].concat();
        let said = String::from_utf8(said).unwrap();
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn a_machine_without_python_is_not_the_students_fault() {
    let folder = Folder::new();
    folder.write("game.py", "print(input())");
    let mut check = folder.command(&["check", "game.py", "--json"]);
    let checked = check.env("PATH", folder.path("nowhere")).assert().code(2);
    assert_eq!(json(&checked)["status"], "not-checked");
    checked.stdout(contains("Install Python 3.8 or later"));
}

#[test]
#[ignore = "needs python3"]
fn a_students_module_may_have_any_name() {
    let folder = assignment("import random, dice\nprint(random.mine, dice.mine, input())");
    folder.write("model/random.py", "mine = 1");
    folder.write("model/dice.py", "mine = 2");
    // Neither is this one run, though it lies where Python is first started.
    folder.write("json.py", "open('ran', 'w')");
    folder.write("testplan/a.txt", "> 3\n1 2 3");
    assert_all_pass(&folder);
    assert!(!folder.path("ran").exists());
}
