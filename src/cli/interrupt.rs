//! Ctrl-C, `kill` and a hang-up: work is asked to stop, and ended by force if it does not.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::error::Exit;
use crate::api::Progress;

/// One playthrough of millions of raids, or a pager that reads no more, would keep the user waiting longer.
const GRACE: Duration = Duration::from_millis(500);
/// Minutes of searching are worth a longer wait.
const GRACE_FOR_A_SUMMARY: Duration = Duration::from_secs(5);

static HAS_A_SUMMARY: AtomicBool = AtomicBool::new(false);
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// The temporary files to delete on a forced end. Whoever holds this is not ended.
pub fn unfinished_files() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a command that shows its best so far when it is interrupted.
pub fn leave_time_for_a_summary() {
    HAS_A_SUMMARY.store(true, Relaxed);
}

/// Cancels `work` on a signal. Has to be called before any thread is started.
pub fn watch(work: &Arc<Progress>) {
    let work = work.clone();
    let on_signal = move || stop(&work);
    // `ctrlc` takes over all three signals or none, and declines if we were told to ignore one, as under `nohup`.
    if ctrlc::try_set_handler(on_signal.clone()).is_err() {
        watch_all_but_hang_ups(on_signal);
    }
}

#[cfg(unix)]
fn watch_all_but_hang_ups(on_signal: impl Fn() + Send + 'static) {
    use nix::sys::signal::{SigSet, Signal};
    let signals = SigSet::from_iter([Signal::SIGINT, Signal::SIGTERM]);
    let watcher = move || _ = signals.wait().map(|_| on_signal());
    if signals.thread_block().is_ok() && std::thread::Builder::new().spawn(watcher).is_err() {
        _ = signals.thread_unblock();
    }
}

/// Ctrl-C then ends the process at once, like any other kill.
#[cfg(not(unix))]
fn watch_all_but_hang_ups(_: impl Fn()) {}

fn stop(work: &Progress) {
    work.cancel();
    std::thread::sleep(if HAS_A_SUMMARY.load(Relaxed) { GRACE_FOR_A_SUMMARY } else { GRACE });
    let files = unfinished_files();
    files.iter().for_each(|file| _ = std::fs::remove_file(file));
    std::process::exit(Exit::Interrupted as i32);
}
