//! Turns what a command printed or wrote into text that is the same on every machine.

use std::io::{Cursor, Read};

use assert_cmd::Command;
use regex::Regex;
use zip::ZipArchive;

use crate::common::Folder;

/// Runs `testplan ARGS…` as if no JDK were installed, and shows the result.
pub fn testplan(folder: &Folder, args: &[&str]) -> String {
    let mut command = folder.command(args);
    command.env("PATH", "").env_remove("JAVA_HOME");
    session(folder, args, command)
}

/// Like [`testplan`], with this machine's JDK.
pub fn testplan_with_jdk(folder: &Folder, args: &[&str]) -> String {
    session(folder, args, folder.command(args))
}

/// Runs a command line as if it were pasted into a shell in which `testplan` is this build.
#[cfg(unix)]
pub fn paste(folder: &Folder, line: &str) -> assert_cmd::assert::Assert {
    let script = format!(r#"testplan() {{ "$0" "$@"; }}; {line}"#);
    Command::new("sh")
        .args(["-c", &script, env!("CARGO_BIN_EXE_testplan")])
        .current_dir(folder.path(""))
        .env_remove("CLICOLOR_FORCE")
        .assert()
}

/// The command line, both streams and the exit code.
fn session(folder: &Folder, args: &[&str], mut command: Command) -> String {
    let output = command.env("COLUMNS", "100").output().unwrap();
    let mut text = format!("$ testplan {}\n", args.join(" "));
    text += &String::from_utf8(output.stdout).unwrap();
    // How far Java programs can be contained depends on the system, and so does the note on it.
    let errors = String::from_utf8(output.stderr).unwrap();
    let errors = replace(&errors, CONTAINMENT_NOTE, "");
    if !errors.is_empty() {
        text += &format!("--- standard error\n{errors}");
    }
    text += &format!("--- exit code {}\n", output.status.code().unwrap());
    portable(folder, &text)
}

const CONTAINMENT_NOTE: &str = r"(?m)^.*Java programs are not fully contained.*\n";

/// A text file. insta overlooks the kind of line end, so a first line names it.
pub fn file(folder: &Folder, name: &str) -> String {
    let text = folder.read(name);
    let ends = match text.matches("\r\n").count() {
        0 => "LF",
        count if count == text.matches('\n').count() => "CRLF",
        _ => "mixed line ends",
    };
    let (mark, text) = match text.strip_prefix('\u{feff}') {
        Some(rest) => (", byte-order mark", rest),
        None => ("", &*text),
    };
    portable(folder, &format!("[{ends}{mark}]\n{text}"))
}

/// A web page without its styles and scripts, with a line for each block so that diffs are short.
pub fn page(folder: &Folder, html: &str) -> String {
    let html = replace(html, r"(?s)(<style[^>]*>).*?(</style>)", "$1…$2");
    let html = replace(&html, r"(?s)(<script[^>]*>).*?(</script>)", "$1…$2");
    let blocks = r"<(?:body|details|div|footer|h\d|li|main|p|pre|section|table|tr|ul)\b";
    portable(folder, &replace(&html, blocks, "\n$0"))
}

/// The names of a zip's entries, one on each line.
pub fn zip_names(folder: &Folder, zip: &str) -> String {
    let mut zip = open_zip(folder, zip);
    (0..zip.len())
        .map(|index| format!("{}\n", zip.by_index(index).unwrap().name().unwrap()))
        .collect()
}

/// The text of one entry of a zip.
pub fn zip_entry(folder: &Folder, zip: &str, name: &str) -> String {
    let (mut zip, mut text) = (open_zip(folder, zip), String::new());
    let mut entry = zip.by_name(name).unwrap();
    entry.read_to_string(&mut text).unwrap();
    text
}

fn open_zip(folder: &Folder, name: &str) -> ZipArchive<Cursor<Vec<u8>>> {
    ZipArchive::new(Cursor::new(std::fs::read(folder.path(name)).unwrap())).unwrap()
}

/// Takes out what differs between runs, systems and version numbers.
pub fn portable(folder: &Folder, text: &str) -> String {
    let mut text = text.replace("\r\n", "\n");
    let root = folder.path("");
    for root in [root.canonicalize().unwrap(), root.components().collect()] {
        text = text.replace(&*root.to_string_lossy(), "[folder]");
    }
    if cfg!(windows) {
        // A backslash in a path, doubled or not. JSON's \n and \" are left alone.
        text = replace(&text, r"\b(testplan|snapshots|marks|src|points)\\+", "$1/");
    }
    text = text.replace(
        concat!("testplan ", env!("CARGO_PKG_VERSION")),
        "testplan [version]",
    );
    // It covers times and paths. tests/commands/kept.rs tests it.
    text = replace(&text, r"(<!-- )?Written by testplan\. Checksum .*\n", "");
    text = replace(
        &text,
        r"javac \d+(; a newer one may take it as it is)?",
        "javac [version]",
    );
    text = replace(&text, "<time>.*?</time>", "[time]");
    replace(&text, r#"\btime="[\d.]+""#, r#"time="[seconds]""#)
}

pub fn replace(text: &str, pattern: &str, with: &str) -> String {
    let pattern = Regex::new(pattern).unwrap();
    pattern.replace_all(text, with).into_owned()
}
