//! What a program cannot do to the machine, and what is left when the runner has gone.

use std::fs;

use crate::Test;
use crate::common::Folder;
use crate::launcher::play;

pub fn tests() -> Vec<Test> {
    vec![
        Test::new(
            "memory_children_and_environment_are_limited",
            memory_children_and_environment_are_limited,
        ),
        #[cfg(target_os = "linux")]
        Test::new(
            "files_and_network_are_out_of_reach",
            linux::files_and_network_are_out_of_reach,
        ),
        #[cfg(target_os = "linux")]
        Test::new("no_jvm_outlives_a_killed_runner", || {
            linux::stop_the_runner(rustix::process::Signal::KILL)
        })
        .slow(),
        #[cfg(target_os = "linux")]
        Test::new("ctrl_c_leaves_nothing", || {
            linux::stop_the_runner(rustix::process::Signal::INT)
        })
        .slow(),
    ]
}

fn memory_children_and_environment_are_limited() {
    let folder = Folder::new();
    folder.write("game/Tame.java", include_str!("probes/Tame.java"));
    let temporary = folder.path("temporary");
    fs::create_dir(&temporary).unwrap();
    let scenes = [
        ("Exit: 1\n> hog\nOutOfMemoryError\nat Tame.main", ""),
        ("Exit: 1\n> child\ncleared\nmay not start others", ""),
        ("> environment\nsecret is null\n! Picked up", ""),
    ];
    let environment = [
        ("MARKER_SECRET", "hunter2"),
        ("JAVA_TOOL_OPTIONS", "-Xmx1k"),
        ("TMPDIR", temporary.to_str().unwrap()),
        ("TMP", temporary.to_str().unwrap()),
    ];
    play(&folder, &scenes, &environment);
    assert_eq!(fs::read_dir(temporary).unwrap().count(), 0);
}

#[cfg(target_os = "linux")]
mod linux {
    use std::net::TcpListener;
    use std::process::{Command, Stdio};
    use std::time::Duration;
    use std::{fs, thread};

    use rustix::process::{Pid, Signal, kill_process};

    use super::{Folder, play};

    const WILD: &str = include_str!("probes/Wild.java");

    fn landlock_version() -> i64 {
        // SAFETY: with no attributes and the flag 1, the call only returns the version.
        unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, 1) }
    }

    pub fn files_and_network_are_out_of_reach() {
        let folder = Folder::new();
        folder
            .write("game/Wild.java", WILD)
            .write("marks.csv", "marks");
        folder.write(
            "temporary/testplan-other/work/notes.txt",
            "another submission's",
        );
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        server.set_nonblocking(true).unwrap();
        let path = |name| folder.path(name).display().to_string();
        // An older kernel must show the gap that the tool admits to.
        let since = |version| {
            if landlock_version() >= version {
                "refused"
            } else {
                "allowed"
            }
        };
        let cases = [
            "> write\n> own.txt\nallowed".to_owned(),
            "> fill\nrefused".to_owned(),
            format!("> write\n> {}\n{}", path("marks.csv"), since(1)),
            format!("> write\n> ../../new.txt\n{}", since(1)),
            format!("> read\n> {}\n{}", path("marks.csv"), since(1)),
            format!(
                "> read\n> ../../testplan-other/work/notes.txt\n{}",
                since(1)
            ),
            format!(
                "> read\n> /proc/{}/environ\n{}",
                std::process::id(),
                since(1)
            ),
            format!("> list\n> ../..\n{}", since(1)),
            format!(
                "> connect\n> {}\n{}",
                server.local_addr().unwrap().port(),
                since(4)
            ),
        ];
        play(
            &folder,
            &cases.each_ref().map(|case| (case.as_str(), "")),
            &[("TMPDIR", &path("temporary"))],
        );
        assert_eq!(folder.read("marks.csv") == "marks", landlock_version() >= 1);
        assert_eq!(server.accept().is_err(), landlock_version() >= 4);
    }

    fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
        let found = (0..3000).find_map(|_| {
            thread::sleep(Duration::from_millis(20));
            look()
        });
        found.unwrap_or_else(|| panic!("after a minute, not yet: {what}"))
    }

    pub fn stop_the_runner(signal: Signal) {
        let folder = Folder::new();
        folder
            .write("game/Wild.java", WILD)
            .write("testplan/spin.txt", "Timeout: 600\n> spin");
        let temporary = folder.path("temporary");
        fs::create_dir(&temporary).unwrap();
        let mut runner = Command::new(env!("CARGO_BIN_EXE_testplan"));
        runner
            .args(["run", "--program", "game"])
            .current_dir(folder.path(""))
            .env("TMPDIR", &temporary);
        let mut runner = runner
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let game = eventually("the game spins", || {
            let mut scratches = fs::read_dir(&temporary).unwrap().flatten();
            scratches.find_map(|scratch| fs::read_to_string(scratch.path().join("work/pid")).ok())
        });
        let threads = fs::read_dir(format!("/proc/{}/task", runner.id()))
            .unwrap()
            .flatten();
        let children: String = threads
            .flat_map(|thread| fs::read_to_string(thread.path().join("children")))
            .collect();
        let jvms: Vec<&str> = children.split_whitespace().collect();
        assert!(
            jvms.len() == 2 && jvms.contains(&game.as_str()),
            "the compiler and the game: {jvms:?}"
        );

        kill_process(Pid::from_child(&runner), signal).unwrap();
        runner.wait().unwrap();
        for jvm in jvms {
            let runs =
                || fs::read(format!("/proc/{jvm}/cmdline")).is_ok_and(|words| !words.is_empty());
            eventually("the JVM has ended", || (!runs()).then_some(()));
        }
        if signal == Signal::INT {
            assert_eq!(fs::read_dir(temporary).unwrap().count(), 0);
        }
    }
}
