//! Saving: first a review of what would change, and then just that, or nothing.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use super::moves::{Move, Moves};
use super::options::Options;
use super::shared::refusal;
use super::workspace::Workspace;
use crate::api::Error;
use crate::file_system::{patiently, real_path};
use crate::in_use::in_use;
use crate::scenario::{Rewritten, Scenario, Snapshot, rewrite, shown_path};
use crate::words::in_full;

pub struct Review {
    pub revision: u64,
    pub moves: Moves,
    /// What the files have to hold still.
    read: Snapshot,
    outcome: Result<Vec<Rewritten>, Vec<String>>,
}

fn unchanged(files: &Snapshot) -> Result<(), Vec<String>> {
    let changed = files.changed_file().map(|path| format!("{} has changed since it was read.", shown_path(&path)));
    changed.map_or(Ok(()), |obstacle| Err(vec![obstacle]))
}

/// Somebody else's new value is not written over, unless the number was moved again since.
fn conflicts(workspace: &Workspace) -> Result<(), Vec<String>> {
    let conflict = |(key, change): (&String, &Move)| {
        let (Move::Number { from, .. }, number) = (change, workspace.saved().ok()?.numbers.get(key)?) else {
            return None;
        };
        let (now, place) = (in_full(number.value), number.origin.shown_place());
        (now != *from).then(|| {
            format!(
                "`{key}` has changed from {from} to {now} at {place} since you moved it. Reset it, or move it again."
            )
        })
    };
    let found: Vec<String> = workspace.moves().filter_map(conflict).collect();
    if found.is_empty() { Ok(()) } else { Err(found) }
}

impl Review {
    pub fn of(workspace: &Workspace, options: &Options, revision: u64) -> Result<Self, Error> {
        let (saved, wanted) = (workspace.saved()?, workspace.state(options)?.simulation()?);
        let load = |files: &Snapshot| Ok(options.load(&workspace.path, files)?.scenario().inputs());
        let outcome = unchanged(&saved.files)
            .and_then(|()| conflicts(workspace))
            .and_then(|()| rewrite(saved.simulation.scenario(), wanted.scenario(), &saved.files, load));
        let moves = workspace.moves().map(|(key, change)| (key.clone(), change.clone())).collect();
        Ok(Self { revision, moves, read: saved.files.clone(), outcome })
    }

    pub fn as_json(&self) -> Value {
        let file = |it: &Rewritten| json!({ "name": shown_path(&it.path), "changed": it.changed, "added": it.added });
        let files: Vec<Value> = self.outcome.iter().flatten().map(file).collect();
        json!({ "files": files, "obstacles": self.outcome.as_ref().err().unwrap_or(&Vec::new()) })
    }

    /// Gives the files' names. Every file is staged before any takes its place, so that a full disk changes none.
    pub fn write(&self, revision: u64) -> Result<Vec<String>, Vec<String>> {
        let files = self.outcome.as_ref().map_err(Clone::clone)?;
        let failed = |file: &Rewritten, cause| format!("{} cannot be written: {cause}.", shown_path(&file.path));
        let stage = |file| Staged::beside(file).map_err(|cause| vec![failed(file, cause)]);
        let staged = files.iter().map(stage).collect::<Result<Vec<_>, _>>()?;
        unchanged(&self.read)?;
        if revision != self.revision {
            return Err(vec!["The numbers have changed since this review.".into()]);
        }
        let mut wrote: Vec<String> = Vec::new();
        for (file, staged) in files.iter().zip(staged) {
            if let Err(cause) = staged.put_in_place() {
                let saved = wrote.iter().map(|name| format!("{name} was saved before that."));
                return Err([failed(file, cause)].into_iter().chain(saved).collect());
            }
            wrote.push(shown_path(&file.path));
        }
        Ok(wrote)
    }
}

struct Staged {
    copy: NamedTempFile,
    /// Past any link.
    real: PathBuf,
}

impl Staged {
    fn beside(file: &Rewritten) -> io::Result<Self> {
        let real = real_path(&file.path).ok_or(ErrorKind::NotFound)?;
        let permissions = real.metadata()?.permissions();
        if permissions.readonly() {
            return Err(io::Error::other("it is read-only"));
        } else if in_use(&real).is_some() {
            return Err(io::Error::other("another program, such as Excel, has it open"));
        }
        let mut copy = NamedTempFile::new_in(real.with_file_name(""))?;
        copy.write_all(&file.bytes)?;
        copy.as_file().set_permissions(permissions)?;
        copy.as_file().sync_all()?;
        Ok(Self { copy, real })
    }

    fn put_in_place(self) -> io::Result<()> {
        let (_, copy) = self.copy.keep()?;
        patiently(|| fs::rename(&copy, &self.real)).inspect_err(|_| _ = fs::remove_file(&copy))
    }
}

/// Writes a new scenario beside this one's file, which extends that with every change. Gives its name.
pub fn variant(scenario: &Scenario) -> Result<String, Error> {
    let own = scenario.path();
    let text =
        scenario.patch_toml("Changes made in `sim live`.", &own.file_name().unwrap_or_default().to_string_lossy());
    let mut number = 1;
    loop {
        let path = own.with_extension(format!("variant-{number}.toml"));
        match write_new(&path, &text) {
            Ok(()) => return Ok(shown_path(&path)),
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(cause) => return Err(refusal(format!("cannot write {}: {cause}", shown_path(&path)))),
        }
    }
}

/// Never over a file, and never half of one.
pub fn write_new(path: &Path, text: &str) -> io::Result<()> {
    File::create_new(path)?.write_all(text.as_bytes()).inspect_err(|_| _ = fs::remove_file(path))
}
