//! Puts new files in place of old ones, and the old ones back if that fails.
//!
//! Every old file is moved aside before the first new one comes, so even a kill never leaves two runs side by side.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::place::{EARLIER, set_aside};
use crate::cli::error::{Error, cannot_write};
use crate::file_system::patiently;
use crate::in_use::CLOSE_IT;
use crate::report::terminal::wrap;

const MARKER: [&str; 2] = ["INCOMPLETE-sim-", ".txt"];

/// A file that is there only during a swap, and so after one that was cut short.
pub struct Marker {
    path: PathBuf,
    job: &'static str,
}

impl Marker {
    pub fn new(folder: &Path, job: &'static str) -> Self {
        Self { path: folder.join(MARKER.join(job)), job }
    }

    /// A warning for each marker in a folder.
    pub fn left_in(folder: &Path) -> impl Iterator<Item = String> {
        Path::new(".").join(folder).read_dir().into_iter().flatten().flatten().filter_map(move |entry| {
            let name = entry.file_name().into_string().ok()?;
            let command = command(name.strip_prefix(MARKER[0])?.strip_suffix(MARKER[1])?);
            Some(wrap(&format!(
                "warning: an earlier `{command}` was cut short, and its files are incomplete until it is run again. See {}.",
                folder.join(&name).display()
            ), "", "  "))
        })
    }

    fn write(&self, changes: &[Change]) -> io::Result<()> {
        let written = changes.iter().filter(|change| change.new.is_some());
        let names: String = written.map(|change| format!("  {}\n", change.shown.display())).collect();
        let command = command(self.job);
        fs::write(
            &self.path,
            format!(
                "`{command}` was stopped while it put its files in place, so some of these are missing:\n\n{names}\n\
                 Run it again, which also removes this note. Until then, each earlier file that has gone\n\
                 is kept as a hidden file, with {EARLIER} in front of its name.\n"
            ),
        )
    }
}

fn command(job: &str) -> String {
    if job == "run" { "sim".into() } else { format!("sim {job}") }
}

pub struct Change<'a> {
    /// As the user knows it.
    pub shown: &'a Path,
    pub real: &'a Path,
    /// `None` only removes.
    pub new: Option<&'a Path>,
    /// The name under which the old file stays for good.
    pub kept: Option<&'a Path>,
}

pub fn swap(marker: &Marker, changes: &[Change]) -> Result<(), Error> {
    let was_incomplete = marker.path.exists();
    let aside = changes.iter().filter(|change| change.real.exists());
    let aside = aside.map(|it| (it, it.real.into(), it.kept.map_or_else(|| set_aside(it.real), Path::to_path_buf)));
    let into_place = changes.iter().filter_map(|change| Some((change, change.new?.into(), change.real.into())));
    let moves: Vec<(&Change, PathBuf, PathBuf)> = aside.chain(into_place).collect();
    let unmark = || {
        if !was_incomplete {
            _ = fs::remove_file(&marker.path);
        }
    };

    marker.write(changes).inspect_err(|_| unmark()).map_err(|error| Error::cannot_write(&marker.path, error))?;
    for (done, (change, from, to)) in moves.iter().enumerate() {
        let Err(error) = patiently(|| fs::rename(from, to)) else { continue };
        let failure = cannot_write(change.shown, error).help(format!("if it is open, {CLOSE_IT}"));
        return Err(
            match moves[..done].iter().rev().try_for_each(|(_, from, to)| patiently(|| fs::rename(to, from))) {
                Ok(()) => {
                    unmark();
                    failure.help("the earlier reports are as they were")
                }
                Err(_) => {
                    failure.help(format!("not every earlier report could be put back: see {}", marker.path.display()))
                }
            }
            .into(),
        );
    }
    changes.iter().for_each(|change| _ = patiently(|| fs::remove_file(set_aside(change.real))));
    patiently(|| fs::remove_file(&marker.path)).map_err(|error| Error::cannot_write(&marker.path, error))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whichever_file_cannot_be_moved_all_earlier_ones_come_back() {
        for (failing, while_moving_aside) in (0..3).flat_map(|file| [(file, true), (file, false)]) {
            let folder = tempfile::tempdir().unwrap();
            let path = |name: &str| folder.path().join(name);
            let old = ["a", "b", "c", "fresh"].map(path);
            let new = ["new-a", "new-b", "new-c", "new-fresh"].map(path);
            old[..3].iter().for_each(|file| fs::write(file, "old").unwrap());
            new.iter().for_each(|file| fs::write(file, "new").unwrap());
            let kept = path("b.kept-1");
            let changes = [3, 2, 1, 0].map(|file| {
                let kept = (file == 1 && failing != 1).then_some(&*kept);
                Change { shown: &old[file], real: &old[file], new: Some(&new[file]), kept }
            });
            match while_moving_aside {
                true => fs::create_dir(set_aside(&old[failing])).unwrap(),
                false => fs::remove_file(&new[failing]).unwrap(),
            }
            let files = || folder.path().read_dir().unwrap().count();
            let before = files();

            let error = swap(&Marker::new(folder.path(), "run"), &changes).unwrap_err().render();
            assert!(error.contains("close it in Excel") && error.contains("as they were"), "{error}");
            assert!(old[..3].iter().all(|file| fs::read(file).unwrap() == b"old"));
            assert!(files() == before && !path("fresh").exists());
        }
    }
}
