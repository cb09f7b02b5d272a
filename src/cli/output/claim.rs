//! Whether a command may replace what is at each of its paths.

use std::fs;
use std::path::{Path, PathBuf};

use super::checksums::{Checksums, Entry};
use super::destination::{Destination, FolderKind};
use super::folder::Turn;
use super::keep::{Reason, kept_name};
use super::place::{self, OWN_PREFIX, folder_of, real_folder};
use crate::cli::error::{Error, cannot_write};
use crate::file_system::real_path;
use crate::in_use::in_use;
use crate::scenario::{Diagnostic, Problems, relative_path};

/// A path, and the option that says where it goes.
pub type Planned = (PathBuf, &'static str);

#[derive(Clone)]
pub struct Claim {
    /// As the user knows it.
    pub shown: PathBuf,
    pub real: PathBuf,
    option: &'static str,
}

pub enum Place {
    File(Claim),
    /// Something that is added to and never replaced, such as `/dev/stdout`.
    Stream(PathBuf),
}

/// Where the file that is in the way goes, and why.
pub type Kept = (PathBuf, Reason);

pub struct Claims {
    /// With its real path.
    destination: Destination,
    writes: Vec<Place>,
    drops: Vec<Claim>,
    inputs: Vec<PathBuf>,
}

impl Claims {
    pub fn new(
        destination: Destination,
        writes: Vec<Planned>,
        drops: Vec<Planned>,
        inputs: &[PathBuf],
    ) -> Result<Self, Error> {
        let claim = |(shown, option): Planned| match place::real(&shown) {
            Ok(real) => Ok(Claim { shown, real, option }),
            Err(error) => Err(Error::cannot_write(&shown, error)),
        };
        let place = |file: Planned| match place::is_stream(&file.0) {
            true => Ok(Place::Stream(file.0)),
            false => claim(file).map(Place::File),
        };
        let claims = Self {
            destination: Destination { folder: real_folder(&destination.folder), ..destination },
            writes: writes.into_iter().map(place).collect::<Result<_, _>>()?,
            drops: drops.into_iter().filter(|(path, _)| !place::is_stream(path)).flat_map(claim).collect(),
            inputs: inputs.iter().filter_map(|input| real_path(input)).collect(),
        };
        let all: Vec<&Claim> = claims.drops.iter().chain(claims.files()).collect();
        for (count, claim) in all.iter().enumerate() {
            if let Some(other) = all[..count].iter().find(|other| place::may_be_the_same(&other.real, &claim.real)) {
                let cause = format!("another report of this command goes there, as {}", other.shown.display());
                return Err(Error::cannot_write(&claim.shown, cause));
            }
            if claim.real.file_name().is_some_and(|name| name.to_string_lossy().starts_with(OWN_PREFIX)) {
                let cause = format!("sim uses the names that start with {OWN_PREFIX} itself");
                return Err(Error::cannot_write(&claim.shown, cause));
            }
        }
        Ok(claims)
    }

    fn files(&self) -> impl Iterator<Item = &Claim> {
        self.writes.iter().filter_map(|place| if let Place::File(claim) = place { Some(claim) } else { None })
    }

    /// Those in which a file may change.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        let behind_links = self.drops.iter().filter(|claim| Checksums::path_in(folder_of(&claim.real)).exists());
        self.files().chain(behind_links).map(|claim| folder_of(&claim.real)).chain([&*self.destination.folder])
    }

    /// What an earlier run may have left and this one does not write.
    /// Outside the default folder, anybody else's file of such a name is left alone.
    pub fn stale<'a>(&'a self, turn: &Turn) -> Vec<&'a Claim> {
        let may_move = |claim: &Claim| turn.entry_of(&claim.real).is_some() || self.scenario_of(claim).is_some();
        // One that is missing counts, since a killed run may have moved it aside.
        let is_stale =
            |claim: &&Claim| !claim.real.exists() || claim.real.is_file() && !self.is_input(claim) && may_move(claim);
        self.drops.iter().filter(is_stale).collect()
    }

    pub fn place_of(&self, path: &Path) -> Option<&Place> {
        self.writes.iter().find(|(Place::File(Claim { shown, .. }) | Place::Stream(shown))| shown == path)
    }

    /// What the folder's list is to say of a new file.
    pub fn entry(&self, claim: &Claim, checksum: String) -> Entry {
        Entry { checksum, scenario: self.scenario_of(claim).unwrap_or_default() }
    }

    pub fn check_before_the_work(&self, turn: &Turn) -> Result<(), Problems> {
        match self.destination.kind {
            // There is no long work to spare, and once the new file is made, it may prove the same as the old.
            FolderKind::OneFile => Ok(()),
            _ => self.check(turn, self.files().chain(self.stale(turn)).map(|claim| (claim, None))).map(drop),
        }
    }

    /// Takes each claim with its new entry, if that is known, and says what has to be kept aside for it.
    pub fn check<'a>(
        &self,
        turn: &Turn,
        claims: impl Iterator<Item = (&'a Claim, Option<&'a Entry>)>,
    ) -> Result<Vec<Option<Kept>>, Problems> {
        let mut problems = Problems::default();
        let kept = claims.filter_map(|(claim, new)| problems.note(self.check_one(turn, claim, new))).collect();
        problems.or(kept)
    }

    fn check_one(&self, turn: &Turn, claim: &Claim, new: Option<&Entry>) -> Result<Option<Kept>, Diagnostic> {
        let Ok(found) = fs::metadata(&claim.real) else { return Ok(None) };
        let refusal = |cause: &str, help: &str| cannot_write(&claim.shown, cause).help(help);
        let elsewhere = format!("rename or move that file, or give {} another path", claim.option);
        if found.is_dir() {
            return Err(cannot_write(&claim.shown, "a folder has that name"));
        }
        if self.is_input(claim) {
            return Err(refusal("it is an input of this very command", &elsewhere));
        }
        if let Some(advice) = in_use(&claim.real) {
            return Err(refusal("it is open in another program", &advice));
        }
        let (listed, scenario) = (turn.entry_of(&claim.real), self.scenario_of(claim));
        let new = new.map(|entry| &*entry.checksum);
        let reason = Reason::to_keep(&claim.real, listed, new, scenario.as_deref().unwrap_or_default());
        match reason.map_err(|error| cannot_write(&claim.shown, error))? {
            Some(Reason::Strangers) if scenario.is_none() => {
                Err(refusal("a file is there that sim did not write, as far as it knows", &elsewhere)
                    .help("if it is an old report that you no longer need, delete it"))
            }
            // A value sheet is there to be edited, and later commands go by its name.
            Some(Reason::Edited) if matches!(self.destination.kind, FolderKind::OneFile) => {
                Err(refusal("it has been reworked since sim wrote it", &elsewhere))
            }
            _ if found.permissions().readonly() => Err(refusal("it is read-only", "make it writable, or delete it")),
            reason => Ok(reason.map(|reason| (kept_name(&claim.real, |name| self.is_planned(name)), reason))),
        }
    }

    /// For a file in the default folder, the path from there to the scenario.
    fn scenario_of(&self, claim: &Claim) -> Option<String> {
        let Destination { folder, kind: FolderKind::Default { scenario } } = &self.destination else { return None };
        let scenario = real_path(scenario).unwrap_or_else(|| scenario.clone());
        (folder_of(&claim.real) == folder).then(|| relative_path(&scenario, folder))
    }

    fn is_planned(&self, real: &Path) -> bool {
        self.files().any(|claim| place::may_be_the_same(&claim.real, real))
    }

    fn is_input(&self, claim: &Claim) -> bool {
        real_path(&claim.real).is_some_and(|real| self.inputs.contains(&real))
    }
}
