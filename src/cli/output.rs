//! Writes a command's files all together or not at all. Each goes to a temporary file, and is renamed at the end.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::error::Error;
use super::interrupt::{CONTROL, unfinished_files};

const PREFIX: &str = ".sim-unfinished-";

pub struct Output {
    folder: PathBuf,
    /// Folders that were made for this, innermost last. They go again if nothing is written.
    made: Vec<PathBuf>,
    inputs: Vec<PathBuf>,
    staged: Vec<(NamedTempFile, PathBuf)>,
    /// For things like `/dev/stdout`, which can be written to but not replaced.
    streams: Vec<(Vec<u8>, PathBuf)>,
    stale: Vec<PathBuf>,
}

fn is_stream(path: &Path) -> bool {
    path.starts_with("/dev") && !path.starts_with("/dev/shm")
        || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

impl Output {
    /// Finds out now, before any long work, whether `names` in `folder` and the `others` can be written.
    pub fn prepare(
        folder: PathBuf,
        names: &[&str],
        others: &[&Option<PathBuf>],
        inputs: &[PathBuf],
    ) -> Result<Self, Error> {
        let inputs = inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
        let mut output =
            Self { folder, made: Vec::new(), inputs, staged: Vec::new(), streams: Vec::new(), stale: Vec::new() };
        let mut paths: Vec<PathBuf> = names.iter().map(|name| output.path(name)).collect();
        for other in others.iter().copied().flatten().filter(|other| !is_stream(other)) {
            if paths.iter().any(|path| std::path::absolute(path).ok() == std::path::absolute(other).ok()) {
                return Err(Error::cannot_write(other, "another report of this command goes there"));
            }
            paths.push(other.clone());
        }
        for path in &paths {
            output.claim(path)?;
        }
        paths.dedup_by(|a, b| folder_of(a) == folder_of(b));
        for folder in paths.iter().map(|path| folder_of(path)) {
            output.make(folder).and_then(|()| stage_in(folder)).map_err(|error| Error::cannot_write(folder, error))?;
            clear_abandoned(folder);
        }
        Ok(output)
    }

    fn claim(&self, path: &Path) -> Result<(), Error> {
        if path.is_dir() {
            Err(Error::cannot_write(path, "a folder has that name"))
        } else if path.canonicalize().is_ok_and(|real| self.inputs.contains(&real)) {
            Err(Error::cannot_write(
                path,
                "it is an input of this very command. Copy it elsewhere, or choose another --out",
            ))
        } else {
            Ok(())
        }
    }

    fn make(&mut self, folder: &Path) -> io::Result<()> {
        if let Some(file) = folder.ancestors().find(|ancestor| ancestor.exists()).filter(|existing| !existing.is_dir())
        {
            return Err(io::Error::other(format!("{} is a file, not a folder", file.display())));
        }
        let missing: Vec<_> = folder.ancestors().take_while(|ancestor| !ancestor.exists()).map(PathBuf::from).collect();
        self.made.extend(missing.into_iter().rev());
        fs::create_dir_all(folder)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub fn write(&mut self, name: &str, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        self.write_to(&self.path(name), content)
    }

    pub fn text(&mut self, name: &str, text: &str) -> Result<(), Error> {
        self.write(name, |out| out.write_all(text.as_bytes()))
    }

    pub fn write_to(
        &mut self,
        path: &Path,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        CONTROL.go_on().map_err(|_| Error::Interrupted)?;
        let written = if is_stream(path) {
            let mut bytes = Vec::new();
            content(&mut bytes).map(|()| self.streams.push((bytes, path.into())))
        } else {
            stage_in(folder_of(path)).and_then(|file| {
                let mut out = BufWriter::with_capacity(1 << 16, file.as_file());
                content(&mut out).and_then(|()| out.flush())?;
                drop(out);
                self.staged.push((file, path.into()));
                Ok(())
            })
        };
        written.map_err(|error| Error::cannot_write(path, error))
    }

    /// Removes a file that an earlier run wrote and this one does not, if its first line shows that it is ours.
    pub fn drop_stale(&mut self, name: &str, opening: &str) {
        let (path, mut start) = (self.path(name), Vec::new());
        let read = path.is_file() && File::open(&path).and_then(|file| file.take(256).read_to_end(&mut start)).is_ok();
        let start = String::from_utf8_lossy(&start).replace(';', ",");
        if read && start.trim_start_matches('\u{feff}').starts_with(opening) && self.claim(&path).is_ok() {
            self.stale.push(path);
        }
    }

    pub fn commit(mut self) -> Result<(), Error> {
        for (bytes, path) in &self.streams {
            let written = File::options().append(true).open(path).and_then(|mut stream| stream.write_all(bytes));
            written.or_else(|error| {
                if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(Error::cannot_write(path, error)) }
            })?;
        }
        let _not_to_be_ended = unfinished_files();
        CONTROL.go_on().map_err(|_| Error::Interrupted)?;
        for (file, path) in std::mem::take(&mut self.staged) {
            file.persist(&path).map_err(|error| {
                Error::cannot_write(&path, format!("{}. If it is open in a spreadsheet, close it", error.error))
            })?;
        }
        self.stale.iter().try_for_each(|path| fs::remove_file(path).map_err(|error| Error::cannot_write(path, error)))
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        self.staged.clear();
        self.made.iter().rev().for_each(|folder| _ = fs::remove_dir(folder));
    }
}

/// The file is locked for as long as it is in use, which tells it from one that a killed run left behind.
fn stage_in(folder: &Path) -> io::Result<NamedTempFile> {
    let mut unfinished = unfinished_files();
    // Opened like any other file, so that the report gets ordinary permissions.
    let file = tempfile::Builder::new().prefix(PREFIX).make_in(folder, |path| File::create_new(path))?;
    _ = file.as_file().try_lock();
    unfinished.push(file.path().into());
    Ok(file)
}

fn clear_abandoned(folder: &Path) {
    let ours = folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX));
    for path in ours.map(|entry| entry.path()).filter(|path| path.is_file()) {
        if File::open(&path)
            .is_ok_and(|file| file.metadata().is_ok_and(|found| found.len() > 0) && file.try_lock().is_ok())
        {
            _ = fs::remove_file(path);
        }
    }
}
