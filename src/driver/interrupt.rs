//! Ctrl-C leaves no running program, scratch folder or half-written file behind.

use std::process;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};

use super::{scratch, tree};
use crate::files;
use crate::threads::lock;

static CATCHER: Mutex<Option<Sender<()>>> = Mutex::new(None);

/// For a command that Ctrl-C ends in good order: the next one is sent here, and only a second exits.
pub(crate) fn catch_interrupt() -> Receiver<()> {
    let (sender, receiver) = mpsc::channel();
    *lock(&CATCHER) = Some(sender);
    receiver
}

/// From now on Ctrl-C, or a request to terminate, cleans up and exits with 130.
pub(crate) fn clean_up_on_interrupt() {
    // Without a handler the job can still be done, so a failure to set one is no error.
    let _ = ctrlc::set_handler(|| {
        if lock(&CATCHER).take().is_some_and(|it| it.send(()).is_ok()) {
            return;
        }
        let _no_more_drafts = files::stop_writing();
        let folders = scratch::folders();
        let _no_more_programs = tree::end_all();
        for folder in folders.iter() {
            // Another thread may still be writing there, which makes a removal fail.
            let _ = (0..10).find(|_| scratch::remove(folder));
        }
        process::exit(130);
    });
}
