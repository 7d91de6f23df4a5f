//! Cases of ten inputs each, turn by turn, against loops that only pipe the input in.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;

use tempfile::TempDir;

use crate::measure::{median, peak_memory, seconds, succeed, testplan};

const CASES: usize = 200;
const ROUNDS: usize = 21;

pub fn run() {
    let (small, large) = (plan(CASES), plan(10 * CASES));
    let folder = small.path();
    let script =
        format!("for ((n = 0; n < {CASES}; n++)); do ./game < input/$n > /dev/null || exit; done");
    let shell_loop = || {
        succeed(
            Command::new("bash")
                .args(["-c", &script])
                .current_dir(folder)
                .env_remove("LD_LIBRARY_PATH"),
        )
    };
    let contenders: [(&str, &dyn Fn()); 5] = [
        ("a serial shell loop, piped input", &shell_loop),
        ("a serial Rust loop, piped input", &|| piped(folder, 1)),
        ("a Rust loop on every core, piped input", &|| {
            piped(folder, thread::available_parallelism().unwrap().get())
        }),
        ("testplan run", &|| succeed(&mut testplan(folder, &["run"]))),
        ("testplan run, ten times the cases", &|| {
            succeed(&mut testplan(large.path(), &["run"]))
        }),
    ];
    // In turn, so that a slow spell of the machine falls on all alike.
    let rounds: Vec<[f64; 5]> = (0..ROUNDS)
        .map(|_| contenders.map(|(_, work)| seconds(work)))
        .collect();
    let times: [f64; 5] =
        std::array::from_fn(|index| median(rounds.iter().map(|round| round[index]).collect()));
    println!("{CASES} cases of ten inputs, the median of {ROUNDS} rounds");
    for ((name, _), time) in contenders.iter().zip(times) {
        println!(
            "  {name:40} {time:7.3} s  {:5.2} × the shell loop",
            time / times[0]
        );
    }
    let memory = peak_memory(&mut testplan(large.path(), &["run"]));
    println!(
        "  ten times the cases: {:.1} × the time, {memory}",
        times[4] / times[3]
    );
}

fn plan(cases: usize) -> TempDir {
    let folder = TempDir::new().unwrap();
    let path = |name: &str| folder.path().join(name);
    succeed(
        Command::new("cc")
            .args(["-O2", "-o"])
            .arg(path("game"))
            .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/game.c")),
    );
    fs::create_dir(path("input")).unwrap();
    fs::create_dir(path("testplan")).unwrap();
    fs::write(path("testplan/plan.toml"), "run = \"./game\"\n").unwrap();
    for case in 0..cases {
        let counts = (0..10).map(|turn| (case + turn) % 900);
        let left = 10_000 - counts.clone().sum::<usize>();
        let lines = |prefix: &str| {
            counts
                .clone()
                .map(|count| format!("{prefix}{count}\n"))
                .collect::<String>()
        };
        fs::write(path(&format!("input/{case}")), lines("")).unwrap();
        fs::write(
            path(&format!("testplan/{case}.txt")),
            format!("{}{left} are left\n", lines("> ")),
        )
        .unwrap();
    }
    succeed(&mut testplan(folder.path(), &["accept"]));
    folder
}

/// The least that any runner without turns has to do: start the program and collect its output.
fn piped(folder: &Path, threads: usize) {
    thread::scope(|scope| {
        for first in 0..threads {
            scope.spawn(move || {
                for case in (first..CASES).step_by(threads) {
                    let input = File::open(folder.join(format!("input/{case}"))).unwrap();
                    let mut game = Command::new(folder.join("game"));
                    let ran = game
                        .env_remove("LD_LIBRARY_PATH")
                        .stdin(input)
                        .stderr(Stdio::null())
                        .output()
                        .unwrap();
                    assert!(ran.stdout.ends_with(b"are left\n"));
                }
            });
        }
    });
}
