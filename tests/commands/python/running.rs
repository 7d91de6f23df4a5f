//! A program behaves as in a plain run, warm or fresh, and is contained.

use std::fs;
use std::process::Command;

use super::{WAYS, assert_all_pass, assignment, assignment_of, cases, one_of};

/// Each leaves something that a second run in the same process would meet, or ends in its own way.
const ENDINGS: [&str; 14] = [
    "import math, builtins\nprint(math.pi, hasattr(builtins, 'x'))\nmath.pi = builtins.x = 3",
    "print(os.path.exists('left'), os.environ.get('LEFT'))\nos.environ['LEFT'] = '1'\nos.mkdir('left')",
    "kept = open('out.txt', 'w')\nkept.write('never closed')",
    "sys.stdout = open('out.txt', 'w')\nprint('moved')",
    "import atexit\natexit.register(print, 'at exit')",
    "class Last:\n    def __del__(self): print('deleted')\nlast = Last()",
    "def g():\n    try: yield\n    finally: print('closed')\nit = g()\nnext(it)",
    "import threading\nthreading.Timer(0.05, print, ['late']).start()",
    "print('no newline', end='')\nexit(3)",
    "sys.exit(256 + 7)",
    "sys.exit('a message')",
    "print('flushed', flush=True)\nos._exit(4)",
    "import pickle\nclass Saved: pass\nprint(type(pickle.loads(pickle.dumps(Saved()))))",
    "def down(n): return n and down(n - 1)\nprint(down(995))",
];

#[test]
#[ignore = "needs python3"]
fn a_program_ends_as_it_does_in_a_plain_run() {
    let folder = assignment(&one_of(ENDINGS));
    let asked = ["-c", "import sys; print(sys.executable)"];
    let python = Command::new("python3").args(asked).output().unwrap().stdout;
    for number in 0..ENDINGS.len() {
        let place = folder.path(&format!("plain/{number}"));
        fs::create_dir_all(&place).unwrap();
        let mut plain = Command::new(str::from_utf8(&python).unwrap().trim());
        plain
            .arg(folder.path("model/game.py"))
            .arg(number.to_string());
        let plain = plain.current_dir(&place).output().unwrap();
        let printed = String::from_utf8([plain.stdout, plain.stderr].concat()).unwrap();
        let left = fs::read_to_string(place.join("out.txt"));
        let left = left.map_or(String::new(), |text| format!("{{file out.txt}}\n{text}"));
        let code = plain.status.code().unwrap();
        let case = format!(
            "Run: {{program}} {number}\nExit: {code}\n\n{}\n{{nothing else}}\n{left}",
            printed.trim()
        );
        for again in ["a", "b"] {
            folder.write(&format!("testplan/{number}{again}.txt"), &case);
        }
    }
    assert_all_pass(&folder);
}

#[test]
#[ignore = "needs python3"]
fn every_way_to_read_waits_exactly_and_needs_no_flush() {
    let asks = "\nName?\n> Ada\nHi Ada";
    let keys = "\n> {key a}\n97\n> {key b}\n98";
    let long = format!("\n> {}\n90000", "x".repeat(90_000));
    assert_all_pass(&assignment_of(&[
        ("print('Hi', input('Name? '))", asks),
        (
            "sys.stdout.write('Name?')\nprint('Hi', sys.stdin.readline())",
            asks,
        ),
        (
            "print('Name?')\nprint('Hi', sys.stdin.buffer.readline().decode())",
            asks,
        ),
        ("print('Name?')\nprint('Hi', next(open(0)))", asks),
        ("print('Name?')\nprint('Hi', os.read(0, 99).decode())", asks),
        (
            "from getpass import getpass\nprint('Hi', getpass('Name? '))",
            asks,
        ),
        (
            "import time\nprint('Name?')\ntime.sleep(99)\nprint('Hi', input())",
            asks,
        ),
        ("print(len(input()))", &long),
        (
            "print(sys.stdin.read().split())",
            "\n> a\n> b\n> {end of input}\n['a', 'b']",
        ),
        (
            "import msvcrt\nfor _ in 'ab': print(msvcrt.getch()[0])",
            keys,
        ),
        #[cfg(unix)]
        (
            "import tty\ntty.setcbreak(0)\nfor _ in 'ab': print(ord(sys.stdin.read(1)))",
            keys,
        ),
        (
            "print(5, end='')\nos.system('cls')\nprint(os.get_terminal_size()[0])",
            "\n5\n80",
        ),
        (
            "import subprocess\nprint(subprocess.call('clear', shell=True))",
            "\n0",
        ),
    ]));
}

