//! A file that is being written, and is not in its place yet.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use tempfile::TempPath;

use super::claim::{Claim, Place};
use super::folder;
use super::spreadsheets::{RowCounter, has_extension};

pub enum Pending {
    File(Staged),
    Stream(Vec<u8>, PathBuf),
}

pub struct Staged {
    pub claim: Claim,
    /// Open and locked, which tells it from a file that a killed run left behind.
    pub file: File,
    pub path: TempPath,
}

impl Pending {
    pub fn open(place: &Place) -> io::Result<Self> {
        Ok(match place {
            Place::File(claim) => {
                let (file, path) = folder::stage(&claim.real)?;
                Self::File(Staged { claim: claim.clone(), file, path })
            }
            Place::Stream(path) => Self::Stream(Vec::new(), path.clone()),
        })
    }

    /// Gives a warning if it is a table with more rows than a spreadsheet opens.
    pub fn fill(&mut self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<Option<String>> {
        match self {
            Self::File(Staged { claim, file, .. }) => {
                let mut out = BufWriter::with_capacity(1 << 16, RowCounter::new(file));
                content(&mut out).and_then(|()| out.flush())?;
                Ok(out.get_ref().excess(&claim.shown).filter(|_| has_extension(&claim.shown, &["csv"])))
            }
            Self::Stream(bytes, _) => content(bytes).map(|()| None),
        }
    }
}
