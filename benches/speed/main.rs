//! Times `testplan run`, `grade` and `suggest` against their baselines, in one run.
//!
//! `cargo bench --bench speed` runs every part. Name parts to run only those, and add `large` for
//! ten times each class: `cargo bench --bench speed -- pairs c large`. docs/speed.md has the method.

#[path = "../../tests/classes/mod.rs"]
pub mod classes;
#[path = "../../tests/programs/mod.rs"]
pub mod programs;

mod assignment;
mod cases;
mod measure;
mod nim;

use std::env;

use assignment::Language;
use cases::Form;

fn main() {
    // `cargo test --all-targets` starts benchmarks too, without this flag.
    if !env::args().any(|word| word == "--bench") {
        return;
    }
    let large = env::args().any(|word| word == "large");
    let named = Vec::from_iter(
        env::args()
            .skip(1)
            .filter(|word| !word.starts_with('-') && word != "large"),
    );
    let parts: [(&str, &dyn Fn()); 7] = [
        ("pairs", &|| cases::run(Form::Pairs)),
        ("turns", &|| cases::run(Form::Turns)),
        ("c", &|| assignment::run(Language::C, large)),
        ("python", &|| assignment::run(Language::Python, large)),
        ("java", &|| assignment::run(Language::Java, large)),
        ("nim", &|| nim::run(large)),
        ("suggest", &assignment::suggest),
    ];
    let known = parts.map(|(name, _)| name);
    assert!(
        named.iter().all(|it| known.contains(&it.as_str())),
        "the parts are {known:?}"
    );
    for (name, run) in parts {
        if named.is_empty() || named.iter().any(|it| it == name) {
            run();
        }
    }
}
