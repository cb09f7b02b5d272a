//! Writes a command's files all together or not at all, and never over a file that `sim` did not write.
//!
//! A command names its files in a [`Plan`] before any long work. Each is written to a temporary file, and
//! [`Output::commit`] swaps them all in. A new kind of file needs a line in `ours.rs`, and nothing else here.

mod claim;
mod folder;
mod in_use;
mod ours;
mod place;
mod seal;
mod spreadsheets;
mod swap;

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use self::claim::{Claim, Claims};
use self::folder::{MadeFolders, Turn};
pub use self::ours::Kind;
use self::place::{Place, folder_of};
pub use self::seal::{sealed, sealed_alone, sealed_workbook};
pub use self::spreadsheets::has_extension;
use self::spreadsheets::{RowCounter, folder_named_like_a_workbook, warning};
use self::swap::{Change, Marker};
use super::console::Console;
use super::error::Error;
use super::interrupt::{CONTROL, unfinished_files};
use crate::scenario::{Scenario, relative_path};

pub struct Plan<'a> {
    /// The command's name, or `run`.
    job: &'static str,
    folder: PathBuf,
    inputs: &'a [PathBuf],
    writes: Vec<(PathBuf, Kind)>,
    drops: Vec<(PathBuf, Kind)>,
}

impl<'a> Plan<'a> {
    pub fn new(job: &'static str, folder: PathBuf, inputs: &'a [PathBuf]) -> Self {
        Self { job, folder, inputs, writes: Vec::new(), drops: Vec::new() }
    }

    /// For a command that writes this one file, and has no folder of reports.
    pub fn only(job: &'static str, path: &Path, kind: Kind, inputs: &'a [PathBuf]) -> Self {
        let folder = if place::is_stream(path) { Path::new(".") } else { folder_of(path) };
        Self::new(job, folder.into(), inputs).elsewhere(&Some(path.into()), kind)
    }

    /// Files in the folder. One that the command does not write after all stays as it is.
    pub fn files<'n>(self, names: impl IntoIterator<Item = &'n str>) -> Self {
        names.into_iter().fold(self, |plan, name| plan.file_if(true, name))
    }

    /// A file that only some runs write. The others remove a copy that an earlier run left.
    pub fn file_if(mut self, is_written: bool, name: &str) -> Self {
        let list = if is_written { &mut self.writes } else { &mut self.drops };
        list.push((self.folder.join(name), Kind::of(name)));
        self
    }

    /// A file at a path that an option names, if it was given.
    pub fn elsewhere(mut self, path: &Option<PathBuf>, kind: Kind) -> Self {
        self.writes.extend(path.clone().map(|path| (path, kind)));
        self
    }

    /// Finds out now, before any long work, whether all of it can be written.
    pub fn prepare(self, console: Console) -> Result<Output, Error> {
        folder_named_like_a_workbook(&self.folder).inspect(|text| console.complain(&warning(text)));
        let mut made = MadeFolders::default();
        let homes = self.writes.iter().filter(|(path, _)| !place::is_stream(path)).map(|(path, _)| folder_of(path));
        for folder in [self.folder.as_path()].into_iter().chain(homes) {
            made.make(folder).map_err(|error| Error::cannot_write(folder, error))?;
        }
        let claims = Claims::new(self.writes, self.drops, self.inputs)?;
        let turn = Turn::take(&self.folder, &claims)?;
        turn.clear_abandoned();
        Marker::left_in(&self.folder).for_each(|warning| console.complain(&warning));
        claims.check()?;
        Ok(Output {
            job: self.job,
            folder: self.folder,
            claims,
            console,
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

struct Staged {
    claim: Claim,
    /// Open and locked, which tells it from a file that a killed run left behind.
    file: File,
    path: TempPath,
}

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
        let real = |path: &Path| Path::new(".").join(path).canonicalize().unwrap_or_else(|_| path.into());
        let base = real(scenario.folder()).join(scenario.path().file_name().unwrap_or_default());
        relative_path(&base, &real(&self.folder))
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
        CONTROL.go_on().map_err(|_| Error::Interrupted)?;
        let written = match self.claims.place_of(path) {
            Some(Place::File(claim)) => folder::stage(&claim.real).and_then(|(file, path)| {
                let mut out = BufWriter::with_capacity(1 << 16, RowCounter::new(&file));
                content(&mut out).and_then(|()| out.flush())?;
                self.warnings.extend(out.get_ref().excess(&claim.shown).filter(|_| claim.kind.is_csv()));
                drop(out);
                self.staged.push(Staged { claim: claim.clone(), file, path });
                Ok(())
            }),
            Some(Place::Stream(_)) => {
                let mut bytes = Vec::new();
                content(&mut bytes).map(|()| self.streams.push((bytes, path.into())))
            }
            None => Err(io::Error::other("it is not among the files that this command planned")),
        };
        written.map_err(|error| Error::cannot_write(path, error))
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
        let turn = Turn::take(&self.folder, &self.claims)?;
        let not_to_be_ended = unfinished_files();
        CONTROL.go_on().map_err(|_| Error::Interrupted)?;
        // During a long run, a file may have been opened, edited or put there.
        let written = self.staged.iter().map(|staged| (&staged.claim, Some(&*staged.path)));
        let files: Vec<_> = written.chain(self.claims.stale().map(|claim| (claim, None))).collect();
        self.claims.check_these(files.iter().map(|&(claim, _)| claim))?;
        let changes: Vec<Change> = files.into_iter().map(|(claim, new)| Change::new(claim, new)).collect();
        // Still locked once our turn is over, they would look to the next run as if a spreadsheet had them open.
        self.staged.iter().for_each(|staged| _ = staged.file.unlock());
        swap::swap(&Marker::new(&self.folder, self.job), &changes)?;
        drop((turn, not_to_be_ended));
        changes.iter().filter_map(Change::notice).for_each(|notice| self.console.complain(&notice));
        self.warnings.iter().for_each(|text| self.console.complain(&warning(text)));
        Ok(())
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
