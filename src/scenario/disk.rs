//! The one way in which loading reads a file, and what it notes of each.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Problems;
use super::text::read_at_most;
use crate::file_system::real_path;

/// Named in one error.
const MOST_FILES: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Disk {
    snapshot: Option<Snapshot>,
    /// As messages show them, each with what to save it as.
    not_utf8: Vec<(String, &'static str)>,
}

/// Each file as it was when it was first asked for, even if it could not be read. Clones share their files.
#[derive(Clone, Debug, Default)]
pub struct Snapshot(Arc<Mutex<BTreeMap<PathBuf, Kept>>>);

#[derive(Clone, Debug)]
struct Kept {
    bytes: Result<Arc<Vec<u8>>, String>,
    limit: u64,
    /// Between the cells, if it was read as CSV or TSV.
    separator: Option<u8>,
}

impl Snapshot {
    /// With these bytes for a file, which need not exist.
    pub(super) fn holding(path: &Path, bytes: &[u8]) -> Self {
        let kept = Kept { bytes: Ok(Arc::new(bytes.into())), limit: u64::MAX, separator: None };
        Self(Arc::new(Mutex::new([(path.into(), kept)].into())))
    }

    fn files(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Kept>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The first that now holds something else. Dates would miss a file that was replaced by an older one.
    pub fn changed_file(&self) -> Option<PathBuf> {
        let files = self.files().clone();
        let has_changed = |(path, kept): &(PathBuf, Kept)| read_at_most(path, kept.limit).map(Arc::new) != kept.bytes;
        files.into_iter().find(has_changed).map(|(path, _)| path)
    }

    pub(super) fn bytes(&self, path: &Path) -> Option<Arc<Vec<u8>>> {
        self.files().get(path)?.bytes.clone().ok()
    }

    pub(super) fn separator(&self, path: &Path) -> Option<u8> {
        self.files().get(path)?.separator
    }

    /// A copy in which one file holds other bytes, by whichever path it is reached.
    pub(super) fn with(&self, path: &Path, bytes: &[u8]) -> Self {
        let real = |path: &Path| real_path(path).unwrap_or_else(|| path.into());
        let (mut files, meant) = (self.files().clone(), real(path));
        for (_, kept) in files.iter_mut().filter(|(own, _)| real(own) == meant) {
            kept.bytes = Ok(Arc::new(bytes.into()));
        }
        Self(Arc::new(Mutex::new(files)))
    }
}

impl Disk {
    pub fn through(snapshot: Option<&Snapshot>) -> Self {
        Self { snapshot: snapshot.cloned(), not_utf8: Vec::new() }
    }

    /// On failure, the cause in plain words.
    pub fn read(&self, path: &Path, limit: u64) -> Result<Arc<Vec<u8>>, String> {
        let read = || read_at_most(path, limit).map(Arc::new);
        let Some(snapshot) = &self.snapshot else { return read() };
        let keep = || Kept { bytes: read(), limit, separator: None };
        snapshot.files().entry(path.into()).or_insert_with(keep).bytes.clone()
    }

    pub fn note_separator(&self, path: &Path, separator: Option<u8>) {
        if let Some(snapshot) = &self.snapshot {
            snapshot.files().entry(path.into()).and_modify(|kept| kept.separator = separator);
        }
    }

    pub fn note_encoding(&mut self, bytes: &[u8], shown: &str, save_as: &'static str) {
        if std::str::from_utf8(bytes).is_err() && !self.is_not_utf8(shown) {
            self.not_utf8.push((shown.into(), save_as));
        }
    }

    pub fn is_not_utf8(&self, shown: &str) -> bool {
        self.not_utf8.iter().any(|(file, _)| file == shown)
    }

    /// A name that was misread in one file is often missed in another, so an error there gets the advice too.
    pub fn explain_encodings(&self, problems: &mut Problems) {
        for error in problems.errors_mut() {
            let is_past_ascii = |letter: char| letter.is_alphabetic() && !letter.is_ascii();
            let has_such_letters = error.help.iter().chain([&error.message]).any(|text| text.contains(is_past_ascii));
            let is_about =
                |file: &str| error.origin.shown_source() == file || error.message.contains(&format!(" {file}:"));
            let own: Vec<_> = self.not_utf8.iter().filter(|(file, _)| is_about(file)).collect();
            let files =
                if own.is_empty() && has_such_letters { self.not_utf8.iter().take(MOST_FILES).collect() } else { own };
            error.help.extend(files.into_iter().map(|(file, save_as)| {
                format!("{file} is not UTF-8, so its letters may have been misread. Save it as \"{save_as}\"")
            }));
        }
    }
}
