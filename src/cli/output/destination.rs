//! Which folder a command writes to.

use std::path::{Component, Path, PathBuf};

use super::place::{folder_of, real_folder};
use crate::scenario::relative_path;

const REPORTS: &str = "reports";
/// The scenarios that `sim` writes have these names, whichever game they are of.
const WRITTEN_SCENARIOS: [&str; 3] = ["optimized", "resolved", "tuned"];

pub struct Destination {
    pub(super) folder: PathBuf,
    pub(super) kind: FolderKind,
}

pub(super) enum FolderKind {
    /// The scenario's own folder, in which whatever is in the way is kept aside.
    Default {
        scenario: PathBuf,
    },
    Chosen,
    /// The folder of the one file that `--output` names.
    OneFile,
}

impl Destination {
    pub fn of_reports(scenario: &Path, out: Option<&Path>) -> Self {
        let default = default_folder(scenario);
        let folder = out.map_or_else(|| default.clone(), Path::to_path_buf);
        let is_default = real_folder(&folder) == real_folder(&default);
        Self {
            folder,
            kind: if is_default { FolderKind::Default { scenario: scenario.into() } } else { FolderKind::Chosen },
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }
}

fn default_folder(scenario: &Path) -> PathBuf {
    let (reports, stem) = (Path::new(REPORTS), scenario.file_stem().unwrap_or_default());
    // The prefix of `tuned.kept-1.toml` is `tuned`.
    let prefix = scenario.file_prefix().unwrap_or_default();
    if !WRITTEN_SCENARIOS.iter().any(|name| prefix.eq_ignore_ascii_case(name)) {
        return reports.join(stem);
    }
    let home = real_folder(folder_of(scenario));
    let way = match home.strip_prefix(real_folder(reports)) {
        Ok(within) => within.to_path_buf(),
        Err(_) => relative_path(&home, &real_folder(Path::new("."))).into(),
    };
    let steps = way.components().filter(|step| matches!(step, Component::Normal(_)));
    steps.fold(reports.to_path_buf(), |folder, step| folder.join(step)).join(stem)
}
