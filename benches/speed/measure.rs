//! Wall-clock time and peak memory of a command.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

pub fn testplan(folder: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_testplan"));
    command.args(args).current_dir(folder).stdout(Stdio::null());
    // Cargo's library path would make every program that starts search more folders.
    command.env_remove("LD_LIBRARY_PATH");
    command
}

pub fn succeed(command: &mut Command) {
    assert!(command.status().unwrap().success(), "{command:?}");
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Runs the command, and gives the most memory that it held itself, without its children. Linux only.
pub fn peak_memory(command: &mut Command) -> String {
    let mut child = command.spawn().unwrap();
    let mut peak = None;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?
                .trim_end_matches("kB")
                .trim()
                .parse::<u64>()
                .ok()
        });
        peak = peak.max(kilobytes);
        thread::sleep(Duration::from_millis(10));
    }
    assert!(child.wait().unwrap().success(), "{command:?}");
    peak.map_or("unknown".to_owned(), |kilobytes| {
        format!("{} MB", kilobytes / 1024)
    })
}

pub const STUDENTS: usize = 200;

/// The time for all `students`, one after the other, from that for one in every `step`.
pub fn scaled_seconds<T>(students: &[T], step: usize, work: impl Fn(&T)) -> f64 {
    step as f64 * seconds(|| students.iter().step_by(step).for_each(work))
}

/// `ours` and `large` are the seconds and the memory of `grade`, on the class and on ten times as many.
pub fn report(
    what: &str,
    baseline_name: &str,
    baseline: f64,
    ours: (f64, String),
    large: Option<(f64, String)>,
) {
    println!("{STUDENTS} {what}\n  {baseline_name:36} {baseline:7.1} s");
    println!(
        "  {:36} {:7.1} s  {:.1} × as fast, {}",
        "testplan grade",
        ours.0,
        baseline / ours.0,
        ours.1
    );
    if let Some((time, memory)) = large {
        println!(
            "  {:36} {time:7.1} s  {:.1} × the time, {memory}",
            "ten times the class",
            time / ours.0
        );
    }
}
