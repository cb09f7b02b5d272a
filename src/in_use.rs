//! Whether another program has a file open.

use std::fs::{File, TryLockError};
use std::path::Path;

use crate::file_system::{is_held_by_another_program, patiently};

pub const CLOSE_IT: &str = "close it in Excel, or in whatever has it open, and run this again";

/// What to do about it, if so.
pub fn in_use(path: &Path) -> Option<String> {
    // Excel lets others read a file that it has open, so only asking to write shows it.
    let is_read_only = path.metadata().is_ok_and(|found| found.permissions().readonly());
    let is_locked = match patiently(|| File::options().read(true).write(cfg!(windows) && !is_read_only).open(path)) {
        Ok(file) => matches!(file.try_lock(), Err(TryLockError::WouldBlock)),
        Err(error) => is_held_by_another_program(&error),
    };
    if is_locked {
        return Some(CLOSE_IT.into());
    }
    // These outlive a crash, so they count only where the system itself would not tell.
    let name = path.file_name().filter(|_| !cfg!(windows))?.display();
    let signs = [format!("~${name}"), format!(".~lock.{name}#")];
    let sign = signs.iter().find(|sign| path.with_file_name(sign).exists())?;
    Some(format!(
        "close it in Excel or LibreOffice, and run this again. If it is not open, delete the hidden file {sign} beside it"
    ))
}
