//! Files that must not be lost to a new one, and the names that they move to.

use std::io;
use std::path::{Path, PathBuf};

use super::checksums::{Entry, checksum};
use super::place::folder_of;

/// Why a file that is in the way cannot simply be replaced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    Edited,
    /// Of another scenario with the same file name, and so the same default folder.
    AnotherGames,
    Strangers,
}

impl Reason {
    /// `listed` is what the folder's list says of the file. `new` is the checksum of what replaces it, if that is known.
    pub fn to_keep(file: &Path, listed: Option<&Entry>, new: Option<&str>, scenario: &str) -> io::Result<Option<Self>> {
        if !file.metadata().is_ok_and(|found| found.len() > 0) {
            return Ok(None);
        }
        let found = checksum(file)?;
        // A scenario that is no longer there has only been moved.
        let is_another_game =
            |other: &str| !scenario.is_empty() && other != scenario && folder_of(file).join(other).is_file();
        Ok(match listed {
            _ if new == Some(&found) => None,
            None => Some(Self::Strangers),
            Some(listed) if listed.checksum != found => Some(Self::Edited),
            Some(listed) => is_another_game(&listed.scenario).then_some(Self::AnotherGames),
        })
    }

    pub fn notice(self, shown: &Path, kept: &Path) -> String {
        let why = match self {
            Self::Edited => "has been edited",
            Self::AnotherGames => "is from another scenario of the same name (--out keeps them apart)",
            Self::Strangers => "is not on sim's list of its own files",
        };
        let kept = kept.file_name().unwrap_or_default().display();
        format!("The earlier {} {why}, so it is kept as {kept}.", shown.display())
    }
}

/// `loot.kept-1.csv` for `loot.csv`, or the next number that is free.
pub fn kept_name(file: &Path, is_planned: impl Fn(&Path) -> bool) -> PathBuf {
    let extension = file.extension().map(|extension| format!(".{}", extension.display())).unwrap_or_default();
    let name = |number: u64| file.with_extension(format!("kept-{number}{extension}"));
    let mut number = 1;
    while name(number).symlink_metadata().is_ok() || is_planned(&name(number)) {
        number += 1;
    }
    name(number)
}