#[test]
#[ignore = "needs python3"]
fn a_pair_gets_its_exact_bytes_and_the_assignments_files() {
    let folder = assignment(
        "import sys\nprint('oh', file=sys.stderr)\nprint(open(0, 'rb').read(), open('n.txt').read())",
    );
    folder
        .write("model/n.txt", "own")
        .write("files/n.txt", "given");
    folder.write("testplan/a.in", b"1\r\n\xff");
    folder.write("testplan/a.out", r"b'1\r\n\xff' given");
    assert_all_pass(&folder);
}

#[test]
#[ignore = "needs python3"]
fn a_traceback_holds_only_the_students_frames() {
    let folder = assignment(
        "def ask():\n    return input()\ntry:\n    ask()\nexcept EOFError:\n    open('none.txt')",
    );
    folder.write("testplan/a.txt", "> {end of input}\nBye");
    for way in WAYS {
        let case = &cases(&folder, way)[0];
        let explanation = "game.py:6: this line raised FileNotFoundError";
        assert!(
            case["reasons"].to_string().contains(explanation),
            "{case:#}"
        );
        let lines = case["transcript"].as_str().unwrap().lines();
        let frames = Vec::from_iter(lines.filter_map(|it| it.strip_prefix("  File ")));
        let expected = [(4, "<module>"), (2, "ask"), (6, "<module>")];
        assert_eq!(
            frames,
            expected.map(|(n, name)| format!("\"game.py\", line {n}, in {name}"))
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs python3"]
fn a_program_keeps_to_its_folder_and_its_limits() {
    let outside = crate::common::Folder::new();
    let secret = outside.write("secret", "42").path("secret");
    let refused = |code: &str| format!("try: {code}\nexcept (OSError, MemoryError): print('no')");
    let tries = [
        refused(&format!("open({secret:?})")),
        refused(&format!("open({secret:?} + '2', 'w')")),
        refused("os.fork()"),
        refused("__import__('socket').socket()"),
        refused("bytearray(1 << 30)"),
        refused("open('big', 'wb').write(bytes(20 << 20))"),
        // The three streams, and the launcher's copies of two of them.
        refused("os.fstat(5)"),
        "print(os.environ.get('CARGO', 'no'))".to_owned(),
    ];
    let parts = Vec::from_iter(tries.iter().map(|code| (&**code, "\nno")));
    assert_all_pass(&assignment_of(&parts));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs python3"]
fn no_program_outlives_a_killed_testplan() {
    use std::time::Duration;
    for way in WAYS {
        let folder =
            assignment("import os\nopen('id', 'w').write(str(os.getpid()))\nwhile 1: pass");
        folder
            .write("testplan/a.txt", "Timeout: 60\n\nBye")
            .write("tmp/.keep", "");
        let mut run = Command::new(env!("CARGO_BIN_EXE_testplan"));
        run.arg("run").current_dir(folder.path(""));
        run.env("TMPDIR", folder.path("tmp"))
            .env("TESTPLAN_DRIVER", way);
        let mut run = run.spawn().unwrap();
        let rounds = || (0..3000).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
        let id = rounds().find_map(|_| {
            let mut folders = folder.path("tmp").read_dir().unwrap().flatten();
            folders.find_map(|it| {
                fs::read_to_string(it.path().join("id"))
                    .ok()?
                    .parse::<u32>()
                    .ok()
            })
        });
        run.kill().unwrap();
        run.wait().unwrap();
        let program = format!("/proc/{}/exe", id.unwrap());
        assert!(
            rounds().any(|_| fs::read_link(&program).is_err()),
            "{way:?}"
        );
    }
}
