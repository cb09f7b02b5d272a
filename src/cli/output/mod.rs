//! Writes a command's files all together or not at all, and loses no file that `sim` did not write or that was edited.
//!
//! A command names its files in a [`Plan`] before any long work. Each is written to a temporary file, and
//! [`Output::commit`] swaps them all in, together with each folder's list of checksums.

mod checksums;
mod claim;
mod destination;
mod folder;
mod keep;
mod pending;
mod place;
mod spreadsheets;
mod swap;

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use self::checksums::checksum;
use self::claim::{Claims, Planned};
pub use self::destination::Destination;
use self::destination::FolderKind;
use self::folder::{MadeFolders, Turn};
use self::pending::{Pending, Staged};
use self::place::{folder_of, real_folder};
pub use self::spreadsheets::has_extension;
use self::spreadsheets::{folder_named_like_a_workbook, warning};
use self::swap::{Change, Marker};
use super::console::Console;
use super::error::Error;
use super::interrupt::unfinished_files;
use crate::scenario::{Scenario, relative_path};

pub struct Plan<'a> {
    /// The command's name, or `run`.
    job: &'static str,
    destination: Destination,
    inputs: &'a [PathBuf],
    writes: Vec<Planned>,
    drops: Vec<Planned>,
}

impl<'a> Plan<'a> {
    pub fn new(job: &'static str, destination: Destination, inputs: &'a [PathBuf]) -> Self {
        Self { job, destination, inputs, writes: Vec::new(), drops: Vec::new() }
    }

    /// For a command that writes this one file, and has no folder of reports.
    pub fn only(job: &'static str, path: &Path, inputs: &'a [PathBuf]) -> Self {
        let folder = if place::is_stream(path) { Path::new(".") } else { folder_of(path) };
        let destination = Destination { folder: folder.into(), kind: FolderKind::OneFile };
        Self::new(job, destination, inputs).elsewhere(&Some(path.into()), "--output")
    }

    /// Files in the folder. One that the command does not write after all stays as it is.
    pub fn files<'n>(self, names: impl IntoIterator<Item = &'n str>) -> Self {
        names.into_iter().fold(self, |plan, name| plan.file_if(true, name))
    }

    /// A file that only some runs write. The others remove a copy that an earlier run left.
    pub fn file_if(mut self, is_written: bool, name: &str) -> Self {
        let list = if is_written { &mut self.writes } else { &mut self.drops };
        list.push((self.destination.path(name), "--out"));
        self
    }

    /// A file at a path that an option names, if it was given.
    pub fn elsewhere(mut self, path: &Option<PathBuf>, option: &'static str) -> Self {
        self.writes.extend(path.clone().map(|path| (path, option)));
        self
    }

    /// Finds out now, before any long work, whether all of it can be written.
    pub fn prepare(self, console: &Console) -> Result<Output, Error> {
        let folder = self.destination.folder.clone();
        folder_named_like_a_workbook(&folder).inspect(|text| console.complain(&warning(text)));
        let mut made = MadeFolders::default();
        let homes = self.writes.iter().filter(|(path, _)| !place::is_stream(path)).map(|(path, _)| folder_of(path));
        for folder in [folder.as_path()].into_iter().chain(homes) {
            made.make(folder).map_err(|error| Error::cannot_write(folder, error))?;
        }
        let claims = Claims::new(self.destination, self.writes, self.drops, self.inputs)?;
        let turn = Turn::take(claims.folders())?;
        turn.clear_abandoned();
        Marker::left_in(&folder).for_each(|warning| console.complain(&warning));
        claims.check_before_the_work(&turn)?;
        Ok(Output {
            job: self.job,
            folder,
            claims,
            console: console.clone(),
            staged: Vec::new(),
            streams: Vec::new(),
            warnings: Vec::new(),
            _made: made,
        })
    }
}

pub struct Output {
    job: &'static str,
    folder: PathBuf,
    claims: Claims,
    console: Console,
    staged: Vec<Staged>,
    streams: Vec<(Vec<u8>, PathBuf)>,
    /// Shown once the files are in place.
    warnings: Vec<String>,
    /// Last, so that the temporary files have gone when it is dropped.
    _made: MadeFolders,
}

/// Writes what a file holds.
pub type Content<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'a>;

impl Output {
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// What a file in the folder writes after `extends`.
    pub fn path_back_to(&self, scenario: &Scenario) -> String {
        // The path climbs out of the folder, so it has to start from where that really is, behind any link.
        let base = real_folder(scenario.folder()).join(scenario.path().file_name().unwrap_or_default());
        let path = relative_path(&base, &real_folder(&self.folder));
        // No way leads to another drive, and there the path is better as it was typed than as the share behind it.
        if Path::new(&path).is_absolute() { relative_path(scenario.path(), &real_folder(&self.folder)) } else { path }
    }

