//! Checksums by which a later command tells whether a file was edited: a search's answer, or a workbook.

use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::Path;

use zip::result::ZipResult;
use zip::{ZipArchive, ZipWriter};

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

fn seal_of(workbook: &mut ZipArchive<impl Read + Seek>) -> ZipResult<String> {
    let mut sum = crc32fast::Hasher::new();
    for part in 0..workbook.len() {
        sum.update(&workbook.by_index_raw(part)?.crc32().to_le_bytes());
    }
    Ok(format!("Made by sim: {:08x}", sum.finalize()))
}

/// The workbook with a seal as its zip comment. Whatever saves it again drops the comment, or changes a part.
pub fn sealed_workbook(bytes: Vec<u8>) -> io::Result<Vec<u8>> {
    let seal = seal_of(&mut ZipArchive::new(Cursor::new(&bytes))?)?;
    let mut zip = ZipWriter::new_append(Cursor::new(bytes))?;
    zip.set_comment(seal)?;
    Ok(zip.finish()?.into_inner())
}

pub fn is_untouched_workbook(file: File) -> bool {
    ZipArchive::new(BufReader::new(file))
        .is_ok_and(|mut workbook| seal_of(&mut workbook).is_ok_and(|seal| seal.as_bytes() == workbook.comment()))
}
