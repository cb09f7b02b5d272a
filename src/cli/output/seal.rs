//! A line in a search's answer by which a later search tells whether it, or the sheet beside it, was edited.

use std::fs;
use std::path::Path;

const SEAL: &str = "# So that sim can tell whether this file or its CSV file was edited:";
const SEAL_ALONE: &str = "# So that sim can tell whether this file was edited:";

/// Of all but the seal.
fn checksum(bytes: &[u8]) -> String {
    let is_seal = |line: &[u8]| {
        let rest = line.strip_prefix(SEAL.as_bytes()).or(line.strip_prefix(SEAL_ALONE.as_bytes()));
        rest.is_some_and(|rest| rest.iter().all(|byte| byte.is_ascii_hexdigit() || byte.is_ascii_whitespace()))
    };
    let mut sum = crc32fast::Hasher::new();
    bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !is_seal(line)).for_each(|line| sum.update(line));
    format!("{:08x}", sum.finalize())
}

/// The scenario with the seal as its second line.
pub fn sealed(scenario: &str, sheet: &[u8]) -> String {
    scenario.replacen('\n', &format!("\n{SEAL} {} {}\n", checksum(scenario.as_bytes()), checksum(sheet)), 1)
}

/// The same, for a scenario that has no sheet beside it.
pub fn sealed_alone(scenario: &str) -> String {
    scenario.replacen('\n', &format!("\n{SEAL_ALONE} {}\n", checksum(scenario.as_bytes())), 1)
}

/// Whether replacing `old` with `new` could lose an edit. Without a seal, as from the first release, it could.
pub fn may_be_edited(old: &Path, new: &Path) -> bool {
    let sum = |path| fs::read(path).ok().map(|bytes| checksum(&bytes));
    let scenario = fs::read_to_string(old.with_extension("toml")).unwrap_or_default();
    let seal =
        scenario.lines().find_map(|line| line.strip_prefix(SEAL).or(line.strip_prefix(SEAL_ALONE))).unwrap_or_default();
    sum(old).is_none_or(|old| !seal.contains(&old) && Some(old) != sum(new))
}
