//! One test for each case under testplan/. They are found when the tests run, so a new text file
//! needs no edit here and no rebuild.

use std::panic;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use libtest_mimic::{Arguments, Completion, Trial};
use nim_testplan::harness::{Harness, Tested};

fn main() -> ExitCode {
    let arguments = Arguments::from_args();
    let harness = match Harness::open(Path::new(env!("CARGO_BIN_EXE_testplan"))) {
        Ok(harness) => Arc::new(harness),
        Err(problem) => {
            eprintln!("error: {problem}");
            return ExitCode::FAILURE;
        }
    };
    silence_insta_panics();
    let trials: Vec<Trial> = (harness.names().enumerate())
        .map(|(index, name)| {
            let harness = Arc::clone(&harness);
            Trial::ignorable_test(name, move || match harness.run(index, assert_snapshot)? {
                Tested::Passed => Ok(Completion::Completed),
                Tested::Skipped(reason) => Ok(Completion::ignored_with(reason)),
            })
        })
        .collect();
    let rows = trials.len() as u64;
    let conclusion = libtest_mimic::run(&arguments, trials);
    for note in harness.notes() {
        eprintln!("note: {note}");
    }
    if conclusion.num_ignored == rows && !arguments.bench {
        eprintln!("error: every row was skipped, so nothing was tested");
        return ExitCode::FAILURE;
    }
    conclusion.exit_code()
}

/// Hands the conversation to insta, which keeps a changed one for `cargo insta review`.
///
/// The verdict stays with the runner, because `INSTA_FORCE_PASS` would turn a mismatch green.
fn assert_snapshot(file: &Path, conversation: &str) {
    let (Some(folder), Some(name)) = (file.parent(), file.file_stem()) else {
        return;
    };
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(folder);
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let _bound = settings.bind_to_scope();
    let name = name.to_string_lossy();
    let _ = panic::catch_unwind(|| insta::assert_snapshot!(&*name, conversation));
}

/// A mismatch is explained by the row's own message, and needs no backtrace.
fn silence_insta_panics() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let message = panic.payload().downcast_ref::<String>();
        if !message.is_some_and(|message| message.starts_with("snapshot assertion")) {
            usual(panic);
        }
    }));
}
