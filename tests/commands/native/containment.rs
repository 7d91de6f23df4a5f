//! Linux: what neither a program nor its compiler can do, and what is left after testplan has gone.

use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use predicates::prelude::*;
use predicates::str::contains;
use rustix::process::{Pid, Signal, geteuid, kill_process};

use super::{all_pass, assignment, each};
use crate::common::Folder;

const WILD: &str = include_str!("programs/wild.c");
const NOBODY: u32 = 65534;

/// `testplan run`, with a temporary folder of its own.
fn run_in(folder: &Folder, testplan: &Path) -> Command {
    fs::create_dir_all(folder.path("temporary")).unwrap();
    let mut run = Command::new(testplan);
    run.arg("run").current_dir(folder.path(""));
    run.env("TMPDIR", folder.path("temporary"));
    run
}

#[test]
#[ignore = "needs cc, and Landlock"]
fn a_program_keeps_to_its_folder_and_its_limits() {
    let folder = assignment("wild.c", WILD, &[]);
    folder.write("marks.csv", "marks");
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let marks = folder.path("marks.csv").display().to_string();
    let on_marks = ["read", "write", "remove", "chmod", "link"].map(|it| format!("{it} {marks}"));
    let port = format!("connect {}", server.local_addr().unwrap().port());
    let mut refused = vec![
        "read ../../model/wild.c",
        "list ..",
        "write ../new",
        "variable SECRET",
        "fork it",
        "signal it",
        "memory 600",
        "fill 20",
        &port,
    ];
    refused.extend(on_marks.iter().map(String::as_str));
    let allowed = ["write own", "list .", "memory 300", "fill 10", "hide away"];
    for (number, words) in refused.iter().chain(&allowed).enumerate() {
        let answer = if number < refused.len() {
            "refused"
        } else {
            "allowed"
        };
        let case = format!("Run: {{program}} {words}\n{answer}");
        folder.write(&format!("testplan/{number}.txt"), case);
    }

    // Root plays a second time as an ordinary user, who owns the marks and needs a copy to run.
    let testplan = folder.path("testplan.exe");
    let mut copy = Command::new("cp");
    assert!(
        copy.arg(env!("CARGO_BIN_EXE_testplan"))
            .arg(&testplan)
            .status()
            .unwrap()
            .success()
    );
    for user in [None]
        .into_iter()
        .chain(geteuid().is_root().then_some(Some(NOBODY)))
    {
        let mut run = run_in(&folder, &testplan);
        run.env("SECRET", "hunter2");
        if let Some(user) = user {
            for path in ["", "temporary", "marks.csv"] {
                chown(folder.path(path), Some(user), None).unwrap();
            }
            run.uid(user).gid(user);
        }
        all_pass(run.into(), refused.len() + allowed.len());
        assert_eq!(fs::read_dir(folder.path("temporary")).unwrap().count(), 0);
    }
    assert_eq!(folder.read("marks.csv"), "marks");
    assert_ne!(fs::metadata(&marks).unwrap().mode() & 0o777, 0);
    assert!(server.accept().is_err());
}

#[test]
#[ignore = "needs cc"]
fn an_accident_ends_only_its_own_case() {
    let cases = [
        ("1.txt", "Run: {program} flood on\non"),
        ("2.txt", "Run: {program} spin on\nTimeout: 0.3\nallowed"),
        ("3.txt", "Run: {program} write own\nallowed"),
    ];
    let folder = assignment("wild.c", WILD, &cases);
    assert_eq!(each(&folder, "model", "verdict"), ["fail", "fail", "pass"]);
}

