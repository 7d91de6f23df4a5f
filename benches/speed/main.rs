//! Times `testplan run` and `testplan grade` against their baselines, in one run.
//!
//! `cargo bench --bench speed` runs every part, in about 15 minutes. Name parts to run only those:
//! `cargo bench --bench speed -- cases class`. It needs `cc`, `bash` and a JDK.

#[path = "../../tests/classes/mod.rs"]
pub mod classes;
#[path = "../../tests/programs/mod.rs"]
pub mod programs;

mod cases;
mod class;
mod measure;

use std::env;

fn main() {
    let named: Vec<String> = env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let is_wanted = |part: &str| named.is_empty() || named.iter().any(|name| name == part);
    // `cargo test --all-targets` starts benchmarks too, without this flag.
    if !env::args().any(|word| word == "--bench") {
        return;
    }
    if is_wanted("cases") {
        cases::run();
    }
    if is_wanted("class") || is_wanted("large-class") {
        class::run(is_wanted("class"), is_wanted("large-class"));
    }
}
