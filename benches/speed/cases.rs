//! `testplan run` on a small C program, against loops that only pipe the input in.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;

use tempfile::TempDir;

use crate::measure::{median, peak_memory, seconds, succeed, testplan};

const CASES: usize = 200;
const ROUNDS: usize = 21;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// Ten inputs, turn by turn, and a snapshot.
    Turns,
    /// The same inputs as one `.in`, with a `.out`.
    Pairs,
}

pub fn run(form: Form) {
    let (small, large) = (plan(form, CASES), plan(form, 10 * CASES));
    let folder = small.path();
    // The loops get the program ready built, so testplan does too.
    let args: &[&str] = match form {
        Form::Turns => &["run"],
        Form::Pairs => &["run", "--program", "./game"],
    };
    let contenders: [(&str, &dyn Fn()); 4] = [
        ("the loop", &|| piped(folder, 1)),
        ("the loop on every core", &|| {
            piped(folder, thread::available_parallelism().unwrap().get())
        }),
        ("testplan run", &|| succeed(&mut testplan(folder, args))),
        ("testplan run, ten times the cases", &|| {
            succeed(&mut testplan(large.path(), args))
        }),
    ];
    // In turn, so that a slow spell of the machine falls on all alike.
    let rounds: Vec<[f64; 4]> = (0..ROUNDS)
        .map(|_| contenders.map(|(_, work)| seconds(work)))
        .collect();
    let times: [f64; 4] =
        std::array::from_fn(|index| median(rounds.iter().map(|round| round[index]).collect()));
    let what = if form == Form::Turns {
        "cases of ten turns"
    } else {
        "pairs"
    };
    println!("{CASES} {what}, the median of {ROUNDS} rounds");
    for ((name, _), time) in contenders.iter().zip(times) {
        println!(
            "  {name:36} {time:7.3} s  {:5.2} × the loop",
            time / times[0]
        );
    }
    let memory = peak_memory(&mut testplan(large.path(), args));
    println!(
        "  ten times the cases: {:.1} × the time, {memory}",
        times[3] / times[2]
    );
}

fn plan(form: Form, cases: usize) -> TempDir {
    let folder = TempDir::new().unwrap();
    let path = |name: &str| folder.path().join(name);
    let write = |name: &str, text: &str| fs::write(path(name), text).unwrap();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/game.c");
    succeed(
        Command::new("cc")
            .args(["-O2", "-o"])
            .arg(path("game"))
            .arg(source),
    );
    fs::create_dir(path("input")).unwrap();
    fs::create_dir(path("testplan")).unwrap();
    for case in 0..cases {
        let (mut left, mut input, mut turns, mut output) =
            (10_000, String::new(), String::new(), String::new());
        for count in (0..10).map(|turn| (case + turn) % 900) {
            input += &format!("{count}\n");
            turns += &format!("> {count}\n");
            output += &format!("The pile has {left}\nHow many? ");
            left -= count;
        }
        write(&format!("input/{case}"), &input);
        if form == Form::Turns {
            write(
                &format!("testplan/{case}.txt"),
                &format!("{turns}{left} are left\n"),
            );
        } else {
            write(&format!("testplan/{case}.in"), &input);
            write(
                &format!("testplan/{case}.out"),
                &format!("{output}{left} are left\n"),
            );
        }
    }
    if form == Form::Turns {
        write("testplan/plan.toml", "run = \"./game\"\n");
        succeed(&mut testplan(folder.path(), &["accept"]));
    } else {
        write("assignment.toml", "language = \"c\"\n");
    }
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
