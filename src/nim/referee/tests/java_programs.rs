//! The long run of the Java test programs. It stands here, and not in tests/java/, so that one
//! compiler and one build of each program serve all the seeds.

#[path = "../../../../tests/programs/mod.rs"]
mod programs;

use std::path::Path;
use std::time::Duration;

use crate::driver::Scratch;
use crate::nim::referee::{Rule, check::check};
use crate::program::Program;
use crate::referee::Options;

#[test]
#[ignore = "takes minutes, and needs a JDK"]
fn twenty_seeds_of_every_java_program() {
    let mut wrong = Vec::new();
    for (name, expected) in programs::all() {
        if !expected.is_java() || expected.status.is_some() {
            continue;
        }
        let scratch = Scratch::new().unwrap();
        let program = Program::open(
            ".",
            &expected.write_to(scratch.path()),
            Path::new("testplan"),
            &Default::default(),
        )
        .unwrap();
        assert!(program.is_seeded(), "{name}");
        for seed in 1..=20 {
            let mut options = Options {
                seed,
                ..Options::default()
            };
            options.limits.time = Duration::from_secs(1);
            let checked = check(&program, &options);
            let faults = expected.misjudged(checked.status.id(), |id| {
                let index = Rule::ALL.iter().position(|rule| rule.id() == id).unwrap();
                checked.rulings[index].verdict.id().to_owned()
            });
            if !faults.is_empty() {
                wrong.push(format!(
                    "{name} ({}), seed {seed}: {}",
                    expected.about,
                    faults.join("; ")
                ));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
