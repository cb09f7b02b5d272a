//! Where a path really leads.

use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf, Prefix};

use crate::file_system::real_path;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Of the hidden files that `sim` needs for its own work.
pub const OWN_PREFIX: &str = ".sim-";
pub const EARLIER: &str = ".sim-earlier-";

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where an old file waits during a swap.
pub fn set_aside(real: &Path) -> PathBuf {
    real.with_file_name(format!("{EARLIER}{}", real.file_name().unwrap_or_default().display()))
}

/// The one name of a folder, of which only the start need exist.
pub fn real_folder(folder: &Path) -> PathBuf {
    let folder = Path::new(".").join(folder);
    let real = |start: &Path| Some(real_path(start)?.join(folder.strip_prefix(start).ok()?));
    folder.ancestors().find_map(real).map_or_else(|| folder.clone(), |real| real.components().collect())
}

/// The path itself, and then each that it links to. Unlike `real_path`, this follows a link to a missing file.
fn hops(path: &Path) -> impl Iterator<Item = PathBuf> {
    std::iter::successors(Some(path.into()), |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?)))
        .take(MOST_LINKS)
}

/// On Windows `\dev` is a folder like any other, and the whole path of `NUL` is `\\.\NUL`.
fn is_a_device(path: PathBuf) -> bool {
    let is_among_devices = |whole: PathBuf| match whole.components().next() {
        Some(Component::Prefix(start)) => {
            matches!(start.kind(), Prefix::DeviceNS(name) if !name.to_string_lossy().ends_with(':'))
        }
        _ => path.starts_with("/dev") && !path.starts_with("/dev/shm") || path.starts_with("/proc"),
    };
    std::path::absolute(&path).is_ok_and(is_among_devices)
}

pub fn is_stream(path: &Path) -> bool {
    hops(path).any(is_a_device)
        || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
        || is_step_summary(path)
}

/// Every command of a step in GitHub Actions adds to this one file.
pub fn is_step_summary(path: &Path) -> bool {
    std::env::var_os("GITHUB_STEP_SUMMARY").is_some_and(|summary| path == summary)
}

/// The one name of a file, behind every link and `..`. Its folder has to exist.
pub fn real(path: &Path) -> io::Result<PathBuf> {
    let end = hops(path).last().filter(|end| !end.is_symlink());
    let end = end.ok_or_else(|| io::Error::other("it is a link that leads in a circle"))?;
    let is_a_folder = end.is_dir() || end.to_string_lossy().ends_with(std::path::is_separator);
    let name = end.file_name().filter(|_| !is_a_folder).ok_or_else(|| io::Error::other("a folder has that name"))?;
    Ok(real_path(folder_of(&end)).ok_or(io::ErrorKind::NotFound)?.join(name))
}

/// Windows and macOS take names that differ only in case for the same file.
pub fn may_be_the_same(a: &Path, b: &Path) -> bool {
    a.to_string_lossy().to_lowercase() == b.to_string_lossy().to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_system_has_its_own_devices() {
        let found = ["/dev/game/loot.csv", "NUL"].map(|path| is_a_device(path.into()));
        assert_eq!(found, [cfg!(unix), cfg!(windows)]);
    }
}
