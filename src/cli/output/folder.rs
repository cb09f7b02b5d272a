//! Folders: making them, taking turns in them, and the temporary files there.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempPath;

use super::checksums::{Checksums, Entry};
use super::place::folder_of;
use crate::cli::error::Error;
use crate::cli::interrupt::unfinished_files;
use crate::file_system::patiently;

const UNFINISHED: &str = ".sim-unfinished-";
const LOCK: &str = ".sim-lock";
/// Each waits a millisecond longer, so these come to half a minute.
const MOST_TURNS_TO_WAIT: u64 = 250;

/// Innermost last. Those that stay empty go again.
#[derive(Default)]
pub struct MadeFolders(Vec<PathBuf>);

impl MadeFolders {
    pub fn make(&mut self, folder: &Path) -> io::Result<()> {
        let missing: Vec<&Path> = folder.ancestors().take_while(|step| !Path::new(".").join(step).is_dir()).collect();
        for step in missing.into_iter().rev() {
            match fs::create_dir(step) {
                Ok(()) => self.0.push(step.into()),
                Err(_) if step.is_dir() => {}
                Err(_) if step.is_file() => {
                    return Err(io::Error::other(format!("{} is a file, not a folder", step.display())));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

impl Drop for MadeFolders {
    fn drop(&mut self) {
        self.0.iter().rev().for_each(|folder| _ = fs::remove_dir(folder));
    }
}

/// While this lives, no other `sim` looks at or changes the folder's files. It is held for moments, never during play.
struct Lock {
    file: File,
    path: PathBuf,
}

impl Lock {
    fn wait_for(folder: &Path) -> io::Result<Self> {
        let path = folder.join(LOCK);
        for turn in 0..MOST_TURNS_TO_WAIT {
            // On Windows and network shares a removed file keeps its name while anybody has it open, so all have to let go.
            std::thread::sleep(Duration::from_millis(turn));
            let file = patiently(|| File::options().read(true).write(true).create(true).truncate(false).open(&path))?;
            // On a file system without locks, one run at a time still has to work.
            _ = file.lock();
            if file.metadata()?.len() == 0 {
                return Ok(Self { file, path });
            }
        }
        Err(io::Error::other(format!("{LOCK} is in the way. If no other sim is running, delete it")))
    }
}

impl Drop for Lock {
    /// Whoever waits for this file finds it marked as removed, and makes a new one.
    fn drop(&mut self) {
        if fs::remove_file(&self.path).is_ok() {
            _ = self.file.set_len(1);
        }
    }
}

/// A command's turn in all of its folders, each with its list of checksums.
pub struct Turn(Vec<(Lock, Checksums)>);

impl Turn {
    pub fn take<'a>(folders: impl Iterator<Item = &'a Path>) -> Result<Self, Error> {
        let enter = |folder| {
            let lock = Lock::wait_for(folder).map_err(|error| Error::cannot_write(folder, error))?;
            let unreadable = |error| Error::cannot_write(&Checksums::path_in(folder), error);
            Ok((lock, Checksums::read(folder).map_err(unreadable)?))
        };
        // In one order for all runs, so that no two wait for each other.
        folders.collect::<BTreeSet<_>>().into_iter().map(enter).collect::<Result<_, _>>().map(Self)
    }

    pub fn entry_of(&self, real: &Path) -> Option<&Entry> {
        self.0.iter().find(|(_, list)| list.path().parent() == real.parent())?.1.entry_of(real)
    }

    /// Writes the list of each folder that has one of these files. Returns where each goes, and its temporary file.
    pub fn stage_lists(&mut self, files: &[(&Path, Option<&Entry>)]) -> Result<Vec<(PathBuf, TempPath)>, Error> {
        let mut staged = Vec::new();
        for (_, list) in &mut self.0 {
            let path = list.path().to_path_buf();
            let mut own = files.iter().filter(|(file, _)| file.parent() == path.parent()).peekable();
            if own.peek().is_some() {
                list.update(own.map(|&(file, entry)| (file, entry.cloned())));
                let written = temporary_file(&path).and_then(|(file, new)| list.write(file).map(|()| new));
                staged.push((path.clone(), written.map_err(|error| Error::cannot_write(&path, error))?));
            }
        }
        Ok(staged)
    }

    /// Removes the temporary files of killed runs.
    pub fn clear_abandoned(&self) {
        let entries = self.0.iter().flat_map(|(lock, _)| folder_of(&lock.path).read_dir()).flatten().flatten();
        for path in entries
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(UNFINISHED))
            .map(|entry| entry.path())
        {
            if path.is_file() && File::open(&path).is_ok_and(|file| file.try_lock().is_ok()) {
                _ = fs::remove_file(path);
            }
        }
    }
}

/// A locked temporary file that is to become `real`, with the permissions that `real` has.
pub fn stage(real: &Path) -> io::Result<(File, TempPath)> {
    // Until it is locked, another run would take it for abandoned.
    let _lock = Lock::wait_for(folder_of(real))?;
    temporary_file(real)
}

fn temporary_file(real: &Path) -> io::Result<(File, TempPath)> {
    let mut unfinished = unfinished_files();
    // Opened like any other file, so that a new report gets ordinary permissions.
    let staged = tempfile::Builder::new().prefix(UNFINISHED).make_in(folder_of(real), |path| File::create_new(path))?;
    let (file, path) = staged.into_parts();
    _ = file.try_lock();
    unfinished.push(path.to_path_buf());
    if let Ok(earlier) = fs::metadata(real) {
        // Each is refused to some users, or on some file systems, which is no reason to go without a report.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            _ = fchown(&file, None, Some(earlier.gid()));
            _ = fchown(&file, Some(earlier.uid()), None);
        }
        _ = file.set_permissions(earlier.permissions());
    }
    Ok((file, path))
}
