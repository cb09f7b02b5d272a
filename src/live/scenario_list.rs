//! The scenarios that the page can open: those in the working folder, and the examples.

use std::ffi::OsStr;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::shared::refusal;
use crate::api::Error;
use crate::scenario::shown_path;

const DEEPEST: usize = 3;
/// `sim live` may be started in a folder with everything in it.
const MOST_ENTRIES: usize = 5_000;
const MOST_BYTES: u64 = 1 << 20;
const PASSED_OVER: [&str; 3] = ["node_modules", "reports", "target"];

pub struct Example {
    pub name: String,
    pub about: String,
    /// Writes its files where they are missing, and gives the one to play.
    pub write: Box<dyn Fn() -> Result<PathBuf, Error> + Send>,
}

pub struct ScenarioList {
    examples: Vec<Example>,
    /// A file keeps its place, since another tab may still show an earlier list.
    files: Vec<PathBuf>,
}

impl ScenarioList {
    pub fn new(examples: Vec<Example>) -> Self {
        Self { examples, files: Vec::new() }
    }

    pub fn look_again(&mut self) {
        let (mut folders, mut room) = (vec![PathBuf::from(".")], MOST_ENTRIES);
        for _ in 0..DEEPEST {
            let entries = folders.iter().flat_map(|folder| folder.read_dir().into_iter().flatten().flatten());
            let mut paths: Vec<PathBuf> =
                entries.take(room).map(|entry| entry.path()).filter(|it| !is_passed_over(it)).collect();
            paths.sort();
            room -= paths.len();
            let files: Vec<PathBuf>;
            (folders, files) = paths.into_iter().partition(|path| path.is_dir());
            let files = files.into_iter().map(|path| PathBuf::from(path.strip_prefix(".").unwrap_or(&path)));
            let new: Vec<PathBuf> = files.filter(|path| !self.files.contains(path) && is_a_scenario(path)).collect();
            self.files.extend(new);
        }
    }

    pub fn take(&self, place: usize) -> Result<PathBuf, Error> {
        match self.examples.get(place) {
            Some(example) => (example.write)(),
            None => {
                self.files.get(place - self.examples.len()).cloned().ok_or_else(|| refusal("there is no such scenario"))
            }
        }
    }

    pub fn as_json(&self, open: Option<String>) -> Value {
        let examples = self
            .examples
            .iter()
            .zip(0..)
            .map(|(it, place)| json!({ "place": place, "name": it.name, "about": it.about }));
        let files = self.files.iter().zip(self.examples.len()..).filter(|(path, _)| path.is_file());
        let files = files.map(|(path, place)| {
            let (name, folder) = (path.file_name().map(OsStr::to_string_lossy), path.parent().map(shown_path));
            json!({ "place": place, "name": name, "about": folder })
        });
        json!({ "open": open, "files": Vec::from_iter(files), "examples": Vec::from_iter(examples) })
    }
}

fn is_passed_over(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || PASSED_OVER.contains(&&*name)
}

/// Loading each would take too long. Every scenario has policies, or gets them from another.
fn is_a_scenario(path: &Path) -> bool {
    let mut start = Vec::new();
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
        && path.is_file()
        && std::fs::File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut start)).is_ok()
        && {
            // Without the zeros, UTF-16 reads as well.
            start.retain(|&byte| byte != 0);
            let text = String::from_utf8_lossy(&start).to_lowercase();
            text.contains("policies") || text.contains("extends")
        }
}