    pub fn write(&mut self, name: &str, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        self.write_to(&self.path(name), content)
    }

    pub fn text(&mut self, name: &str, text: &str) -> Result<(), Error> {
        self.write(name, |out| out.write_all(text.as_bytes()))
    }

    /// `path` has to be in the plan.
    pub fn write_to(
        &mut self,
        path: &Path,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let mut file = self.open(path)?;
        let warning = file.fill(content).map_err(|error| Error::cannot_write(path, error))?;
        self.add(file, warning);
        Ok(())
    }

    /// As if each were written in turn, but on all threads.
    pub fn write_all(&mut self, files: Vec<(PathBuf, Content)>) -> Result<(), Error> {
        // Opening takes the folder's lock, so threads would only wait for each other.
        let opened = files.iter().map(|(path, _)| self.open(path)).collect::<Result<Vec<_>, _>>()?;
        let fill = |(mut file, (path, content)): (Pending, (PathBuf, Content))| {
            self.console.progress.go_on()?;
            let warning = file.fill(content).map_err(|error| Error::cannot_write(&path, error))?;
            Ok((file, warning))
        };
        let filled: Vec<Result<_, Error>> = opened.into_par_iter().zip(files).with_max_len(1).map(fill).collect();
        filled.into_iter().try_for_each(|filled| filled.map(|(file, warning)| self.add(file, warning)))
    }

    fn open(&self, path: &Path) -> Result<Pending, Error> {
        self.console.progress.go_on()?;
        let unplanned = || io::Error::other("it is not among the files that this command planned");
        let place = self.claims.place_of(path).ok_or_else(unplanned);
        place.and_then(Pending::open).map_err(|error| Error::cannot_write(path, error))
    }

    fn add(&mut self, file: Pending, warning: Option<String>) {
        self.warnings.extend(warning);
        match file {
            Pending::File(staged) => self.staged.push(staged),
            Pending::Stream(bytes, path) => self.streams.push((bytes, path)),
        }
    }

    pub fn warn(&mut self, warnings: Vec<String>) {
        self.warnings.extend(warnings);
    }

    pub fn commit(self) -> Result<(), Error> {
        for (bytes, path) in &self.streams {
            match append(path, bytes) {
                Err(error) if error.kind() != ErrorKind::BrokenPipe => return Err(Error::cannot_write(path, error)),
                _ => {}
            }
        }
        let notices = self.put_files_in_place()?;
        notices.iter().for_each(|notice| self.console.complain(notice));
        self.warnings.iter().for_each(|text| self.console.complain(&warning(text)));
        Ok(())
    }

    /// Returns a notice for each file that it kept aside.
    fn put_files_in_place(&self) -> Result<Vec<String>, Error> {
        let mut turn = Turn::take(self.claims.folders())?;
        let mut files = Vec::new();
        for Staged { claim, file, path } in &self.staged {
            // Windows lets nobody read a locked file, and the next run would take it for open in a spreadsheet.
            _ = file.unlock();
            let checksum = checksum(path).map_err(|error| Error::cannot_write(&claim.shown, error))?;
            files.push((claim, Some(&**path), Some(self.claims.entry(claim, checksum))));
        }
        files.extend(self.claims.stale(&turn).into_iter().map(|claim| (claim, None, None)));
        // During a long run, a file may have been opened, edited or put there.
        let kept = self.claims.check(&turn, files.iter().map(|(claim, _, entry)| (*claim, entry.as_ref())))?;
        let entries: Vec<_> = files.iter().map(|(claim, _, entry)| (&*claim.real, entry.as_ref())).collect();
        let lists = turn.stage_lists(&entries)?;

        // The lists go first, so that after a kill each new file is on one.
        let lists = lists.iter().map(|(real, new)| Change { shown: real, real, new: Some(new), kept: None });
        let reports = files.iter().zip(&kept).map(|(&(claim, new, _), kept)| Change {
            shown: &claim.shown,
            real: &claim.real,
            new,
            kept: kept.as_ref().map(|(path, _)| &**path),
        });
        let _not_to_be_ended = unfinished_files();
        self.console.progress.go_on()?;
        swap::swap(&Marker::new(&self.folder, self.job), &lists.chain(reports).collect::<Vec<_>>())?;
        let kept = files.iter().zip(kept.iter()).filter_map(|((claim, ..), kept)| Some((claim, kept.as_ref()?)));
        Ok(kept.map(|(claim, (path, reason))| reason.notice(&claim.shown, path)).collect())
    }
}

fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut stream = File::options().append(true).create(place::is_step_summary(path)).open(path)?;
    // Markdown would take the first line for the end of what is there.
    if place::is_step_summary(path) && stream.metadata()?.len() > 0 {
        stream.write_all(b"\n")?;
    }
    stream.write_all(bytes)
}
