//! The changes that are not saved yet, with their history, and the file in which they outlive a restart.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

const MOST_UNDONE: usize = 200;

#[derive(Clone, Deserialize, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Move {
    /// `from` is what the files had when it was moved. Both are text, which reads back to the last bit.
    Number { from: String, to: String },
    /// A policy that a search found, as a table on one line.
    Policy(String),
}

impl Move {
    /// As `--set` takes it.
    pub fn value(&self) -> &str {
        let (Self::Number { to: value, .. } | Self::Policy(value)) = self;
        value
    }
}

/// By key path.
pub type Moves = BTreeMap<String, Move>;

pub struct History {
    file: PathBuf,
    now: Moves,
    earlier: VecDeque<Moves>,
    later: Vec<Moves>,
    /// That of the latest change.
    gesture: Option<String>,
    /// Why the moves could not be kept, the last time.
    pub trouble: Option<String>,
}

impl History {
    /// With the moves that were left unsaved the last time.
    pub fn resume(scenario: &Path, folder: Option<&Path>) -> Self {
        let name = format!(".{}.unsaved", scenario.file_name().unwrap_or_default().display());
        let file = folder.map_or_else(|| scenario.with_file_name(&name), |folder| folder.join(&name));
        let now = std::fs::read(&file).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default();
        Self { file, now, earlier: VecDeque::new(), later: Vec::new(), gesture: None, trouble: None }
    }

    pub fn now(&self) -> &Moves {
        &self.now
    }

    pub fn can_undo_and_redo(&self) -> [bool; 2] {
        [!self.earlier.is_empty(), !self.later.is_empty()]
    }

    pub fn change(&mut self, gesture: Option<String>, change: impl FnOnce(&mut Moves)) {
        let before = self.now.clone();
        change(&mut self.now);
        if self.now == before {
            return;
        }
        if gesture.is_none() || gesture != self.gesture {
            self.earlier.push_back(before);
        }
        if self.earlier.len() > MOST_UNDONE {
            self.earlier.pop_front();
        }
        self.later.clear();
        self.gesture = gesture;
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.earlier.pop_back() {
            self.later.push(std::mem::replace(&mut self.now, earlier));
            self.gesture = None;
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.later.pop() {
            self.earlier.push_back(std::mem::replace(&mut self.now, later));
        }
    }

    /// Says the same states anew, such as against files that were just saved.
    pub fn restate(&mut self, change: impl Fn(&mut Moves)) {
        self.earlier.iter_mut().chain([&mut self.now]).chain(&mut self.later).for_each(change);
        self.gesture = None;
    }

    /// There is a file only while there are moves.
    pub fn keep(&mut self) {
        let kept = match self.now.is_empty() {
            true => std::fs::remove_file(&self.file)
                .or_else(|cause| if cause.kind() == ErrorKind::NotFound { Ok(()) } else { Err(cause) }),
            false => self.write(),
        };
        self.trouble = kept.err().map(|cause| {
            format!("Moves will not outlive a restart, since {} cannot be written: {cause}", self.file.display())
        });
    }

    fn write(&self) -> io::Result<()> {
        let folder = std::path::absolute(&self.file)?.with_file_name("");
        std::fs::create_dir_all(&folder)?;
        let staged = tempfile::NamedTempFile::new_in(folder)?.into_temp_path();
        std::fs::write(&staged, serde_json::to_vec_pretty(&self.now)?)?;
        Ok(staged.persist(&self.file)?)
    }
}
