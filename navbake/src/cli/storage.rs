//! The files that commands read and write.

use std::sync::{Mutex, PoisonError};

/// Held while an output is being replaced.
static WRITING: Mutex<()> = Mutex::new(());

/// Makes Ctrl-C wait for a write in progress, so that it leaves no temporary file behind.
pub(crate) fn finish_writing_on_interrupt() {
    // Without the handler Ctrl-C still ends the program, and earlier outputs are still whole.
    let _ = ctrlc::set_handler(|| uninterrupted(|| std::process::exit(130)));
}

/// Runs `write` to its end, even if Ctrl-C is pressed meanwhile.
pub(crate) fn uninterrupted<T>(write: impl FnOnce() -> T) -> T {
    let _writing = WRITING.lock().unwrap_or_else(PoisonError::into_inner);
    write()
}