#[test]
#[ignore = "needs cc"]
fn a_crash_is_explained_and_a_sanitizer_works() {
    let program = "#include <stdio.h>\nint main() { int n, list[2] = {0}; scanf(\"%d\", &n); printf(\"is %d\", 6 / n + list[n]); }";
    let cases = [
        ("0.txt", "> 0\nis"),
        ("1.txt", "> 1\nis 6"),
        ("2.txt", "> 2\nis"),
    ];
    let folder = assignment("a.c", program, &cases);
    if cfg!(target_arch = "x86_64") {
        assert!(each(&folder, "model", "reasons")[0].contains("divided a whole number by 0"));
    }
    folder.write("assignment.toml", "flags = [\"-fsanitize=address\"]");
    assert_eq!(each(&folder, "model", "verdict")[1..], ["pass", "fail"]);
}

#[test]
#[ignore = "needs cc, and a system that lets addresses be fixed"]
fn a_program_that_prints_an_address_repeats() {
    let program = "#include <stdio.h>\nint main() { int n; printf(\"at %p %p\", &n, main); }";
    let folder = assignment("a.c", program, &[("a.txt", "at")]);
    assert_eq!(
        each(&folder, "model", "transcript"),
        each(&folder, "model", "transcript")
    );
}

#[test]
#[ignore = "needs cc, and Landlock"]
fn the_compiler_reads_nothing_of_the_course() {
    let folder = assignment("wild.c", WILD, &[("a.txt", "42")]);
    // Only root can keep a course in the last three.
    let places = [
        &folder.path(""),
        Path::new("/opt"),
        Path::new("/usr/local"),
        Path::new("/usr/share"),
    ];
    for course in places.iter().flat_map(tempfile::tempdir_in) {
        let model = course.path().join("answer.c");
        fs::write(&model, "int main() { puts(\"42\"); } // hunter2\n").unwrap();
        let model = model.display();
        for source in [
            format!("#include \"{model}\""),
            format!("__asm__(\".incbin \\\"{model}\\\"\"); int main() {{ puts(\"42\"); }}"),
        ] {
            folder.write("thief/a.c", source);
            let ran = folder.testplan(&["run", "--program", "thief"]).failure();
            ran.stderr(contains("answer.c").and(contains("hunter2").not()));
        }
    }
}

fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let found = (0..3000).find_map(|_| {
        thread::sleep(Duration::from_millis(20));
        look()
    });
    found.unwrap_or_else(|| panic!("after a minute, not yet: {what}"))
}

/// Whether a live process works below `folder`.
fn is_busy(folder: &Path) -> bool {
    let mut processes = fs::read_dir("/proc").unwrap().flatten().map(|it| it.path());
    processes.any(|it| fs::read_link(it.join("cwd")).is_ok_and(|it| it.starts_with(folder)))
}

#[test]
#[ignore = "needs cc"]
fn no_program_and_no_compiler_outlives_testplan() {
    // The second includes itself twice over, forty deep, which no compiler finishes.
    let endless = "#if __INCLUDE_LEVEL__ < 40\n#include __FILE__\n#include __FILE__\n#endif";
    for (source, signal) in [
        (WILD, Signal::KILL),
        (WILD, Signal::INT),
        (endless, Signal::KILL),
    ] {
        let case = "Run: {program} spin on\nTimeout: 600\nallowed";
        let folder = assignment("a.c", source, &[("spin.txt", case)]);
        let temporary = folder.path("temporary");
        let mut run = run_in(&folder, Path::new(env!("CARGO_BIN_EXE_testplan")));
        let mut run = run
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        eventually("the student's code is at work", || {
            let has = |name| {
                fs::read_dir(&temporary)
                    .unwrap()
                    .flatten()
                    .any(|it| it.path().join(name).exists())
            };
            let awaited = if source == WILD {
                "spinning"
            } else {
                "submission"
            };
            (has(awaited) && is_busy(&temporary)).then_some(())
        });
        kill_process(Pid::from_child(&run), signal).unwrap();
        run.wait().unwrap();
        eventually("all have ended", || (!is_busy(&temporary)).then_some(()));
        if signal == Signal::INT {
            assert_eq!(fs::read_dir(temporary).unwrap().count(), 0);
        }
    }
}
