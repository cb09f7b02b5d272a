//! What all of the server's threads need: locks, threads for long work, and a way to refuse.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::api::Error;
use crate::scenario::{Diagnostic, Origin};

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does long work on threads of its own, so that the next move need not wait behind it.
pub fn aside<T: Send>(work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build();
    pool.map_err(|cause| refusal(format!("cannot start the threads: {cause}")))?.install(work)
}

pub fn refusal(message: impl Into<String>) -> Error {
    Diagnostic::error(&Origin::Default, message).into()
}
