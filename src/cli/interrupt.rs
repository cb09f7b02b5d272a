//! Ctrl-C: work is asked to stop, and ended by force if it does not.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::error::Exit;
use crate::batch::Control;

/// One playthrough of millions of raids, or a pager that reads no more, would keep the user waiting longer.
const GRACE: Duration = Duration::from_millis(500);

pub static CONTROL: Control = Control::new();
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// The temporary files to delete on a forced end. Whoever holds this is not ended.
pub fn unfinished_files() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Where no handler can be set, Ctrl-C ends the process at once, which still leaves earlier reports whole.
pub fn watch() {
    _ = ctrlc::set_handler(|| {
        CONTROL.cancel();
        std::thread::sleep(GRACE);
        let files = unfinished_files();
        files.iter().for_each(|file| _ = std::fs::remove_file(file));
        std::process::exit(Exit::Interrupted as i32);
    });
}
