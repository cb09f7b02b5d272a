//! What file systems do that a program has to allow for, above all on Windows.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The waits double from a millisecond, so these come to two seconds.
const WAITS: u32 = 11;

/// The one name of something that exists, without the `\\?\` of Windows. RAM disks and some mounted drives know no such name.
pub fn real_path(path: &Path) -> Option<PathBuf> {
    dunce::canonicalize(path).or_else(|_| std::path::absolute(path)).ok().filter(|real| real.exists())
}

/// Windows' `ERROR_SHARING_VIOLATION` and `ERROR_LOCK_VIOLATION`.
pub fn is_held_by_another_program(error: &io::Error) -> bool {
    cfg!(windows) && matches!(error.raw_os_error(), Some(32 | 33))
}

/// A virus scanner holds each new file for a moment, and a name that was just deleted is not always free at once.
pub fn patiently<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let may_pass = |error: &io::Error| {
        is_held_by_another_program(error)
            || matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ResourceBusy)
    };
    for wait in 0..WAITS {
        match attempt() {
            Err(error) if may_pass(&error) => std::thread::sleep(Duration::from_millis(1 << wait)),
            outcome => return outcome,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_may_pass_is_tried_again() {
        for (kind, attempts) in [(ErrorKind::PermissionDenied, 4), (ErrorKind::NotFound, 1)] {
            let mut made = 0;
            let outcome = patiently(|| {
                made += 1;
                if made < 4 { Err(kind.into()) } else { Ok(()) }
            });
            assert_eq!((made, outcome.is_ok()), (attempts, attempts == 4));
        }
    }
}
