use std::fs;

use super::*;
use crate::language::Language;

fn zip_of(names: &[&str]) -> Vec<u8> {
    zip(names.iter().map(|name| Entry::new(*name, "text"))).unwrap()
}

fn paths(bytes: impl Into<Vec<u8>>) -> Result<Vec<String>, String> {
    match unpack(Entry::new("a.zip", bytes), &mut Budget::default()) {
        Ok(entries) => Ok(entries.into_iter().map(|entry| entry.path).collect()),
        Err(problem) => Err(problem.what),
    }
}

fn replace(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    while let Some(at) = bytes.windows(old.len()).position(|found| found == old) {
        bytes[at..at + new.len()].copy_from_slice(new);
    }
    bytes
}

#[test]
fn names_are_tidied_and_never_lead_outside() {
    let zip = zip_of(&[
        "work\\src\\Nim.java",
        "../../up.txt",
        "/etc/root.txt",
        "C:\\drive.txt",
        "x/D:stream.txt",
        "__MACOSX/work/._Nim.java",
        "work/._Pile.java",
        "work\\",
        "mise\u{300}re.txt",
    ]);
    let tidy = [
        "drive.txt",
        "etc/root.txt",
        "misère.txt",
        "up.txt",
        "work/src/Nim.java",
        "x/D_stream.txt",
    ];
    assert_eq!(paths(zip).unwrap(), tidy);
}

#[test]
fn names_without_the_utf8_flag_are_read_by_their_bytes() {
    let named = |bytes| paths(replace(zip_of(&["Zo##.txt"]), b"##", bytes)).unwrap();
    assert_eq!(named("é".as_bytes()), ["Zoé.txt"]);
    assert_eq!(named(b"\x82y"), ["Zoéy.txt"]);
}

#[test]
fn what_a_programming_tool_adds_to_a_project_is_left_out() {
    let zip = zip_of(&[
        "a/main.py",
        "a/lib/own.py",
        "a/__pycache__/main.pyc",
        "a/env/pyvenv.cfg",
        "a/env/Lib/site-packages/pip/__main__.py",
        "a/env/mine.py",
        "b/cmake-build-debug/CMakeFiles/CMakeCCompilerId.c",
    ]);
    assert_eq!(
        paths(zip).unwrap(),
        ["a/env/mine.py", "a/lib/own.py", "a/main.py"]
    );
}

#[test]
fn deflate64_is_read() {
    let bytes = include_bytes!("../../tests/samples/deflate64.zip");
    let entries = unzip(bytes, &mut Budget::default()).unwrap();
    assert_eq!(
        entries,
        [Entry::new("Nim.java", "class Nim {}\n".repeat(400))]
    );
}

#[test]
fn an_inner_zip_is_opened_unless_code_stands_beside_it() {
    let inner = || Entry::new("in.zip", zip_of(&["Nim.java"]));
    let alone = zip([inner(), Entry::new("junk.zip", "x")]).unwrap();
    assert_eq!(paths(alone).unwrap(), ["in.zip/Nim.java", "junk.zip"]);
    let beside = zip([inner(), Entry::new("Nim.Java", "")]).unwrap();
    assert_eq!(paths(beside).unwrap(), ["Nim.Java", "in.zip"]);
    for ending in Language::ALL.iter().flat_map(|it| it.extensions()) {
        assert!(Entry::new(format!("a.{ending}"), "").is_code(), "{ending}");
    }
}

#[test]
fn what_cannot_be_read_is_named() {
    let whole = zip_of(&["Nim.java"]);
    let nested = |depth| {
        (1..depth).fold(whole.clone(), |inner, _| {
            zip([Entry::new("in.zip", inner)]).unwrap()
        })
    };
    assert_eq!(paths(nested(MAX_NESTING)).unwrap().len(), 1);
    // In the list at the end of a zip, the method is the eleventh byte of a file's record.
    let with_method = |method| {
        let mut zip = whole.clone();
        let record = zip.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
        zip[record + 10] = method;
        zip
    };
    let locked = include_bytes!("../../tests/samples/locked.zip");
    for (bytes, words) in [
        (b"Rar!\x1a\x07\x00".to_vec(), "RAR"),
        (
            zip([Entry::new("in.rar", "Rar!")]).unwrap(),
            "in.rar: it is a RAR",
        ),
        (Vec::new(), "0 bytes"),
        (b"\n<!DOCTYPE html>".to_vec(), "a web page"),
        (b"print(1)\r\n".to_vec(), "a text file"),
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (locked.to_vec(), "password"),
        (with_method(12), "with bzip2"),
        (with_method(14), "with LZMA"),
        (nested(MAX_NESTING + 1), "more than 4 deep"),
        (b"PK\x01\x02".repeat(30_000), "more than 10000 files"),
    ] {
        let what = paths(bytes).unwrap_err();
        assert!(what.contains(words), "{what}");
    }
}

#[test]
fn a_declared_size_is_neither_exceeded_nor_trusted() {
    let size = 70_001_u32;
    let honest = zip([Entry::new("a.txt", vec![b'a'; size as usize])]).unwrap();
    let declaring = |claim: u32| replace(honest.clone(), &size.to_le_bytes(), &claim.to_le_bytes());
    assert!(paths(declaring(1 << 30)).unwrap_err().contains("64 MB"));
    assert!(paths(declaring(10)).is_err());
}

#[cfg(unix)]
#[test]
fn links_are_not_followed() {
    let folder = tempfile::tempdir().unwrap();
    let work = folder.path().join("work");
    fs::create_dir(&work).unwrap();
    fs::write(folder.path().join("marks.csv"), "secret").unwrap();
    std::os::unix::fs::symlink("../marks.csv", work.join("Pile.java")).unwrap();
    std::os::unix::fs::symlink("..", work.join("up")).unwrap();
    assert_eq!(read(&work).unwrap(), []);

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default();
    zip.add_symlink("Pile.java", "../marks.csv", options)
        .unwrap();
    assert!(
        paths(zip.finish().unwrap().into_inner())
            .unwrap()
            .is_empty()
    );
}

#[test]
fn a_folder_a_zip_and_a_file_read_alike() {
    let folder = tempfile::tempdir().unwrap();
    let (file, zipped) = (folder.path().join("Nim.java"), folder.path().join("a.zip"));
    fs::write(&file, "text").unwrap();
    let expected = [Entry::new("Nim.java", "text")];
    assert_eq!(read(folder.path()).unwrap(), expected);
    assert_eq!(read(&file).unwrap(), expected);
    fs::write(&zipped, zip_of(&["Nim.java"])).unwrap();
    assert_eq!(read(&zipped).unwrap(), expected);
}
