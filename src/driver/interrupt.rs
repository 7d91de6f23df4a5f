//! Ctrl-C leaves no running program and no scratch folder behind.

use std::{fs, process};

use super::{scratch, tree};

/// From now on Ctrl-C, or a request to terminate, cleans up and exits with 130.
pub(crate) fn clean_up_on_interrupt() {
    // Without a handler the job can still be done, so a failure to set one is no error.
    let _ = ctrlc::set_handler(|| {
        let folders = scratch::folders();
        let _no_more_programs = tree::end_all();
        for folder in folders.iter() {
            // Another thread may still be writing there, which makes a removal fail.
            let _ = (0..10).find(|_| fs::remove_dir_all(folder).is_ok());
        }
        process::exit(130);
    });
}
